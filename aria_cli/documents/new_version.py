"""Compares a document's new version with what it holds, to find a forgotten unit that has been edited."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from aria_cli.documents import gaps
from aria_cli.documents.content import HEADING_SEPARATOR
from aria_cli.documents.gaps import Cause, Gap, Part, Unit
from aria_cli.language import checksums, units
from aria_cli.language.tokens import fold, words
from aria_cli.language.units import Span

# A clause's number, a footnote's mark or a tick box.
_READERS_MARKS = re.compile(
    r"^(?:(?:article|section|clause|§) )?\(?(?:\d\d?|[ivx]+|[a-z])(?:\.\d\d?)*[.)]? |\[(?:\d+|x)\]"
)
_DISTINCT_LETTERS = 4


class NewVersion:
    """The units of a new version beside those that the document holds, and which of them are withheld."""

    def __init__(
        self, parts: Sequence[Part], kind: str, new: list[Unit], held: list[Unit], sees_more: bool
    ) -> None:
        self.parts = parts
        self.withheld: dict[Unit, Cause] = {}
        self._kind = kind
        self._new = new
        self._held = held
        self._held_wordings = {unit.wording for unit in held}
        self._held_letters = _letters("".join(unit.wording for unit in held)) if sees_more else ""
        self._held_words: set[str] | None = None
        self._by_span = {(unit.part, unit.span): unit for unit in new}
        self._indexes: dict[tuple[int, str], list[int]] = defaultdict(list)
        for index, unit in enumerate(new):
            self._indexes[unit.section, unit.wording].append(index)
        self._anchors: dict[int, list[Unit]] = defaultdict(list)  # the held units that are still there
        for unit in held:
            if (unit.section, unit.wording) in self._indexes:
                self._anchors[unit.section].append(unit)
        self._matches: dict[Cause, list[Unit]] = {}
        self._suspects: dict[tuple[int, int], list[Unit]] = {}

    def withhold(self, found: Iterable[Unit], cause: Cause | None = None) -> None:
        """Withhold those of the units that the document does not hold, with what is nested in them."""
        spans: dict[int, list[Span]] = defaultdict(list)
        for unit in found:
            if unit.wording not in self._held_wordings and unit not in self.withheld:
                spans[unit.part].append(unit.span)
        for number in spans:
            for span in self._touching(number, spans[number]):
                nested = self._by_span.get((number, span))
                if nested and nested.wording not in self._held_wordings:
                    self.withheld.setdefault(nested, cause or Cause.of_unit("fact", nested))

    def withhold_spans(self, number: int, spans: list[Span]) -> None:
        """Withhold the units that these spans of a part touch."""
        touched = self._touching(number, spans) if spans else []
        self.withhold(filter(None, (self._by_span.get((number, span)) for span in touched)))

    def withhold_bare(self, gap: Gap, keeps_passage: bool) -> bool:
        """Withhold the unit of a gap that has no digest, and tell whether it was found as it had been."""
        if gap.digest or (gap.cause.kind == "passage" and not keeps_passage):
            return False
        if gap.cause.kind == "words":
            among = self.matching(gap.cause)
        elif self._held:
            among = self._in_place_of(gap)
        else:  # a file that was away has returned, as on a change of git branch
            among = list(filter(None, [self._at(gap.section, gap.place or 0)]))
        found = [unit for unit in among if unit.size == gap.size and not unit.digest]
        self.withhold(found, gap.cause)
        return bool(found)

    def withhold_edited(self, gap: Gap, keeps_passage: bool) -> None:
        """Withhold what a forgotten unit may have become. `keeps_passage` if others of its passage remain."""
        cause = gap.cause
        in_place = self._in_place_of(gap) if self._held and cause.kind != "words" else []
        if cause.kind == "passage":
            found = in_place if keeps_passage else [one for one in in_place if one in self.matching(cause)]
        elif cause.checksum is None:  # so nothing can be ruled out
            found = (in_place or self.with_new_words()) if self._held else []
        else:
            found = self.matching(cause) or (in_place if self._anchors[gap.section] else [])
        self.withhold(found, cause)

    def matching(self, cause: Cause) -> list[Unit]:
        """The units that the document does not hold, and that have words with the cause's checksum."""
        if cause.checksum is None:
            return []
        if cause not in self._matches:
            # Forgotten words were cut wherever they stood, so those that are still held only match by chance.
            held = " ".join(unit.wording for unit in self._held) if cause.kind == "words" else ""
            innocent = checksums.matches(cause.checksum, held)
            self._matches[cause] = [
                unit
                for unit in self._new
                if unit.wording not in self._held_wordings
                and checksums.matches(cause.checksum, unit.wording) - innocent
            ]
        return self._matches[cause]

    def with_new_words(self, among: Iterable[Unit] | None = None) -> list[Unit]:
        """The units that have a word which the document lacks. No other can bring a forgotten word back."""
        if self._held_words is None:
            self._held_words = set(words(" ".join(self._held_wordings)))
        known = self._held_words
        found = [unit for unit in (self._new if among is None else among) if set(words(unit.wording)) - known]
        # A newer reader may only have numbered held text, or spelled it otherwise.
        return [unit for unit in found if not _is_within(unit.wording, self._held_letters)]

    def remaining(self) -> list[tuple[str, str]]:
        """The label and text of each part, without the withheld units and the headings that echo them."""
        if not self.withheld:
            return [(part.label, part.text) for part in self.parts]
        spans: dict[int, list[Span]] = defaultdict(list)
        for unit in self.withheld:
            spans[unit.part].append(unit.span)
        lost = {word for unit in self.withheld for word in words(unit.wording)}
        kept = [unit for unit in self._new if unit.section == gaps.BODY and unit not in self.withheld]
        lost -= {word for unit in kept for word in words(unit.wording)}
        found = []
        for number, part in enumerate(self.parts):
            headings = [one for one in part.label.split(HEADING_SEPARATOR) if lost.isdisjoint(words(one))]
            text = units.cut(part.text, spans[number]) if number in spans else part.text
            is_spent = number in spans and not units.has_words(text)
            found.append((HEADING_SEPARATOR.join(headings), "" if is_spent else text))
        return found

    def _touching(self, number: int, spans: list[Span]) -> list[Span]:
        part = self.parts[number]
        return units.units_touching(part.text, spans, gaps.has_fields(self._kind, part))

    def _in_place_of(self, gap: Gap) -> list[Unit]:
        """The units with new words that stand between the gap's neighbours."""
        at = bisect_left(self._anchors[gap.section], gap.place or 0, key=lambda unit: unit.place)
        if (gap.section, at) not in self._suspects:
            self._suspects[gap.section, at] = self.with_new_words(self._between(gap.section, at))
        return self._suspects[gap.section, at]

    def _at(self, section: int, place: int) -> Unit | None:
        """The unit that comes to stand at this place, without those that are withheld."""
        for unit in self._new:
            if unit.section == section and unit not in self.withheld:
                if place == 0:
                    return unit
                place -= unit.size
        return None

    def _between(self, section: int, at: int) -> Iterator[Unit]:
        """The unknown units that follow the anchor before a gap, and those that lead up to the one after."""
        if section != gaps.BODY:  # tags and names have no order
            yield from (unit for unit in self._new if unit.section == section)
            return
        anchors = self._anchors[section]
        ends = [index for index, unit in enumerate(self._new) if unit.section == section] or [0]
        after = self._indexes[section, anchors[at - 1].wording] if at else [ends[0] - 1]
        before = self._indexes[section, anchors[at].wording] if at < len(anchors) else [ends[-1] + 1]
        runs = [range(index + 1, len(self._new)) for index in after]
        runs += [range(min(index, len(self._new)) - 1, -1, -1) for index in before]
        for run in runs:
            yield from takewhile(
                lambda unit: unit.section == section and unit.wording not in self._held_wordings,
                (self._new[index] for index in run),
            )


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


def _is_within(wording: str, held_letters: str) -> bool:
    letters = _letters(_READERS_MARKS.sub("", wording))
    return len(letters) >= _DISTINCT_LETTERS and letters in held_letters
