import json
import os
import subprocess
import threading

import pytest

from aria_cli import Aria
from aria_cli.conversations import log, topics
from aria_cli.journal import entries

KILN = "I ordered a new kiln from Bruges yesterday."
ROOF = "The roofer replaced twelve tiles on the shed."


@pytest.fixture
def notes(aria, tmp_path):
    (folder := tmp_path / "notes").mkdir()
    (folder / "boiler.md").write_text("---\ntitle: Boiler\ndate: 2026-02-01\n---\nIt is serviced in autumn.")
    aria.import_path(folder)
    return folder


def test_the_light_pass_syncs_folders_and_lists_the_newest_without_touching_them(aria, notes):
    (notes / "ferry.md").write_text("---\ntitle: Ferry\ndate: 2026-03-01\n---\nIt leaves from pier nine.")
    before = {file: file.stat().st_mtime_ns for file in (notes, *notes.iterdir())}

    report = aria.dream()

    assert (report.synced.added, report.refreshed) == (1, ("shelf",))
    assert aria.digests()[0].text == "2026-03-01 Ferry (doc_2).\n2026-02-01 Boiler (doc_1)."
    assert {file: file.stat().st_mtime_ns for file in (notes, *notes.iterdir())} == before
    assert aria.dream().refreshed == ()


def test_a_dry_run_writes_nothing_and_reports_what_the_dream_then_does(aria, say, notes, clock, commits):
    aria.remember("I want to learn Dutch", type="goal")
    say("2026-01-06", KILN)
    (notes / "ferry.md").write_text("It leaves from pier nine.")
    clock.advance(days=100)
    before = commits()

    dry = aria.dream(monthly=True, dry_run=True)
    assert (commits(), aria.last_dream()) == (before, None)

    real = aria.dream(monthly=True)
    assert (dry.rollups, dry.proposals, dry.synced.added) == (2, 1, 1)
    assert (dry.periods, dry.proposed, dry.refreshed) == (real.periods, real.proposed, real.refreshed)
    assert aria.last_dream() == clock()


def test_a_year_is_caught_up_and_a_second_dream_writes_nothing(aria, say, commits, clock):
    for month in range(1, 13):
        say(f"2025-{month:02}-15", f"I repaired {month + 1} clocks.", "I am allergic to kiwi.")
    assert aria.dream(monthly=True).rollups == 24
    before = commits()

    clock.advance(hours=24)
    again = aria.dream(monthly=True)

    assert (again.rollups, again.proposals, commits()) == (0, 0, before)
    assert aria.last_dream() == clock()


def test_journal_entries_and_topics_go_after_ninety_days_and_messages_stay(aria, clock):
    store = aria._store
    with store.write():
        message = log.append(store, log.start(store), "user", "What is celadon?")
        topics.note(store, "celadon", message)
        for goal in ("kept", "dropped"):
            entries.write(store, goal, [], "done", [message.key])
    entries.keep(store, entries.recent(store)[1].id)
    clock.advance(days=89)
    assert aria.dream().expired_journal == 0

    clock.advance(days=2)
    report = aria.dream(weekly=True)

    assert (report.expired_journal, report.expired_topics, report.expired_messages) == (1, 1, 0)
    assert [entry.goal for entry in entries.recent(store)] == ["kept"]
    assert aria.conversations()[0].messages == 1


def test_expired_messages_leave_their_rollup_and_quoted_sources_and_do_not_return(say, home, clock, tmp_path):
    say("2026-02-25", "The tap drips.")
    say("2026-01-06", ROOF, "I am allergic to kiwi.")
    (home / "config.toml").write_text("[retention]\nmessage_days = 30\n")
    with Aria.open(home, clock=clock) as aria:
        claim = aria.accept(aria.proposals()[0].id)
        assert aria.dream(weekly=True).expired_messages == 1
        rollups = aria.rollups()

        assert ROOF in rollups[1].text and aria.recall("roofer", kinds=["message"]) == []
        assert aria.claim(claim.id).source == aria.messages(claim.conversation)[0].id
        assert aria.import_path(tmp_path / "log.jsonl").added == 0
        assert (aria.dream(weekly=True).rollups, aria.rollups()) == (0, rollups)

        say("2026-01-07", KILN)
        aria.dream(weekly=True)
        assert [(ROOF in r.text, KILN in r.text) for r in aria.rollups()[1:]] == [
            (True, False),
            (False, True),
        ]


def test_under_cron_it_is_silent_on_success_and_names_a_failure(process, notes, home):
    bare = {name: os.environ[name] for name in ("ARIA_HOME", "PYTHONPATH", "HOME", "OLLAMA_HOST")}
    bare |= {name: value for name, value in os.environ.items() if name.startswith("HF_")}
    (notes / "ferry.md").write_text("Die Fähre legt am Kai ab.", encoding="utf-8")
    done = process("dream", "--weekly", "--quiet", env=bare)
    assert (done.code, done.out, done.err) == (0, "", "")

    (notes / "cut.pdf").write_bytes(b"%PDF-1.4 and no more")
    done = process("dream", "--quiet", env=bare)
    assert (done.code, done.out) == (1, "")
    assert "cut.pdf" in done.err


def test_a_second_dream_leaves_at_once_and_a_killed_one_is_resumed(model, say, command, process, aria):
    say("2025-01-06", KILN)
    say("2025-01-13", ROOF)
    stuck, released = threading.Event(), threading.Event()

    def reply(body):
        if "roofer" in json.dumps(body):
            stuck.set()
            released.wait(60)
        return "Hello."

    model.reply = reply
    with subprocess.Popen([*command, "dream", "--weekly", "--quiet"]) as first:
        try:
            assert stuck.wait(60)
            assert process("dream", "--weekly", "--json").json["skipped"]
        finally:
            first.kill()
    released.set()

    assert aria.last_dream() is None
    assert process("dream", "--weekly", "--json").json["periods"] == ["Week of 13 to 19 January 2025"]


def test_the_report_tells_what_changed_and_show_prints_it(cli, say, notes):
    say("2026-01-06", KILN, "I am allergic to kiwi.")

    report = cli("dream", "--weekly").out
    assert "Week of 5 to 11 January 2026" in report and "1 proposal waits for: aria review" in report
    assert cli("dream", "--weekly").out.startswith("Nothing to do.")

    shown = cli("dream", "--show").out
    assert KILN in shown and "Boiler" in shown
    assert cli("dream", "--show", "--weekly").code == 2
