"""A schedule is fixed when it is said: a correction changes it only as far as its time words change."""

import tempfile
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aria_cli import Aria, AriaError
from tests.conftest import Clock

pytestmark = pytest.mark.usefixtures("judge")

WORDINGS = [
    line.split(" | ")[1]
    for path in sorted(Path(__file__).with_name("data").glob("*.txt"))
    for line in path.read_text(encoding="utf-8").splitlines()[1:]
]
OTHER_WORDS = st.sampled_from(
    ["fom:", "Form:", "urgent:", "dinner:", "alarm:", "Jo's birthday:", "rent:", "moved:"]
)
STEPS = {
    "snooze": lambda aria, entry: aria.snooze(entry, "2 days"),
    "done": lambda aria, entry: aria.done(entry),
    "skip": lambda aria, entry: aria.skip(entry),
    "edit": lambda aria, entry: aria.edit_entry(entry, due="next friday at 11"),
}


@settings(max_examples=80)
@given(
    st.sampled_from(WORDINGS),
    st.lists(OTHER_WORDS, min_size=3, max_size=3, unique=True),
    st.lists(st.sampled_from(sorted(STEPS)), max_size=2),
    st.integers(0, 40 * 24),
)
def test_a_correction_that_leaves_the_time_words_alone_never_changes_a_schedule(words, others, steps, hours):
    clock = Clock()
    with tempfile.TemporaryDirectory() as home, Aria.open(home, clock=clock) as aria:
        claim = aria.claim(aria.add_tasks(f"{others[0]} {words}")[0].id)
        for step in steps:
            with suppress(AriaError):
                STEPS[step](aria, claim.id)
        for other in others[1:]:
            clock.advance(hours=hours)
            before = aria.claim(claim.id)
            claim = aria.correct(claim.id, f"{other} {words}")
            assert (claim.schedule, claim.day, claim.status) == (before.schedule, before.day, before.status)


def test_a_typo_mended_the_next_day_moves_nothing_and_reminds_once(aria, clock):
    clock.set("2026-03-05T10:00")
    tasks = aria.add_tasks("todo: Send the fom back by Friday; ring Jo on firday at 9am")
    clock.set("2026-03-06T08:30")
    assert len(aria.reminders()) == 1
    clock.set("2026-03-06T09:30")
    assert aria.correct(tasks[0].id, "Send the form back by Friday").schedule.due == date(2026, 3, 6)
    assert aria.edit_entry("Jo", text="ring Jo on friday at 9am").due == tasks[1].due
    assert [entry.text for entry in aria.reminders()] == ["ring Jo on friday at 9am"]


@pytest.mark.parametrize(
    ("old", "new", "due", "repeats"),
    [
        ("Water the plants every Monday", "Water the plants on Monday", "03-09", None),
        ("Water the plants on Monday", "Water the plants every Monday", "03-09", "FREQ=WEEKLY;BYDAY=MO"),
        ("bank tomorrow at 3pm", "bank tomorrow", "03-05", None),
        ("bank tomorrow at 3pm", "bank tomorrow at 4pm", "03-05T16:00", None),
        ("bank tomorrow morning at 8", "bank tomorrow evening at 8", "03-05T20:00", None),
        ("bank tomorrow at 3pm", "bank monday at 3pm", "03-09T15:00", None),
        ("bank tomorrow at 3pm", "bank", "", None),
        ("bank", "bank tomorrow", "03-06", None),
        ("bank friday", "bank next friday", "03-13", None),
        ("bank 2 days before 20 March", "bank 3 days before 20 March", "03-17", None),
        ("run every friday at 7am", "run every friday at 6pm", "03-06T18:00", "FREQ=WEEKLY;BYDAY=FR"),
        ("run daily", "run daily except thursdays", "03-06", "FREQ=WEEKLY;BYDAY=MO,TU,WE,FR,SA,SU"),
    ],
)
def test_changed_time_words_change_just_that(aria, clock, old, new, due, repeats):
    [task] = aria.add_tasks(old)
    clock.advance(days=1)
    aria.correct(task.id, new)
    [task] = aria.todo()
    assert (task.due.isoformat()[5:16] if task.due else "", task.repeats) == (due, repeats)


def test_a_new_hour_keeps_the_day_that_a_snooze_gave_and_what_is_done(aria):
    aria.add_tasks("todo: bank friday at 3pm; tablets every day at 11am")
    aria.snooze("bank", "20 march")
    aria.done("tablets")
    assert aria.edit_entry("bank", text="bank friday at 4pm").due.isoformat()[5:16] == "03-20T16:00"
    assert aria.edit_entry("tablets", text="tablets every day at 1pm").due.isoformat()[5:16] == "03-05T13:00"


def test_a_reworded_state_ends_when_it_would_have(aria, clock):
    stay = aria.remember("I'm in Lisbn until Friday")
    clock.set("2026-03-06T10:00")
    assert aria.correct(stay.id, "I'm in Lisbon until Friday").valid_until == date(2026, 3, 6)
