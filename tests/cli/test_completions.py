import os
import subprocess
import sys

import pexpect
import pytest

from tests.support.generated import ROOT, generated

PROMPT = "READY>"
SETUP = {
    "bash": (["--norc", "--noprofile"], "PS1='READ''Y>'; source {}/aria.bash"),
    "zsh": (["-f"], "PS1='READ''Y>'; fpath=({} $fpath); autoload -U compinit; compinit -u -D"),
}


@pytest.fixture
def aria_on_path(tmp_path, monkeypatch, command, cli):
    launcher = tmp_path / "bin" / "aria"
    launcher.parent.mkdir()
    launcher.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m aria_cli "$@"\n')
    launcher.chmod(0o755)
    monkeypatch.setenv("PATH", f"{launcher.parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("HISTFILE", os.devnull)
    monkeypatch.chdir(tmp_path)
    cli("remember", "I keep bees")
    cli("remember", "Type $(touch ran) `touch ran`: it's text")
    yield
    assert not (tmp_path / "ran").exists()


def test_generated_files_are_current():
    stale = [path.name for path, text in generated().items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "Run scripts/generate"


@pytest.mark.parametrize("name", SETUP)
def test_tab_completes_commands_flags_and_ids_with_a_preview(name, program, aria_on_path):
    arguments, setup = SETUP[name]
    shell = pexpect.spawn(program(name), arguments, encoding="utf-8", timeout=20, dimensions=(40, 120))
    shell.sendline(setup.format(ROOT / "completions"))
    shell.expect_exact(PROMPT)

    shell.sendline("aria memo\tsusp\t--js\tclm_1\t")
    shell.expect_exact('"status": "suspended"')
    shell.expect_exact(PROMPT)
    shell.send("aria memories show clm_\t\t")
    shell.expect_exact("I keep bees")
    shell.expect_exact("$(touch ran)")
    shell.close(force=True)


def test_fish_completes_commands_and_ids_with_a_preview(program, aria_on_path):
    def completions(line):
        script = f"source {ROOT}/completions/aria.fish; complete -C '{line}'"
        return subprocess.check_output([program("fish"), "--no-config", "-c", script], text=True)

    assert completions("aria memo").startswith("memories\t")
    assert "clm_1\tI keep bees" in completions("aria memories show ")
    assert "chat.model" in completions("aria config set chat.")
