"""The Agenda view, in a browser."""

from playwright.sync_api import expect

from aria_cli import Aria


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
