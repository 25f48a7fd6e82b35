"""Makes a draft claim of the user's words: its type and importance, and when it holds."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from aria_cli.claims.claim import EVENT, JOINT
from aria_cli.claims.writing import Draft
from aria_cli.language.aliases import alias_pair
from aria_cli.language.happened import days_named, likeliest_day
from aria_cli.language.speech import is_first_person
from aria_cli.learning.validity import Kind, Window, dating, window
from aria_cli.models.judge.labels import LASTING
from aria_cli.store.items import GLOBAL
from aria_cli.understanding.reading import Reading

# By the judge's label. The other labels are the names of types, of medium importance.
_TYPES = {
    "name": ("identity", "critical"),
    "allergy": ("fact", "critical"),
    "instruction": ("instruction", "critical"),
    "identity": ("identity", "high"),
    "relationship": ("relationship", "high"),
    "health": ("fact", "high"),
    "event": (EVENT, "medium"),
    "temporary": ("context", "medium"),
    "task": ("goal", "medium"),
    "appointment": ("fact", "medium"),
    "progress": ("fact", "medium"),
}
# Of a habit or an aim, the date rules know better whether the dates bound it.
_DATED_AS: dict[str | None, Kind | None] = {
    "task": "task",
    "appointment": "appointment",
    "temporary": "temporary",
    "event": "event",
    **dict.fromkeys(("routine", "goal", None)),
}
_NEWS_LASTS = timedelta(days=6)  # a passing state with no stated end is over a week later


def classify(text: str, label: str | None) -> tuple[str, str]:
    """The type and importance. The user's name, standing instructions and allergies are critical."""
    if label != EVENT and alias_pair(text) and not is_first_person(text):
        return "alias", "medium"
    return _TYPES.get(label, (label, "medium")) if label else ("fact", "medium")


def label_of(reading: Reading) -> str | None:
    """One label for a whole text that is to be remembered; None if the judge has not read it."""
    labels = [part.label for part in reading.kept if reading.judged]
    critical = [label for label in labels if classify("", label)[1] == "critical"]
    lasting = [label for label in labels if label in LASTING and label != EVENT]
    others = sorted(labels, key=lambda label: label == EVENT)
    return next(iter([*critical, *(lasting if "task" not in labels[:1] else []), *others]), None)


def draft_of(
    text: str,
    label: str | None,
    authority: str,
    time: datetime,
    scope: str = GLOBAL,
    conversation: str | None = None,
    valid_from: date | None = None,
    valid_until: date | None = None,
    *,
    may_lapse: bool = True,
) -> Draft:
    """The claim for words with this label, said at a time. Days that are given win."""
    if label == EVENT and not (valid_from or valid_until):
        return Draft(
            text, *_TYPES[EVENT], authority, scope, time, conversation, day=day_of(text, time), label=label
        )
    found, schedule = dating(text, time, _DATED_AS.get(label, "lasting"), valid_from)
    if label == "progress" and not (schedule or found.spans or valid_from or valid_until):  # so it happened
        return replace(draft_of(text, EVENT, authority, time, scope, conversation), label=label)
    if label == "routine" and schedule and schedule.kind == "appointment" and not schedule.repeats:
        found, schedule = Window(), None  # "at the weekend" in a habit is no one day
    if label == "temporary" and not (found.valid_until or (schedule and schedule.repeats)):
        found = found._replace(valid_until=(found.valid_from or time.date()) + _NEWS_LASTS)
    if found.valid_until and not may_lapse:
        found = Window(day=found.day)
    first, last = valid_from or found.valid_from, valid_until or found.valid_until
    if first and last and first > last:
        first, last = valid_from, valid_until
    type, importance = classify(text, label)
    if schedule and schedule.kind == "task":
        type = "goal"
    elif last and importance != "critical" and type not in ("goal", "project", "alias"):
        type, importance = "context", "medium"
    days = (first, last, found.day, found.yearly)
    return Draft(text, type, importance, authority, scope, time, conversation, *days, schedule, label)


def day_of(text: str, said: datetime) -> date:
    """The day of an event: the one that its own words name, else the day it was told."""
    days = days_named(text.rpartition(JOINT)[2], said.date())
    return likeliest_day(days) if days else said.date()


def may_lapse(reading: Reading, today: date) -> bool:
    """Whether an end date may end the whole text. A lasting fact beside it must not lapse with it."""
    return len(reading.parts) == 1 or not any(
        part.kind in LASTING and not window(part.words, today, "lasting").valid_until
        for part in reading.parts
    )
