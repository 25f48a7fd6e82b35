"""From words to a day, a time and a repeat."""

from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aria_cli.language.task_orders import tasks_in
from aria_cli.learning.drafting import draft_of
from aria_cli.learning.rescheduling import cancelled, moved, moved_schedule

NOW = datetime(2026, 3, 4, 10, tzinfo=UTC)  # a Wednesday


def draft(words, kind):
    return draft_of(words, {"lasting": "fact"}.get(kind, kind), "explicit", NOW)


def short(schedule):
    due = schedule and schedule.due
    return [due.isoformat()[:16].removeprefix("2026-"), *filter(None, [schedule.repeats])] if due else ["-"]


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("data").glob("*.txt")), ids=lambda p: p.stem)
def test_labelled_wordings(path):
    cases = [line.split(" | ") for line in path.read_text(encoding="utf-8").splitlines()[1:]]
    assert [[kind, words, *short(draft(words, kind).schedule)] for kind, words, *_ in cases] == cases


@pytest.mark.parametrize(
    ("words", "kind", "last"),
    [
        ("I quit smoking today", "lasting", None),
        ("I quit smoking today", None, None),
        ("I'm allergic to penicillin according to today's test", None, None),
        ("I'm starting to like olives this week", "lasting", None),
        ("on antibiotics until Friday", "lasting", date(2026, 3, 6)),
        ("late shift this week", "temporary", date(2026, 3, 8)),
        ("finish the report this week", "task", None),
        ("the wedding is in June", "appointment", None),
        ("the exhibition is on until 20 March", "appointment", date(2026, 3, 20)),
    ],
)
def test_the_kind_decides_whether_a_day_ends_the_claim(words, kind, last):
    assert draft(words, kind).valid_until == last


@pytest.mark.parametrize(
    ("old", "words", "new"),
    [
        ("physio 10 march 2pm", "physio rang, moved my appt to thursday at 11", ["03-05T11:00"]),
        ("physio 10 march 2pm", "now at 3", ["03-10T15:00"]),
        ("physio 10 march 2pm", "physio 10 march … now at 9", ["03-10T09:00"]),
        ("physio 10 march 2pm", "moved to 4", ["03-10T16:00"]),
        ("physio 10 march 2pm", "moved to friday", ["03-06T14:00"]),
        ("physio 10 march 2pm", "moved from tuesday to friday", ["03-06T14:00"]),
        ("physio 10 march 2pm", "tuesday's physio is now on the 12th", ["03-12T14:00"]),
        ("physio 10 march 2pm", "physio is friday instead of tuesday", ["03-06T14:00"]),
        ("physio 10 march 2pm", "pushed back an hour", ["03-10T15:00"]),
        ("physio 10 march 2pm", "it's half an hour earlier", ["03-10T13:30"]),
        ("physio 10 march 2pm", "postponed by a week", ["03-17T14:00"]),
        ("physio 10 march 2pm", "physio is in the other building", ["03-10T14:00"]),
        ("physio 10 march 2pm", "physio is postponed", ["-"]),
        ("physio 10 march 2pm", "Physio von Dienstag auf Freitag verschoben", ["03-06T14:00"]),
        ("physio 10 march 2pm", "Physio ist jetzt um halb 5", ["03-10T16:30"]),
        ("physio 10 march 2pm", "um eine Woche verschoben", ["03-17T14:00"]),
        ("scan 20 may", "scan moved to the 22nd", ["05-22"]),
        ("choir friday 7pm", "make it 8", ["03-06T20:00"]),
        ("swimming tuesdays at 5", "swimming is now at 6", ["03-10T18:00", "FREQ=WEEKLY;BYDAY=TU"]),
        ("swimming tuesdays at 5", "swimming moved to thursday", ["03-05T17:00", "FREQ=WEEKLY;BYDAY=TH"]),
        ("swimming tuesdays at 5", "swimming is on fridays now", ["03-06T17:00", "FREQ=WEEKLY;BYDAY=FR"]),
    ],
)
def test_a_move_keeps_what_it_leaves_unsaid(old, words, new):
    assert short(moved_schedule(draft(old, "appointment").schedule, words, NOW)) == new


def test_a_moved_task_stays_a_task_and_a_cancelled_one_has_no_entry(aria, judge):
    old = aria.remember("remind me to send the form by friday")
    new = moved(old, draft("the form can wait, moved it to monday", "lasting"))
    assert (new.schedule.kind, new.day, new.valid_until) == ("task", date(2026, 3, 9), None)
    assert cancelled(draft("no physio tomorrow at 3", "appointment")).schedule is None


@pytest.mark.parametrize(
    ("words", "tasks"),
    [
        (
            "todo: a lamp, pay 1,200 (rent, deposit), and tidy",
            ["a lamp", "pay 1,200 (rent, deposit)", "tidy"],
        ),
        ("To do:\n- [ ] eggs, milk\n- ring Ana", ["eggs, milk", "ring Ana"]),
        ("todo: ring the bank, friday at 3, buy soap", ["ring the bank, friday at 3", "buy soap"]),
        ("todo tomorrow: bank; post", ["tomorrow … bank", "tomorrow … post"]),
        ("Aufgaben: Müll, Steuer", ["Müll", "Steuer"]),
        ("Can you remind me to ring Ana?", None),
        ("remind me at 5 about the parcel", None),
        ("remind me when I get home to feed the cat at 6", None),
        ("Erinnere mich morgen an den Müll", None),
        ("Erinnere mich daran, Oma anzurufen", None),
        ("erinnere mich, Oma anzurufen", None),
        ("todo:", []),
        ("task manager: ctrl-shift-esc", []),
    ],
)
def test_an_explicit_order_gives_its_tasks(words, tasks):
    assert tasks_in(words) == ([words] if tasks is None else tasks)


@pytest.mark.parametrize(
    "question",
    [
        "what do I need to do tomorrow?",
        "do i have to pay on friday",
        "is the dentist tomorrow at 3?",
        "whats on my todo list",
        "todo list?",
        "remind me what the wifi password is",
        "remind me when the dentist is tomorrow",
        "remind me how to reset the router",
        "remind me of my sister's address",
        "can you remind me where I need to be on friday?",
        "did you remind me to call Ana?",
        "Erinnere mich, wann der Termin morgen ist",
        "was muss ich morgen machen",
    ],
)
def test_a_question_is_no_task(question):
    assert tasks_in(question) == []


PIECES = (
    "every other 0 1 31 999 24 12:60 at in on the st of to until for days hours mins month year"
    " feb 29 30 fri sat 5pm 0am - / . half last weekdays jeden alle um uhr bis 每 点 İ"
    " moved by earlier 9999-12-31T23:59-12:00"
)


@given(
    st.lists(st.lists(st.sampled_from(PIECES.split()), max_size=7).map(" ".join), min_size=10, max_size=10)
)
def test_any_words_give_a_schedule_that_can_be_said_back(texts):
    old = draft("swimming tuesdays at 5", "task").schedule
    for text in texts:
        for schedule in (draft(text, "task").schedule, moved_schedule(old, text, NOW)):
            assert schedule.kind == "task" and schedule.in_words()
            assert bool(schedule.current(NOW)) == bool(schedule.due)
