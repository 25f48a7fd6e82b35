"""Whether a statement belongs in a worked-out answer, and whether it settles a question of yes or no."""

from collections.abc import Iterator
from dataclasses import replace

from aria_cli.answering.worked import query, yes_no
from aria_cli.answering.worked.gathering import Gatherer
from aria_cli.answering.worked.query import Query
from aria_cli.listener import Listener
from aria_cli.models.judge import loading
from aria_cli.search.filters import Filters
from aria_cli.understanding.decisions import Decision
from training import replaying
from training.corpus import Question
from training.regression import Fit, Sample

SURE = 0.5  # a member too many is as wrong as one too few
SHOWN = 0.97  # of the members, sure or doubtful
SETTLED_RIGHT = 0.93
_READ = 24  # about as many as aria reads before a dry run stops it


def fit() -> dict[str, Decision]:
    judge = loading.load(Listener())
    belonging: list[Sample] = []
    settling: list[Sample] = []
    for life in replaying.calibration_lives():
        asked = [one for one in life.questions if one.operation not in (None, "value", "changes")]
        if not asked:
            continue
        with replaying.lived(life) as replay:
            for question in asked:
                parsed = query.parse(
                    question.text, str(question.operation), life.source.language, replay.store.today()
                )
                gatherer, parsed = Gatherer(replay.store, judge, Filters()), replace(parsed, period=None)
                if question.operation == "yesno":
                    settling += _settling(gatherer, parsed, question)
                else:
                    belonging += _belonging(gatherer, parsed, question)
    belongs, settles = Fit(belonging), Fit(settling)
    return {
        "belongs": belongs.decision(
            "belongs", {"sure": SURE, "doubtful": min(belongs.at_recall(SHOWN), SURE)}
        ),
        "settles": settles.decision("settles", {"sure": max(settles.at_precision(SETTLED_RIGHT), SURE)}),
    }


def _belonging(gatherer: Gatherer, parsed: Query, question: Question) -> Iterator[Sample]:
    read = gatherer.closest(parsed, lambda _: True, _READ)
    for report, features in zip(read, gatherer.features(parsed, read), strict=True):
        yield Sample(features, report.text in question.answers)


def _settling(gatherer: Gatherer, parsed: Query, question: Question) -> Iterator[Sample]:
    read = yes_no.candidates(gatherer, parsed)
    for report, (features, says_yes) in zip(read, yes_no.features(gatherer, parsed, read), strict=True):
        yield Sample(features, question.stance(report.text) == ("yes" if says_yes else "no"))
