"""Revisions, changed occurrences and odd rules of imported events. Today is Wednesday 4 March 2026."""

import random
from datetime import UTC, date, datetime, timedelta

import icalendar
import pytest
import recurring_ical_events

from aria_cli.documents import events
from aria_cli.documents.event_times import EventTimes
from tests.support.files import held, tally, write
from tests.support.records import agenda, calendar, event

OLD = event("v", "Vet", "DTSTART:20260305T100000Z", "SEQUENCE:0")
NEW = event("v", "Vet", "DTSTART:20260306T150000Z", "SEQUENCE:1")
CHOIR = event("c", "Choir", "DTSTART:20260226T190000Z", "RRULE:FREQ=WEEKLY;BYDAY=TH")


@pytest.mark.parametrize("versions", [(OLD, NEW), (NEW, OLD)])
@pytest.mark.parametrize("one_file", [True, False])
def test_the_highest_revision_holds(aria, versions, one_file):
    for number, parts in enumerate([versions] if one_file else zip(versions)):
        aria.import_bytes(calendar(*parts), f"{number}.ics")

    assert agenda(aria) == [("Vet", "2026-03-06 15:00")]
    assert ["15:00" in hit.text for hit in aria.recall("when is the vet")] == [True]


def test_an_older_revision_holds_again_once_the_newer_file_is_gone(aria, tmp_path):
    folder = write(tmp_path / "in", {"old.ics": calendar(OLD), "new.ics": calendar(NEW)})
    aria.import_path(folder)
    aria.dream()
    write(folder, {"new.ics": calendar(NEW.replace("Vet", "Vet, with Rex"))})
    aria.sync()
    assert agenda(aria) == [("Vet, with Rex", "2026-03-06 15:00")]

    (folder / "new.ics").unlink()
    aria.sync()
    assert agenda(aria) == [("Vet", "2026-03-05 10:00")]


def test_different_events_that_were_given_one_uid_all_stay(aria):
    aria.import_bytes(calendar(OLD, OLD.replace("Vet", "Gym")), "a.ics")
    aria.forget(aria.document("Gym").id)
    assert agenda(aria) == [("Vet", "2026-03-05 10:00")]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            ["RECURRENCE-ID:20260312T190000Z", "DTSTART:20260312T200000Z", "RRULE:FREQ=WEEKLY"],
            "05 19|12 20|19 19",
        ),
        (
            ["RECURRENCE-ID;RANGE=THISANDFUTURE:20260312T190000Z", "DTSTART:20260312T200000Z"],
            "05 19|12 20|19 20",
        ),
        (
            ["RECURRENCE-ID;RANGE=THISANDFUTURE:20260312T190000Z", "DTSTART:20260310T080000Z"],
            "05 19|10 08|17 08",
        ),
        (["RECURRENCE-ID;RANGE=THISANDFUTURE:20260312T190000Z", "STATUS:CANCELLED"], "05 19"),
    ],
)
def test_a_changed_occurrence_shows_once_under_its_series_title(aria, lines, expected):
    change = "\n".join(["BEGIN:VEVENT", "UID:c", *lines, "END:VEVENT\n"])
    aria.import_bytes(calendar(CHOIR, change), "a.ics")
    assert agenda(aria, 17) == [("Choir", f"2026-03-{when}:00") for when in expected.split("|")]


def test_an_occurrence_is_changed_by_another_file(aria):
    moved = event(
        "c", "Choir", "RECURRENCE-ID;TZID=Europe/Berlin:20260305T200000", "DTSTART:20260306T190000Z"
    )
    aria.import_bytes(calendar(CHOIR), "series.ics")
    aria.import_bytes(calendar(moved), "update.ics")
    assert agenda(aria, 9) == [("Choir", "2026-03-06 19:00"), ("Choir", "2026-03-12 19:00")]


def meeting(title, mine, theirs, other="bo"):
    people = [
        f"ATTENDEE;PARTSTAT={mine}:mailto:Me@example.org",
        f"ATTENDEE;PARTSTAT={theirs}:mailto:{other}@example.org",
    ]
    return event(title, title, "DTSTART:20260305T100000Z", *people)


@pytest.mark.parametrize(
    "sign",
    ["X-WR-CALNAME:me@example.org\n", meeting("Old", "ACCEPTED", "ACCEPTED", "cy").replace("2026", "2020")],
)
def test_an_event_that_the_owner_declined_is_off_the_agenda(aria, sign):
    data = calendar(sign, meeting("Budget", "DECLINED", "ACCEPTED"), meeting("Lunch", "ACCEPTED", "DECLINED"))
    aria.import_bytes(data, "a.ics")

    assert agenda(aria) == [("Lunch", "2026-03-05 10:00")]
    assert any(text.startswith("Event: Budget; Status: declined") for text in held(aria))


@pytest.mark.parametrize(
    ("start", "rule", "first"),
    [
        (";TZID=Europe/Berlin:20260105T090000", "FREQ=WEEKLY;UNTIL=99991231T235959Z", "2026-03-09 08:00"),
        (":20260105T090000Z", "FREQ=WEEKLY;BYDAY=MO, TU;", "2026-03-09 09:00"),
        (";VALUE=DATE:16040306", "FREQ=YEARLY", "2026-03-06"),
        (";TZID=Europe/Berlin:19480306T120000", "FREQ=YEARLY;COUNT=200", "2026-03-06 11:00"),
    ],
)
def test_rules_as_programs_write_them_are_read(aria, start, rule, first):
    report = aria.import_bytes(calendar(event("a", "Bins", f"DTSTART{start}", f"RRULE:{rule}")), "a.ics")
    assert tally(report) == {"added": 1} and agenda(aria)[0] == ("Bins", first)
    assert aria.documents()[0].date.year > 1970  # which Windows could not show


@pytest.mark.parametrize(
    "rule",
    [
        f"FREQ=DAILY;BYHOUR={','.join(map(str, range(24)))};BYMINUTE={','.join(map(str, range(60)))}",
        "FREQ=HOURLY;BYMINUTE=0,30",
        "FREQ=HOURLY;BYSETPOS=2",
    ],
)
def test_a_rule_that_is_too_dense_or_picks_nothing_is_refused(aria, rule):
    report = aria.import_bytes(
        calendar(event("a", "Tick", "DTSTART:20260305T100000Z", f"RRULE:{rule}")), "a.ics"
    )
    assert tally(report) == {"failed": 1} and "damaged" not in report.failed[0].reason


def test_an_event_whose_rule_never_applies_takes_place_once(aria):
    rule = "RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30"
    aria.import_bytes(calendar(event("a", "Once", "DTSTART:20260305T100000Z", rule)), "a.ics")
    assert agenda(aria, 400) == [("Once", "2026-03-05 10:00")]


@pytest.mark.parametrize(
    "rule", ["FREQ=YEARLY", "FREQ=DAILY", "FREQ=MONTHLY;BYDAY=1MO", "FREQ=HOURLY;INTERVAL=5"]
)
def test_an_old_series_is_not_followed_from_its_start(rule):
    since = datetime.fromisoformat("2026-03-04")
    series = EventTimes(date(1604, 5, 2), None, timedelta(), rule, (), ())
    assert since - timedelta(days=800) < next(series.by_rule(since)) <= since


RULES = [
    "DAILY",
    "WEEKLY",
    "WEEKLY;BYDAY={day},SU",
    "WEEKLY;BYDAY={day},SA;WKST=SU",
    "MONTHLY",
    "MONTHLY;BYDAY=-1{day}",
    "MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1",
    "MONTHLY;BYMONTHDAY=1,15",
    "YEARLY",
    "YEARLY;BYMONTH=3,4;BYDAY=2{day}",
]


def random_series(dice, uid):
    """A series with an occurrence left out, one moved, and perhaps all from one on."""
    start = datetime(
        dice.randint(2019, 2025), dice.choice([1, 3, 5]), dice.choice([1, 9, 29, 31]), 9, tzinfo=UTC
    )
    at = ";TZID=Europe/Berlin:{:%Y%m%dT%H%M%S}".format
    rule = "FREQ=" + dice.choice(RULES).format(day=start.strftime("%a")[:2].upper())
    rule += f";INTERVAL={dice.choice([1, 1, 2, 3])}" + dice.choice(
        ["", "", ";UNTIL=20260601T000000Z", ";COUNT=150"]
    )
    plain = calendar(event(uid, uid, f"DTSTART{at(start)}", f"RRULE:{rule}"))
    starts = [start for _, start in expected(plain)]
    lines, changes = [f"DTSTART{at(start)}", f"RRULE:{rule}"], []
    if len(starts) > 3:
        skipped, moved, split = dice.sample(starts, 3)
        lines.append(f"EXDATE{at(skipped)}")
        changes = [event(uid, uid, f"RECURRENCE-ID{at(moved)}", f"DTSTART{at(moved + timedelta(hours=3))}")]
        later = split + timedelta(days=dice.choice([0, 1, -2]), hours=1)
        range_ = event(uid, uid, f"RECURRENCE-ID;RANGE=THISANDFUTURE{at(split)}", f"DTSTART{at(later)}")
        changes += dice.choice([[], [range_]])
    return "".join([event(uid, uid, *lines), *changes])


def expected(data):
    found = recurring_ical_events.of(icalendar.Calendar.from_ical(data)).between((2026, 3, 1), (2026, 8, 1))
    return sorted((str(one["SUMMARY"]), one["DTSTART"].dt) for one in found)


def test_occurrences_agree_with_another_implementation(aria):
    dice = random.Random(1)
    data = calendar(*(random_series(dice, f"s{number}") for number in range(40)))
    assert data.count(b"THISANDFUTURE") > 3 and not aria.import_bytes(data, "a.ics").failed

    found = events.between(aria._store, date(2026, 3, 1), date(2026, 7, 31))

    assert sorted((one.title, one.start) for one in found) == expected(data)
