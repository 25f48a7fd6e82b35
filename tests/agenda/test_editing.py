"""Editing, snoozing and skipping change what was asked, and nothing else."""

from datetime import date

import pytest

from aria_cli import AriaError

pytestmark = pytest.mark.usefixtures("judge")


def dues(aria, days=21):
    return [entry.due.isoformat()[5:16] for entry in aria.agenda(days)]


@pytest.mark.parametrize(
    ("task", "options", "due", "repeats"),
    [
        ("form friday at 3pm", ["--due", "monday"], "03-09T15:00", None),
        ("form friday at 3pm", ["--due", "9am"], "03-06T09:00", None),
        ("form", ["--due", "1 May"], "05-01", None),
        ("form friday at 3pm", ["--repeat", "weekly"], "03-06T15:00", "FREQ=WEEKLY;BYDAY=FR"),
        ("form friday at 3pm", ["--repeat", "every thursday"], "03-05T15:00", "FREQ=WEEKLY;BYDAY=TH"),
        ("form", ["--due", "20 march", "--repeat", "monthly"], "03-20", "FREQ=MONTHLY;BYMONTHDAY=20"),
        ("form every friday at 3pm", ["--due", "monday"], "03-09T15:00", "FREQ=WEEKLY;BYDAY=MO"),
        ("form every friday at 3pm", ["--repeat", "none"], "03-06T15:00", None),
        ("form every friday at 3pm", ["--due", "none"], "", None),
        ("form friday", ["--text", "tax form friday", "--due", "monday"], "03-09", None),
    ],
)
def test_an_edit_keeps_what_it_does_not_name(cli, task, options, due, repeats):
    cli("todo", "add", task)
    edited = cli("todo", "edit", "form", *options, "--json").json
    assert ((edited["due"] or "")[5:16], edited["repeats"]) == (due, repeats)
    assert cli("todo", "--json").json == [edited]


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--due", "whenever"],
        ["--due", "friday or so, maybe"],
        ["--due", "yesterday"],
        ["--repeat", "often"],
        ["--text", " "],
        ["--text", "other words", "--due", "31 february"],
    ],
)
def test_a_refused_edit_changes_nothing(cli, options):
    before = cli("todo", "add", "form friday at 3pm", "--json").json
    assert cli("todo", "edit", "form", *options).code == 2
    assert cli("todo", "--json").json == [before]


@pytest.mark.parametrize(
    ("task", "when", "due"),
    [
        ("form 25 march at 3pm", "2h", "03-25T17:00"),
        ("form 25 march", "2h", "03-25T10:00"),
        ("form 25 march", "3 days", "03-28"),
        ("form 25 march", "tomorrow", "03-05"),
        ("form today", "2h", "03-04T12:00"),
        ("form", "2h", "03-04T12:00"),
    ],
)
def test_a_snooze_never_brings_a_task_forward_unasked(aria, task, when, due):
    aria.add_tasks(task)
    assert aria.snooze("form", when).due.isoformat()[5:16] == due


def test_skipping_leaves_out_one_occurrence_and_its_reminder(aria, cli, clock):
    aria.add_tasks("bins every tuesday at 7pm")
    assert cli("todo", "skip", "bins", "--json").json["due"][:10] == "2026-03-17"
    aria.skip("bins", "24 march")
    assert dues(aria, 28) == ["03-17T19:00", "03-31T19:00"]
    clock.set("2026-03-11T10:00")
    assert (aria.reminders(), aria.todo()[0].overdue) == ([], False)


def test_skipping_todays_occurrence_does_not_bring_back_those_missed(aria, clock):
    aria.add_tasks("bins every tuesday")
    clock.set("2026-03-17T10:00")
    assert aria.skip("bins").due == date(2026, 3, 24)


def test_only_an_occurrence_of_a_repeat_can_be_skipped(aria, cli):
    aria.add_tasks("todo: form friday; bins every tuesday until 11 march")
    assert "does not repeat" in cli("todo", "skip", "form").err
    assert "does not come" in cli("todo", "skip", "bins", "--on", "friday").err
    assert aria.skip("bins").status == "completed"


def test_an_occurrence_that_is_named_is_done_only_once(aria):
    [task] = aria.add_tasks("bins every tuesday at 7pm")
    aria.done(task.id, due=task.due)
    with pytest.raises(AriaError, match="no longer due"):
        aria.done(task.id, due=task.due)
    assert aria.todo()[0].due.day == 17


def test_a_project_has_its_own_lists(cli):
    cli("todo", "add", "--project", "Shed", "buy felt tomorrow")
    cli("todo", "add", "ring Jo tomorrow")
    for command in ("todo", "agenda"):
        assert [one["text"] for one in cli(command, "--project", "shed", "--json").json] == [
            "buy felt tomorrow"
        ]
        assert len(cli(command, "--json").json) == 2
