"""Takes the earlier messages out of a reply, so that each thing said is found once, under its own sender."""

import re
from typing import Literal

Purpose = Literal["new", "reply", "forward"]

# Gateways and lists put their tags before the prefix: "[EXTERNAL] FW: Gate".
_PREFIX = re.compile(
    r"(?:(?P<forward>fwd?|wg|tr|rv|enc|vs|vb|doorst|转发|転送)|re|aw|sv|antw|rif|res|回复|答复|返信)"
    r"(?:\[\d+\])? ?[:：]",
    re.IGNORECASE,
)
_TAG = re.compile(r"\s+|\[[^\]]*\]|\([^)]*\)|\*+[^*]*\*+|\w+ ?[:：]|[-–]")
_WROTE = re.compile(
    r"(?:wrote|writes|schrieb|a écrit|escribió|ha scritto|schreef|escreveu|写道).{0,120}[:：]\s*$"
)
_OPENS_ATTRIBUTION = re.compile(r"(?:On|Am|Le|El|Il|Op|Em|在) .*\d")
_QUOTED_LINE = re.compile(r">(?![=\d$€£])")  # not a comparison, such as ">50 guests"
# Outlook marks no lines. All below such a rule, or below a block of headers, is the earlier message.
_ORIGINAL_MESSAGE = re.compile(
    r"^ ?-{2,} ?(?:Original Message|Ursprüngliche Nachricht"
    r"|Message d'origine|Mensaje original|原始邮件) ?-{2,}",
    re.IGNORECASE | re.MULTILINE,
)
_HEADERS = re.compile(
    r"^(?P<rule>[_-]{10,}\n+)?\*{0,2}(?:From|Von|De|Van|Da|发件人) ?[:：](?P<sender>.*)\n+"
    r"\*{0,2}(?:(?P<sent>Sent|Gesendet|Envoyé|Enviado(?: el)?|Verzonden|Inviato|发送时间)|Date|Datum) ?[:：]"
    r"(?P<subject>(?:.*\n+){1,4}?\*{0,2}(?:Subject|Betreff|Objet|Asunto|Onderwerp|Oggetto|主题) ?[:：])?",
    re.IGNORECASE | re.MULTILINE,
)
# The sender has written into the earlier message, or wants it read.
_POINTS_BELOW = re.compile(
    r"\b(?:see|answers?|comments?|repl(?:y|ies)|responses?|notes)\b[^.\n]{0,30}"
    r"\b(?:below|in-?line|in red|in blue)\b|\b(?:siehe|Antworten|Kommentare)\b[^.\n]{0,30}\bunten\b",
    re.IGNORECASE,
)
_FORWARD = re.compile(r"^-{2,} ?Forwarded message|^Begin forwarded message", re.IGNORECASE | re.MULTILINE)
_QUOTED_HTML = (
    "blockquote[type=cite], blockquote.gmail_quote, .gmail_attr, .moz-cite-prefix, .yahoo_quoted,"
    " .protonmail_quote"
)
_OUTLOOKS_HTML = "#divRplyFwdMsg, #divRplyFwdMsg ~ *"


def purpose_of(subject: str, *, refers_back: bool) -> Purpose:
    """What a message is, by its subject's first prefix and by whether its headers name an earlier one."""
    at = 0
    while not (prefix := _PREFIX.match(subject, at)) and (tag := _TAG.match(subject, at)):
        at = tag.end()
    if prefix:
        return "forward" if prefix["forward"] else "reply"
    return "reply" if refers_back else "new"


def without_quotes(text: str, purpose: Purpose) -> str:
    """The sender's own lines, also those between quoted ones. A forwarded message is not a quote.

    A message that is no reply loses only lines that are introduced as a quote: "On 2 March, Bo wrote:".
    """
    if purpose == "forward":
        return text
    forward = _FORWARD.search(text)
    own, forwarded = (text[: forward.start()], text[forward.start() :]) if forward else (text, "")
    earlier = _start_of_earlier_message(own) if purpose == "reply" else None
    if earlier is not None and own[:earlier].strip() and not _POINTS_BELOW.search(own[:earlier]):
        own, forwarded = own[:earlier], ""
    kept: list[str] = []
    quoting, is_reply = False, purpose == "reply"
    for line in own.split("\n"):
        if not quoting and _QUOTED_LINE.match(line):
            start = _start_of_attribution(kept)
            is_reply |= any(map(_OPENS_ATTRIBUTION.match, kept[start:]))
            if quoting := is_reply:
                kept[start:] = [""]
        quoting &= line.startswith(">")
        if not quoting:
            kept.append(line)
    start = _start_of_attribution(kept)
    if is_reply and any(map(_OPENS_ATTRIBUTION.match, kept[start:])):  # its quote was taken out as HTML
        del kept[start:]
    return re.sub(r"\n\s*\n", "\n\n", "\n".join([*kept, forwarded]))


def without_quoted_html(page: str, purpose: Purpose) -> str:
    """A reply without the elements in which mail programs put what is quoted."""
    from aria_cli.importing.formats import html

    if purpose != "reply" or "Forwarded message" in page or "Begin forwarded message" in page:
        return page
    tree = html.parse(page)
    has_answers_below = _POINTS_BELOW.search(page.partition("divRplyFwdMsg")[0])
    for node in reversed(
        tree.css(_QUOTED_HTML if has_answers_below else f"{_QUOTED_HTML}, {_OUTLOOKS_HTML}")
    ):
        node.remove()
    return tree.html or ""


def _start_of_earlier_message(text: str) -> int | None:
    """A timetable has lines like "From:" and "Date:" too, so a block of headers needs a further sign."""
    blocks = (
        block
        for block in _HEADERS.finditer(text)
        if block["subject"] or "@" in block["sender"] or (block["rule"] and block["sent"])
    )
    found = filter(None, [_ORIGINAL_MESSAGE.search(text), next(blocks, None)])
    return min((one.start() for one in found), default=None)


def _start_of_attribution(lines: list[str]) -> int:
    """Where the "On Monday, Ann wrote:" begins that the lines end with, even if it was wrapped."""
    end = len(lines)
    while end and not lines[end - 1].strip():
        end -= 1
    is_wrapped = end > 1 and _OPENS_ATTRIBUTION.match(lines[end - 2])
    if is_wrapped and not _OPENS_ATTRIBUTION.match(lines[end - 1]):
        return end - 2 if _WROTE.search(" ".join(lines[end - 2 : end])[-300:]) else end
    return end - 1 if end and _WROTE.search(lines[end - 1][-300:]) else end
