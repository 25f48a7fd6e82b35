"""The manual says what is so."""

import re
import shlex
from pathlib import Path

import pytest

from aria_cli.cli.tree import commands
from aria_cli.config import file
from aria_cli.config.settings import Settings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def test_the_readme_transcript_is_what_aria_prints(cli):
    [transcript] = blocks(ROOT / "README.md", "console")
    steps = re.findall(r"^\$ aria (.*)\n((?:(?!\$ ).*\n)*)", transcript, re.MULTILINE)
    assert len(steps) > 3
    for line, shown in steps:
        result = cli(*shlex.split(line))
        assert (result.code, result.out) == (0, shown), line


def test_the_python_example_runs(capsys):
    exec(blocks(ROOT / "docs" / "python.md", "python")[0], {})
    assert capsys.readouterr().out.count("I live in Lisbon") == 4  # hit, answer, and both in the plan


def test_every_command_line_in_the_manual_uses_real_commands_and_flags():
    known = {
        names: {flag for parameter in command.params for flag in [*parameter.opts, *parameter.secondary_opts]}
        for names, command, _, _ in commands()
    }
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES if page.name != "commands.md")
    lines = re.findall(r"(?:^|\$ |\| |`)(aria [a-z][^`#|\n\"]*)", "\n".join(_code(text)), re.MULTILINE)
    assert len(lines) > 50
    for words in map(str.split, lines):
        names = max((tuple(words[:n]) for n in (2, 3) if tuple(words[:n]) in known), key=len, default=None)
        assert names, words
        assert {word for word in words if re.fullmatch(r"--?[a-z][a-z-]*", word)} <= known[names], words


def _code(text):
    fenced = re.findall(r"```(?:sh|console)\n(.*?)```", text, re.DOTALL)
    prompts = [line for block in fenced for line in block.splitlines() if "$ " in line or "$ " not in block]
    return prompts + re.findall(r"`aria [^`\n]*`", text)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "code", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_setting_is_documented():
    manual = (ROOT / "docs" / "configuration.md").read_text(encoding="utf-8")
    assert [key for key in file.flatten(Settings()) if f"`{key}`" not in manual] == []
