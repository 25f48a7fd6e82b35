"""Address books in vCard 2.1, 3 and 4: each card becomes one row."""

import re
from collections.abc import Iterator
from functools import partial

from aria_cli import limits
from aria_cli.decoding import decode
from aria_cli.documents.content import Content, Passage, Record, UnreadableError
from aria_cli.importing.formats import tables, vcard_lines
from aria_cli.importing.formats.members import Member, check_whole, components, property_in
from aria_cli.importing.formats.vcard_lines import Line

_LABELS = {
    "NICKNAME": "Nickname",
    "ORG": "Organisation",
    "TITLE": "Job title",
    "ROLE": "Role",
    "TEL": "Phone number",
    "EMAIL": "Email",
    "ADR": "Address",
    "BDAY": "Birthday",
    "ANNIVERSARY": "Anniversary",
    "X-ANNIVERSARY": "Anniversary",
    "X-ABDATE": "Date",
    "RELATED": "Related",
    "X-ABRELATEDNAMES": "Related",
    "URL": "Website",
    "IMPP": "Chat",
    "NOTE": "Note",
}
_UNTELLING_TYPES = {"pref", "voice", "internet", "other", "8bit", ""}
# Pictures and keys, with their folded lines. They are most of a file, and often malformed.
_BINARY = re.compile(r"^(?:\w+\.)?(?:PHOTO|LOGO|SOUND|KEY)[;:].*\n(?:[ \t].*\n|[\w+/=]*\n)*+", re.I | re.M)


def members(data: bytes, encoding: str | None) -> Iterator[Member]:
    """The cards of a file."""
    # A folded line may be cut within a character, so lines are joined before they are decoded.
    text = decode(re.sub(rb"(?<!=)\r?\n[ \t]", b"", data), encoding)
    cards = list(components(_BINARY.sub("", text), "VCARD"))
    if text.strip() and not cards:
        raise UnreadableError("It holds no vCard.", "Export the contacts again, as vCard.")
    limits.check("It", len(cards), limits.RECORDS, "contacts", "Export them in several files.")
    for number, card in enumerate(cards, 1):
        identity = property_in(card, "UID") or property_in(card, "FN") or property_in(card, "N")
        yield Member(f"Contact {number:,}", identity, card.encode(errors="replace"), partial(_read, card))


def _read(text: str) -> Content:
    check_whole(text)
    lines = list(vcard_lines.lines(text))
    values = {line.name: _value(line) for line in reversed(lines)}
    name = next(filter(None, map(values.get, ("FN", "N", "ORG", "EMAIL", "TEL"))), "")
    if not name:
        raise UnreadableError("It has no name, address or number.", "Correct or delete it, and export again.")
    # Apple puts the user's own label for a value on a line of its own, in the same group.
    own_labels = {
        line.group: _value(line).strip("_$!<>") for line in lines if line.name == "X-ABLABEL" and line.group
    }
    cells = [("Name", name)] + [
        (_label(line, own_labels.get(line.group)), _value(line))
        for wanted in _LABELS
        for line in lines
        if line.name == wanted
    ]
    row = tables.labelled(*zip(*cells, strict=True))
    groups = [group for line in lines if line.name == "CATEGORIES" for group in line.split(",") if group]
    record = Record(values["UID"]) if values.get("UID") else None
    return Content([Passage(row, name)], name, tags=tuple(groups), kind="contact", record=record)


def _label(line: Line, own: str | None) -> str:
    types = (
        [own] if own else ["mobile" if t == "cell" else t for t in line.types if t not in _UNTELLING_TYPES]
    )
    return f"{_LABELS[line.name]} ({', '.join(types)})" if types else _LABELS[line.name]


def _value(line: Line) -> str:
    if line.name == "N":
        family, given, additional, prefix, suffix = [*line.split(";"), "", "", "", ""][:5]
        return _joined([prefix, given, additional, family, suffix], " ")
    parts = line.split(";") if line.name in ("ADR", "ORG") else [line.text]
    text = re.sub("^(?:tel|mailto):", "", _joined(parts, ", "))
    if line.name in ("BDAY", "ANNIVERSARY", "X-ANNIVERSARY", "X-ABDATE"):
        # Apple gives the year 1604 where none is known.
        return (
            re.sub(r"^(\d{4}|--)-?(\d\d)-?(\d\d).*", r"\1-\2-\3", text)
            .replace("1604-", "--")
            .replace("---", "--")
        )
    return text


def _joined(parts: list[str], between: str) -> str:
    return between.join(filter(None, (line.strip() for part in parts for line in part.splitlines())))
