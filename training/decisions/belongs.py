"""Whether a statement belongs in a sum, whether all are found, and whether one says yes or no."""

from collections.abc import Iterator
from dataclasses import replace

from aria_cli.answering.worked import query, yes_no
from aria_cli.answering.worked.gathering import Gatherer, features_of_all
from aria_cli.answering.worked.query import Query
from aria_cli.listener import Listener
from aria_cli.models.judge import loading
from aria_cli.search.filters import Filters
from aria_cli.understanding.decisions import Decision
from training import replaying
from training.corpus import Question
from training.regression import Fit, Sample

SURE = 0.5  # a member too many is as wrong as one too few
FIRM_RIGHT, DOUBTFUL_RIGHT = 0.89, 1 / 3
COMPLETE = 0.4  # the statements are shown, so a sum is worth giving before it is likelier right than wrong
SETTLED_RIGHT = 0.85  # of statements; many of the others still agree with the right answer
# Within a period aria also reads what is far from the question, so some of that is sampled too.
_SEARCHED, _CLOSEST, _OF_THE_REST = 48, 13, 8


def fit() -> dict[str, Decision]:
    belonging, settling = samples()
    belongs = Fit([one for question in belonging for one in question])
    settles = Fit([one for question in settling for one in question])
    doubtful = belongs.at_precision(DOUBTFUL_RIGHT, below=SURE)
    layer = belongs.decision(
        "belongs", {"firm": belongs.at_precision(FIRM_RIGHT), "sure": SURE, "doubtful": doubtful}
    )
    complete = Fit([one for question in belonging if (one := _completeness(layer, question))])
    return {
        "belongs": layer,
        "complete": complete.decision("complete", {"act": COMPLETE}),
        "settles": settles.decision("settles", {"sure": max(settles.at_precision(SETTLED_RIGHT), SURE)}),
    }


def samples() -> tuple[list[list[Sample]], list[list[Sample]]]:
    """Those of each question to work out, and of each question of yes or no."""
    judge = loading.load(Listener())
    belonging, settling = [], []
    for life in replaying.calibration_lives():
        asked = [one for one in life.questions if one.operation not in (None, "value", "changes")]
        if not asked:
            continue
        with replaying.lived(life) as replay:
            for question in asked:
                operation, today = str(question.operation), replay.store.today()
                parsed = replace(
                    query.parse(question.text, operation, life.source.language, today), period=None
                )
                gatherer = Gatherer(replay.store, judge, Filters())
                if operation == "yesno":
                    settling.append(list(_settling(gatherer, parsed, question)))
                elif not (parsed.bound or parsed.left_out):  # what rules take out, the labels leave out too
                    belonging.append(list(_belonging(gatherer, parsed, question)))
    return belonging, settling


def _belonging(gatherer: Gatherer, parsed: Query, question: Question) -> Iterator[Sample]:
    every = gatherer.closest(parsed, lambda _: True, _SEARCHED)
    read = [*every[:_CLOSEST], *every[_CLOSEST::_OF_THE_REST]]
    for report, features in zip(read, gatherer.weigher.features(parsed, read), strict=True):
        yield Sample(features, report.text in question.answers)


def _completeness(layer: Decision, question: list[Sample]) -> Sample | None:
    chances = [layer.chance(one.features) for one in question]
    picked = [chance >= SURE for chance in chances]
    is_exact = picked == [one.right for one in question]
    return Sample(features_of_all(chances, sum(picked)), is_exact) if any(picked) else None


def _settling(gatherer: Gatherer, parsed: Query, question: Question) -> Iterator[Sample]:
    read = yes_no.candidates(gatherer, parsed)
    for report, (features, says_yes) in zip(read, yes_no.features(gatherer, parsed, read), strict=True):
        yield Sample(features, question.stance(report.text) == ("yes" if says_yes else "no"))
