"""The Agenda view, in a browser."""

from datetime import date

from playwright.sync_api import expect

from aria_cli import Aria


def press(within, label):
    within.get_by_role("button", name=label, exact=True).click()


def dues(aria, days=21):
    return [f"{entry.due:%d %H:%M}" for entry in aria.agenda(days)]


def test_a_task_is_added_snoozed_done_and_taken_back(site, visit, home):
    page = visit(site, "#agenda")
    expect(page.get_by_text("Nothing is on")).to_be_visible()
    page.get_by_label("A task to add").fill("buy <b>soap</b>")
    page.keyboard.press("Enter")
    row = page.locator(".entry", has_text="buy <b>soap</b>")
    expect(page.locator(".agenda h3")).to_have_text(["No date"])

    row.get_by_role("button", name="Snooze").click()
    page.get_by_role("textbox", name="Until when").fill("whenever")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not a day")
    page.get_by_role("textbox", name="Until when").fill("tomorrow 9am")
    page.keyboard.press("Enter")
    expect(row.locator("time")).to_have_text("09:00")

    row.get_by_role("button", name="Done").click()
    expect(row).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(row).to_have_count(1)
    with Aria.open(home) as aria:
        assert [task.due.hour for task in aria.todo()] == [9]


def test_a_row_names_its_occurrence_and_undo_keeps_the_snooze(scripted, aria, visit):
    [task] = aria.add_tasks("water the plants every monday at 9am")
    page = visit(scripted(), "#agenda")
    row, toast = page.locator(".entry").first, page.locator(".toast").last
    expect(row).to_be_visible()
    aria.done(task.id)
    press(row, "Done")
    expect(toast).to_contain_text("no longer due")
    assert dues(aria) == ["16 09:00", "23 09:00"]

    aria.snooze(task.id, "17 March at 3pm")
    press(page, "Month")
    expect(row.locator("time")).to_have_text("15:00")
    press(row, "Done")
    expect(toast).to_contain_text("Done for this time")
    press(toast, "Undo")
    expect(row.locator("time")).to_have_text("15:00")
    assert dues(aria) == ["17 15:00", "23 09:00"]


def test_an_entry_is_skipped_edited_and_removed_in_its_row(scripted, judge, aria, visit, on_disk):
    judge.reads("choir", "appointment")
    aria.remember("choir every thursday at 7pm")
    aria.add_tasks("renew the pasport by 12 May")
    page = visit(scripted(), "#agenda", timezone_id="Pacific/Auckland", locale="en-GB")
    expect(page.locator(".agenda h3")).to_have_text(["Thursday 5 March", "Later"])
    toast = page.locator(".toast").last

    press(page, "Month")
    press(page.locator("section", has_text="12 March"), "Skip")
    expect(toast).to_contain_text("Skipped 12 Mar 2026, 19:00")
    assert dues(aria) == ["05 19:00", "19 19:00"]
    press(toast, "Undo")
    expect(page.locator("section", has_text="12 March")).to_be_visible()

    row = page.locator(".entry", has_text="renew")
    press(row, "Edit")
    page.get_by_label("Words").fill("renew the passport by 12 May")
    page.get_by_label("New time").fill("whenever")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("not a day")
    page.get_by_label("New time").fill("friday 4pm")
    press(page, "Save")
    expect(toast).to_have_text("Changed, due 6 Mar 2026, 16:00. Undo")
    expect(row.locator("time")).to_have_text("16:00")
    row.get_by_role("link").click()
    expect(page.locator(".facts")).to_contain_text("due 6 Mar 2026, 16:00")  # whatever the browser's zone
    press(toast, "Undo")
    expect(toast).to_contain_text("Back as it was: renew the pasport")
    assert [task.due for task in aria.todo()] == [date(2026, 5, 12)]

    page.get_by_role("link", name="Agenda").click()
    press(row, "Remove")
    expect(page.get_by_role("dialog")).to_contain_text("renew the pasport")
    press(page, "Forget")
    expect(row).to_have_count(0)
    expect(page.locator("body")).not_to_contain_text("pasport")
    assert not on_disk("pasport") and not on_disk("passport")


def test_what_is_typed_while_a_task_is_being_added_is_kept(scripted, aria, visit):
    page = visit(scripted(), "#agenda")
    field = page.get_by_label("A task to add")
    with aria._store.write():  # nothing can be added while this is held
        field.press_sequentially("buy soap\nwax the skis\nring th")
    expect(page.locator(".entry")).to_have_count(2)
    expect(field).to_have_value("ring th")
    assert [task.text for task in aria.todo()] == ["buy soap", "wax the skis"]


def test_every_side_effect_is_named_and_undone_with_it(scripted, judge, doubtful, aria, visit):
    judge.reads("waxed the skis", "progress")
    judge.reads("dentist", "appointment")
    judge.reads("optician", "appointment")
    judge.bears("wax the skis", "waxed the skis", "completes")
    judge.bears("I live in Porto", "I moved to Ghent", "replaces")
    doubtful("I drive a Skoda", "I drive a Volvo")
    aria.add_tasks("wax the skis")
    for fact in ("I live in Porto", "I drive a Skoda", "dentist tomorrow at 3pm"):
        aria.remember(fact)
    before = aria.claims(status="all")
    page = visit(scripted(), "#you")
    toast = page.locator(".toast").last

    def says(label, words, news, *, undo=True):
        page.get_by_label(label).fill(words)
        page.keyboard.press("Enter")
        expect(toast).to_contain_text(news)
        expect(toast).not_to_contain_text("clm_")
        if undo:
            press(toast, "Undo")
            expect(toast).to_contain_text("Undone")
            assert (aria.claims(status="all"), aria.proposals()) == (before, [])

    says("Something to remember", "waxed the skis", 'Ticked off "wax the skis".')
    says("Something to remember", "I moved to Ghent", 'Replaced "I live in Porto".')
    says("Something to remember", "I drive a Volvo", 'Replace "I drive a Skoda"?')
    says("Something to remember", "optician tomorrow at 3pm", 'It clashes with "dentist')
    says("Something to remember", "todo: buy soap, ring the vet", "Saved 2 tasks.")
    page.get_by_role("link", name="Agenda").click()
    says("A task to add", "todo: buy soap, wax the skis", "Added 1 task. aria already had 1 more.")
    says("A task to add", "call the bank on 2 March 2026 at 9am", "has passed")
    says("A task to add", "wax the skis", "aria already has that", undo=False)
