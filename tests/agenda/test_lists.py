"""The to-do list, the agenda and the calendar file."""

import shutil
from contextlib import closing
from datetime import UTC, date, datetime

import apsw
import pytest
from icalendar import Calendar

from aria_cli import Aria
from aria_cli.assistant.routes import agenda as routes
from aria_cli.assistant.situation import Situation
from aria_cli.understanding.reader import read
from tests.support.formats import FOLDER, LAST_DAY


@pytest.fixture(autouse=True)
def verdicts(judge):
    for words in ("flight", "evening", "vet tues", "MOT booked", "appt", "appointment", "dentist"):
        judge.reads(words, "appointment")
    judge.reads("swimming", "routine")


@pytest.fixture(autouse=True)
def on_a_friday(clock):
    clock.set("2026-12-25T10:00")


def asked(aria, route, question):
    return route(Situation(aria._store, read(aria._store, question))).answer


@pytest.mark.parametrize(
    ("words", "due", "until", "said_back"),
    [
        ("flight to malaga 8 aug, back on the 28th", "2027-08-08", "2027-08-28", "until 2027-08-28"),
        ("parents evening thurs 14 jan 6pm", "2027-01-14T18:00:00+00:00", None, "Thu 2027-01-14 at 18:00"),
        ("vet tues 12 jan", "2027-01-12", None, "Tue 2027-01-12"),
        ("MOT booked for 30 dec", "2026-12-30", None, "Wed 2026-12-30"),
    ],
)
def test_a_dated_claim_is_on_the_agenda(cli, words, due, until, said_back):
    assert all(
        part in cli("remember", words).out.removeprefix("Remembered") for part in said_back.split()[1:]
    )
    [entry] = cli("agenda", "--days", 300, "--json").json
    assert (entry["text"], entry["due"], entry["until"], entry["repeats"]) == (words, due, until, None)
    assert cli("todo", "--json").json == []


def test_a_list_makes_a_task_of_each_item(cli):
    shown = cli("remember", "todo: sort out council tax, change address on licence, book the booster").out
    tasks = ["sort out council tax", "change address on licence", "book the booster"]
    assert [(task["text"], task["due"]) for task in cli("todo", "--json").json] == [(t, None) for t in tasks]
    assert all(task in shown for task in tasks)


def test_a_task_is_overdue_until_it_is_done(cli, clock):
    task = cli("todo", "add", "renew the car insurance by monday", "--json").json
    cli("remember", "physio appt 30 dec 2pm")
    cli("remember", "dentist 2 feb 9:30")
    clock.set("2027-02-01T10:00")

    assert cli("agenda").out.splitlines() == [
        "Overdue",
        "  clm_1         [ ] renew the car insurance by monday  (since Mon 2026-12-28)",
        "",
        "Tomorrow, Tuesday 2 February",
        "  clm_3  09:30  dentist 2 feb 9:30",
    ]
    assert cli("todo", "done", "insurance", "--json").json["id"] == task["id"]
    assert cli("todo", "--json").json == []
    assert [one["status"] for one in cli("todo", "--all", "--json").json] == ["completed"]
    cli("memories", "reopen", task["id"])
    assert [one["overdue"] for one in cli("todo", "--json").json] == [True]


def test_unclear_requests_change_nothing(cli):
    cli("remember", "todo: call the bank, call the vet")
    fact = cli("remember", "I keep bees", "--json").json
    before = cli("todo", "--json").json
    for arguments, code, says in [
        (("done", "call"), 2, "call the vet"),
        (("done", "dentist"), 1, "No open task"),
        (("done", fact["id"]), 1, "not a task"),
        (("snooze", "vet", "whenever"), 2, "not a day"),
        (("snooze", "vet", "yesterday"), 2, "has passed"),
        (("add", " "), 2, "empty"),
    ]:
        result = cli("todo", *arguments)
        assert (result.code, says in result.err) == (code, True), result.err
    assert cli("todo", "--json").json == before


@pytest.mark.parametrize(
    ("when", "due"),
    [
        ("2h", "2026-12-25T17:00"),
        ("20 minutes", "2026-12-25T15:20"),
        ("monday", "2026-12-28T15:00"),
        ("3 days", "2026-12-28T15:00"),
        ("tomorrow 9am", "2026-12-26T09:00"),
        ("2027-01-05T08:15", "2027-01-05T08:15"),
        ("5pm", "2026-12-25T17:00"),
    ],
)
def test_snoozing_keeps_the_time_of_day_unless_one_is_given(aria, when, due):
    aria.add_tasks("ring the bank today at 3pm")
    assert aria.snooze("bank", when).due.isoformat()[:16] == due


def test_a_repeat_is_done_one_occurrence_at_a_time(aria, clock):
    [task] = aria.add_tasks("bins out every tuesday")
    assert [entry.due.day for entry in aria.agenda(days=14)] == [29, 5]
    clock.set("2027-01-07T10:00")
    assert [(entry.due.day, entry.overdue) for entry in aria.agenda()] == [(5, True), (12, False)]

    assert aria.done("bins").due == date(2027, 1, 12)
    aria.reopen(task.id)
    assert aria.todo()[0].due == date(2027, 1, 5)
    assert aria.snooze("bins", "tomorrow").due == date(2027, 1, 8)
    assert [entry.due.day for entry in aria.agenda()] == [8, 12]
    assert aria.done("bins").due == date(2027, 1, 12)


def test_a_repeat_that_ends_is_completed_with_its_last_occurrence(aria):
    aria.add_tasks("water the seedlings every monday until 5 jan")
    assert [aria.done("seedlings").status for _ in range(2)] == ["open", "completed"]


def test_what_is_suspended_corrected_or_forgotten_leaves_the_agenda(aria, clock):
    hidden, gone, wrong = (
        aria.remember(f"{what} appointment tomorrow at 3pm") for what in ("Vet", "Bank", "Eye")
    )
    aria.suspend(hidden.id)
    aria.forget(aria.plan_forget(gone.id))
    right = aria.correct(wrong.id, "Eye appointment on Monday at 4pm")
    assert [entry.id for entry in aria.agenda()] == [right.id]
    clock.advance(days=4)
    assert [entry.id for entry in aria.reminders()] == [right.id]


def test_questions_list_the_days_and_tasks_that_they_ask_for(aria, clock):
    for words in (
        "MOT booked for 30 dec",
        "remind me to renew the car insurance",
        "remind me to pay Jo at 3pm",
    ):
        aria.remember(words)
    assert "Wed 2026-12-30: MOT booked" in asked(aria, routes.agenda, "whats coming up")
    clock.set("2026-12-28T10:00")

    assert (
        asked(aria, routes.agenda, "whats on wed") == "Coming up:\n\n- Wed 2026-12-30: MOT booked for 30 dec"
    )
    assert "Nothing" in asked(aria, routes.agenda, "whats on tomorrow")
    overdue, undated = (
        "- Fri 2026-12-25 15:00, overdue: remind me to pay Jo at 3pm",
        "- remind me to renew the car insurance",
    )
    assert asked(aria, routes.todo, "whats on my todo list").splitlines()[2:] == [overdue, undated]
    for route in (routes.agenda, routes.todo):
        lines = asked(aria, route, "What do I need to do this week?").splitlines()[2:]
        assert lines == [overdue, "- Wed 2026-12-30: MOT booked for 30 dec", undated]
    assert aria.chat().opening() == [
        "Overdue: pay Jo at 3pm (Fri 25 Dec 15:00)",
        "Coming up: MOT booked for 30 dec (Wed 30 Dec)",
    ]


def test_the_calendar_file_reads_back(cli, zone, tmp_path):
    zone("Europe/Berlin")
    odd = "get Müsli; milk, \\ and\nEND:VCALENDAR " + "long " * 30 + "list"
    for words in (
        "dentist 12 feb 9:30-10:15",
        "swimming on tuesdays at 5",
        "flight to malaga 8 aug, back on the 28th",
    ):
        cli("remember", words)
    cli("todo", "add", odd)

    assert cli("agenda", "--ics", tmp_path / "a.ics").code == 0
    assert (tmp_path / "a.ics").read_bytes().decode() == cli("agenda", "--ics").out
    calendar = Calendar.from_ical((tmp_path / "a.ics").read_bytes())
    dentist, swimming, trip = calendar.walk("VEVENT")
    assert (dentist.start, dentist.end) == (
        datetime(2027, 2, 12, 8, 30, tzinfo=UTC),
        datetime(2027, 2, 12, 9, 15, tzinfo=UTC),
    )
    assert (swimming.start.isoformat(), swimming["rrule"].to_ical()) == (
        "2026-12-29T17:00:00",
        b"FREQ=WEEKLY;BYDAY=TU",
    )
    assert (trip.start, trip.end) == (date(2027, 8, 8), date(2027, 8, 29))
    assert [task["summary"] for task in calendar.walk("VTODO")] == [odd.replace("\n", " ")]

    (tmp_path / "notes.txt").write_text("mine")
    assert cli("agenda", "--ics", tmp_path / "notes.txt").code == 2
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_the_calendar_file_follows_moves_and_skips(aria, judge):
    def exported():
        return Calendar.from_ical(aria.calendar()).walk("VEVENT")

    judge.reads("physio", "appointment")
    judge.reads("moved", "progress")
    judge.bears("physio", "moved", "replaces")
    aria.remember("physio on monday at 2pm")
    versions = exported()
    aria.remember("physio moved to tuesday")
    versions += exported()
    aria.snooze("physio", "2h")
    versions += exported()
    assert len({one["uid"] for one in versions}) == 1
    assert versions[0]["sequence"] < versions[1]["sequence"] < versions[2]["sequence"]

    aria.add_tasks(r"empty C:\Nice every friday at 7pm except 8 jan")
    assert exported()[1]["exdate"].to_ical() == b"20270108T190000"
    assert r"SUMMARY:empty C:\\Nice" in aria.calendar()


def test_an_export_keeps_what_is_done_and_given_out(aria, clock, tmp_path):
    aria.add_tasks("todo: tablets every day at 8am; ring Jo at 3pm")
    clock.advance(days=1)
    assert len(aria.reminders()) == 2
    aria.done("tablets")
    aria.export(tmp_path / "all.jsonl")
    with Aria.open(tmp_path / "other", clock=clock) as other:
        other.import_path(tmp_path / "all.jsonl")
        assert (other.agenda(), other.reminders()) == (aria.agenda(), [])


@pytest.mark.parametrize("suffix", [".db", ".jsonl"])
def test_dated_claims_of_format_1_appear(suffix, home):
    home.mkdir()
    if suffix == ".db":
        shutil.copyfile(FOLDER / "1.db", home / "aria.db")
        with closing(apsw.Connection(str(home / "aria.db"))) as db:
            db.execute("UPDATE claims SET day = '2026-03-09' WHERE item = 3")
    with Aria.open(home, clock=lambda: LAST_DAY) as aria:
        if suffix == ".jsonl":
            dated = (FOLDER / "1.jsonl").read_bytes().replace(b'"day": null', b'"day": "2026-03-09"')
            (home / "old.jsonl").write_bytes(dated)
            aria.import_path(home / "old.jsonl")
        assert ("clm_3", date(2026, 3, 9)) in [(entry.id, entry.due) for entry in aria.agenda()]


def test_an_older_store_gets_times_and_tasks_but_no_stale_reminders(aria, clock):
    aria.remember("remind me to ring Jo at 3pm")
    aria.remember("remind me to ring the vet on monday at 9")
    aria._store.run("DELETE FROM schedules; UPDATE claims SET schedule_read = 0")
    clock.advance(days=1)
    assert aria.reminders() == []
    assert [(task.due.hour, task.overdue) for task in aria.todo()] == [(15, True), (9, False)]
    clock.advance(days=2)
    assert [entry.due.hour for entry in aria.reminders()] == [9]
