"""Weighs the judge's labels of a part with what rules know for sure: its marks, its times and its numbers."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

from aria_cli.language import speech
from aria_cli.language.credentials import codes, holds_credential
from aria_cli.language.dates import find_periods
from aria_cli.language.happened import is_just_past
from aria_cli.language.task_orders import ticks_off
from aria_cli.language.tokens import terms
from aria_cli.models.judge.labels import KINDS, QUESTIONS, STATEMENTS, WORTH_KEEPING
from aria_cli.understanding.decisions import Features, decision, log_odds

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Labelled

Chances = dict[str, float]


def weighed(words: str, part: "Labelled", message: "Sequence[Labelled]", today: date) -> Chances:
    """The probability of each kind, for one of a message's parts."""
    kinds, operations = part.kinds, part.operations
    asks = speech.opens_a_question(words) and max(operations, key=operations.__getitem__) != "value"
    if asks or words.endswith(("?", "？")):  # it states nothing, whatever it resembles
        return _with_share(kinds, STATEMENTS, 0)
    if ticks_off(words):  # as an order, it looks like one more task
        return _with_share(kinds, ("progress",), 1)
    keeping = decision("keeping").chance(features_of_keeping(words, part, message))
    kinds = _with_share(kinds, WORTH_KEEPING, keeping)
    if not is_just_past(words, today):
        return kinds
    # The judge does not know today's date, so it takes "on 1 dec petrol" for something to come.
    is_a_log_line = len(terms(words[: find_periods(words, today)[0].start])) == 0
    misread = ("appointment", "fact") if is_a_log_line else ("appointment",)
    return kinds | dict.fromkeys(misread, 0.0) | {"event": sum(kinds[kind] for kind in ("event", *misread))}


def as_question(kinds: Chances) -> Chances:
    return _with_share(kinds, QUESTIONS, 1)


def level(words: str, levels: Chances) -> str:
    """In doubt, the stricter."""
    for name in ("secret", "private"):
        if decision(name).holds(features_of_level(words, levels, name)):
            return name
    return "ordinary"


def features_of_keeping(words: str, part: "Labelled", message: "Sequence[Labelled]") -> Features:
    request = max((other.kinds["request"] for other in message if other is not part), default=0)
    return {
        "judge": log_odds(sum(part.kinds[kind] for kind in WORTH_KEEPING)),
        "beside_a_request": request,  # it may only set the scene
        "opens_a_question": speech.opens_a_question(words),
    }


def features_of_level(words: str, levels: Chances, at_least: str) -> Features:
    return {
        "judge": log_odds(levels["secret"] + (levels["private"] if at_least == "private" else 0)),
        "credential": holds_credential(words),
        "code": bool(codes(words)),
    }


def _with_share(kinds: Chances, group: tuple[str, ...], share: float) -> Chances:
    """The probabilities, scaled so that those of the group add up to the share."""
    odds = {kind: kinds[kind] + 1e-12 for kind in KINDS}
    within = sum(odds[kind] for kind in group)
    beside = sum(value for kind, value in odds.items() if kind not in group)
    return {
        kind: value * (share / within if kind in group else (1 - share) / beside)
        for kind, value in odds.items()
    }
