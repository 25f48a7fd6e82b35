"""The block of properties at the top of a note."""

import json
import re
import tomllib
from typing import Any

from aria_cli.documents.content import Content, Passage
from aria_cli.language.timestamps import parse_date

_MAX_CHARS = 20_000
_BLOCK = re.compile(
    r"\s*+(?:---[ \t]*\n(.*?\n)??(?:---|\.\.\.)|\+\+\+[ \t]*\n(.*?\n)\+\+\+)[ \t]*(?:\n|\Z)", re.S
)
_DATES = ("date", "created", "published")
_TAGS = ("tags", "tag", "keywords")
_ALIASES = ("aliases", "alias")


def split(text: str) -> tuple[Content, str]:
    """What the frontmatter says, and the rest of the note.

    Properties other than title, date and tags are the result's passage, so that they can be found.
    """
    found = _BLOCK.match(text[:_MAX_CHARS])
    if found is None:
        return Content([]), text
    data = _toml(found[2]) if found[2] else _yaml(found[1] or "")
    if not isinstance(data, dict):  # prose between two rules
        return Content([]), text
    properties = {str(name): _texts(value) for name, value in data.items()}
    named = {name.lower(): values for name, values in properties.items()}
    dates = {name: parse_date(", ".join(named.get(name, ()))) for name in _DATES}
    dated = next((name for name in _DATES if dates[name]), "")
    others = [
        f"{name}: {', '.join(values)}"
        for name, values in properties.items()
        if values and name.lower() not in ("title", dated, *_TAGS, *_ALIASES)
    ]
    about = Content(
        [Passage("\n".join(others))] if others else [],
        title=", ".join(named.get("title", ())),
        date=dates.get(dated),
        tags=_listed(named, _TAGS),
        aliases=_listed(named, _ALIASES),
    )
    return about, text[found.end() :]


def _listed(named: dict[str, list[str]], names: tuple[str, ...]) -> tuple[str, ...]:
    values = (part for name in names for value in named.get(name, ()) for part in re.split(",| #", value))
    return tuple(dict.fromkeys(filter(None, (value.strip(" #[]") for value in values))))


def _toml(block: str) -> Any:
    try:
        return tomllib.loads(block)
    except (tomllib.TOMLDecodeError, RecursionError):
        return None


def _yaml(block: str) -> Any:
    """People write `title: Plan: phase two`, so a line that is not YAML has its value put in quotes."""
    if not block.strip():
        return {}
    lines = block.expandtabs(2).split("\n")
    return _loaded("\n".join(lines)) or _loaded("\n".join(map(_quoted_if_invalid, lines)))


def _quoted_if_invalid(line: str) -> str:
    name, _, value = line.partition(": ")
    return f"{name}: {json.dumps(value, ensure_ascii=False)}" if value and not _loaded(line) else line


def _loaded(block: str) -> Any:
    import yaml

    try:
        # Aliases can make a few lines expand without bound.
        if "*" in block and any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(block)):
            return None
        return yaml.load(block, yaml.BaseLoader)  # which leaves every value as the text that was written
    except (yaml.YAMLError, RecursionError):
        return None


def _texts(value: Any) -> list[str]:
    if isinstance(value, dict):
        return [f"{name}: {', '.join(_texts(inner))}" for name, inner in value.items()]
    if isinstance(value, list):
        return [text for inner in value for text in _texts(inner)]
    return [text] if (text := str(value).strip()) else []
