"""Orders the units that answer a question: what holds now, what it has outdated, and what is to come."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from aria_cli.answering import messages, records
from aria_cli.answering.unit import Unit, distinct
from aria_cli.answering.weighing import judged, threshold
from aria_cli.claims.claim import JOINT
from aria_cli.language import clauses
from aria_cli.language.quantities import find_quantities
from aria_cli.language.tokens import terms
from aria_cli.search.eligibility import holds_during
from aria_cli.search.filters import Filters
from aria_cli.search.question import Question
from aria_cli.store.store import Store
from aria_cli.understanding import outdating

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Judge

_COMPARED = 3  # earlier units, each with as many later ones


class Versions(NamedTuple):
    current: list[Unit]
    earlier: list[Unit]


def on_record(
    store: Store, judge: "Judge", question: Question, units: Sequence[Unit], filters: Filters
) -> Versions:
    """Each claim gives way to the one that replaced it, though that shares no word with the question.

    One that only may have replaced it leads if it comes near to answering, and otherwise follows.
    """
    known = {unit.id: unit for unit in units}
    current, earlier = [], []
    heirs: dict[str, Unit] = {}
    for unit in units:
        chain, following = [unit], []
        while (later := _successor(store, question, chain[-1], filters)) and distinct([later], chain):
            later = known.get(later.id) or judged(judge, question.text, [later])[0]
            is_a_doubt = chain[-1].claim and not chain[-1].claim.replaced_by
            if later.status == "future" or (is_a_doubt and later.judged < threshold("closest")):
                following = [later]
                break
            chain.append(replace(later, inherited=unit.confidence))
        current += [chain[-1], *following]
        earlier += chain[:-1]
        heirs |= {old.text: chain[-1] for old in chain[:-1] if old.status == "replaced"}
    for unit in list(current):  # a fragment's borrowed words go out of date with the claim that they are
        if heir := heirs.get(unit.text.rpartition(JOINT)[0]):
            current.append(replace(heir, inherited=max(heir.confidence, unit.confidence)))
            earlier += distinct([unit], [heir])
    current.sort(key=lambda unit: -unit.confidence)
    return Versions(distinct(current, earlier) or current[:1], distinct(earlier))


def by_verdict(store: Store, judge: "Judge", versions: Versions, rivals: Sequence[Unit]) -> Versions:
    """Each unit gives way to a later one that outdates it. Between two claims that was settled on saving."""
    current, earlier = versions
    rivals = distinct([*current, *rivals], earlier)
    later = [one for one in rivals if any(_may_outdate(one, old) for old in current[:_COMPARED])]
    for new in sorted(later[:_COMPARED], key=lambda unit: unit.order):
        olds = [old for old in current if _may_outdate(new, old)][:_COMPARED]
        # The less sure it is that the later one is on the subject, the surer the verdict must be.
        enough = ("does", "may") if new.confidence >= threshold("beside") or _leans(new) else ("does",)
        # Only the few that answer are compared, so a chance resemblance is less likely than on saving.
        verdicts = outdating.verdicts(judge, _pairs(store, olds, new), len(rivals)) if olds else []
        if beaten := [old for old, one in zip(olds, verdicts, strict=True) if one.outdates in enough]:
            heir = replace(new, inherited=max(unit.confidence for unit in [new, *beaten]))
            current, earlier = distinct([heir, *current], beaten), [*earlier, *beaten]
    return Versions(current, earlier)


def leader_first(store: Store, judge: "Judge", question: Question, units: Sequence[Unit]) -> list[Unit]:
    """Those of the time in question first, each by the probability that it is the newest true answer."""

    def is_newest(unit: Unit) -> float:
        peers = (one for one in units if fit(one) == fit(unit) and _comes_first(store, one, unit))
        return unit.confidence * math.prod(1 - one.confidence for one in peers if not is_beside(one, unit))

    def is_beside(new: Unit, old: Unit) -> bool:
        """A less sure answer that leaves a sure one true is likelier about someone or something else."""
        if not new.confidence < threshold("sure") <= old.confidence or old.is_event or new.occurrence:
            return False
        return outdating.verdicts(judge, _pairs(store, [old], new), len(units))[0].outdates == "does not"

    def fit(unit: Unit) -> tuple[bool, bool, bool]:
        is_sure = unit.confidence >= threshold("answer")
        return is_sure, _is_of_the_period(question, unit), _holds(store, question, unit)

    return sorted(units, key=lambda unit: (fit(unit), is_newest(unit)), reverse=True)


def from_the_news_on(judge: "Judge", question: str, unit: Unit, earlier: Sequence[Unit]) -> Unit:
    """The unit without an opening that names what it outdates, if the rest answers as well as that does.

    "Ros has retired, so Dev does my back now" would lead with the wrong name.
    """
    old = {term for one in earlier for term in terms(one.text)}.difference(terms(question))
    for start in clauses.starts(unit.text):
        opening, rest = unit.text[:start], unit.text[start:]
        if old.intersection(terms(opening)).difference(terms(rest)):
            before, after = judge.answers([(question, opening), (question, rest)])
            return (
                replace(unit, text=f"… {rest}")
                if after >= min(max(before, threshold("beside")), threshold("answer"))
                else unit
            )
    return unit


def _successor(store: Store, question: Question, unit: Unit, filters: Filters) -> Unit | None:
    claim = unit.claim
    later = claim and not holds_during(claim, question) and (claim.replaced_by or claim.doubted_by)
    return next(iter(messages.claim_by_id(store, later, filters)), None) if later else None


def _may_outdate(new: Unit, old: Unit) -> bool:
    if (new.claim and old.claim) or new.item.key == old.item.key or new.status != "active" or new.occurrence:
        return False
    if old.occurrence:  # a calendar does not say when an entry was made, only when it was imported
        return new.item.key > old.item.key
    return _is_later(new, old) and (not old.is_event or _leans(new))


def _leans(unit: Unit) -> bool:
    """Whether it needs the words before it, as "no wait, 4471" does."""
    return JOINT in unit.text and messages.is_typed(unit.item)


def _pairs(store: Store, olds: list[Unit], new: Unit) -> list[outdating.Pair]:
    cosines = store.vectors.likeness(new.read, [old.read for old in olds])
    return [
        outdating.Pair(old.read, new.read, cosine, is_event=old.is_event, tells_an_event=new.is_event)
        for old, cosine in zip(olds, cosines, strict=True)
    ]


def _comes_first(store: Store, unit: Unit, other: Unit) -> bool:
    """Whether the unit is the one to lead with if both answer."""
    if unit.occurrence and other.occurrence:
        return abs(unit.occurrence - store.now()) < abs(other.occurrence - store.now())
    if unit.occurrence or other.occurrence:  # a calendar is kept up to date
        return bool(unit.occurrence)
    is_a_value = other.claim and not other.is_event and other.chance >= threshold("closest")
    if unit.is_event and is_a_value and not _measures_the_same(unit, other):
        return False
    if (
        unit.item.kind == "chunk"
        and unit.shared_words < other.shared_words
        and not _is_one_thread(unit, other)
    ):
        return False  # it may be on another subject, and only a verdict would say that it is not
    return _is_later(unit, other)


def _is_one_thread(unit: Unit, other: Unit) -> bool:
    """Whether both are mails with one subject."""
    ours, theirs = (one.context.removeprefix(one.author) for one in (unit, other))
    return bool(unit.author and other.author) and ours == theirs


def _is_later(unit: Unit, other: Unit) -> bool:
    """Of two files with one date, neither is. Nor is a reply a later version of another."""
    if "assistant" in (unit.item.role, other.item.role):
        return False
    same_date = unit.item.kind == other.item.kind == "chunk" and unit.item.time == other.item.time
    return unit.order > other.order and not same_date


def _measures_the_same(event: Unit, state: Unit) -> bool:
    """Whether the two share a unit of measure, or the event is just a number for what the state gives."""
    measured, stated = ([one.unit for one in find_quantities(unit.text)] for unit in (event, state))
    return bool(stated) and (measured == [""] or any(name and name in stated for name in measured))


def _is_of_the_period(question: Question, unit: Unit) -> bool:
    if unit.claim and holds_during(unit.claim, question):
        return True
    is_dated = (
        unit.is_event or unit.occurrence or (unit.item.kind == "message" and question.intent.looks_back)
    )
    return bool(is_dated) and any(first <= unit.day <= last for first, last in question.periods)


def _holds(store: Store, question: Question, unit: Unit) -> bool:
    """Whether it is so now, or lies on the side of today that the question asks about."""
    if unit.occurrence:
        return (unit.day <= store.today()) if records.looks_back(question) else (unit.day >= store.today())
    if unit.status == "future":
        return question.intent.time == "ahead"
    return unit.status == "active"
