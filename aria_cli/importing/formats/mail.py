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
from aria_cli.decoding import codec_named, decode
from aria_cli.documents.content import HEADING_SEPARATOR, Content, Passage, Record, UnreadableError
from aria_cli.importing.formats import mail_quotes, mailboxes, tables
from aria_cli.importing.formats.mail_quotes import Purpose
from aria_cli.importing.formats.members import Member

_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)
_MESSAGE_ID = re.compile(rb"^message-id:\s*(\S+)", re.IGNORECASE | re.MULTILINE)
_BRACKETED_ADDRESS = re.compile(r"<([^\s<>@]+@[^\s<>]+)>")
_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
# Programs declare these for text that goes beyond them. None leaves it to be guessed.
_MEANT_CHARSETS = {
    "us-ascii": None,
    "ascii": None,
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc-kr": "cp949",
    "shift_jis": "cp932",
    "ks_c_5601-1987": "cp949",
}
_ENCODED_WORD = re.compile(r"=\?([\w-]+)(?:\*[\w-]+)?(?=\?[bqBQ]\?)")
_MOST_RECIPIENTS = 10
_SUBJECT_CHARS = 120


def members(stream: IO[bytes]) -> Iterator[Member]:
    """The messages of an mbox file, one at a time, so that its size costs no memory."""
    for number, raw in enumerate(mailboxes.split(stream), 1):
        data = _ESCAPED_FROM.sub(rb"\1", raw).rstrip()
        read_it, is_junk = partial(_read_bounded, data, len(raw)), mailboxes.is_marked_as_junk(data)
        yield Member(f"Message {number:,}", _message_id(data), data, read_it, is_junk=is_junk)


def read(data: bytes) -> Content:
    """What the sender wrote, after a line that says who, to whom and when. Attachments are only named."""
    data = mailboxes.unwrapped(data.removeprefix(b"\xef\xbb\xbf").lstrip())[0]
    message = message_from_bytes(data)
    if not any(name in message for name in ("From", "Subject", "Date", "To")):
        raise UnreadableError("It has no sender, date or subject, so it is not mail.", "Export it again.")
    subject, sender, date = _header(message, "Subject"), _people(message, "From"), _date(message)
    attached: list[str] = []
    body = _body(message, attached, _purpose(message))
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
    identity = _message_id(data).strip("<>")
    return Content(
        [Passage(text, heading)],
        subject or sender,
        date,
        author=sender,
        kind="mail",
        record=Record(identity) if identity else None,
        attachments=len(attached),
    )


def _message_id(data: bytes) -> str:
    found = _MESSAGE_ID.search(mailboxes.head_of(data))
    return found[1].decode("latin-1") if found else ""


def _purpose(message: Message) -> Purpose:
    refers_back = "In-Reply-To" in message or "References" in message
    return mail_quotes.purpose_of(_header(message, "Subject"), refers_back=refers_back)


def _read_bounded(data: bytes, size: int) -> Content:
    limits.check("It", size, limits.MAIL_BYTES, "bytes", "Save its text as a file, and import that.")
    return read(data)


def _raw_header(message: Message, name: str) -> str:
    """A header on one line. Some programs write it in bare 8-bit text, against the standard."""
    raw = ", ".join(value for key, value in message.raw_items() if key.lower() == name.lower())[:20_000]
    if raw.isascii():
        return " ".join(raw.split())
    data = raw.encode("ascii", "surrogateescape")
    is_utf_8 = "\ufffd" not in data.decode(errors="replace")
    of_body = next((one for one in message.get_charsets() if one and one != "utf-8"), "")
    return " ".join(decode(data, "utf-8" if is_utf_8 else _MEANT_CHARSETS.get(of_body, of_body)).split())


def _header(message: Message, name: str) -> str:
    return _decoded(_raw_header(message, name))


def _decoded(words: str) -> str:
    # The modern policy decodes best, but is slow enough to matter in a mailbox: use it where it is needed.
    if "=?" not in words:
        return words
    relabelled = _ENCODED_WORD.sub(lambda word: f"=?{_meant(word[1])}", words)
    return " ".join(str(policy.default.header_factory("Subject", relabelled)).split())


def _meant(charset: str) -> str:
    """The charset to read a header in that is labelled with this one."""
    return codec_named(_MEANT_CHARSETS.get(charset.lower(), charset) or "cp1252") or charset


def _file_name(part: Message) -> str | None:
    given = part.get_param("filename", None, "content-disposition") or part.get_param("name")
    if isinstance(given, tuple):  # as RFC 2231 has it: charset, language and bytes
        return decode(given[2].encode("raw-unicode-escape"), _meant(given[0] or "utf-8"))
    return given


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


def _body(part: Message, attached: list[str], purpose: Purpose) -> str:
    """The text of a part and those within it. The names of what is not text are added to `attached`."""
    kind, name = part.get_content_type(), _file_name(part)
    if kind in _ENCRYPTED:
        attached.append("encrypted text")
    elif kind == "message/rfc822" and part.is_multipart():
        return "\n\n".join(_forwarded(inner, attached) for inner in _parts(part))
    elif kind == "multipart/alternative" and part.is_multipart():
        texts = [inner for inner in _parts(part) if inner.get_content_type() != "text/calendar"]
        bodies = (_body(inner, attached, purpose) for inner in _by_preference(texts))
        return next(filter(None, bodies), "")
    elif part.is_multipart():
        bodies = (_body(inner, attached, purpose) for inner in _parts(part))
        return "\n\n".join(filter(None, bodies))
    elif kind.startswith("multipart/"):
        raise UnreadableError("Its parts cannot be told apart, so it is damaged.", "Export it again.")
    elif kind in ("text/plain", "text/html") and part.get_content_disposition() != "attachment":
        return _text(part, purpose)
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
    return f"{about}\n\n{_body(message, attached, _purpose(message))}".strip()


def _text(part: Message, purpose: Purpose) -> str:
    payload = part.get_payload(decode=True)
    if not isinstance(payload, bytes) or any(isinstance(d, InvalidBase64LengthDefect) for d in part.defects):
        raise UnreadableError("Its text is damaged or cut off.", "Export it again.")
    charset = part.get_content_charset("us-ascii")
    text = decode(payload, charset if payload.isascii() else _MEANT_CHARSETS.get(charset, charset)).replace(
        "\0", ""
    )
    if part.get_content_type() == "text/html":
        from aria_cli.importing.formats import html

        text = html.read(mail_quotes.without_quoted_html(text, purpose)).text
    elif str(part.get_param("format", "")).lower() == "flowed":
        text = _unflowed(text, drop_space=str(part.get_param("delsp", "")).lower() == "yes")
    return mail_quotes.without_quotes(text, purpose).strip()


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
