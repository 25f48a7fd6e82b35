"""How a statement bears on the claims nearest to it. It calls the judge, so it comes before any write."""

from datetime import timedelta
from itertools import pairwise
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from aria_cli.claims import queries
from aria_cli.claims.claim import Claim
from aria_cli.claims.writing import Draft
from aria_cli.language.guessing import table_language
from aria_cli.language.numbers import same_numbers, wording
from aria_cli.language.sameness import canonical, same
from aria_cli.language.tokens import terms
from aria_cli.learning import rescheduling
from aria_cli.models.judge.labels import WORTH_KEEPING, Bearing
from aria_cli.search import statements
from aria_cli.search.filters import Filters
from aria_cli.store.store import Store
from aria_cli.understanding import stored
from aria_cli.understanding.judging import judge_of
from aria_cli.understanding.reading import Part

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Judge

# "outdated" is the other way round: the claim was said later, and replaces the statement.
Verdict = Literal["same", "replaces", "ends", "completes", "unsure", "unsure if done", "outdated"]

SURE = 0.87  # from here on aria acts, and says so
LIKELY = 0.5  # from here on it asks
REPEATS = 0.75  # from here on, with the same numbers, two statements are one
NEIGHBOURS = 6
# The more claims there are, the likelier one of them resembles a change by chance. As their number rises
# from the first to the second, so do the closeness that a claim needs to be compared and what counts as sure.
CROWDS, FLOORS, SURES = (2, 24), (0.1, 0.42), (SURE, 0.95)
SURES_OF_A_TASTE = (0.92, 0.99)  # tastes add up more often than they give way
MOMENT = timedelta(seconds=1)
_MOST_OTHER_WORDS = 3  # the judge takes two long statements on one theme for the same
_MUCH_LIKELIER = 2.5  # by the doubt that each change leaves
_MOVE_ODDS = 35
_LOOKED_INTO = 2  # so many of the nearest claims are also compared part by part


class Comparison(NamedTuple):
    claim: Claim
    verdict: Verdict
    parts: tuple[Part, ...] = ()  # of a claim with several facts, if the verdict is on only one of them
    part: int = 0
    chance: float = 0.0  # that the claim, or that part, is out of date


def compare(store: Store, new: Draft | Claim, *, among: list[Claim] | None = None) -> list[Comparison]:
    """The claims that the statement repeats or may change. Without the judge there are none."""
    judge = judge_of(store)
    if judge is None:
        return []
    claims = neighbours(store, new) if among is None else among
    later = [claim.time > new.time + MOMENT for claim in claims]
    pairs = [
        (new.text, c.text) if flip else (c.text, new.text) for c, flip in zip(claims, later, strict=True)
    ]
    crowd = queries.count(store, up_to=CROWDS[-1])
    is_a_move = rescheduling.names_a_move(new)
    found = []
    for rank, (claim, flip, bearing) in enumerate(zip(claims, later, judge.bearings(pairs), strict=True)):
        if claim.schedule and not flip and is_a_move:
            bearing = _leaning_to_a_move(bearing)
        verdict = _verdict(bearing, claim, new, crowd)
        if flip and verdict not in (None, "same"):
            verdict = "outdated" if bearing.outdates >= _sure(claim, new, crowd) else "unsure"
        if verdict in ("ends", "unsure") and not flip and _is_event(store, claim):
            continue
        look_into = not flip and claim.status == "active" and (verdict or rank < _LOOKED_INTO)
        if look_into and verdict != "same" and (partly := _part_by_part(store, judge, claim, new, crowd)):
            found.append(partly)
        elif verdict:
            found.append(Comparison(claim, verdict, chance=bearing.outdates))
    return _likeliest_only(found)


def neighbours(store: Store, new: Draft | Claim) -> list[Claim]:
    """The claims of the statement's scope that are closest to it. Those that were replaced come last."""
    near = statements.nearest(store, new.text, Filters(kinds=["claim"], hidden_too=True), 2 * NEIGHBOURS)
    floor = np.interp(len(near), CROWDS, FLOORS)
    claims = [
        one.claim
        for one in near
        if one.claim and one.closeness >= floor and one.claim != new and same_scope(one.claim, new)
    ]
    is_news = new.time >= store.now() - 60 * MOMENT  # old words may also repeat what is over
    return [claim for claim in claims if not (is_news and claim.status == "replaced")][:NEIGHBOURS]


def literal_repeats(store: Store, new: Draft | Claim) -> list[Comparison]:
    """The claims with the very same words. It needs no model, so it may be called within a write."""
    claims = queries.worded_like(store, new.text)
    return [Comparison(c, "same") for c in claims if same(c.text, new.text) and same_scope(c, new)]


def repeated_in(store: Store, text: str, others: list[str]) -> str | None:
    """The one of the other texts that says just what this one says."""
    said = set(terms(text))
    alike = [other for other in others if 2 * len(said.intersection(terms(other))) > len(said)][:_LOOKED_INTO]
    judge = judge_of(store) if alike else None
    bearings = judge.bearings([(other, text) for other in alike]) if judge else []
    return next((o for o, bearing in zip(alike, bearings, strict=False) if _repeats(bearing, o, text)), None)


def same_scope(first: Claim | Draft, second: Claim | Draft) -> bool:
    """Claims of different scopes never bear on each other."""
    return first.scope.casefold() == second.scope.casefold() and (
        first.scope != "conversation" or first.conversation == second.conversation
    )


def _likeliest_only(found: list[Comparison]) -> list[Comparison]:
    """A statement mostly changes one thing. Beside a much likelier change, another is only offered."""
    changes = [one for one in found if one.verdict in ("replaces", "ends") and one.claim.status == "active"]
    doubt = min((1 - one.chance for one in changes), default=1)
    return [
        one._replace(verdict="unsure") if one in changes and 1 - one.chance > _MUCH_LIKELIER * doubt else one
        for one in found
    ]


def _leaning_to_a_move(bearing: Bearing) -> Bearing:
    """The words settle that something has moved, so the judge has only to say whether it is this entry."""
    odds = bearing._replace(replaces=bearing.replaces * _MOVE_ODDS)
    return Bearing(*(value / sum(odds) for value in odds))


def _repeats(bearing: Bearing, old: str, new: str) -> bool:
    """Another number or sign makes another fact, whatever the judge thinks."""
    ours, theirs = (set(terms(text)) for text in (old, new))
    alike = max(len(ours - theirs), len(theirs - ours)) <= _MOST_OTHER_WORDS or table_language(new) == "zh"
    if same(old, new) or wording(old) == wording(new):
        return True
    return alike and bearing.repeats >= REPEATS and same_numbers(old, new)


def _verdict(bearing: Bearing, old: Claim, new: Draft | Claim, crowd: int) -> Verdict | None:
    if _repeats(bearing, old.text, new.text):
        return "same"
    if bearing.outdates + bearing.unclear < LIKELY:
        return None
    can_be_done = old.schedule is not None or old.type in ("goal", "project")
    if can_be_done and bearing.completes > max(bearing.replaces, bearing.ends):
        return "completes" if bearing.outdates >= SURE else "unsure if done"
    # A day from which one of them holds, or one label before a colon, settles whether a change is meant.
    is_meant = new.valid_from or old.status == "future" or _labelled_alike(old.text, new.text)
    chance = bearing.outdates + (bearing.unclear if is_meant else 0)
    if chance < _sure(old, new, crowd) or _numbered_alike(old.text, new.text):
        return "unsure"
    return "replaces" if bearing.replaces > bearing.ends + bearing.completes else "ends"


def _sure(old: Claim, new: Draft | Claim, crowd: int) -> float:
    if old.schedule and (new.schedule or getattr(new, "label", None) == "progress"):  # the agenda is short
        return SURE
    return float(
        np.interp(crowd, CROWDS, SURES_OF_A_TASTE if old.type == new.type == "preference" else SURES)
    )


def _labelled_alike(old: str, new: str) -> bool:
    (ours, colon, _), (theirs, _, _) = old.partition(": "), new.partition(": ")
    return bool(colon) and same(ours, theirs)


def _numbered_alike(old: str, new: str) -> bool:
    """Whether they differ only in a number that follows a thing's name, and so may tell two things apart."""
    ours, theirs = (canonical(text).split() for text in (old, new))
    differing = [at for at, pair in enumerate(zip(ours, theirs, strict=False)) if pair[0] != pair[1]]
    if len(ours) != len(theirs) or not differing or not 0 < differing[0] < len(ours) - 1:
        return False
    name = ours[differing[0] - 1]
    return all(ours[at].isdigit() for at in differing) and bool(terms(name)) and not name.endswith(":")


def _is_event(store: Store, claim: Claim) -> bool:
    """What has happened stays true, whatever ends later."""
    return not claim.schedule and all(
        part.chance(["event"]) >= LIKELY for part in stored.of_claim(store, claim).parts
    )


def _part_by_part(
    store: Store, judge: "Judge", old: Claim, new: Draft | Claim, crowd: int
) -> Comparison | None:
    """If the claim holds several facts and just one of them has changed, which."""
    parts = stored.of_claim(store, old).parts if len(old.text.split()) > 4 or not old.text.isascii() else ()
    if sum(part.kind in WORTH_KEEPING for part in parts) < 2:
        return None
    if old.schedule and any(_run_together(old.text, *pair) for pair in pairwise(parts)):
        return None
    bearings = judge.bearings([(part.text, new.text) for part in parts])
    changed = [at for at, bearing in enumerate(bearings) if bearing.outdates >= LIKELY]
    if not changed or len(changed) == len(parts):
        return None
    at = max(changed, key=lambda at: bearings[at].outdates)
    verdict = _verdict(bearings[at], old, new, crowd)
    return Comparison(old, verdict, parts, at, bearings[at].outdates) if verdict else None


def _run_together(text: str, first: Part, second: Part) -> bool:
    """Whether no mark or joining word parts them, as with an errand and its time."""
    return first.words[-1].isalnum() and text[first.start + len(first.words) : second.start].isspace()
