"""A citation leads to its source."""

import os
import re

import pexpect

from tests.support.files import pdf, write

NOTE = "---\ntags: [home]\n---\n# Boiler\n\nIt is in the loft.\n\n## Reset\n\nHold the red button.\n"


def test_a_source_has_its_path_and_its_line_or_page(judge, aria, cli, tmp_path):
    judge.accepts("pets", "No pets")
    folder = write(
        tmp_path / "notes", {"boiler.md": NOTE, "lease.pdf": pdf("Terms.", "No pets are allowed.")}
    )
    aria.import_path(folder)

    assert f"{folder}/boiler.md:8\n" in cli("recall", "red button").out
    assert f"{folder}/lease.pdf#page=2\n" in cli("ask", "what does lease.pdf say about pets?").err
    write(folder, {"boiler.md": NOTE.replace("loft.", "loft.\n\nIt is old.")})
    aria.sync()
    assert aria.recall("red button")[0].line == 10


def test_on_a_terminal_it_is_a_hyperlink_that_no_name_can_break_out_of(aria, command, tmp_path):
    folder = write(tmp_path / "notes", {"a b\x1b\\\x07\x1b[2J.md": NOTE})
    aria.import_path(folder)
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | {
        "TERM": "xterm"
    }

    arguments = [*command[1:], "recall", "red button", "-k", "1"]
    shown = pexpect.spawn(command[0], arguments, env=environment, encoding="utf-8", timeout=120).read()

    assert f"\x1b]8;;{folder.as_uri()}/a%20b%1B%5C%07%1B%5B2J.md\x1b\\" in shown
    assert not re.search("\x07|\x1b\\[2J", shown)
