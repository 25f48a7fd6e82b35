"""The lines of a vCard, each read alone, so that a bad one costs no other."""

import quopri
import re
from collections.abc import Iterator
from typing import NamedTuple

from aria_cli.decoding import decode

_LINE = re.compile(r'(?:([\w-]+)\.)?([\w-]+)((?:;(?:"[^"]*"|[^:])*+)?):(.*)', re.DOTALL)
_PARAMETER = re.compile(r';((?:"[^"]*"|\([^)]*\)|[^;])*)')
# Android's form of a label that the user chose: X-CUSTOM(CHARSET=UTF-8,ENCODING=QUOTED-PRINTABLE,=42=6F)
_OWN_LABEL = re.compile(r"X-CUSTOM\((?:.*,)?(.*)\)", re.IGNORECASE)


class Line(NamedTuple):
    group: str
    name: str
    types: list[str]
    written: str  # its value, with the escapes

    @property
    def text(self) -> str:
        return _unescaped(self.written)

    def split(self, separator: str) -> list[str]:
        """The parts of a value such as an address."""
        parts = re.findall(rf"((?:\\.|[^{separator}])*+)(?:{separator}|$)", self.written, re.DOTALL)
        return [_unescaped(part).strip() for part in parts]


def lines(card: str) -> Iterator[Line]:
    for written in _unfolded(card):
        if found := _LINE.fullmatch(written):
            yield _line(*found.groups(""))


def _unfolded(card: str) -> list[str]:
    found: list[list[str]] = []
    is_quoted_printable = False
    for line in card.split("\n"):
        if is_quoted_printable and found[-1][-1].endswith("=") and line.upper() != "END:VCARD":
            found[-1][-1:] = [found[-1][-1][:-1], line]
        elif found and line.startswith((" ", "\t")):
            found[-1].append(line[1:])
        else:
            found.append([line])
            is_quoted_printable = "QUOTED-PRINTABLE" in _OWN_LABEL.sub("", line.partition(":")[0]).upper()
    return ["".join(pieces) for pieces in found]


def _line(group: str, name: str, parameters: str, value: str) -> Line:
    types, charset, is_quoted_printable = [], "utf-8", False
    for parameter in _PARAMETER.findall(parameters):
        key, _, given = parameter.rpartition("=")
        if own := _OWN_LABEL.fullmatch(parameter):
            types.append(_from_quoted_printable(own[1], "utf-8"))
        elif given.upper() == "QUOTED-PRINTABLE":
            is_quoted_printable = True
        elif key.upper() == "CHARSET":
            charset = given
        elif key.upper() in ("", "TYPE"):
            types += given.strip('"').lower().split(",")
    return Line(
        group, name.upper(), types, _from_quoted_printable(value, charset) if is_quoted_printable else value
    )


def _from_quoted_printable(text: str, charset: str) -> str:
    return decode(quopri.decodestring(text.encode(errors="replace")), charset)


def _unescaped(text: str) -> str:
    return re.sub(r"\\([nN\\,;:\"])", lambda escape: "\n" if escape[1] in "nN" else escape[1], text)
