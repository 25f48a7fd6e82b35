"""Writes the shell completion scripts from the app itself.

Each script holds the same table. Its keys are a command ("aria memories"), a command's flags ("aria
memories list -") or one flag's value ("aria ask --file"). An entry lists words with descriptions, or names
where to get them: `@files`, or `@KIND` for `aria completions --values KIND`.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from aria_cli.cli.tree import commands, summary

SCRIPTS = {"bash": "aria.bash", "zsh": "_aria", "fish": "aria.fish"}

_FILES = ("PATH", "FILE", "FOLDER")
_IDS_BY_COMMAND = {
    "memories": "claim",
    "todo": "claim",
    "forget": "claim",
    "review": "proposal",
    "conversations": "conversation",
    "chat": "conversation",
    "why": "conversation",
    "documents": "document",
    "feeds": "feed",
    "journal": "journal",
}


def script(shell: str) -> str:
    """The completion script for a shell."""
    rows = []
    for key, lines in _table():
        words = " ".join(_quoted(line, shell) for line in lines)
        printing = f"printf '%s\\n' {words}"
        if shell == "fish":
            rows.append(f"    case '{key}'\n        {printing}" if lines else f"    case '{key}'")
        else:
            rows.append(f"    '{key}') {printing} ;;" if lines else f"    '{key}') ;;")
    template = (Path(__file__).with_name("shells") / SCRIPTS[shell]).read_text(encoding="utf-8")
    return template.replace("@TABLE@", "\n".join(rows))


def _table() -> Iterator[tuple[str, list[str]]]:
    for names, command, _, children in commands():
        key = " ".join(names)
        visible = [parameter for parameter in command.params if not getattr(parameter, "hidden", False)]
        options = [parameter for parameter in visible if parameter.param_type_name == "option"]
        arguments = [parameter for parameter in visible if parameter not in options]
        lines = [f"{name}\t{summary(child)}" for name, child in children.items()]
        yield key, lines or (_values(arguments[0], names) if arguments else [])
        flags = [f"{flag}\t{o.help or ''}" for o in options for flag in [*o.opts, *o.secondary_opts]]
        yield f"{key} -", [*flags, "--help\tShow the help."]
        for option in options:
            if not option.is_flag:
                yield from ((f"{key} {flag}", _values(option, names)) for flag in option.opts)


def _values(parameter: Any, names: tuple[str, ...]) -> list[str]:
    metavar = (parameter.metavar or "").strip("[]")
    if choices := getattr(parameter.type, "choices", None):
        return [str(getattr(choice, "value", choice)) for choice in choices]
    if metavar.startswith(_FILES):
        return ["@files"]
    if metavar == "KEY":
        return ["@setting"]
    if parameter.name == "conversation":
        return ["@conversation"]
    if metavar.startswith("ID") and names[1] in _IDS_BY_COMMAND:
        return [f"@{_IDS_BY_COMMAND[names[1]]}"]
    return []


def _quoted(text: str, shell: str) -> str:
    text = text.replace("\n", " ")
    escaped = (
        text.replace("\\", "\\\\").replace("'", "\\'") if shell == "fish" else text.replace("'", "'\\''")
    )
    return f"'{escaped}'"
