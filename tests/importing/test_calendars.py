"""Imported calendars: their events are documents, and show in the agenda. Today is Wednesday 4 March 2026."""

import pytest

from tests.support.files import held, tally, write
from tests.support.records import agenda, calendar, event

OWN_ZONE = (
    "BEGIN:VTIMEZONE\nTZID:Customized Time Zone\n"
    "BEGIN:STANDARD\nDTSTART:16010101T030000\nTZOFFSETFROM:+0200\nTZOFFSETTO:+0100\n"
    "RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10\nEND:STANDARD\n"
    "BEGIN:DAYLIGHT\nDTSTART:16010101T020000\nTZOFFSETFROM:+0100\nTZOFFSETTO:+0200\n"
    "RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3\nEND:DAYLIGHT\nEND:VTIMEZONE\n"
)


@pytest.mark.parametrize("name", ["Europe/Berlin", "W. Europe Standard Time", "Customized Time Zone"])
def test_a_series_keeps_its_hour_and_honours_its_exceptions(aria, name):
    at = f";TZID={name}:"
    data = calendar(
        OWN_ZONE,
        event(
            "a",
            "Choir",
            f"DTSTART{at}20260108T190000",
            "RRULE:FREQ=WEEKLY;BYDAY=TH;UNTIL=20260409T170000Z",
            f"EXDATE{at}20260101T190000,20260312T190000",
            f"RDATE{at}20260307T100000",
        ),
        event("a", "Choir in the hall", f"RECURRENCE-ID{at}20260319T190000", f"DTSTART{at}20260320T200000"),
        event("a", "Choir", "RECURRENCE-ID:20260326T180000Z", "DTSTART:20260326T180000Z", "STATUS:CANCELLED"),
    )
    assert tally(aria.import_bytes(data, "choir.ics")) == {"added": 3}

    assert agenda(aria, 60) == [
        ("Choir", "2026-03-05 18:00"),
        ("Choir", "2026-03-07 09:00"),
        ("Choir in the hall", "2026-03-20 19:00"),
        ("Choir", "2026-04-02 17:00"),
        ("Choir", "2026-04-09 17:00"),
    ]


def test_days_and_floating_times_stay_put_wherever_the_user_is(aria, zone):
    aria.import_bytes(
        calendar(
            event("a", "Trip", "DTSTART;VALUE=DATE:20260302", "DTEND;VALUE=DATE:20260306"),
            event("b", "Over", "DTSTART;VALUE=DATE:20260303", "DTEND;VALUE=DATE:20260304"),
            event("c", "Birthday", "DTSTART;VALUE=DATE:19500306", "RRULE:FREQ=YEARLY"),
            event("d", "Pills", "DTSTART:20260305T080000", "RRULE:FREQ=DAILY;COUNT=1"),
            event("e", "Call", "DTSTART:20260305T200000Z", "DURATION:PT30M"),
        )
    )
    zone("Pacific/Auckland")

    assert agenda(aria) == [
        ("Trip", "2026-03-02"),
        ("Pills", "2026-03-05 08:00"),
        ("Birthday", "2026-03-06"),
        ("Call", "2026-03-06 09:00"),
    ]
    assert [str(entry.until)[:16] for entry in aria.agenda()] == [
        "2026-03-05",
        "None",
        "None",
        "2026-03-06 09:30",
    ]


def test_an_event_is_a_document_and_makes_no_claim(aria):
    data = calendar(
        event(
            "a",
            "Zahnarzt M\xfcller",
            "DTSTART:20260305T093000Z",
            "LOCATION:Hauptstr. 4\\, Bonn",
            "DESCRIPTION:I am allergic to latex.\\nBring the insur\n ance card.",
            "BEGIN:VALARM\nACTION:DISPLAY\nDESCRIPTION:Alarm\nTRIGGER:-PT5M\nEND:VALARM",
        )
    )
    aria.import_bytes(data.replace(b"\xc3\xbc", b"\xc3\r\n \xbc"), "a.ics")

    assert held(aria) == [
        "Event: Zahnarzt Müller; When: Thursday 5 March 2026, 09:30; Where: Hauptstr. 4, Bonn\n\n"
        "I am allergic to latex.\nBring the insurance card."
    ]
    assert not aria.claims() and not aria.todo()


def test_a_bad_event_fails_alone(aria):
    report = aria.import_bytes(
        calendar(
            event("a", "No date", "DTSTART:soon"),
            event("b", "No zone", "DTSTART;TZID=Nowhere:20260305T100000"),
            event("c", "Frantic", "DTSTART:20260305T100000Z", "RRULE:FREQ=SECONDLY"),
            event("d", "No start"),
            "BEGIN:VEVENT\nUID:e\nSUMMARY:No end\nDTSTART:20260305T100000Z\n",
            event("f", "Fine", "DTSTART:20260305T100000Z"),
        ),
        "a.ics",
    )

    assert tally(report) == {"added": 1, "failed": 5}
    assert "Event 2 (No zone): Its time zone, Nowhere," in report.failed[1].reason
    assert agenda(aria) == [("Fine", "2026-03-05 10:00")]


def test_the_agenda_follows_the_file_and_cannot_change_it(aria, cli, tmp_path, on_disk):
    vet, gym = event("v", "Vet", "DTSTART:20260305T100000Z"), event("g", "Gym", "DTSTART:20260306T100000Z")
    file = write(tmp_path / "cal", {"a.ics": calendar(vet, gym)}) / "a.ics"
    aria.import_path(file)
    refused = cli("todo", "done", aria.agenda()[0].id)
    assert refused.code == 1 and "only its file" in refused.err

    file.write_bytes(calendar(vet, gym)[:-40])
    assert tally(aria.sync()) == {"failed": 1} and len(agenda(aria)) == 2
    moved = vet.replace("0305", "0307")
    file.write_bytes(calendar(moved, event("s", "Marzipan class", "DTSTART:20260308T100000Z")))
    assert tally(aria.sync()) == {"added": 1, "updated": 1, "removed": 1}
    assert agenda(aria) == [("Vet", "2026-03-07 10:00"), ("Marzipan class", "2026-03-08 10:00")]

    aria.forget("marzipan")
    file.write_bytes(calendar(moved, event("s", "Marzipan class", "DTSTART:20260308T100000Z", "SEQUENCE:1")))
    aria.sync()
    assert agenda(aria) == [("Vet", "2026-03-07 10:00")] and not on_disk("marzipan")


def test_events_survive_an_export(aria, cli, tmp_path, monkeypatch):
    aria.import_bytes(
        calendar(event("a", "Bins", "DTSTART;VALUE=DATE:20260101", "RRULE:FREQ=WEEKLY")), "a.ics"
    )
    cli("export", tmp_path / "all.jsonl")
    monkeypatch.setenv("ARIA_HOME", str(tmp_path / "other"))
    cli("import", tmp_path / "all.jsonl")

    assert [(entry["text"], entry["due"]) for entry in cli("agenda", "--json").json] == [
        ("Bins", "2026-03-05")
    ]


def test_the_agenda_loads_no_model_and_no_calendar_parser(aria, process, monkeypatch):
    aria.import_bytes(calendar(event("a", "Bins", "DTSTART:20200101T080000Z", "RRULE:FREQ=DAILY")), "a.ics")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")

    result = process("agenda")

    assert "Bins" in result.out and "dateutil" in result.err
    assert not any(package in result.err for package in ("numpy", "onnxruntime", "icalendar"))
