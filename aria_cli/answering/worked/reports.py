"""The user's dated reports of what happened: claims, and what their messages say beside those."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property, lru_cache
from itertools import chain

from aria_cli.answering.worked.wording import LANGUAGES, find, reply
from aria_cli.claims import queries, rejections, sayings
from aria_cli.claims.claim import JOINT, Claim
from aria_cli.language import measures
from aria_cli.language.guessing import table_language
from aria_cli.language.happened import Days, likeliest_day, periods_past
from aria_cli.language.passages import passage_spans
from aria_cli.language.quantities import Quantity, find_quantities
from aria_cli.language.sentences import sentence_spans
from aria_cli.language.speech import TYPED_CHARS, foreign_spans, is_first_person
from aria_cli.language.tokens import terms
from aria_cli.learning import proposals
from aria_cli.search.eligibility import quoted_claims
from aria_cli.search.filters import Filters
from aria_cli.search.statements import Statement
from aria_cli.store import items, links
from aria_cli.store.ids import key_of
from aria_cli.store.items import Item
from aria_cli.store.store import Store
from aria_cli.understanding import stored
from aria_cli.understanding.reading import Part

READ_CHARS = 300
_HAPPENED = ("event", "progress")


@dataclass(frozen=True)
class Report:
    """One telling. A claim that was said on three days gives three."""

    item: Item  # the claim or message
    text: str
    said: datetime
    message: Item | None = None  # that it stands in
    claim: Claim | None = None
    corrected: str = ""  # the words that it corrects
    event: float | None = None  # the probability that it tells of one; None if it has not been read
    closeness: float = 0.0  # to the question, by the search
    asked: str = ""  # the words that it was found for
    chance: float = 0.0  # that it belongs

    @property
    def is_imported(self) -> bool:
        return bool(self.message and self.message.origin)

    @property
    def words(self) -> str:
        """Its own, without those that it borrows."""
        return self.text.rpartition(JOINT)[2]

    @property
    def whole(self) -> str:
        """As it stands alone."""
        return (
            f"{self.corrected}{JOINT}{self.text}" if self.corrected and JOINT not in self.text else self.text
        )

    @cached_property
    def named(self) -> Days | None:
        """The days that it says it happened in. Of several, those that follow the words asked about."""
        for text in chain((self.words, self.corrected), self._dating_context()):
            if periods := _periods_past(text, self.said.date()):
                days = sorted(one for one in periods if one.first == one.last) or periods[:1]
                leads = [
                    text[start : one.start]
                    for start, one in zip([0, *(d.stop for d in days)], days, strict=False)
                ]
                shared = (
                    [len(set(terms(lead)) & set(terms(self.asked))) for lead in leads] if days[1:] else [0]
                )
                best = days[shared.index(max(shared))] if max(shared) > min(shared) else periods[0]
                return best.first, best.last
        return None

    @cached_property
    def day(self) -> date:
        if named := self.named:
            return likeliest_day(named)
        is_event = self.claim and self.claim.type == "event" and self.claim.time == self.said
        return (self.claim.day if self.claim and is_event else None) or self.said.date()

    @property
    def order(self) -> tuple[date, datetime, int]:
        return self.day, self.said, self.item.key

    @cached_property
    def quantities(self) -> list[Quantity]:
        """With spans in `words`. A correction keeps those that it does not correct, which have none."""
        own, before = _quantities(self.words), _quantities(self.corrected)
        if before and all(one.unit for one in before):
            own = [one._replace(unit=one.unit or before[0].unit) for one in own]
        given = {measures.dimension(one.unit) for one in own}
        return [
            *own,
            *(q._replace(start=0, stop=0) for q in before if measures.dimension(q.unit) not in given),
        ]

    def around(self) -> tuple[str, str]:
        """The rest of its message, before and after it."""
        before, found, after = self.message.text.partition(self.words) if self.message else ("", "", "")
        return (before, after) if found else ("", "")

    def _dating_context(self) -> Iterator[str]:
        """The start of its sentence, what it leans on, and a next sentence that goes on about it."""
        before, after = self.around()
        for start, _ in sentence_spans(f"{before}…")[-1:]:
            yield before if JOINT in self.text else before[start:]
        for start, stop in sentence_spans(after)[:1] if self.is_imported else ():
            if find("continues", after[start:stop]):
                yield after[start:stop]


_periods_past = lru_cache(maxsize=4096)(periods_past)
_quantities = lru_cache(maxsize=4096)(find_quantities)


def of_statements(store: Store, found: Sequence[Statement], filters: Filters) -> list[Report]:
    """The reports in what a search found. No claim is there again as a part of its message."""
    by_key = {one.item.key: one for one in found}
    sources = {key_of(one.claim.source): one for one in found[::-1] if one.claim and one.claim.source}
    for key, item in items.by_keys(
        store, sources.keys() - by_key.keys()
    ).items():  # for a claim's other parts
        if not (item.hidden or item.origin or key in filters.exclude_keys):
            by_key[key] = replace(sources[key], item=item, claim=None)
    messages = [one for one in by_key.values() if one.item.kind == "message"]
    quoted = quoted_claims(store, [one.item.key for one in messages])
    claims = {
        claim.key: (claim, one.closeness) for one in messages for claim, _ in quoted.get(one.item.key, ())
    }
    claims |= {
        one.item.key: (one.claim, one.closeness) for one in found if one.item.kind == "claim" and one.claim
    }
    reports = _of_claims(store, claims, filters)
    readings = stored.at_hand(store, [one.item for one in messages])
    for one in messages:
        message, taken = one.item, [span for _, span in quoted.get(one.item.key, ())]
        if message.origin or message.key not in readings or len(message.text) > TYPED_CHARS:
            parts = [part for part in _sentences(message) if message.origin or part.own]
        else:
            parts = [part for part in readings[message.key].statements if part.own]
        reports += [
            Report(message, part.text, message.time, message, event=_event([part]), closeness=one.closeness)
            for part in parts
            if not any(start < part.stop and part.start < stop for start, stop in taken)
        ]
    return reports


def is_declined(store: Store, report: Report) -> bool:
    """Whether the user took it back."""
    return report.claim is None and rejections.is_declined(store, report.text)


def _sentences(message: Item) -> list[Part]:
    """Imported messages are many, so their form must do. A question states nothing, unless in passing."""
    foreign = foreign_spans(message.text)
    parts = []
    for first, last in sentence_spans(message.text):
        sentence = message.text[first:last]
        if sentence.endswith("?") and not ("," in sentence and is_first_person(sentence)):
            continue
        own = not any(start < last and first < stop for start, stop in foreign)
        spans = passage_spans(sentence, 0, READ_CHARS) if len(sentence) > READ_CHARS else [(0, len(sentence))]
        parts += [Part(sentence[start:stop], first + start, {}, own=own) for start, stop in spans]
    return parts


def _event(parts: Sequence[Part]) -> float | None:
    return max((part.chance(_HAPPENED) for part in parts if part.kinds), default=None)


def _of_claims(store: Store, found: dict[int, tuple[Claim, float]], filters: Filters) -> list[Report]:
    waiting = list(found.values())
    for claim, closeness in waiting:  # a search may miss the words of a change
        if claim.replaced_by and (key := key_of(claim.replaced_by)) not in found:
            for successor in queries.by_keys(store, [key]).values():
                found[key] = (successor, closeness)
                waiting.append(found[key])
    put_right = _put_right(store, [claim for claim, _ in found.values()])
    corrected = {key_of(claim.replaced_by): claim for claim in put_right.values() if claim.replaced_by}
    kept = items.by_keys(store, found)
    readings = stored.at_hand(store, list(kept.values()))
    repeats = sayings.repeats(store)
    reports = []
    for key, (claim, closeness) in found.items():
        if claim.status == "suspended" or key in put_right or key in filters.exclude_keys:
            continue
        if key not in kept or not queries.applies(claim, filters.project, filters.conversation):
            continue
        event = _event(readings[key].parts) if key in readings else None
        first = Report(kept[key], claim.text, claim.time, None, claim, event=event, closeness=closeness)
        if old := corrected.get(key):
            first = replace(first, corrected=old.text, closeness=max(closeness, found[old.key][1]))
        reports += _tellings(store, first, repeats.get(key, []))
    return reports


def _put_right(store: Store, claims: Sequence[Claim]) -> dict[int, Claim]:
    """By key, the events that were corrected. Whatever else was replaced still happened."""
    replaced = [claim for claim in claims if claim.status == "replaced" and claim.type == "event"]
    wrongly = proposals.wrongly_replaced(store) if replaced else set()
    return {claim.key: claim for claim in replaced if claim.key not in wrongly}


def _tellings(store: Store, first: Report, repeats: list[float]) -> list[Report]:
    """One for each day on which the claim was said. An event that is said again is still that one."""
    if (
        (task := first.claim)
        and task.status == "completed"
        and task.schedule
        and task.schedule.kind == "task"
    ):
        return [_ticked_off(store, first, task)]
    sources = [link.source for link in links.sources_of(store, first.item.key, "quotes")]
    messages = sorted(
        (m for m in items.by_keys(store, sources).values() if not m.hidden), key=lambda m: m.time
    )
    by_day = {first.said.date(): first}
    if messages and messages[0].time.date() == first.said.date():
        by_day[first.said.date()] = replace(first, message=messages[0])
    if first.claim and first.claim.type != "event":
        for message in messages:
            by_day.setdefault(message.time.date(), replace(first, said=message.time, message=message))
        for time in map(items.local_time, repeats):
            by_day.setdefault(time.date(), replace(first, said=time))
    return list(by_day.values())


def _ticked_off(store: Store, report: Report, task: Claim) -> Report:
    """To tick a task off is to say that it is done."""
    times = [one.time for one in queries.history(store, task.id) if one.event == "completed"]
    language = found if (found := table_language(task.text)) in LANGUAGES else "en"
    text = f"{task.text}{JOINT}{reply('ticked_off', language)}"
    return replace(report, text=text, said=max(times, default=report.said), event=1.0)
