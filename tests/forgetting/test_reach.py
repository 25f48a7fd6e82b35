"""Forgetting reaches as far as was meant, and no further."""

import pytest

from aria_cli import Aria
from aria_cli.claims import writing
from aria_cli.language import checksums
from aria_cli.store import links
from aria_cli.store.ids import key_of
from tests.support.files import chunks, held, pdf, tally, write
from tests.support.records import agenda, calendar, card, event, mbox, message

pytestmark = pytest.mark.usefixtures("judge")

OVEN = "Preheat the oven to 180 degrees."
SCONES = (
    f"# Scones\n\n{OVEN} Rub the butter in. Cut out rounds.\n\n# Notes\n\nThey keep a day. Gran made them."
)
HOUSE = "# House\nThe door sticks. The safe opens with quokka. The roof leaks.\n\n# Garden\nFrogs came.\n"
OLA = [
    "FN:Ola Berg",
    "TEL:555-1234",
    "ADR:;;1 Quay St;Porto",
    f"NOTE:{'Likes tea. ' * 12}Owes Quokka 5.",
    "BDAY:1980-05-02",
]


def test_a_forgotten_task_bars_nothing(aria, cli):
    cli("todo", "add", "Pick up the kids")
    aria.import_bytes(b"Pick up the kids. Buy bread.", "before.md")
    aria.forget(aria.todo()[0].id)

    report = aria.import_bytes(calendar(event("a", "Pick up the kids", "DTSTART:20260305T150000Z")), "a.ics")

    assert not report.withheld and agenda(aria) == [("Pick up the kids", "2026-03-05 15:00")]
    assert "Pick up the kids. Buy bread." in held(aria)


def test_last_weeks_task_goes_alone(aria, cli, clock, judge):
    words = "remind me to put the bins out tomorrow"
    aria.ask(words)
    first = aria.todo()[0].id
    cli("todo", "done", first)
    clock.advance(days=7)
    aria.ask(words)

    aria.forget(first)

    assert [str(task.due) for task in aria.todo()] == ["2026-03-12"]
    said = [one.text for chat in aria.conversations() for one in aria.messages(chat.id) if one.role == "user"]
    assert said == [words] and not aria.import_bytes(words.encode(), "a.md").withheld


def test_an_event_goes_without_its_like_and_without_the_state_that_it_ended(aria, clock, judge):
    store = aria._store
    with store.write():
        for text in ("I have a bike", "sold a bike today", "sold a bike today"):
            writing.add(store, writing.Draft(text, "fact", "medium", "explicit", "global", clock()))
        state, sold, again = (claim.id for claim in aria.claims())
        store.run("UPDATE claims SET type = 'event' WHERE item != ?", [key_of(state)])
        links.add(store, key_of(sold), "replaces", [key_of(state)])

    aria.forget(sold)

    assert [claim.id for claim in aria.claims(status="all")] == [state, again]


def test_a_tasks_words_stay_out_when_they_are_forgotten_as_words(aria, cli):
    cli("todo", "add", "Pick up the kids")
    aria.forget("pick up the kids")
    assert aria.import_bytes(b"Pick up the kids. Buy bread.", "a.md").withheld


@pytest.mark.parametrize("what", ["chunk", "document"])
def test_a_passage_stays_out_of_copies_and_not_of_files_that_share_a_sentence(aria, what):
    aria.import_bytes(SCONES.encode(), "scones.md")
    aria.forget(chunks(aria)[0].id if what == "chunk" else aria.documents()[0].id)

    for number, other in enumerate([f"# Cake\n\n{OVEN} Beat four eggs. Fold in the flour.", f"{OVEN} Wait."]):
        assert not aria.import_bytes(other.encode(), f"{number}.md").withheld and other in held(aria)
    assert aria.import_bytes(SCONES.replace("Cut out", "Stamp out").encode(), "copy.md").withheld
    assert not any("butter" in text for text in held(aria))


@pytest.mark.parametrize(
    "text", ["The biopsy showed a lipoma.", "Dear Ann. We saw you today. It is a lipoma. Rest well."]
)
@pytest.mark.parametrize("way", ["upload", "folder"])
def test_another_file_of_a_forgotten_files_name_is_imported(aria, tmp_path, on_disk, way, text):
    def take(name, text):
        if way == "upload":
            return aria.import_bytes(pdf(text), name)
        return aria.import_path(write(tmp_path / "in", {name: pdf(text)}))

    take("scan.pdf", text)
    aria.forget(aria.documents()[0].id)

    assert take("scan.pdf", text.replace("a lipoma", "a benign lipoma")).withheld and not on_disk("lipoma")
    assert take("scan.pdf", "The invoice is for two tyres.").added == 1
    assert take("tyres.pdf", "The invoice is for two tyres.").added == 1


@pytest.mark.parametrize("kept", ["", "# Notes\n\nThey keep a day. Gran made them."])
def test_new_text_that_replaces_a_forgotten_chunk_is_imported(aria, kept):
    aria.import_bytes(SCONES.encode(), "a.md")
    aria.forget(chunks(aria)[0].id)

    new = "# Muffin\n\nMash three bananas. Stir briefly."
    assert not aria.import_bytes(f"{new}\n\n{kept}".encode(), "a.md").withheld and held(aria)[0] == new


def test_a_sentence_that_is_edited_and_moved_stays_out_until_it_is_asked_for(aria, tmp_path, on_disk):
    folder = write(tmp_path / "in", {"a.md": HOUSE})
    aria.import_path(folder)
    aria.forget("quokka")
    moved = HOUSE.replace("The safe opens with quokka.", "The gutter is new.") + "Say Quokka to the vault.\n"

    for text in moved, moved + "Newts came too.\n":
        write(folder, {"a.md": text})
        (withheld,) = aria.sync().withheld
        assert withheld.count == 1 and withheld.places == (
            "near line 6, under “Garden”, after “Frogs came.”",
        )
        assert withheld.places[0] in withheld.reason and not on_disk("quokka")
    assert "The gutter is new." in held(aria)[0] and held(aria)[1].endswith("Newts came too.")
    assert aria.import_path(folder).withheld[0].places == ("after “Frogs came.”",)

    aria.import_path(folder, again=True)
    assert "Quokka" in held(aria)[1]


def test_the_checksum_of_forgotten_words_does_not_tell_which_they_were():
    fitting = checksums.matches(checksums.of_words("4711"), " ".join(f"{code:04}" for code in range(10_000)))
    assert "4711" in fitting and len(fitting) > 100


def test_a_record_loses_only_the_field_that_holds_the_words(aria, on_disk):
    aria.import_bytes(card(*OLA), "a.vcf")
    plan = aria.plan_forget("quokka")
    assert "Owes Quokka 5." in plan.describe() and "555" not in plan.describe()

    aria.forget(plan)
    rest = "Name: Ola Berg; Phone number: 555-1234; Address: 1 Quay St, Porto; Birthday: 1980-05-02"
    assert held(aria) == [rest] and not on_disk("quokka")
    assert aria.import_bytes(card(*OLA).replace(b"1234", b"9876").replace(b"a 5", b"a 6"), "a.vcf").withheld
    assert held(aria) == [rest.replace("1234", "9876")]


def test_an_event_keeps_its_time_without_its_place(aria):
    aria.import_bytes(
        calendar(event("a", "Vet", "DTSTART:20260305T100000Z", "LOCATION:Quokka Lane")), "a.ics"
    )
    aria.forget("quokka")
    assert held(aria) == ["Event: Vet; When: Thursday 5 March 2026, 10:00"] and agenda(aria)


def test_a_card_goes_with_its_name(aria, on_disk):
    aria.import_bytes(card(*OLA), "a.vcf")
    aria.forget("Ola Berg")
    aria.import_bytes(card(*OLA, "ROLE:Cook"), "b.vcf")
    assert not held(aria) and not on_disk("555-1234")


RECORDS = {
    "mbox": lambda more: mbox(message(1, "Hello.", "Quokka", "X-Folder: b\n" * more)).encode(),
    "eml": lambda more: message(1, "Hello." + " Bye." * more, "Quokka").encode(),
    "ics": lambda more: calendar(event("a", "Quokka", f"DTSTART:20260305T1{more}0000Z")),
    "vcf": lambda more: card("UID:7", "FN:Quokka", f"TEL:555{more}"),
}


@pytest.mark.parametrize("suffix", RECORDS)
def test_a_record_goes_whole_and_is_known_again_in_any_file(aria, on_disk, suffix):
    for number in range(2):
        aria.import_bytes(RECORDS[suffix](number), f"{number}.{suffix}")

    aria.forget(chunks(aria)[0].id)

    assert not aria.documents() and not agenda(aria)
    for _ in range(2):
        assert aria.import_bytes(RECORDS[suffix](2), f"other.{suffix}").withheld and not on_disk("quokka")
    assert aria.import_bytes(RECORDS[suffix](2), f"other.{suffix}", again=True).added == 1


def test_a_forgotten_mail_takes_nothing_from_the_senders_others(aria):
    signature = "Kind regards from Ann. Lee Plumbing is at 4 Mill Lane. We open at nine."
    aria.import_bytes(message(1, f"It costs 90. {signature}").encode(), "mail.eml")
    aria.forget(aria.documents()[0].id)

    assert tally(aria.import_bytes(message(2, f"We come today. {signature}").encode(), "mail.eml")) == {
        "added": 1
    }
    assert held(aria)[0].endswith(signature)


def test_a_series_goes_with_its_changed_occurrences_but_not_for_one_of_them(aria):
    series = event("a", "Choir", "DTSTART:20260305T190000Z", "RRULE:FREQ=DAILY;COUNT=3")
    moved = [
        event("a", f"Choir {day}", f"RECURRENCE-ID:2026030{day}T190000Z", f"DTSTART:2026030{day}T200000Z")
        for day in (6, 7)
    ]
    aria.import_bytes(calendar(series, *moved), "a.ics")

    aria.forget(aria.document("Choir 6").id)
    assert [title for title, _ in agenda(aria)] == ["Choir", "Choir 7"]
    aria.forget(aria.document("Choir").id)
    aria.import_bytes(calendar(series, *moved), "b.ics")
    assert not aria.documents()


def test_a_scope_leaves_a_records_copy_outside_it_in_step(aria):
    for name in "ab":
        aria.import_bytes(RECORDS["vcf"](0), f"{name}.vcf", collection=name)
    aria.forget(aria.plan_forget(collection="a"))

    assert tally(aria.import_bytes(RECORDS["vcf"](1), "b.vcf")) == {"updated": 1}
    assert held(aria) == ["Name: Quokka; Phone number: 5551"]


@pytest.mark.parametrize("target", ["quokka", "Ola Berg"])
def test_another_stores_export_does_not_bring_a_field_or_a_record_back(aria, tmp_path, on_disk, target):
    with Aria.open(tmp_path / "other") as other:
        other.import_bytes(card("UID:7", "ROLE:Cook", *OLA), "theirs.vcf")
        export = other.export(tmp_path / "other.jsonl").path
    aria.import_bytes(card("UID:7", *OLA), "a.vcf")
    aria.forget(target)

    assert aria.import_path(export).withheld and not on_disk("quokka")
