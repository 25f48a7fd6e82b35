"""The block of properties at the top of a note."""

import re
from typing import Any

from aria_cli.documents.content import Content, Passage
from aria_cli.language.timestamps import parse_date

_MAX_CHARS = 20_000
_BLOCK = re.compile(
    r"\s*+(?:---[ \t]*\n(.*?\n)??(?:---|\.\.\.)|\+\+\+[ \t]*\n(.*?\n)\+\+\+)[ \t]*(?:\n|\Z)", re.S
)
_PROPERTY = re.compile(r"""["']?([^\W\d][\w -]{0,40}?)["']?[ \t]*(?::(?=\s|$)|=)(.*)""")
_DATES = ("date", "created", "published")
_TAGS = ("tags", "tag", "keywords", "aliases", "alias")


def split(text: str) -> tuple[Content, str]:
    """What the frontmatter says, and the rest of the note.

    Properties other than title, date and tags are the result's passage, so that they can be found.
    """
    found = _BLOCK.match(text[:_MAX_CHARS])
    if found is None:
        return Content([]), text
    block = found[1] or found[2] or ""
    properties = (None if found[2] else _as_yaml(block)) or _line_by_line(block)
    if properties is None:  # prose between two rules
        return Content([]), text
    named = {name.lower(): values for name, values in properties.items()}
    dates = {name: parse_date(", ".join(named.get(name, ()))) for name in _DATES}
    dated = next((name for name in _DATES if dates[name]), "")
    tags = [
        tag.strip(" #") for name in _TAGS for value in named.get(name, ()) for tag in re.split(",| #", value)
    ]
    others = [
        f"{name}: {', '.join(values)}"
        for name, values in properties.items()
        if values and name.lower() not in ("title", dated, *_TAGS)
    ]
    about = Content(
        [Passage("\n".join(others))] if others else [],
        title=", ".join(named.get("title", ())),
        date=dates.get(dated),
        tags=tuple(dict.fromkeys(filter(None, tags))),
    )
    return about, text[found.end() :]


def _as_yaml(block: str) -> dict[str, list[str]] | None:
    import yaml

    if re.search(r"[:,\[-]\s*&\w", block):  # anchors can make a few lines expand without bound
        return None
    try:
        # The base loader leaves every value as the text that was written.
        data = yaml.load(block, yaml.BaseLoader)
        return {str(name): _texts(value) for name, value in data.items()} if isinstance(data, dict) else None
    except (yaml.YAMLError, RecursionError):
        return None


def _texts(value: Any) -> list[str]:
    if isinstance(value, dict):
        return [f"{name}: {', '.join(_texts(inner))}" for name, inner in value.items()]
    if isinstance(value, list):
        return [text for inner in value for text in _texts(inner)]
    return [value.strip()] if value.strip() else []


def _line_by_line(block: str) -> dict[str, list[str]] | None:
    """Properties as people write them when it is not valid YAML: `title: Plan: phase two`."""
    properties: dict[str, list[str]] = {}
    values = None
    for line in filter(str.strip, block.split("\n")):
        if found := _PROPERTY.fullmatch(line):
            values, value = properties.setdefault(found[1], []), found[2].strip()
        elif values is not None and line[0] in " \t-":
            value = line.strip().removeprefix("- ")
        else:
            return None
        is_list = value.startswith("[") and value.endswith("]")
        values += filter(
            None, (part.strip(" \"'") for part in (value[1:-1].split(",") if is_list else [value]))
        )
    return properties
