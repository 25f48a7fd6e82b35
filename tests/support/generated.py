"""The files that are generated from the app. Running this module rewrites them."""

from pathlib import Path

from aria_cli.cli.completion import SCRIPTS, script
from aria_cli.cli.tree import commands

ROOT = Path(__file__).parents[2]
INTRODUCTION = """\
# Commands

Generated from `--help` by `scripts/generate`.

Results go to stdout, notices and progress to stderr. With `--json`, ids are strings and times ISO 8601. Exit
codes: 0 done (finding nothing included), 1 failed, 2 wrong usage, 130 interrupted.

For tab completion, add one line to your shell's start-up file. The same scripts are in `completions/`.

| shell | line |
|---|---|
| bash | `source <(aria completions bash)` |
| zsh | `source <(aria completions zsh)`, after `compinit` |
| fish | `aria completions fish \\| source` |
"""


def generated():
    files = {ROOT / "completions" / name: script(shell) for shell, name in SCRIPTS.items()}
    sections = []
    for names, command, context, _ in commands():
        heading = f"{'#' * max(len(names), 2)} {' '.join(names)}"
        sections.append(f"{heading}\n\n```text\n{command.get_help(context)}\n```\n")
    return files | {ROOT / "docs" / "commands.md": "\n".join([INTRODUCTION, *sections])}


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, encoding="utf-8")
