"""The page in a real Chromium."""

import re

from playwright.sync_api import expect

from aria_cli.journal import entries

BREAD = (
    b"# Bread\n\n## Proofing\n\nLet the dough rise overnight.\n\n## Baking\n\nBake the loaf in a zinc pot."
)
PIZZA = b"# Pizza\n\nLeave the dough to rise for two days."
MARKUP = '<script>document.title = "taken"</script><img src=x onerror="document.title = \'taken\'">'


def node(page, label):
    return page.get_by_role("treeitem", name=label)


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def place(page, label):
    """Where a node's dot comes to rest."""
    expect(node(page, label)).to_be_visible()
    expect(page.locator("[data-moving], [aria-busy]")).to_have_count(0)
    box = node(page, label).locator(".dot").bounding_box()
    return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)


def test_drill_down_to_a_chunk_see_its_neighbours_and_delete_its_document(aria, site, visit, on_disk):
    aria.import_bytes(BREAD, "bread.md", collection="Recipes")
    aria.import_bytes(PIZZA, "pizza.md", collection="Recipes")
    page = visit(site)
    inspector = page.get_by_role("complementary")
    expect(inspector.get_by_role("link")).to_have_text([re.compile("Recipes.*2 documents")])
    expect(page.get_by_role("treeitem", selected=True)).to_have_count(0)
    expect(node(page, "Bread")).to_have_count(0)

    page.mouse.click(*place(page, "Recipes"))
    inspector.get_by_role("link", name="Bread").click()
    expect(node(page, "Bread")).to_have_attribute("aria-selected", "true")
    page.mouse.click(*place(page, "Let the dough rise"))
    expect(inspector.locator(".text")).to_have_text("Let the dough rise overnight.")
    expect(inspector.get_by_role("button", name="Correct")).to_have_count(0)
    nearest = aria.neighbours(page.url.rpartition("/")[2])
    expect(inspector.locator(".neighbours .clamped")).to_have_text([near.node.label for near in nearest])
    expect(node(page, re.compile(r"Leave the dough.* \d+%"))).to_be_visible()
    expect(page.locator(".edge[data-near]")).to_have_count(2)

    inspector.get_by_role("link", name="Bread", exact=True).click()
    press(page, "Delete document")
    expect(page.get_by_role("dialog")).to_contain_text("Bake the loaf in a zinc pot.")
    press(page, "Cancel")
    assert len(aria.documents()) == 2
    press(page, "Delete document")
    press(page, "Forget")
    expect(inspector.get_by_role("heading", level=1)).to_have_text("Recipes")
    expect(node(page, "Bread")).to_have_count(0)
    assert [document.title for document in aria.documents()] == ["Pizza"] and not on_disk("zinc pot")


def test_correct_a_claim_and_take_it_through_its_life(aria, site, visit):
    aria.remember("I want to run a marathon", type="goal")
    page = visit(site, "#you")
    inspector = page.get_by_role("complementary")
    page.get_by_role("link", name="run a marathon").click()
    press(page, "Correct")
    page.get_by_label("What is true now").fill(" ")
    press(page, "Save correction")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_be_visible()
    page.get_by_label("What is true now").fill("I want to run a half marathon")
    page.keyboard.press("Enter")
    expect(inspector.get_by_role("heading", level=1)).to_have_text("I want to run a half marathon")
    expect(inspector.locator(".timeline")).to_contain_text("I want to run a marathon")
    _, claim = aria.claims(status="all")
    assert (claim.text, claim.authority) == ("I want to run a half marathon", "correction")

    steps = {"Pause": "paused", "Resume": "active", "Complete": "completed", "Reopen": "active"}
    for step, status in (steps | {"Suspend": "suspended", "Reactivate": "active"}).items():
        press(page, step)
        expect(inspector.locator(".badge")).to_have_text("in effect" if status == "active" else status)
        assert aria.claim(claim.id).status == status

    press(page, "Delete")
    press(page, "Forget")
    expect(page.get_by_text("aria knows nothing about you yet")).to_be_visible()
    assert aria.claims(status="all") == []


def test_markup_in_a_memory_is_shown_as_text_everywhere(aria, site, visit):
    claim = aria.remember(f"My parrot says {MARKUP}")
    aria.import_bytes(f"Feed the parrot. {MARKUP}".encode(), "<b>.txt", collection=MARKUP)
    aria.propose(f"I own {MARKUP}", MARKUP)
    with aria._store.write():
        entries.write(aria._store, MARKUP, ["recall"], "answered", [])
    page = visit(site)

    def shows_text(selector):
        expect(page.locator(selector).first).to_contain_text("<script>document")
        expect(page.locator("body script, main img, dialog img, .results img")).to_have_count(0)
        assert page.title().endswith("aria")

    shows_text("[role=tree]")
    page.get_by_role("complementary").get_by_role("link", name="<script>").click()
    shows_text(".inspector h1")
    page.get_by_role("searchbox").fill("parrot")
    shows_text(".results")
    page.locator(f".results [data-id={claim.id}]").click()
    expect(page.locator(".inspector h1")).to_have_text(claim.text)
    press(page, "Delete")
    shows_text("dialog")
    press(page, "Cancel")
    for tab in ("About you", "Review", "Journal"):
        page.locator("#tabs").get_by_role("link", name=tab).click()
        expect(page.locator(".page > header h1")).to_have_text(tab)
        shows_text(".page")
    press(page, "Keep")
    expect(page.get_by_role("button", name="Let it expire")).to_be_visible()
    assert aria.journal()[0].kept


def test_upload_review_and_maintenance(aria, site, visit):
    page = visit(site)
    page.get_by_role("complementary").get_by_role("link", name="import").click()
    said = '{"id":"%d","conversation":"a","role":"user","content":"%s","time":"2025-01-01T10:00Z"}\n'
    chats = said % (1, "I am allergic to kiwi.") + said % (2, "I live in Ghent.")
    files = {"bread.md": BREAD, "broken.pdf": b"%PDF-1.4", "chats.jsonl": chats.encode()}
    page.get_by_label("Collection").fill("Kitchen")
    page.locator("[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
    expect(page.locator(".job[role=status]")).to_have_count(3)
    expect(page.locator(".job[data-failed]")).to_contain_text("broken.pdf")
    assert [document.collection for document in aria.documents()] == ["Kitchen"]

    page.get_by_role("link", name="2 to review").click()
    page.get_by_role("article").filter(has_text="kiwi").get_by_role("button", name="Remember").click()
    expect(page.locator(".waiting")).to_have_text("1")
    expect(page.get_by_role("article")).to_have_count(1)
    press(page, "Reject")
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    assert [claim.text for claim in aria.claims()] == ["I am allergic to kiwi."]

    page.get_by_role("link", name="Maintenance").click()
    press(page, "Dream now")
    expect(page.locator(".job[role=status]")).to_contain_text("Wrote 2 rollups")
    press(page, "Reindex now")
    expect(page.locator(".job[role=status]")).to_contain_text(re.compile(r"Indexed [1-9]\d* entries"))


def test_the_map_by_keyboard_and_mouse_with_options_that_outlast_the_run(aria, browse, visit):
    aria.import_bytes(BREAD, "bread.md", collection="Recipes")
    aria.import_bytes(PIZZA, "pizza.md")
    page = visit(browse())
    node(page, "Memory").focus()
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".inspector h1")).to_have_text("Documents")
    expect(node(page, "Documents")).to_be_focused()

    def drag():
        page.mouse.move(60, 100)
        page.mouse.down()
        page.mouse.move(120, 140, steps=3)
        page.mouse.up()

    def slide(label, key):
        return lambda: page.get_by_label(label).press(key)

    press(page, "Map options")
    for move in (
        slide("Spacing", "End"),
        slide("Clustering", "Home"),
        slide("Attraction", "Home"),
        slide("Pan left and right", "PageUp"),
        slide("Pan up and down", "PageUp"),
        lambda: press(page, "Zoom in"),
        lambda: page.keyboard.press("-"),
        lambda: page.keyboard.press("Shift+ArrowLeft"),
        drag,
    ):
        before = [place(page, label) for label in ("Recipes", "Documents")]
        move()
        assert [place(page, label) for label in ("Recipes", "Documents")] != before

    press(page, "Fullscreen")
    expect(page.locator(".map:fullscreen")).to_be_visible()
    press(page, "Fullscreen")
    with page.expect_response("**/api/options*"):
        press(page, "Switch between light and dark")

    again = visit(browse())
    expect(again.locator("html")).to_have_attribute("data-theme", "dark")
    expect(again.get_by_label("Spacing")).to_have_value("1")


def test_on_a_phone_it_fits_follows_fingers_and_says_when_aria_has_stopped(aria, site, visit):
    aria.import_bytes(BREAD, "bread.md", collection="Recipes")
    aria.remember("My password hint is " + "x" * 300)
    page = visit(site, viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    page.touchscreen.tap(*place(page, "Recipes"))
    expect(page.locator(".inspector h1")).to_have_text("Recipes")

    def length():
        return abs(place(page, "Recipes")[0] - place(page, "Memory")[0])

    before, fingers = length(), page.context.new_cdp_session(page)
    for kind, spread in (("touchStart", 20), ("touchMove", 40), ("touchMove", 60), ("touchEnd", 0)):
        points = [{"x": 180 + side * spread, "y": 100} for side in (-1, 1) if spread]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert length() > 2 * before

    for tab in page.locator("#tabs a").all():
        tab.tap()
        expect(tab).to_have_attribute("aria-current", "page")
        expect(page.locator("[aria-busy]")).to_have_count(0)
        assert page.evaluate(
            "[...document.querySelectorAll('html, main, .page')].every(e => e.scrollWidth <= 360)"
        )

    site.stop()
    page.get_by_role("link", name="Review").tap()
    expect(page.get_by_role("alert")).to_contain_text("aria is no longer running")
