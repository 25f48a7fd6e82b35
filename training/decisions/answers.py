"""Whether a unit answers a question: among all that a person has said, and among passages that look alike."""

from collections.abc import Iterator
from datetime import UTC, datetime

import numpy as np

from aria_cli.answering import answers, candidates, weighing
from aria_cli.answering.unit import Unit
from aria_cli.models.judge.judge import Judge
from aria_cli.search.closeness import Yardstick
from aria_cli.search.filters import Filters
from aria_cli.store.items import GLOBAL, Item
from aria_cli.understanding.decisions import Decision
from aria_cli.understanding.judging import judge_loader
from training import corpus, replaying
from training.corpus import Question
from training.regression import Fit, Sample

SURE = 0.85  # below this, aria reads on for a better answer
DECLINED = 0.85  # of the questions that nothing answers, which were written to look as if something did
JOINED_RIGHT = 0.89  # of the units that are as sure as one must be to count with its lead-in
BESIDE_RIGHT = 0.4  # of the units that are only shown beside an answer
CLOSEST_RIGHT = 0.15  # of those that are only shown as the closest
_STATED = (None, "value", "when", "yesno")  # the operations that a quote can answer
_DAY = datetime(2026, 3, 4, tzinfo=UTC)


def fit() -> dict[str, Decision]:
    return {"answers": _decision([*_in_lives(), *_in_blocks()])}


def _decision(questions: list[list[Sample]]) -> Decision:
    fitted = Fit([sample for samples in questions for sample in samples])
    layer = fitted.decision("answers", {})
    best_of_none = [
        max(layer.chance(sample.features) for sample in samples)
        for samples in questions
        if samples and not any(sample.right for sample in samples)
    ]
    answer = max(float(np.quantile(best_of_none, DECLINED)), 0.5)  # never what is likelier wrong than right
    beside = fitted.at_precision(BESIDE_RIGHT, below=answer)
    closest = fitted.at_precision(CLOSEST_RIGHT, below=beside)
    joined = max(fitted.at_precision(JOINED_RIGHT), answer)
    thresholds = {
        "sure": max(SURE, answer),
        "joined": joined,
        "answer": answer,
        "beside": beside,
        "closest": closest,
    }
    return fitted.decision("answers", thresholds)


def _in_lives() -> Iterator[list[Sample]]:
    for life in replaying.calibration_lives():
        with replaying.lived(life) as replay:
            judge = judge_loader(replay.store).required()
            for question in filter(_is_stated, life.questions):
                yardstick = Yardstick(replay.store, question.text, Filters())
                pool = candidates.gather(replay.store, yardstick, Filters(), candidates.FIRST)
                yield list(_samples(judge, question, yardstick, pool[: answers.READ_ON_TO]))


def _in_blocks() -> Iterator[list[Sample]]:
    of_lives = {question.text for life in replaying.calibration_lives() for question in life.questions}
    asked = [
        one for one in corpus.questions() if one.source.split == "calibration" and one.text not in of_lives
    ]
    with replaying.lived(replaying.calibration_lives()[0]) as replay:  # it gives the words their rarity
        judge = judge_loader(replay.store).required()
        for question in filter(_is_stated, asked):
            yardstick = Yardstick(replay.store, question.text, Filters())
            yield list(_samples(judge, question, yardstick, _units(yardstick, question)))


def _units(yardstick: Yardstick, question: Question) -> list[Unit]:
    """A block's texts. In those about documents and replies, what stands before a colon is the context."""
    units = []
    for key, text in enumerate([*question.answers, *question.others]):
        context, _, words = text.partition(": ") if question.source.folder != "answers" else ("", "", "")
        item = Item(key, "chunk", _DAY, False, None, 0, None, GLOBAL, None, "", text)
        units.append(Unit(item, words, context=context) if words else Unit(item, text))
    return candidates.closest_of(yardstick, [units])[: candidates.FIRST]


def _is_stated(question: Question) -> bool:
    return question.label is not None and question.operation in _STATED


def _samples(judge: Judge, question: Question, yardstick: Yardstick, pool: list[Unit]) -> Iterator[Sample]:
    every = question.label is not None and "ask-all" in question.label.kind
    units = weighing.judged(judge, question.text, pool)
    for unit, features in zip(
        units, weighing.features_of(yardstick.question, units, every=every), strict=True
    ):
        yield Sample(features, unit.read in question.answers)
