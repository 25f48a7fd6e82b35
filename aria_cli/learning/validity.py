"""When a statement holds, and which day it speaks of, resolved against the day it was said."""

import re
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

from aria_cli.claims.schedule import Schedule
from aria_cli.language import rules
from aria_cli.language.dates import Period, find_periods, lower
from aria_cli.language.days import moved
from aria_cli.language.guessing import table_language
from aria_cli.language.moments import day_of
from aria_cli.language.phrases import table
from aria_cli.language.sentences import sentence_spans
from aria_cli.language.times import find_timing
from aria_cli.learning.scheduling import schedule_of

# What the judge takes a statement for. With None, only its dates speak.
Kind = Literal["task", "appointment", "temporary", "event", "lasting"]

_CONTEXT_CHARS = 40
_MOST_WEEKDAYS = 4
_LONGEST_SEASON_DAYS = 100


class Window(NamedTuple):
    valid_from: date | None = None
    valid_until: date | None = None
    day: date | None = None
    yearly: bool = False
    spans: tuple[tuple[int, int], ...] = ()  # the words that set the start and the end


def window(text: str, today: date, kind: Kind | None = None) -> Window:
    """The window of a text. Of several sentences, one's dates set none: the others would lapse with it."""
    sentences = sentence_spans(text)
    for start, stop in sentences:
        found = _sentence_window(text[start:stop], today, kind)
        if found != Window():
            if len(sentences) > 1:
                return Window(day=found.day or found.valid_from, yearly=found.yearly)
            return found._replace(spans=tuple((a + start, b + start) for a, b in found.spans))
    return Window()


def dating(
    text: str, now: datetime, kind: Kind | None, valid_from: date | None = None
) -> tuple[Window, Schedule | None]:
    """When the statement holds, and its place on the agenda if it has one. `valid_from` is a given start."""
    if kind in ("task", "appointment"):
        timing = find_timing(text, now.date())
        schedule = schedule_of(text, now, kind, timing)
        found = window_of(schedule)
        if kind == "appointment" and len(timing.periods) == 1 and not (timing.times or timing.repeat):
            is_a_bound = _Sentence(text).marker(timing.periods[0])[0] in ("from", "until")
            if is_a_bound and not timing.offset and (bounded := window(text, now.date(), "lasting")).spans:
                return bounded._replace(day=found.day), schedule  # the words say outright when it holds
        # "The wedding is in June" is vague, and does not last the month.
        return found if any(period.ranged for period in timing.periods) else _unbounded(found), schedule
    found = window(text, now.date(), kind)
    first, last = valid_from or found.valid_from, found.valid_until
    sentence = _Sentence(text, kind)
    schedule = None if kind == "temporary" else _appointment(text, now, sentence, found)
    if schedule is None or (not schedule.repeats and (first or last) and not _overrides(schedule, sentence)):
        return found, _state(first, last, found.day, now.date())
    days = window_of(schedule)
    return found._replace(day=days.day, yearly=days.yearly) if schedule.repeats else days, schedule


def window_of(schedule: Schedule | None) -> Window:
    """The days of a task or an appointment. It lapses only if it takes several days."""
    if not (schedule and schedule.due):
        return Window()
    day = day_of(schedule.due)
    if schedule.repeats:
        return Window(day=day, yearly=True) if "YEARLY" in schedule.repeats else Window()
    if schedule.until and not isinstance(schedule.until, datetime):
        return Window(day, schedule.until, day)
    return Window(day=day)


def _unbounded(found: Window) -> Window:
    return Window(day=found.day, yearly=found.yearly)


def _overrides(schedule: Schedule, sentence: "_Sentence") -> bool:
    """Whether a time of day makes an appointment of what would otherwise hold for some days."""
    return isinstance(schedule.due, datetime) and not sentence.says("begins")


def _state(first: date | None, last: date | None, day: date | None, today: date) -> Schedule | None:
    """The entry of what begins later, or holds just for today."""
    if first and first > today:
        return Schedule("state", first, last if last and last > first else None)
    return Schedule("state", today) if day == today == last else None


def _appointment(text: str, now: datetime, sentence: "_Sentence", found: Window) -> Schedule | None:
    """The day to come that a statement speaks of, or the days on which it recurs."""
    if sentence.looks_back and not found.yearly:
        return None
    # Short forms count only beside a time of day: "my score is 8/10" names no day.
    timing = find_timing(text, now.date(), terse=False)
    if timing.times:
        timing = find_timing(text, now.date())
    periods = [period for period in timing.periods if not _in_a_name(text, period, sentence.language)]
    schedule = schedule_of(text, now, "appointment", timing._replace(periods=periods))
    if not (schedule and schedule.due):
        return None
    timed = isinstance(schedule.due, datetime) and not any(clock.vague for clock in timing.times)
    if schedule.repeats:
        # "I run daily" and "I work weekdays" name no day to put it on.
        repeat = timing.repeat
        on_a_day = not repeat or periods or repeat.month_days or 0 < len(repeat.weekdays) < _MOST_WEEKDAYS
        return schedule if (timed or on_a_day) and not sentence.says("unplanned") else None
    bounds = any(sentence.marker(period)[0] in ("since", "every", "until", "from") for period in periods)
    if bounds or sentence.says("habit") or any(period.ranged for period in periods):
        return None
    if sentence.kind == "lasting" and day_of(schedule.due) == now.date():
        return None
    if timed:
        return schedule if periods or timing.delay else None
    if not (found.day and found.day > now.date()):
        return None
    return Schedule("appointment", day_of(schedule.due)) if schedule.until else schedule


class _Sentence:
    """A sentence, with the `validity` rules of its language."""

    def __init__(self, text: str, kind: Kind | None = None) -> None:
        self.language, self.lowered, self.kind = table_language(text), lower(text), kind
        self._verdicts: dict[str, bool] = {}

    @property
    def looks_back(self) -> bool:
        """Whether a date with no year lies behind. "Until" and "tomorrow" point ahead in any tense."""
        is_past = self.kind == "event" or (self.kind != "temporary" and self.says("past_tense"))
        return is_past and not self.says("points_ahead")

    def says(self, rule: str) -> bool:
        if rule not in self._verdicts:
            self._verdicts[rule] = bool(self.find(rule, self.lowered))
        return self._verdicts[rule]

    def find(self, rule: str, text: str) -> re.Match[str] | None:
        return rules.search("validity", self.language, rule, text)

    def before(self, period: Period) -> str:
        return self.lowered[max(0, period.start - _CONTEXT_CHARS) : period.start]

    def marker(self, period: Period) -> tuple[str, tuple[int, int]]:
        """The kind of word, such as "until", that stands beside a period, and the span of the two."""
        after = self.lowered[period.stop : period.stop + _CONTEXT_CHARS]
        for name in ("since", "every", "until", "from", "deadline"):
            lead, trail = self.find(f"{name}_before", self.before(period)), self.find(f"{name}_after", after)
            if lead or trail:
                start, stop = (
                    period.start - len(lead[0] if lead else ""),
                    period.stop + len(trail[0] if trail else ""),
                )
                return name, (start, stop)
        return "", (period.start, period.stop)


@lru_cache(maxsize=64)
def _sentence_window(text: str, today: date, kind: Kind | None) -> Window:
    sentence = _Sentence(text, kind)
    periods = [
        p for p in find_periods(text, today, prefer="future") if not _in_a_name(text, p, sentence.language)
    ]
    length = _length(sentence.lowered, sentence.language, today)
    if not periods and not length:
        return Window()
    if sentence.says("yearly"):
        exact = [p.first for p in periods if p.first == p.last and p.form != "weekday"]
        return Window(day=exact[0], yearly=True) if exact else Window()
    if sentence.looks_back:
        earlier = find_periods(text, today, prefer="past") if periods else []
        return Window(day=_day(earlier[0])) if earlier and not sentence.says("since") else Window()
    if kind in ("task", "appointment"):
        return Window(day=_day(periods[0])) if periods else Window()

    first = last = day = None
    spans = []
    for period in periods:
        marker, span = sentence.marker(period)
        role = _role(sentence, period, marker)
        if role == "span":
            first, last = min(first or period.first, period.first), max(last or period.last, period.last)
        elif role == "start":
            first = period.last if sentence.find("at_end", sentence.before(period)) else period.first
        elif role == "end":  # "until Wednesday", said on a Wednesday, is a week away
            last = (
                moved(today, 1, "week") if (period.form, period.last) == ("weekday", today) else period.last
            )
        elif role == "day":
            day = day or _day(period)
        spans += [span] if role in ("span", "start", "end") else []
    if length and (first or not last) and not (sentence.says("habit") or sentence.says("since")):
        last = (first or today) + length[0]
        spans.append(length[1])
    if last and last < max(first or today, today):
        return Window(day=day)
    if first and (first > today or first == last):
        day = day or first
    return Window(first if first and first > today else None, last, day, False, tuple(spans))


def _role(sentence: _Sentence, period: Period, marker: str) -> Literal["span", "start", "end", "day", ""]:
    """Whether the statement holds during the period, from it or until it, or just mentions it."""
    says, weekday, temporary = sentence.says, period.form == "weekday", sentence.kind == "temporary"
    recurring = period.form != "relative" and says("habit")
    if marker in ("since", "every") or (weekday and says("each_week")):
        return ""
    if period.ranged:
        each_week = weekday and (recurring or not (temporary or says("progressive")))
        return "" if says("each_year") or each_week else "span"
    if marker in ("until", "from") and not says("each_year"):
        return "end" if marker == "until" else "start"
    if recurring or (says("bare_season") and not temporary):
        return ""
    if marker == "deadline":
        return "day"
    if temporary or sentence.find("whole_before", sentence.before(period)):
        return "span"
    if says("begins"):
        return "start"
    if sentence.kind is not None or sentence.lowered.startswith("'s", period.stop):
        return "day"
    # What holds "this year" is still worth knowing next year.
    brief = period.form == "relative" and (period.last - period.first).days < _LONGEST_SEASON_DAYS
    return "span" if brief and not says("habit_word") else "day"


def _day(period: Period) -> date | None:
    """The day to carry: a whole season or year is too vague."""
    return period.first if (period.last - period.first).days < 31 else None


def _length(text: str, language: str, today: date) -> tuple[timedelta, tuple[int, int]] | None:
    """How long "for two weeks" is, and where it stands."""
    if found := rules.search("validity", language, "length", text):
        ahead = table("validity", language)["ahead"].replace("…", found["amount"])
        for period in find_periods(ahead, today):
            return period.last - today, found.span()
    return None


def _in_a_name(text: str, period: Period, language: str) -> bool:
    """Whether the words belong to a title or a name, as in USA Today."""
    before, words = text[: period.start], text[period.start : period.stop]
    if before.count('"') % 2 or before.count("“") > before.count("”") + before.count("„"):
        return True
    if language == "en" and period.form == "relative" and before.strip() and not text.isupper():
        return words.istitle()
    return bool(rules.search("validity", language, "name_after", lower(text[period.stop :][:_CONTEXT_CHARS])))
