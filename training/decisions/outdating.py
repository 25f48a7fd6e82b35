"""Whether a statement outdates or repeats one of its nearest: in full stores, and beside just one claim."""

from collections.abc import Iterator
from itertools import groupby

from aria_cli.claims.claim import JOINT
from aria_cli.claims.writing import Draft
from aria_cli.language.numbers import same_numbers
from aria_cli.learning import comparing
from aria_cli.understanding import outdating
from aria_cli.understanding.decisions import Decision
from aria_cli.understanding.judging import judge_loader
from training import corpus, replaying
from training.regression import Fit, Sample
from training.replaying import Replay

SURE = 0.6  # from here on, about nine replacements in ten are right
OFFERS_RIGHT = 0.5
MERGES_RIGHT = 0.96  # a wrong merge loses a claim, and a missed one nothing
_OUTDATING = {"replaces", "ends", "completes", "corrects"}


def fit() -> dict[str, Decision]:
    samples = [*_in_lives(), *_alone()]
    outdates, repeats = (Fit([one for name, one in samples if name == n]) for n in ("outdates", "repeats"))
    thresholds = {"act": SURE, "offer": outdates.at_precision(OFFERS_RIGHT, below=SURE)}
    return {
        "outdates": outdates.decision("outdates", thresholds),
        "repeats": repeats.decision("repeats", {"act": repeats.at_precision(MERGES_RIGHT)}),
    }


def _in_lives() -> Iterator[tuple[str, Sample]]:
    for life in replaying.calibration_lives():
        families = life.families()
        with replaying.empty() as replay:
            for at, text in enumerate(life.statements):
                draft, reading = replay.draft(text)
                # An unmarked version of the same fact teaches nothing either way.
                marks = {
                    key: life.marks.get((old, at), "unclear" if old in families[at] else "both_hold")
                    for old, key in enumerate(replay.keys)
                }
                yield from _samples(replay, draft, marks)
                if "corrects" in marks.values() and JOINT in text:  # aria may have borrowed nothing
                    yield from _samples(replay, replay.draft(text.rpartition(JOINT)[2])[0], marks)
                replay.add(draft, reading)
                replay.apply_marks(life)


def _alone() -> Iterator[tuple[str, Sample]]:
    changes = (change for change in corpus.changes() if change.source.split == "calibration")
    with replaying.empty() as replay:
        for earlier, block in groupby(changes, lambda change: change.earlier):
            replay.add(*replay.draft(earlier))
            for change in block:
                yield from _samples(
                    replay, replay.draft(change.later)[0], {replay.keys[0]: change.bearings[0]}
                )
            replay.clear()


def _samples(replay: Replay, draft: Draft, marks: dict[int, str]) -> Iterator[tuple[str, Sample]]:
    near = [one for one in comparing.neighbours(replay.store, draft) if one.claim.status != "completed"]
    pairs = [one.whole for one in near]
    bearings = judge_loader(replay.store).required().bearings([pair[:2] for pair in pairs])
    for one, bearing in zip(near, bearings, strict=True):
        if (mark := marks[one.claim.key]) != "unclear":
            features = outdating.features_of(one.whole, bearing, len(replay.keys))
            yield "outdates", Sample(features, mark in _OUTDATING)
            if same_numbers(*one.whole[:2]) and one.whole.earlier != one.whole.later:
                yield (
                    "repeats",
                    Sample(outdating.features_of_repeating(one.whole, bearing), mark == "repeats"),
                )
