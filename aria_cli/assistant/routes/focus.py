"""What a question is about, and the dates that narrow it."""

from datetime import date, timedelta
from typing import NamedTuple

from aria_cli.assistant import cues
from aria_cli.assistant.situation import Situation
from aria_cli.language.dates import find_periods
from aria_cli.language.tokens import terms


class Focus(NamedTuple):
    """`subject` is empty if the question asks about everything. `before` is the first day left out."""

    subject: str
    since: date | None
    before: date | None

    def covers(self, day: date) -> bool:
        return (self.since or day) <= day < (self.before or date.max)


def focus_of(situation: Situation) -> Focus:
    text = cues.edges(situation.reading.question)
    since = before = None
    for period in find_periods(text, situation.store.today())[:1]:
        since, before = period.first, period.last + timedelta(days=1)
        if cues.find("since", text[: period.stop]):
            before = None
        text = f"{text[: period.start]} {text[period.stop :]}"
    subject = " ".join(cues.without_frame(text).split())
    return Focus(subject if terms(subject) else "", since, before)
