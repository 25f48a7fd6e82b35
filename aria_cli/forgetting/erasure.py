"""An erasure: what forgetting will take, or took."""

from collections import Counter
from dataclasses import dataclass, field

from aria_cli.forgetting.reach import Reach
from aria_cli.forgetting.request import ErasureEntry, Request
from aria_cli.language.lines import one_line
from aria_cli.language.literal import Phrase

# The user knows these by sight. The rest is aria's own bookkeeping, which is only counted.
_SHOWN = (
    "document",
    "conversation",
    "claim",
    "title",
    "message",
    "chunk",
    "proposal",
    "rollup",
    "journal",
    "material",
)
_MOST_PER_KIND = 10
_PREVIEW_CHARS = 110

BEYOND_REACH = (
    "aria cannot erase your own files, your backups and exports, or what was already sent to a remote model."
)


@dataclass(frozen=True, slots=True)
class Erasure:
    """False if there is nothing to erase. `kept` says what holds the text and stays, and why."""

    entries: tuple[ErasureEntry, ...]
    kept: tuple[str, ...]
    _request: Request = field(repr=False)
    _reach: Reach | None = field(default=None, repr=False, compare=False)

    def __bool__(self) -> bool:
        return bool(self.entries)

    def describe(self) -> str:
        """The preview, a line for each entry and counts for the rest."""
        lines = []
        for kind in _SHOWN:
            entries = [entry for entry in self.entries if entry.kind == kind]
            for entry in entries[:_MOST_PER_KIND]:
                text = _preview(entry.text, self._request.words)
                what = f"part of a {kind}" if entry.action == "cut" else kind
                lines.append(f"  {entry.id}  {what}: {text}")
            if len(entries) > _MOST_PER_KIND:
                lines.append(f"  … and {len(entries) - _MOST_PER_KIND:,} more of the kind {kind}")
        if derived := Counter(entry.kind for entry in self.entries if entry.kind not in _SHOWN):
            counts = ", ".join(
                f"{count:,} {kind}s" if count > 1 else f"1 {kind}" for kind, count in derived.items()
            )
            lines.append(f"  derived records: {counts}")
        return "\n".join([*lines, *self.kept])


def _preview(text: str, words: str | None) -> str:
    """The text on one line. Of a long one, the stretch that holds the words."""
    start, stop = next(iter(Phrase(words).spans(text)), (0, 0)) if words else (0, 0)
    if stop >= _PREVIEW_CHARS:
        text = "…" + text[max(start - _PREVIEW_CHARS // 3, 0) :]
    return one_line(text, _PREVIEW_CHARS)
