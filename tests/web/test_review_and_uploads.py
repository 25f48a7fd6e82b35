"""In Chromium: Review draws every proposal, and uploads and deletions say what they take."""

import io
import typing
import zipfile

import pytest
from playwright.sync_api import expect

from aria_cli.learning import corrections, proposals
from aria_cli.learning.outcomes import Action


def press(within, label):
    within.get_by_role("button", name=label, exact=True).click()


def choose(page, name, data):
    page.locator("[type=file]").set_input_files([{"name": name, "mimeType": "text/plain", "buffer": data}])
    return page.locator(".job").first


def delete_chunk(page, aria, words):
    [chunk] = [one for doc in aria.documents() for one in aria.document(doc.id).contents if words in one.text]
    page.evaluate("(id) => (location.hash = `#map/${id}`)", chunk.id)
    press(page, "Delete chunk")
    press(page, "Forget")
    page.wait_for_url(lambda url: chunk.id not in url)


def held(aria):
    return " ".join(chunk.text for one in aria.documents() for chunk in aria.document(one.id).contents)


def cards(count):
    return "".join(f"BEGIN:VCARD\nVERSION:3.0\nFN:Member {n}\nEND:VCARD\n" for n in range(count)).encode()


def calendar(count, summary="Rehearsal"):
    event = "BEGIN:VEVENT\nUID:{0}\nDTSTART:20260305T190000Z\nSUMMARY:{1} {0}\nEND:VEVENT\n"
    events = "".join(event.format(n, summary) for n in range(count))
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{events}END:VCALENDAR\n".encode()


def zipped(count):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for n in range(count):
            archive.writestr(f"{n}.md", f"Hive {n} faces south.")
    return data.getvalue()


@pytest.fixture
def importing(scripted, visit):
    return visit(scripted(), "#import")


def test_review_has_a_card_of_its_own_for_every_action(scripted, aria, visit):
    actions = typing.get_args(Action)
    aria.propose("I keep bees", "A tool said so.")
    site = scripted()
    [real] = site.get("proposals", limit=1).json()["proposals"]
    one_of_each = [
        real | {"proposal": real["proposal"] | {"id": f"prp_{n}", "action": action}}
        for n, action in enumerate(actions)
    ]
    page = visit(site, "#journal")
    page.route("**/api/proposals?*", lambda route: route.fulfill(json={"proposals": one_of_each, "total": 1}))
    page.get_by_role("link", name="Review").click()

    expect(page.get_by_role("article")).to_have_count(len(actions))
    questions = page.locator("article .eyebrow").all_text_contents()
    assert len(set(questions)) == len(actions) and real["question"] not in questions


def test_a_tick_off_and_a_correction_are_accepted_and_undone(scripted, aria, visit):
    [task], rent = aria.add_tasks("wax the skis"), aria.remember("My rent is 950")
    store = aria._store
    proposals.propose(store, task.text, "You said so.", action="complete", claim=aria.claim(task.id).key)
    corrections.propose_correction(store, rent.id, "My rent is 1020", "A tool said so.")
    page = visit(scripted(), "#review")

    press(page, "Tick it off")
    expect(page.get_by_role("article")).to_have_count(1)
    assert aria.todo() == []
    press(page, "Correct it")
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    assert [claim.text for claim in aria.claims()] == ["My rent is 1020"]
    press(page, "Undo")
    expect(page.get_by_role("article")).to_contain_text('It now says "My rent is 950"')
    assert [claim.text for claim in aria.claims()] == ["My rent is 950"]


def test_a_claim_shows_its_doubt_and_its_level_which_can_be_set(scripted, judge, doubtful, aria, visit):
    judge.reads("amlodipine", "fact", level="private")
    doubtful("Skoda", "Volvo")
    car, *_ = (aria.remember(text) for text in ("I drive a Skoda", "I drive a Volvo", "I take amlodipine"))
    page = visit(scripted(), f"#you/{car.id}")
    expect(page.get_by_role("link", name="I take amlodipine")).to_contain_text("private")
    expect(page.locator(".details .eyebrow")).to_contain_text("may be out of date")
    page.get_by_label("Privacy").select_option("secret")
    expect(page.locator(".details .eyebrow")).to_contain_text("secret")
    assert aria.levels([car]) == {car.id: "secret"}


def test_replacing_a_file_of_many_says_how_many_go_before(importing, aria):
    for name, make in {"club.vcf": cards, "choir.ics": calendar, "hives.zip": zipped}.items():
        before = aria.import_bytes(make(30), name) and len(aria.documents())
        job = choose(importing, name, make(1))
        expect(job).to_contain_text("holds 30 documents. This one would erase 29 of them")
        assert len(aria.documents()) == before
        press(job, "Replace")
        expect(job).to_contain_text("Removed 29 documents")


def test_new_text_replaces_a_document_that_lost_a_chunk(importing, aria):
    aria.import_bytes(b"# Shed\n\nThe key is under the pot.\n\n# Attic\n\nThe ladder is loose.", "house.md")
    delete_chunk(importing, aria, "under the pot")
    importing.get_by_role("link", name="Import").first.click()
    job = choose(
        importing, "house.md", b"# Shed\n\nA new lock was fitted.\n\n# Attic\n\nThe ladder is loose."
    )
    press(job, "Replace")
    expect(job).to_contain_text("Replaced")
    assert "new lock" in held(aria)


def test_the_tick_to_bring_back_lasts_one_upload(importing, aria):
    notes = {"shed.md": b"The key is in the shed.", "attic.md": b"The ladder is in the attic."}
    for name, data in notes.items():
        aria.import_bytes(data, name)
        aria.forget(aria.documents()[0].id)
    importing.get_by_text("More options").click()
    importing.get_by_label("Bring back").check()
    importing.get_by_text("More options").click()
    expect(choose(importing, "shed.md", notes["shed.md"])).to_contain_text("Added.")
    expect(choose(importing, "attic.md", notes["attic.md"])).to_contain_text("was forgotten")
    assert held(aria) == "The key is in the shed."


def test_deleting_the_only_chunk_of_an_event_or_a_mail_takes_the_record(importing, aria, on_disk):
    mail = b"From: noor@example.org\nSubject: Biopsy result\nDate: 3 Mar 2026 09:00 +0000\n\nAll is clear."
    aria.import_bytes(calendar(1, "Counselling"), "own.ics")
    aria.import_bytes(mail, "news.eml")
    for words in ("Counselling", "All is clear"):
        delete_chunk(importing, aria, words)
    importing.get_by_role("link", name="Agenda").click()
    expect(importing.get_by_text("Nothing is on")).to_be_visible()
    assert aria.documents() == [] and not on_disk("Biopsy") and not on_disk("Counselling")


def test_a_replacement_that_is_stopped_too_late_says_so(importing, aria):
    aria.import_bytes(b"Rye needs a sour.", "bread.md")
    job = choose(importing, "bread.md", b"Spelt needs less water.")
    expect(job).to_contain_text("a different file")
    with aria._store.write():  # the upload cannot be stored while this is held
        press(job, "Replace")
        press(job, "Stop")
        expect(job).to_contain_text("Stopping")
    expect(job).to_contain_text("It had already replaced 1 document.")
    assert held(aria) == "Spelt needs less water."


def test_two_copies_show_their_file_names_and_a_hit_its_matching_words(importing, aria):
    filler = "The garden was weeded and the beds were dug over. " * 12
    aria.import_bytes(f"# Notes\n\n{filler}Behind the shed hangs the zinc ladder.".encode(), "notes.md")
    press(choose(importing, "notes.md", b"# Notes\n\nKites need wind."), "Keep both")
    expect(importing.locator(".job").first).to_contain_text("Added.")

    importing.get_by_role("searchbox").fill("zinc ladders")
    hit = importing.locator(".results .row").first
    expect(hit.locator("mark")).to_have_text(["zinc", "ladder"])
    assert hit.text_content().index("zinc") < 60
    hit.click()
    importing.locator(".crumbs a").nth(1).click()
    expect(importing.locator(".details .rows small", has_text="notes")).to_contain_text(
        ["notes.md", "notes (2).md"]
    )
    expect(importing.get_by_role("treeitem", name="Notes · notes (2).md")).to_be_visible()
