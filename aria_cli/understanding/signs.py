"""Weighs the judge's verdict on a part with what rules know for sure: its question mark, and its times."""

from datetime import date

from aria_cli.language import speech
from aria_cli.language.date_patterns import cue
from aria_cli.language.dates import lower
from aria_cli.language.times import find_timing
from aria_cli.models.judge.labels import STATEMENTS

_ENTRIES = ("task", "appointment")
# What the odds of an entry are multiplied by. Hardly anything else is said with "in 20 minutes".
_WITH_A_DELAY, _WITH_A_TIME_AHEAD = 30, 4
_LEAST, _MOST = 0.05, 0.95  # outside these the judge is sure, and its word stands


def weighed(words: str, kinds: dict[str, float], today: date) -> dict[str, float]:
    """The probability of each kind."""
    factors: dict[str, float] = {}
    if words.endswith(("?", "？")):  # it states nothing, whatever it resembles
        factors = dict.fromkeys(STATEMENTS, 0)
    elif (chance := sum(kinds[kind] for kind in _ENTRIES)) > _LEAST:
        if speech.opens_a_question(words):
            factors = dict.fromkeys(STATEMENTS, 0)
        elif cue("yearly", lower(words)):  # a birthday is a lasting fact, and on the agenda as such
            moved = kinds["appointment"] * (1 - 1 / _WITH_A_TIME_AHEAD)
            return kinds | {"fact": kinds["fact"] + moved, "appointment": kinds["appointment"] - moved}
        elif chance < _MOST:
            factors = _by_time(words, today)
    odds = {kind: (chance + 1e-9) * factors.get(kind, 1) for kind, chance in kinds.items()}
    total = sum(odds.values())
    return {kind: value / total for kind, value in odds.items()}


def _by_time(words: str, today: date) -> dict[str, float]:
    timing = find_timing(words, today)
    if timing.delay:
        return dict.fromkeys(_ENTRIES, _WITH_A_DELAY)
    days = [period.first for period in timing.periods]
    if (
        any(not clock.vague for clock in timing.times)
        and not timing.repeat
        and min(days, default=today) >= today
    ):
        return dict.fromkeys(_ENTRIES, _WITH_A_TIME_AHEAD)
    # With a day alone, what looks like an appointment is as often a state that begins then.
    return {"task": _WITH_A_TIME_AHEAD} if any(day > today for day in days) else {}
