"""The real process is killed at seeded random points, each time on a fresh copy of one store."""

import json
import random
import shutil
import signal
import subprocess
import sys

import pytest

from aria_cli import Aria

KILLS = 4
ACKNOWLEDGED = ["My bicycle is orange", "My sister Ana lives in Porto"]
THINGS = ["ladder", "kettle", "compass", "lantern", "hammock", "trowel", "sextant", "abacus"]


def fill(folder, prefix):
    folder.mkdir()
    for thing in THINGS:
        sections = [f"# Part {n}\n\nThe {prefix} {thing} number {n} is in the attic." for n in range(3)]
        (folder / f"{thing}.md").write_text("\n\n".join(sections))
    records = [
        {"id": f"{prefix}{n}", "conversation": f"{prefix}{n // 4}", "role": "user"}
        | {"content": f"I mended the {prefix} {THINGS[n % 8]}, try {n}.", "time": f"2025-01-{n + 1:02}"}
        for n in range(24)
    ]
    (folder / "log.jsonl").write_text("\n".join(map(json.dumps, records)))
    return folder


def contents(home):
    """What a user can see, once the file and its indexes are found sound."""
    with Aria.open(home) as aria:
        assert [finding for finding in aria.doctor().findings if finding.level == "fault"] == []
        return {
            "claims": sorted(claim.text for claim in aria.claims()),
            "documents": sorted((document.source, document.chunks) for document in aria.documents()),
            "messages": sorted(m.text for c in aria.conversations() for m in aria.messages(c.id)),
            "rollups": sorted(rollup.text for rollup in aria.rollups()),
        }


@pytest.mark.parametrize("name", ["remember", "import", "reindex", "dream", "forget"])
def test_a_killed_command_loses_nothing_and_can_be_run_again(name, home, tmp_path, command, process, on_disk):
    with Aria.open(tmp_path / "start") as aria:
        for text in [*ACKNOWLEDGED, "My locker code is quokka"]:
            aria.remember(text)
        aria.import_path(fill(tmp_path / "old", "old"))
    arguments = {
        "remember": ["remember", "I keep bees"],
        "import": ["import", str(fill(tmp_path / "new", "new"))],
        "reindex": ["reindex"],
        "dream": ["dream", "--weekly", "--monthly"],
        "forget": ["forget", "quokka", "--yes"],
    }[name]

    def run(fatal):
        shutil.rmtree(home, ignore_errors=True)
        shutil.copytree(tmp_path / "start", home)
        line = [sys.executable, "-m", "tests.support.killed", str(fatal), *arguments]
        return subprocess.run(line, capture_output=True, text=True, stdin=subprocess.DEVNULL, timeout=120)

    before, whole = contents(tmp_path / "start"), run(0)
    assert whole.returncode == 0, whole.stderr
    after, ticks = contents(home), int(whole.stderr.split()[-1])

    for fatal in random.Random(name).sample(range(1, ticks * 9 // 10), KILLS):
        assert run(fatal).returncode == -signal.SIGKILL
        found = contents(home)
        for kind, things in found.items():  # nothing lost, and nothing half made
            assert set(before[kind]) & set(after[kind]) <= set(things) <= {*before[kind], *after[kind]}, fatal
        if "My locker code is quokka" not in found["claims"]:
            assert not on_disk("quokka"), fatal
        assert process(*arguments).code == 0
        assert contents(home) == after, fatal
