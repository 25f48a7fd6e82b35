"""What an import or a sync did."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

Outcome = Literal[
    "added", "updated", "unchanged", "removed", "skipped", "moved", "messages", "claims", "proposals"
]


@dataclass(frozen=True, slots=True)
class ImportFailure:
    source: str
    reason: str
    remedy: str = ""  # the end of `reason`, where it is known to be one


@dataclass(frozen=True, slots=True)
class ImportReport:
    """The first four count documents, messages and claims alike."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    failed: tuple[ImportFailure, ...] = ()
    skipped: int = 0  # empty, of another type, or kept out by the user
    moved: int = 0  # of the updated
    messages: int = 0  # of the added
    claims: int = 0  # of the added
    proposals: int = 0  # found in chats, and waiting for review


def report_of(counts: Mapping[Outcome, int], failed: Iterable[ImportFailure]) -> ImportReport:
    return ImportReport(failed=tuple(failed), **{str(outcome): count for outcome, count in counts.items()})
