"""When a statement holds, and which day it speaks of, resolved against the day it was said."""

from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from aria_cli.language.dates import Period, find_periods, lower
from aria_cli.language.days import moved
from aria_cli.language.phrases import table
from aria_cli.language.sentences import sentence_spans
from aria_cli.learning import rules
from aria_cli.learning.guessing import language_of

_CONTEXT_CHARS = 40


class Window(NamedTuple):
    valid_from: date | None = None
    valid_until: date | None = None
    day: date | None = None
    yearly: bool = False
    spans: tuple[tuple[int, int], ...] = ()  # the words that set the start and the end


def window(text: str, today: date) -> Window:
    """The window of a text. Of several sentences, one's dates set none: the others would lapse with it."""
    sentences = sentence_spans(text)
    for start, stop in sentences:
        found = _sentence_window(text[start:stop], today)
        if found != Window():
            if len(sentences) > 1:
                return Window(day=found.day or found.valid_from, yearly=found.yearly)
            return found._replace(spans=tuple((a + start, b + start) for a, b in found.spans))
    return Window()


@lru_cache(maxsize=64)
def _sentence_window(text: str, today: date) -> Window:
    language, lowered = language_of(text), lower(text)

    def says(name: str) -> bool:
        return bool(rules.search("validity", language, name, lowered))

    periods = [p for p in find_periods(text, today, prefer="future") if not _in_a_name(text, p, language)]
    length = _length(lowered, language, today)
    if not periods and not length:
        return Window()
    if periods and says("yearly"):
        exact = [p.first for p in periods if p.first == p.last and p.form != "weekday"]
        return Window(day=exact[0], yearly=True) if exact else Window()
    if says("past") and not says("lasting"):
        earlier = find_periods(text, today, prefer="past") if periods else []
        return Window(day=_day(earlier[0])) if earlier and not says("since") else Window()
    if says("task"):
        return Window(day=_day(periods[0])) if periods and not says("habit") else Window()

    first = last = day = None
    spans = []
    for period in periods:
        before = lowered[max(0, period.start - _CONTEXT_CHARS) : period.start]
        after = lowered[period.stop : period.stop + _CONTEXT_CHARS]
        lead = {
            name: found
            for name in ("until", "from", "since", "deadline", "every")
            if (found := rules.search("validity", language, f"{name}_before", before))
            or (found := rules.search("validity", language, f"{name}_after", after))
        }
        recurring = period.form != "relative" and (says("habit") or "every" in lead)
        if "since" in lead or (period.form == "weekday" and says("each_week")):
            continue
        if period.ranged:
            if says("each_year") or (period.form == "weekday" and (recurring or not says("temporary"))):
                continue
            first, last = period.first, period.last
        elif "until" in lead and not says("each_year"):
            last = _last_day(period, today)
        elif "from" in lead and not says("each_year"):
            first = period.last if rules.search("validity", language, "at_end", before) else period.first
        elif recurring or "every" in lead:
            continue
        elif "deadline" in lead or says("event"):
            day = day or _day(period)
            continue
        elif says("begins"):
            first = period.first
        elif (period.form == "relative" and not says("habit_word")) or says("temporary"):
            if (period.last - period.first).days > 300 and not says("temporary"):
                continue  # "this year I turn 40" is still worth knowing next year
            first, last = min(first or period.first, period.first), max(last or period.last, period.last)
        else:
            day = day or _day(period)
            continue
        start = period.start - min((len(m[0]) for m in lead.values() if m.string is before), default=0)
        spans.append((start, period.stop + sum(len(m[0]) for m in lead.values() if m.string is after)))
    if length and not (says("habit") or says("since") or says("event")) and (first or not last):
        last = (first or today) + length[0]
        spans.append(length[1])
    if last and (last < today or (first and last < first)):
        return Window(day=day)
    if first and not day and (first > today or first == last):
        day = first
    return Window(first if first and first > today else None, last, day, False, tuple(spans))


def _day(period: Period) -> date | None:
    """The day to carry: a whole season or year is too vague."""
    return period.first if (period.last - period.first).days < 31 else None


def _last_day(period: Period, today: date) -> date:
    """The end that "until" sets. Until a month means through it: a memory had better lapse late."""
    if period.form == "weekday" and period.last == today:
        return moved(today, 1, "week")
    return period.last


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
        return words[0].isupper()
    return bool(rules.search("validity", language, "name_after", lower(text[period.stop :][:_CONTEXT_CHARS])))
