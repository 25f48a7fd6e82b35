"""Mail: one message with its sender, date and subject, and the messages of an mbox file."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.errors import InvalidBase64LengthDefect
from email.message import Message
from email.utils import getaddresses, parsedate_to_datetime
from functools import partial
from typing import IO

from aria_cli import limits
from aria_cli.decoding import decode
from aria_cli.documents.content import HEADING_SEPARATOR, Content, Passage, UnreadableError
from aria_cli.importing.formats import mail_quotes, tables
from aria_cli.importing.formats.members import Member

# "From ann@example.org Tue Mar  3 10:00:00 2026". A line of the body that begins with "From " has no time.
_SEPARATOR = re.compile(rb"From \S* .{0,80}?\d\d:\d\d.{0,40}\r?\n|From \S*\s*\n")
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)
_MESSAGE_ID = re.compile(rb"^message-id:\s*(\S+)", re.IGNORECASE | re.MULTILINE)
_BRACKETED_ADDRESS = re.compile(r"<([^\s<>@]+@[^\s<>]+)>")
_FORWARDED = re.compile(r"\s*(?:fwd?|wg|tr|rv|转发)\s*[:：]", re.IGNORECASE)
_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
# Programs declare these for text that goes beyond them. None leaves it to be guessed.
_MEANT_CHARSETS = {"us-ascii": None, "ascii": None, "gb2312": "gb18030", "ks_c_5601-1987": "cp949"}
_MOST_RECIPIENTS = 10
_SUBJECT_CHARS = 120


def members(stream: IO[bytes]) -> Iterator[Member]:
    """The messages of an mbox file, one at a time, so that its size costs no memory."""
    for number, raw in enumerate(_split(stream), 1):
        limits.check("It", number, limits.MAILBOX_MESSAGES, "messages", "Export the mail in several files.")
        data = _ESCAPED_FROM.sub(rb"\1", raw).rstrip()
        found = _MESSAGE_ID.search(re.split(rb"\n\r?\n", data[:200_000], maxsplit=1)[0])
        identity = found[1].decode("latin-1") if found else ""
        yield Member(f"Message {number:,}", identity, data, partial(_read_bounded, data, len(raw)))


def read(data: bytes) -> Content:
    """What the sender wrote, after a line that says who, to whom and when. Attachments are only named."""
    message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip())
    if not any(name in message for name in ("From", "Subject", "Date", "To")):
        raise UnreadableError("It has no sender, date or subject, so it is not mail.", "Export it again.")
    subject, sender, date = _header(message, "Subject"), _people(message, "From"), _date(message)
    attached: list[str] = []
    body = _body(message, attached, keep_quotes=bool(_FORWARDED.match(subject)))
    about = {
        "Subject": subject,
        "From": sender,
        "To": _people(message, "To"),
        "Cc": _people(message, "Cc"),
        "Date": f"{date:%Y-%m-%d %H:%M}" if date else "",
        "Attached": ", ".join(attached),
    }
    # Markdown would take an address in angle brackets for a link.
    row = _BRACKETED_ADDRESS.sub(r"(\1)", tables.labelled(list(about), list(about.values())))
    text = f"{row}\n\n{body}".strip()
    heading = subject[:_SUBJECT_CHARS].replace(HEADING_SEPARATOR, " › ")
    passages = [Passage(text, heading)]
    return Content(passages, subject or sender, date, author=sender, kind="mail", attachments=len(attached))


def _split(stream: IO[bytes]) -> Iterator[bytes]:
    """Each message's bytes. Of one past the limit, no more is kept than shows that it is."""
    message, started = bytearray(), False
    while line := stream.readline(limits.MB):
        if line.startswith(b"From ") and _SEPARATOR.fullmatch(line):
            if message.strip():
                yield bytes(message)
            message, started = bytearray(), True
        elif len(message) <= limits.MAIL_BYTES:
            message += line
    if message.strip() and not started:
        raise UnreadableError("It is not an mbox file: no line begins a message.", "Export the mail again.")
    if message.strip():
        yield bytes(message)


def _read_bounded(data: bytes, size: int) -> Content:
    limits.check("It", size, limits.MAIL_BYTES, "bytes", "Save its text as a file, and import that.")
    return read(data)


def _raw_header(message: Message, name: str) -> str:
    """A header on one line. Some programs write it in bare 8-bit text, against the standard."""
    raw = ", ".join(value for key, value in message.raw_items() if key.lower() == name.lower())[:20_000]
    return " ".join((raw if raw.isascii() else decode(raw.encode("ascii", "surrogateescape"))).split())


def _header(message: Message, name: str) -> str:
    return _decoded(_raw_header(message, name))


def _decoded(words: str) -> str:
    # The modern policy decodes best, but is slow enough to matter in a mailbox: use it where it is needed.
    return " ".join(str(policy.default.header_factory("Subject", words)).split()) if "=?" in words else words


def _people(message: Message, name: str) -> str:
    raw = _raw_header(message, name)
    people = [
        f"{_decoded(person)} <{address}>" if person and address else _decoded(person or address)
        for person, address in (getaddresses([raw]) if raw else ())
        if person or address
    ]
    more = ["…"] if len(people) > _MOST_RECIPIENTS else []
    return ", ".join([*people[:_MOST_RECIPIENTS], *more]) or _decoded(raw)[:200]


def _date(message: Message) -> datetime | None:
    try:
        sent = parsedate_to_datetime(_raw_header(message, "Date"))
        return sent.replace(tzinfo=sent.tzinfo or UTC).astimezone() if 1970 < sent.year < 2200 else None
    except (ValueError, OverflowError):
        return None


def _body(part: Message, attached: list[str], *, keep_quotes: bool) -> str:
    """The text of a part and those within it. The names of what is not text are added to `attached`."""
    kind, name = part.get_content_type(), part.get_filename()
    if kind in _ENCRYPTED:
        attached.append("encrypted text")
    elif kind == "message/rfc822" and part.is_multipart():
        return "\n\n".join(_forwarded(inner, attached) for inner in _parts(part))
    elif kind == "multipart/alternative" and part.is_multipart():
        texts = [inner for inner in _parts(part) if inner.get_content_type() != "text/calendar"]
        bodies = (_body(inner, attached, keep_quotes=keep_quotes) for inner in _by_preference(texts))
        return next(filter(None, bodies), "")
    elif part.is_multipart():
        bodies = (_body(inner, attached, keep_quotes=keep_quotes) for inner in _parts(part))
        return "\n\n".join(filter(None, bodies))
    elif kind.startswith("multipart/"):
        raise UnreadableError("Its parts cannot be told apart, so it is damaged.", "Export it again.")
    elif kind in ("text/plain", "text/html") and part.get_content_disposition() != "attachment":
        return _text(part, keep_quotes=keep_quotes)
    elif kind not in _SIGNATURES and not (part.get_content_maintype() == "image" and "Content-ID" in part):
        attached.append(_decoded(name or kind))
    return ""


def _parts(part: Message) -> list[Message]:
    return [inner for inner in part.get_payload() if isinstance(inner, Message)]


def _by_preference(versions: list[Message]) -> list[Message]:
    """The plain version if it is more than a stub, since it needs no converting. Otherwise the richest."""
    plain = [part for part in versions if part.get_content_type() == "text/plain"]
    others = [part for part in reversed(versions) if part not in plain]
    is_stub = any(
        re.search(r"(?i)html|browser", text) for p in plain if len(text := str(p.get_payload())) < 300
    )
    return others + plain if is_stub else plain + others


def _forwarded(message: Message, attached: list[str]) -> str:
    about = tables.labelled(
        ["Forwarded", "From", "Date"],
        [_header(message, "Subject"), _people(message, "From"), _header(message, "Date")],
    )
    return f"{about}\n\n{_body(message, attached, keep_quotes=False)}".strip()


def _text(part: Message, *, keep_quotes: bool) -> str:
    payload = part.get_payload(decode=True)
    if not isinstance(payload, bytes) or any(isinstance(d, InvalidBase64LengthDefect) for d in part.defects):
        raise UnreadableError("Its text is damaged or cut off.", "Export it again.")
    charset = part.get_content_charset("us-ascii")
    text = decode(payload, charset if payload.isascii() else _MEANT_CHARSETS.get(charset, charset)).replace(
        "\0", ""
    )
    if part.get_content_type() == "text/html":
        from aria_cli.importing.formats import html

        text = html.read(text if keep_quotes else mail_quotes.without_quoted_html(text)).text
    elif str(part.get_param("format", "")).lower() == "flowed":
        text = _unflowed(text, drop_space=str(part.get_param("delsp", "")).lower() == "yes")
    return (text if keep_quotes else mail_quotes.without_quotes(text)).strip()


def _unflowed(text: str, *, drop_space: bool) -> str:
    """Joins the lines that the sender's program wrapped, which end in a space (RFC 3676)."""
    lines: list[str] = []
    continues = False
    for line in text.split("\n"):
        is_quoted, own = line.startswith(">"), line.removeprefix(" ")
        if continues and not is_quoted:
            lines[-1] = (lines[-1][:-1] if drop_space else lines[-1]) + own
        else:
            lines.append(own)
        continues = own.endswith(" ") and own != "-- " and not is_quoted
    return "\n".join(lines)
