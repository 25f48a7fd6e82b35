"""What a dream did, or in a dry run would do."""

from dataclasses import dataclass

from aria_cli.importing.report import ImportFailure, ImportReport


@dataclass(frozen=True, slots=True)
class DreamReport:
    rollups: int = 0
    proposals: int = 0
    periods: tuple[str, ...] = ()  # what each of those rollups covers
    proposed: tuple[str, ...] = ()  # each of those proposals, as a question
    waiting: int = 0  # all the proposals that wait for review
    synced: ImportReport = ImportReport()  # noqa: RUF009
    refreshed: tuple[str, ...] = ()  # "shelf", "digest"
    expired_journal: int = 0
    expired_topics: int = 0
    expired_messages: int = 0
    embedded: int = 0
    model: str | None = None
    failed: tuple[ImportFailure, ...] = ()
    dry_run: bool = False
    skipped: bool = False  # another dream was under way
