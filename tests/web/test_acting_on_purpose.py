"""In Chromium: nothing is replaced or settled by accident, and each message says what happened."""

import re

import pytest
from playwright.sync_api import expect

from aria_cli.errors import Remedy
from aria_cli.web.failures import in_page_words
from tests.support import files

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
HOBBIES = ("I keep bees", "I row boats", "I brew mead", "I fly kites")
COMMAND_LINE = re.compile(r"--[a-z]|aria (remember|import|reindex)|terminal")


def press(within, label):
    within.get_by_role("button", name=label, exact=True).click()


def choose(page, *named):
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in named]
    page.locator("[type=file]").set_input_files(chosen)


def latest(page):
    return page.locator(".job").first


def texts(aria):
    return {one.source: aria.document(one.id).contents[0].text for one in aria.documents()}


def double_click(page, control):
    """Two presses on one spot, the second after the page has had time to change under the pointer."""
    control.hover()
    for _ in range(2):
        page.mouse.down()
        page.mouse.up()
        page.wait_for_timeout(300)
    expect(page.locator("[aria-busy], [data-just-pressed]")).to_have_count(0)


def test_a_double_click_does_one_thing_and_a_rejection_can_be_undone(aria, site, visit):
    site.post("remember", json={"text": "I live in Ghent"})  # loads the models, so that accepting is quick
    for text in HOBBIES:
        aria.propose(text, "A tool said so.")
    page = visit(site, "#review")
    double_click(page, page.get_by_role("button", name="Remember").first)
    double_click(page, page.get_by_role("button", name="Reject").first)
    assert [proposal.text for proposal in aria.proposals()] == list(HOBBIES[2:])

    press(page.locator(".rejected", has_text="I row boats"), "Undo")
    expect(page.get_by_role("article", name="I row boats")).to_be_focused()
    assert {proposal.text for proposal in aria.proposals()} == set(HOBBIES[1:])

    page.get_by_role("link", name="About you").click()
    page.get_by_role("link", name="I keep bees").click()
    double_click(page, page.get_by_role("button", name="Suspend"))
    assert [claim.text for claim in aria.claims(status="suspended")] == ["I keep bees"]


def test_the_keyboard_follows_a_settled_proposal_and_a_search_hit(aria, site, visit):
    for text in HOBBIES:
        aria.propose(text, "A tool said so.")
    page = visit(site, "#review")
    page.get_by_role("article", name="I row boats").get_by_role("button", name="Remember").press("Enter")
    expect(page.get_by_role("article", name="I brew mead")).to_be_focused()
    for key in ("Enter", "Tab", "Tab", "Enter"):  # the first is a key held too long
        page.keyboard.press(key)
    expect(page.get_by_role("article", name="I fly kites")).to_be_focused()
    assert [claim.text for claim in aria.claims()] == ["I row boats"]

    for _ in range(2):  # from another view, and when the hit is showing already
        page.keyboard.press("/")
        page.keyboard.type("boats")
        expect(page.locator(".results:not([aria-busy]) a").first).to_be_visible()
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name="I row boats")).to_be_focused()


def test_a_different_file_under_a_known_name_asks_and_a_replacement_keeps_its_filing(aria, site, visit):
    aria.import_bytes(b"Rye needs a sour.", "bread.md", collection="Recipes", catalogue=True)
    page = visit(site, "#import")
    choose(page, ("notes.md", b"The key is in the shed."), ("notes.md", b"The ladder is in the attic."))
    expect(page.locator("[data-asking]")).to_contain_text("a different file under this name")
    assert texts(aria)["notes.md"] == "The key is in the shed."
    press(page, "Keep both")
    expect(page.locator(".job").nth(1)).to_contain_text("named notes (2).md")
    choose(page, ("notes.md", b"The ladder is in the attic."))
    expect(latest(page)).to_contain_text("already has this")

    choose(page, ("bread.md", b"Spelt needs less water."))
    press(page, "Skip")
    assert texts(aria)["bread.md"] == "Rye needs a sour."
    choose(page, ("bread.md", b"Spelt needs less water."))
    press(page, "Replace")
    expect(latest(page)).to_contain_text("Replaced")
    assert texts(aria) == {
        "bread.md": "Spelt needs less water.",
        "notes.md": "The key is in the shed.",
        "notes (2).md": "The ladder is in the attic.",
    }
    assert [one.source for one in aria.documents(collection="Recipes", catalogue=True)] == ["bread.md"]


def test_a_reload_during_an_upload_warns_and_the_job_shows_again(aria, site, visit):
    page = visit(site, "#import")
    warnings = []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    page.get_by_label("Collection").click()  # a browser warns only on a page that was used
    with aria._store.write():  # the first upload cannot finish while this is held
        choose(page, ("a.md", b"Hives face south."), ("b.md", b"Kites need wind."))
        expect(page.get_by_role("button", name="Stop")).to_be_enabled()
        page.reload()
        expect(page.get_by_role("progressbar", name="a.md")).to_be_visible()
        expect(page.locator("[data-failed]")).to_contain_text("1 file had not been imported")
        choose(page, ("b.md", b"Kites need wind."))
    expect(page.locator(".job", has_text="Added.")).to_have_count(2)
    page.reload()
    assert warnings == ["beforeunload"] and len(aria.documents()) == 2


def test_on_a_phone_remedies_are_controls_and_outcomes_are_in_view(aria, site, visit):
    aria.import_bytes(b"The key is in the shed.", "shed.md")
    aria.forget(aria.plan_forget(aria.documents()[0].id))
    page = visit(site, "#import", **PHONE)

    def says(words):
        expect(latest(page)).to_contain_text(words)
        expect(latest(page)).to_be_in_viewport(ratio=0.99)
        expect(latest(page)).not_to_contain_text(COMMAND_LINE)

    choose(page, ("locked.pdf", files.pdf("The rent is due in May.", password="sesame")))
    says("needs a password")
    for password, outcome in (("wrong", "does not open"), ("sesame", "Added.")):
        page.get_by_label("Its password").fill(password)
        press(page, "Unlock")
        says(outcome)
    choose(page, ("data.json", b'{"a": 1}'))
    says("Choose a document")
    choose(page, ("shed.md", b"The key is in the shed."))
    says("was forgotten")
    press(page, "Bring it back")
    says("Added.")
    assert set(texts(aria)) == {"locked.pdf", "shed.md"}


def test_an_upload_says_what_it_withheld_guessed_and_removed(aria, site, visit):
    def cards(*names):
        return "".join(f"BEGIN:VCARD\nVERSION:3.0\nFN:{name}\nEND:VCARD\n" for name in names).encode()

    aria.forget(aria.plan_forget(aria.remember("My dentist is Dr Roe.").id))
    aria.import_bytes(cards("Ada Byron", "Noor Khan"), "people.vcf")
    page = visit(site, "#import")
    choose(page, ("todo.md", b"Water the ferns.\n\nMy dentist is Dr Roe."))
    expect(latest(page)).to_contain_text(re.compile("Added.*Withheld 1 sentence"))
    press(page, "Bring it back")
    expect(latest(page)).to_contain_text("Updated.")
    assert "dentist" in texts(aria)["todo.md"]

    choose(page, ("people.vcf", cards("Ada Byron", "Imogen Hale")))
    press(page, "Replace")
    expect(latest(page)).to_contain_text("Added 1 document. Removed 1 document")

    choose(page, ("keys.txt", "Raktas yra po gėlių vazonu.".encode("cp775")))
    expect(latest(page)).to_contain_text("encoding was guessed")
    expect(latest(page)).not_to_contain_text(COMMAND_LINE)
    for encoding, outcome in (("baltish", "no encoding called"), ("cp775", "Updated.")):
        page.get_by_label("Its encoding").fill(encoding)
        press(page, "Read again")
        expect(latest(page)).to_contain_text(outcome)
    assert texts(aria)["keys.txt"] == "Raktas yra po gėlių vazonu."


@pytest.mark.parametrize("remedy", Remedy)
def test_every_named_remedy_has_words_for_the_page(remedy):
    assert not COMMAND_LINE.search(in_page_words("It failed.", remedy).remedy)


def test_remembering_reactivating_and_correcting_say_what_happened(judge, aria, scripted, visit):
    judge.bears("I live in Porto", "I live in Ghent", "replaces")
    bees, boats = (aria.remember(text) for text in HOBBIES[:2])
    aria.remember("I live in Porto")
    aria.suspend(bees.id)
    aria.suspend(boats.id)
    page = visit(scripted(), "#you")
    toast = page.locator(".toast").last

    for words, news in ((" ", "Write it in the box"), ("I keep bees", "now reactivated")):
        page.get_by_label("Something to remember").fill(words)
        press(page, "Remember")
        expect(toast).to_contain_text(news)

    page.get_by_role("button", name="Suspended").click()
    page.get_by_role("link", name="I row boats").click()
    expect(page.get_by_role("button", name="Reactivate")).to_be_visible()
    expect(page.get_by_role("button", name="Correct")).to_have_count(0)
    press(page, "Reactivate")
    expect(page.get_by_role("button", name="In effect", pressed=True)).to_be_visible()
    expect(page.locator(".page .row")).to_have_count(3)

    press(page, "Correct")
    press(page, "Save correction")
    expect(toast).to_contain_text("Nothing was changed")
    assert len(aria.claims(status="all")) == 3
    press(page, "Correct")
    page.get_by_label("What is true now").fill("I live in Ghent")
    press(page, "Save correction")
    expect(toast).to_have_text('Corrected. Replaced "I live in Porto". Undo')


def test_a_dream_without_the_embedder_says_so(cli, scripted, visit, tmp_path):
    cli("config", "set", "embedding.model", tmp_path / "no-model")
    cli("remember", "I keep bees")  # which gives the one notice that there is
    page = visit(scripted(), "#upkeep", **PHONE)  # the view's address in the first release
    press(page, "Dream now")
    outcome = page.locator(".job[data-failed]")
    expect(outcome).to_contain_text("recall uses keywords alone")
    expect(outcome).to_be_in_viewport(ratio=0.99)
    expect(outcome).not_to_contain_text(COMMAND_LINE)
