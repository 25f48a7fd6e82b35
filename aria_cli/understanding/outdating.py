"""Whether one statement outdates another: it does, it may, or it does not. Nothing else decides that."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from aria_cli.claims.claim import JOINT
from aria_cli.language import speech
from aria_cli.language.numbers import same_numbers, wording
from aria_cli.language.quantities import without_quantities
from aria_cli.language.sameness import same
from aria_cli.language.tokens import terms
from aria_cli.models.judge.labels import Bearing
from aria_cli.understanding.decisions import Features, decision, log_odds

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Judge

FULL_STORE = 40  # claims, beyond which a chance resemblance gets no likelier among the nearest few


class Pair(NamedTuple):
    """Two statements, and what is known of them besides their words."""

    earlier: str
    later: str
    cosine: float
    is_event: bool = False  # the earlier one, which then only a correction changes
    is_previous: bool = False  # nothing was told between the two
    is_entry: bool = False  # the earlier one is on the agenda
    is_moved: bool = False  # the later one says that something has moved
    is_one_type: bool = False  # and not merely both facts or both events
    is_second: bool = False  # both are on the agenda, with no word of a move
    tells_an_event: bool = False  # the later one
    are_tastes: bool = False  # of which a person has many


class Verdict(NamedTuple):
    outdates: Literal["does", "may", "does not"]
    how: Literal["replaces", "ends", "completes"]
    chance: float
    repeats: bool  # the two say the same, so neither outdates the other


def verdicts(judge: "Judge", pairs: Sequence[Pair], crowd: int = FULL_STORE) -> list[Verdict]:
    """One for each of the pairs that a statement forms with its nearest, in a store of `crowd` claims."""
    bearings = judge.bearings([pair[:2] for pair in pairs])
    layer, found = decision("outdates"), []
    for pair, bearing in zip(pairs, bearings, strict=True):
        repeats = _repeats(judge, pair, bearing)
        # Only a correction changes an event.
        stays = pair.is_event and bearing.corrects < max(bearing) and not _is_taken_back(pair)
        chance = 0.0 if repeats or stays else layer.chance(features_of(pair, bearing, crowd))
        is_sure, is_likely = (chance >= layer.thresholds[name] for name in ("act", "offer"))
        how = _how(pair, bearing)
        found.append(Verdict("does" if is_sure else "may" if is_likely else "does not", how, chance, repeats))
    return found


def features_of(pair: Pair, bearing: Bearing, crowd: int) -> Features:
    score, shared = log_odds(bearing.corrects if pair.is_event else bearing.outdates), _shared_words(pair)
    is_a_change = not (pair.is_event or pair.is_entry) and speech.tells_a_change(pair.later)
    return {
        "judge": score,
        "judge_for": max(score, 0),
        "cosine": pair.cosine,
        "shared_words": shared,
        "no_shared_word": not shared,
        "crowd": math.log1p(min(crowd, FULL_STORE)) / math.log1p(FULL_STORE),
        "event": pair.is_event,
        "follows_event": _follows_an_event(pair),
        "taken_back": _is_taken_back(pair),
        "told_as_event": pair.tells_an_event and not pair.is_event,
        "one_type": pair.is_one_type,
        "another_taste": pair.are_tastes and not is_a_change,
        "told_as_change": is_a_change,
        "change_in_type": is_a_change and pair.is_one_type,
        "moved": pair.is_moved and pair.is_entry,
        "entry_named": pair.is_entry * (not pair.is_second) * shared,
        "second_entry": pair.is_second,
    }


def features_of_repeating(pair: Pair, bearing: Bearing) -> Features:
    return {"judge": log_odds(bearing.repeats), "other_matter": _other_matter(pair)}


def _follows_an_event(pair: Pair) -> bool:
    return pair.is_event and (pair.is_previous or JOINT in pair.later)


def _is_taken_back(pair: Pair) -> bool:
    """Whether it has the marks of a correction: its place, a "sorry", another number, no other subject."""
    rest = speech.taken_back(pair.later.rpartition(JOINT)[2]) if _follows_an_event(pair) else None
    if rest is None or same_numbers(*pair[:2]):
        return False
    subject = set(terms(without_quantities(rest)))
    return not subject or not subject.isdisjoint(terms(pair.earlier))


def _repeats(judge: "Judge", pair: Pair, bearing: Bearing) -> bool:
    """Another number or sign makes another fact, whatever the judge thinks."""
    if same(pair.earlier, pair.later) or wording(pair.earlier) == wording(pair.later):
        return True
    layer = decision("repeats")
    if not (layer.holds(features_of_repeating(pair, bearing)) and same_numbers(*pair[:2])):
        return False
    # A wrong merge loses a claim, and a true repeat is one whichever came first.
    (backwards,) = judge.bearings([(pair.later, pair.earlier)])
    return layer.holds(features_of_repeating(pair, backwards))


def _how(pair: Pair, bearing: Bearing) -> Literal["replaces", "ends", "completes"]:
    if pair.is_event:
        return "replaces"
    replaces = bearing.replaces + bearing.corrects
    if bearing.completes > max(replaces, bearing.ends):
        return "completes"
    return "replaces" if replaces > bearing.ends + bearing.completes else "ends"


def _other_matter(pair: Pair) -> float:
    """How many words differ, by how far they part the meanings. The judge relates long texts of one form."""
    ours, theirs = (set(terms(text)) for text in pair[:2])
    return max(len(ours - theirs), len(theirs - ours)) * (1 - pair.cosine)


def _shared_words(pair: Pair) -> float:
    ours, theirs = (set(terms(text)) for text in pair[:2])
    return len(ours & theirs) / max(min(len(ours), len(theirs)), 1)
