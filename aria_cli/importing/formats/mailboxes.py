"""How programs keep mail: mbox and emlx files, and the marks and folders of spam and deleted messages."""

import re
from collections.abc import Iterator, Sequence
from typing import IO

from aria_cli import limits
from aria_cli.documents.content import UnreadableError

# "From ann@example.org Tue Mar  3 10:00:00 2026". Not every program escapes a "From " within a message.
_SEPARATOR = re.compile(
    rb"From (?:\S* +(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +(?:\w{3} +\d\d?|\d\d? \w{3} \d{4}) +\d\d?:\d\d"
    rb"(?::\d\d[^\n]{0,40}|[^\n]{0,12}\d{4}[ \r]*)"
    rb"|(?:\S+@\S+|-|MAILER-DAEMON|)(?: +[^\n]{0,30}\d\d:\d\d:\d\d[^\n]{0,20})?[ \r]*)\n"
)
_LATER_SEPARATOR = re.compile(rb"\n" + _SEPARATOR.pattern.removesuffix(rb"\n") + rb"(?=\n)")
_EMLX_LENGTH = re.compile(rb"(\d{1,10}) *\r?\n(?=[\w-]+:|From )")
_EMLX_FLAGS = re.compile(rb"<key>flags</key>\s*<integer>(\d{1,20})<")
_EMLX_DELETED_OR_JUNK = 1 << 1 | 1 << 24
_MOZILLA_EXPUNGED = 0x8
_STATUS = re.compile(rb"^(x-gmail-labels|x-mozilla-status|x-status):(.*(?:\n[ \t].*)*)", re.I | re.M)
_JUNK_NAMES = frozenset({
    "trash", "bin", "deleted", "deleted items", "deleted messages", "junk", "junk e-mail", "junk email",
    "junk mail", "spam", "bulk mail", "papierkorb", "gelöschte elemente", "gelöschte objekte", "junk-e-mail",
    "spamverdacht", "corbeille", "papelera", "已删除", "已删除邮件", "垃圾邮件",
})  # fmt: skip


def split(stream: IO[bytes]) -> Iterator[bytes]:
    """Each message of an mbox file. Of one past the limit, no more is kept than shows that it is."""
    _check_count(stream)
    message, started = bytearray(), False
    while line := stream.readline(limits.MB):
        if line.startswith(b"From ") and (_SEPARATOR.fullmatch(line) or not (started or message.strip())):
            if message.strip():
                yield bytes(message)
            message, started = bytearray(), True
        elif len(message) <= limits.MAIL_BYTES:
            message += line
    if message.strip() and not started:
        raise UnreadableError("It is not an mbox file: no line begins a message.", "Export the mail again.")
    if message.strip():
        yield bytes(message)


def unwrapped(data: bytes) -> tuple[bytes, bytes]:
    """A message, and what follows it. Apple Mail puts its length before it, and a property list after."""
    if length := _EMLX_LENGTH.match(data):
        end = length.end() + int(length[1])
        return data[length.end() : end], data[end:]
    return data, b""


def head_of(message: bytes) -> bytes:
    return re.split(rb"\n\r?\n", message[:200_000], maxsplit=1)[0]


def is_marked_as_junk(data: bytes) -> bool:
    """Whether a mail program has noted in a message that it is spam or was deleted."""
    message, properties = unwrapped(data)
    if (flags := _EMLX_FLAGS.search(properties)) and int(flags[1]) & _EMLX_DELETED_OR_JUNK:
        return True
    return any(_says_junk(name.lower(), value.strip()) for name, value in _STATUS.findall(head_of(message)))


def is_filed_as_junk(path: Sequence[str], kind: str) -> bool:
    """Whether these folders and file name are those of spam or deleted mail. `kind` is "mail" or "mbox"."""
    if re.search(r"[:;!]2,[A-S]*T[A-Za-z]*$", "".join(path[-1:])):  # a Maildir's flag
        return True
    folders = path if kind == "mbox" else path[:-1]
    # As in .INBOX.Trash, Junk.mbox and Trash.sbd
    return any(piece in _JUNK_NAMES for folder in folders for piece in folder.casefold().split("."))


def _says_junk(name: bytes, value: bytes) -> bool:
    if name == b"x-status":
        return b"D" in value
    if name == b"x-mozilla-status":
        return bool(re.fullmatch(rb"[0-9a-fA-F]{1,8}", value) and int(value, 16) & _MOZILLA_EXPUNGED)
    from email.header import decode_header

    labels = (part for part, _ in decode_header(value.decode(errors="replace")))
    text = "".join(part if isinstance(part, str) else part.decode(errors="replace") for part in labels)
    return any(label.strip().casefold() in _JUNK_NAMES for label in text.split(","))


def _check_count(stream: IO[bytes]) -> None:
    """Refuse a mailbox past the limit before any of it is imported. Counting takes a small part of that."""
    count, last = 0, b"\n"
    while block := stream.read(limits.MB) + stream.readline(limits.MB):
        count += len(_LATER_SEPARATOR.findall(last + block))
        last = block[-1:]
        limits.check("It", count, limits.MAILBOX_MESSAGES, "messages", "Export the mail in several files.")
    stream.seek(0)
