"""How a statement bears on the claims nearest to it. It calls the judge, so it comes before any write."""

from datetime import timedelta
from typing import Literal, NamedTuple

from aria_cli.claims import queries
from aria_cli.claims.claim import EVENT, Claim
from aria_cli.claims.writing import Draft
from aria_cli.language import titles
from aria_cli.language.sameness import same
from aria_cli.language.tokens import terms
from aria_cli.learning import rescheduling
from aria_cli.models.judge.labels import LASTING, WORTH_KEEPING
from aria_cli.search import statements
from aria_cli.search.filters import Filters
from aria_cli.store.store import Store
from aria_cli.understanding import outdating, stored
from aria_cli.understanding.judging import judge_of
from aria_cli.understanding.outdating import Pair, Verdict
from aria_cli.understanding.reading import Part

# "outdated" is the other way round: the claim was said later, and replaces the statement.
Effect = Literal["same", "replaces", "ends", "completes", "unsure", "unsure if done", "outdated"]

STATES, EVENTS = 7, 2  # so many of the nearest are compared
MOMENT = timedelta(seconds=1)
_SEARCHED = 40  # enough that a long run of like events cannot hide the states


class Comparison(NamedTuple):
    claim: Claim
    verdict: Effect
    parts: tuple[Part, ...] = ()  # of a claim with several facts, if the verdict is on only one of them
    part: int = 0
    chance: float = 0.0  # that the claim, or that part, is out of date


class Neighbour(NamedTuple):
    claim: Claim
    whole: Pair
    parts: tuple[Part, ...]  # if it holds several facts, which can change one by one
    is_later: bool  # than the statement

    @property
    def pairs(self) -> list[Pair]:
        of_parts = (self.whole._replace(earlier=part.text, is_event=part.is_event) for part in self.parts)
        return [self.whole, *of_parts]


def compare(
    store: Store, new: Draft | Claim, states: int = STATES, least_cosine: float = -1
) -> list[Comparison]:
    """The claims that the statement repeats or may change. Without the judge there are none."""
    judge = judge_of(store)
    if judge is None:
        return []
    near = neighbours(store, new, states, least_cosine)
    crowd = queries.count(store, up_to=outdating.FULL_STORE)
    verdicts = iter(outdating.verdicts(judge, [pair for one in near for pair in one.pairs], crowd))
    compared = (_comparison(one, *(next(verdicts) for _ in one.pairs)) for one in near)
    found = [one for one in compared if one]
    # A correction is of one event, and of two alike the later.
    corrected = sorted(
        (one for one in found if one.claim.type == EVENT and one.verdict != "same"),
        key=lambda one: one.claim.key,
    )
    return [one for one in found if one not in corrected[:-1]]


def neighbours(
    store: Store, new: Draft | Claim, states: int = STATES, least_cosine: float = -1
) -> list[Neighbour]:
    """The closest claims of the statement's scope. Of a stored claim, only those that were stored before."""
    is_news = new.time >= store.now() - 60 * MOMENT  # old words may also repeat what is over
    found = [
        (one.claim, one.cosine)
        for one in statements.nearest(store, new.text, Filters(kinds=["claim"], hidden_too=True), _SEARCHED)
        if one.claim and same_scope(one.claim, new) and not (is_news and one.claim.status == "replaced")
        if one.cosine >= least_cosine and (isinstance(new, Draft) or one.claim.key < new.key)
    ]
    previous = queries.key_before(store, new.key if isinstance(new, Claim) else None)
    chosen = [one for one in found if one[0].type != EVENT][:states]
    # An event is corrected or told again soon afterwards, so the latest come first.
    events = [one for one in found if one[0].type == EVENT]
    chosen += sorted(events[: 4 * EVENTS], key=lambda one: -one[0].key)[:1] + events[: EVENTS - 1]
    chosen += [one for one in events if one[0].key == previous]
    is_a_move = rescheduling.names_a_move(new)
    return [
        _neighbour(store, claim, new, cosine, claim.key == previous, is_a_move)
        for claim, cosine in dict(chosen).items()
    ]


def literal_repeats(store: Store, new: Draft | Claim) -> list[Comparison]:
    """The claims with the very same words. It needs no model, so it may be called within a write."""
    claims = queries.worded_like(store, new.text)
    return [Comparison(c, "same") for c in claims if same(c.text, new.text) and same_scope(c, new)]


def repeated_in(store: Store, text: str, others: list[str]) -> str | None:
    """The one of the other texts that says just what this one says."""
    said = set(terms(text))
    alike = [other for other in others if 2 * len(said.intersection(terms(other))) > len(said)][:2]
    judge = judge_of(store) if alike else None
    if judge is None:
        return None
    cosines = store.vectors.likeness(text, alike)
    pairs = [Pair(other, text, cosine) for other, cosine in zip(alike, cosines, strict=True)]
    return next(
        (p.earlier for p, v in zip(pairs, outdating.verdicts(judge, pairs), strict=True) if v.repeats), None
    )


def same_scope(first: Claim | Draft, second: Claim | Draft) -> bool:
    """Claims of different scopes never bear on each other."""
    return first.scope.casefold() == second.scope.casefold() and (
        first.scope != "conversation" or first.conversation == second.conversation
    )


def is_entry(statement: Claim | Draft) -> bool:
    return statement.schedule is not None and statement.schedule.kind != "state"


def is_task(statement: Claim | Draft) -> bool:
    return statement.schedule is not None and statement.schedule.kind == "task"


def _neighbour(
    store: Store, claim: Claim, new: Draft | Claim, cosine: float, is_previous: bool, is_a_move: bool
) -> Neighbour:
    if claim.time > new.time + MOMENT:
        return Neighbour(claim, Pair(new.text, claim.text, cosine, new.type == EVENT), (), is_later=True)
    reading = stored.of_claim(store, claim)
    pair = Pair(
        titles.shortened(claim.text, is_task=True) if is_task(claim) and not is_entry(new) else claim.text,
        new.text,
        cosine,
        is_event=claim.type == EVENT or (reading.is_event and queries.is_unsorted(store, claim)),
        is_previous=is_previous,
        is_entry=is_entry(claim),
        is_moved=is_a_move,
        is_one_type=claim.type == new.type and new.type not in ("fact", EVENT),
        is_second=is_entry(claim) and is_entry(new) and not is_a_move,
        tells_an_event=new.type == EVENT,
        are_tastes=claim.type == new.type == "preference",
    )
    kinds = [part.kind for part in reading.parts if part.kind in WORTH_KEEPING]
    is_several = len(kinds) > 1 and claim.status == "active" and any(kind in LASTING for kind in kinds)
    return Neighbour(claim, pair, reading.parts if is_several else (), is_later=False)


def _comparison(near: Neighbour, whole: Verdict, *of_parts: Verdict) -> Comparison | None:
    if whole.repeats:
        return Comparison(near.claim, "same")
    changed = [at for at, verdict in enumerate(of_parts) if verdict.outdates != "does not"]
    if 0 < len(changed) < len(of_parts):
        at = max(changed, key=lambda at: of_parts[at].chance)
        return Comparison(near.claim, _effect(near, of_parts[at]), near.parts, at, of_parts[at].chance)
    verdict = max((whole, *of_parts), key=lambda one: one.chance)
    return (
        None
        if verdict.outdates == "does not"
        else Comparison(near.claim, _effect(near, verdict), chance=verdict.chance)
    )


def _effect(near: Neighbour, verdict: Verdict) -> Effect:
    is_sure = verdict.outdates == "does"
    if near.is_later:
        return "outdated" if is_sure else "unsure"
    if verdict.how != "completes":
        return verdict.how if is_sure else "unsure"
    if near.claim.schedule or near.claim.type in ("goal", "project"):
        return "completes" if is_sure else "unsure if done"
    return "ends" if is_sure else "unsure"
