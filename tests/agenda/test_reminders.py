"""Reminders fire once, at the right time."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pexpect
import pytest

from aria_cli import Aria
from aria_cli.agenda import setting_up

pytestmark = pytest.mark.usefixtures("judge")


def fired(aria, clock, hours):
    """What a check every half hour gives out, with the UTC time of each."""
    seen = []
    for _ in range(2 * hours):
        clock.advance(minutes=30)
        seen += [(f"{clock.now:%a %H:%M}", entry.text.split()[0]) for entry in aria.reminders()]
    return seen


@pytest.fixture
def notifier(cli, tmp_path):
    """Sets a command that logs its arguments, and fails while the file `broken` exists."""
    script = tmp_path / "my notifier.py"
    script.write_text(
        "import json, pathlib, sys\n"
        "here = pathlib.Path(__file__).parent\n"
        "if (here / 'broken').exists(): sys.exit(3)\n"
        "with open(here / 'log', 'a') as log: print(json.dumps(sys.argv[1:]), file=log)\n"
    )
    (tmp_path / "log").touch()
    cli("config", "set", "reminders.command", shlex.join([sys.executable, str(script), "a title"]))
    return lambda: [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]


def test_a_week_of_reminders(aria, judge, clock):
    judge.reads("dentist", "appointment")
    aria.add_tasks(
        "todo: tea in 20 minutes; form by friday; gym every mon and thurs 6:30pm; someday tidy; paid at 4"
    )
    aria.remember("dentist sat 9:30")
    aria.remember("From Monday I work in Ghent")
    aria.done("paid")
    assert fired(aria, clock, 7 * 24) == [
        ("Wed 10:30", "tea"),
        ("Thu 18:30", "gym"),
        ("Fri 08:00", "form"),
        ("Sat 09:00", "dentist"),
        ("Mon 18:30", "gym"),
    ]


def test_after_time_off_a_repeat_gives_one_line(cli, clock):
    cli("todo", "add", "tablets every day at 8am")
    cli("todo", "add", "remind me to ring Jo on friday at 3")
    assert (cli("remind").out, cli("remind").err) == ("", "")
    clock.advance(days=10)
    assert cli("remind").out.splitlines() == [
        "Reminder: tablets every day at 8am (clm_1, Sat 2026-03-14 at 08:00)",
        "Reminder: ring Jo on friday at 3 (clm_2, Fri 2026-03-06 at 15:00)",
    ]
    assert cli("remind", "--json").json == []


def test_a_snoozed_entry_reminds_again(aria, clock):
    aria.add_tasks("todo: bank at 11; tablets every day at 11")
    assert len(fired(aria, clock, 1)) == 2
    aria.snooze("bank", "2h")
    aria.snooze("tablets", "3h")
    assert fired(aria, clock, 24) == [
        ("Wed 13:00", "bank"),
        ("Wed 14:00", "tablets"),
        ("Thu 11:00", "tablets"),
    ]


@pytest.mark.parametrize(
    ("friday", "words", "times"),
    [
        ("2026-03-27", "tablets every day at 8am", ["Sat 07:00", "Sun 06:00", "Mon 06:00"]),
        ("2026-03-27", "backup every day at 02:30", ["Sat 01:30", "Sun 01:00", "Mon 00:30"]),  # skipped
        ("2026-10-23", "backup every day at 02:30", ["Sat 00:30", "Sun 00:30", "Mon 01:30"]),  # comes twice
        ("2026-03-27", "brunch sunday at 11", ["Sun 09:00"]),
        ("2026-03-27", "parking in 48 hours", ["Sun 12:00"]),
    ],
)
def test_daylight_saving_keeps_the_wall_clock(aria, clock, zone, friday, words, times):
    zone("Europe/Berlin")
    clock.set(f"{friday}T12:00")
    aria.add_tasks(words)
    assert [time for time, _ in fired(aria, clock, 72)] == times


def test_in_another_zone_a_repeat_follows_and_a_single_time_stays(aria, clock, zone):
    zone("Europe/Berlin")
    aria.add_tasks("todo: tablets every day at 1pm; call today at 6pm")
    assert fired(aria, clock, 3) == [("Wed 12:00", "tablets")]
    zone("America/New_York")  # where 1pm is still to come
    assert aria.todo()[0].due.isoformat() == "2026-03-04T12:00:00-05:00"
    assert fired(aria, clock, 36) == [("Wed 17:00", "call"), ("Thu 18:00", "tablets")]


def test_the_command_gets_the_text_as_it_is_and_is_tried_again(cli, clock, notifier, tmp_path):
    text = f"-x $(touch {tmp_path}/ran); 'pay' \"Jo\" at 3pm"
    cli("todo", "add", "--", text)
    clock.advance(days=1)
    (tmp_path / "broken").touch()
    failed = cli("remind")
    assert (failed.code, failed.out, "code 3" in failed.err) == (1, "", True)

    (tmp_path / "broken").unlink()
    assert [len(cli("remind", "--json").json) for _ in range(2)] == [1, 0]
    assert notifier() == [["a title", f" {text}"]]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("command_line", ["/no/such/program", "notify 'unclosed"])
def test_a_command_that_cannot_run_loses_no_reminder(cli, clock, command_line):
    cli("todo", "add", "ring Jo at 3pm")
    cli("config", "set", "reminders.command", command_line)
    clock.advance(days=1)
    assert "reminders.command" in cli("remind").err
    cli("config", "unset", "reminders.command")
    assert "ring Jo" in cli("remind").out


def test_a_reminder_whose_run_was_cut_short_comes_again(cli, clock, notifier, monkeypatch):
    cli("todo", "add", "ring Jo at 3pm")
    clock.advance(days=1)
    with monkeypatch.context() as patched:
        patched.setattr(subprocess, "run", lambda *_, **__: sys.exit(137))
        cli("remind")
    clock.advance(minutes=3)
    assert "ring Jo" in cli("remind").out
    assert len(notifier()) == 1


def test_runs_at_the_same_moment_give_each_reminder_once(home, command, notifier):
    with Aria.open(home, clock=lambda: datetime.now(UTC) - timedelta(hours=1)) as aria:
        tasks = aria.add_tasks(
            "todo: " + "; ".join(f"{verb} in 5 minutes" for verb in ("eat", "run", "pay", "sew"))
        )
    runs = [subprocess.Popen([*command, "remind", "--json"], stdout=subprocess.PIPE) for _ in range(3)]
    given = [entry["id"] for run in runs for entry in json.loads(run.communicate(timeout=120)[0])]
    assert sorted(given) == [task.id for task in tasks]
    assert len(notifier()) == 4


@pytest.mark.parametrize(
    ("minutes", "times"), [(None, ["Wed 14:30", "Thu 08:30"]), (0, ["Wed 15:00", "Thu 09:00"])]
)
def test_a_timed_appointment_reminds_ahead_and_once(cli, home, clock, judge, minutes, times):
    judge.reads("at", "appointment")
    if minutes is not None:
        cli("config", "set", "reminders.lead_minutes", minutes)
    with Aria.open(home, clock=clock) as aria:
        aria.remember("dentist today at 3pm")
        aria.remember("standup every day at 9am")
        assert [time for time, _ in fired(aria, clock, 30)] == times


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_reminder_that_could_not_be_printed_comes_again(home, command, judge, options):
    with Aria.open(home, clock=lambda: datetime.now(UTC) - timedelta(hours=1)) as aria:
        aria.add_tasks("stretch in 5 minutes")
    with Path("/dev/full").open("w") as full:
        assert subprocess.run([*command, "remind", *options], stdout=full, stderr=subprocess.PIPE).returncode
    with Aria.open(home) as aria:
        assert [len(aria.reminders()) for _ in range(2)] == [1, 0]


def test_the_command_gets_no_control_characters(cli, clock, judge, notifier):
    cli("todo", "add", "ring \x1b[2JJo\x07 at 3pm")
    clock.advance(days=1)
    cli("remind")
    assert notifier() == [["a title", "ring [2JJo at 3pm"]]


def test_doctor_fails_while_the_command_is_missing_or_failing(cli, clock, judge, notifier, tmp_path):
    def level():
        findings = json.loads(cli("doctor", "--json").out)["findings"]
        return next(one["level"] for one in findings if one["check"] == "reminders")

    cli("todo", "add", "ring Jo at 3pm")
    clock.advance(days=1)
    (tmp_path / "broken").touch()
    cli("remind")
    assert level() == "fault"
    (tmp_path / "broken").unlink()
    cli("remind")
    assert level() == "ok"
    cli("config", "set", "reminders.command", "no-such-notifier aria")
    assert level() == "fault"


def test_the_cron_line_finds_a_command_on_the_users_path(home, cli, command, judge, tmp_path, monkeypatch):
    program = tmp_path / "my bin" / "notifier"
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/given\n')
    program.chmod(0o700)
    monkeypatch.setenv("PATH", f"{program.parent}{os.pathsep}{os.environ['PATH']}")
    cli("config", "set", "reminders.command", "notifier")
    with Aria.open(home, clock=lambda: datetime.now(UTC) - timedelta(hours=1)) as aria:
        aria.add_tasks("stretch in 5 minutes")
    [line] = [one for one in cli("remind", "--setup").out.splitlines() if "* * * * *" in one]
    bare = {"PATH": "/usr/bin:/bin", "PYTHONPATH": os.environ["PYTHONPATH"]}
    subprocess.run(["/bin/sh", "-c", line.split("* ")[-1]], env=bare, check=True, capture_output=True)
    assert (tmp_path / "given").read_text() == "stretch in 5 minutes\n"


@pytest.mark.parametrize("earlier", ["", "true"])
def test_the_bash_line_leaves_other_prompt_hooks_alone(earlier):
    script = (
        f"aria() {{ :; }}; PROMPT_COMMAND={earlier}; {setting_up.BASH_LINE};"
        """ PROMPT_COMMAND="${PROMPT_COMMAND/true/echo \\$?};echo \\$?"; (exit 7); eval "$PROMPT_COMMAND" """
    )
    done = subprocess.run([shutil.which("bash"), "-c", script], capture_output=True, text=True)
    assert (done.stdout.split()[0], done.stderr) == ("7", "")


def test_the_windows_task_also_runs_on_battery():
    assert "-AllowStartIfOnBatteries -DontStopIfGoingOnBatteries" in setting_up.windows_line()


def test_aria_says_when_nothing_runs_remind(cli, clock):
    def advice():
        return [
            f["level"]
            for f in json.loads(cli("doctor", "--json").out)["findings"]
            if f["check"] == "reminders"
        ]

    assert "--setup" not in cli("todo", "add", "tidy up").err
    assert advice() == []
    assert "aria remind --setup" in cli("remember", "remind me to ring Jo on friday at 3pm").err
    assert advice() == ["advice"]
    assert "* * * * * ARIA_HOME=" in cli("remind", "--setup").out
    cli("remind")
    assert "--setup" not in cli("todo", "add", "pay Al on monday at 9").err
    assert advice() == ["ok"]
    clock.advance(days=2)
    assert advice() == ["advice"]


def test_an_open_chat_shows_a_reminder_and_keeps_what_was_typed(home, command, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("PROMPT_TOOLKIT_NO_CPR", "1")
    with pexpect.spawn(command[0], [*command[1:], "chat"], encoding="utf-8", timeout=60) as chat:
        chat.expect_exact("›")
        chat.send("/hel")
        with Aria.open(home, clock=lambda: datetime.now(UTC) - timedelta(hours=1)) as aria:
            aria.add_tasks("stretch in 5 minutes")
            chat.expect_exact("Reminder: stretch in 5 minutes")
            assert aria.reminders() == []
        chat.send("p\r")
        chat.expect_exact("Show this list.")
