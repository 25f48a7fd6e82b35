"""What reading a bundle gives. A bundle is a file of many documents, such as a mailbox or a calendar."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import NamedTuple

from aria_cli.documents.content import Content, UnreadableError


class Member(NamedTuple):
    """One document of a bundle. It is read only if `data` has changed, and may fail alone then."""

    place: str  # how a failure names it: "Message 12"
    identity: str  # what stays the same when it is edited; empty if nothing does
    data: bytes
    read: Callable[[], Content]
    path: str = ""  # within a zip
    date: datetime | None = None
    is_junk: bool = False  # spam, or deleted mail


def components(text: str, *names: str) -> Iterator[str]:
    """The text of each BEGIN:NAME … END:NAME of a calendar or address book. One may lack its end."""
    starts = list(re.finditer(rf"^BEGIN:({'|'.join(names)})[ \t]*$", text, re.IGNORECASE | re.MULTILINE))
    for start, following in zip(starts, [*starts[1:], None], strict=False):
        part = text[start.start() : following.start() if following else len(text)]
        end = re.search(rf"^END:{start[1]}[ \t]*$", part, re.IGNORECASE | re.MULTILINE)
        yield (part[: end.end()] if end else part) + "\n"


def property_in(component: str, name: str) -> str:
    """A property's first line as written, without its name. Works on a component that cannot be parsed."""
    found = re.search(rf"^{name}([;:].*)", component, re.IGNORECASE | re.MULTILINE)
    return found[1].removeprefix(":").strip() if found else ""


def check_whole(component: str) -> None:
    """Refuse a component that lacks its end."""
    if component.rstrip().rpartition("\n")[2].upper() != f"END:{property_in(component, 'BEGIN').upper()}":
        raise UnreadableError("It is cut off.", "Export it again.")
