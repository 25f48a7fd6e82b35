"""Takes the earlier messages out of a reply, so that each thing said is found once, under its own sender."""

import re

_WROTE = re.compile(
    r"(?:wrote|writes|schrieb|a écrit|escribió|ha scritto|schreef|escreveu|写道).{0,120}[:：]\s*$"
)
_OPENS_ATTRIBUTION = re.compile(r"(?:On|Am|Le|El|Il|Op|Em|在) .*\d")
# Outlook marks no lines. All below such a rule, or below a block of headers, is the earlier message.
_EARLIER_MESSAGE = re.compile(
    r"^ ?-{2,} ?(?:Original Message|Ursprüngliche Nachricht"
    r"|Message d'origine|Mensaje original|原始邮件) ?-{2,}"
    r"|^(?:[_-]{10,}\n+)?\*{0,2}(?:From|Von|De|Van|Da|发件人) ?[:：].*\n+"
    r"\*{0,2}(?:Sent|Date|Gesendet|Datum|Envoyé|Enviado(?: el)?|Verzonden|Inviato|发送时间) ?[:：]",
    re.IGNORECASE | re.MULTILINE,
)
_FORWARD = re.compile(r"^-{2,} ?Forwarded message|^Begin forwarded message", re.IGNORECASE | re.MULTILINE)
_QUOTED_HTML = (
    "blockquote[type=cite], blockquote.gmail_quote, .gmail_attr, .moz-cite-prefix, .yahoo_quoted,"
    " .protonmail_quote, #divRplyFwdMsg, #divRplyFwdMsg ~ *"
)


def without_quotes(text: str) -> str:
    """The sender's own lines, also those between quoted ones. A forwarded message is not a quote."""
    forward = _FORWARD.search(text)
    own, forwarded = (text[: forward.start()], text[forward.start() :]) if forward else (text, "")
    if earlier := _EARLIER_MESSAGE.search(own):
        own, forwarded = own[: earlier.start()], ""
    kept: list[str] = []
    quoting = False
    for line in own.split("\n"):
        if line.startswith(">") and not quoting:
            _drop_attribution(kept)
        if not (quoting := line.startswith(">")):
            kept.append(line)
    if kept and _OPENS_ATTRIBUTION.match(next((line for line in reversed(kept) if line.strip()), "")):
        _drop_attribution(kept)  # its quote was taken out as HTML
    return re.sub(r"\n\s*\n", "\n\n", "\n".join([*kept, forwarded]))


def without_quoted_html(page: str) -> str:
    """The page without the elements in which mail programs put what is quoted."""
    from aria_cli.importing.formats import html

    if "Forwarded message" in page or "Begin forwarded message" in page:
        return page
    tree = html.parse(page)
    for node in reversed(tree.css(_QUOTED_HTML)):
        node.remove()
    return tree.html or ""


def _drop_attribution(lines: list[str]) -> None:
    """Drop the "On Monday, Ann wrote:" that the lines end with, even if it was wrapped."""
    while lines and not lines[-1].strip():
        lines.pop()
    if lines and _WROTE.search(last := lines[-1][-300:]):
        lines.pop()
        if lines and not _OPENS_ATTRIBUTION.match(last) and _OPENS_ATTRIBUTION.match(lines[-1]):
            lines.pop()
    elif (
        len(lines) > 1 and _OPENS_ATTRIBUTION.match(lines[-2]) and _WROTE.search(" ".join(lines[-2:])[-300:])
    ):
        del lines[-2:]
    lines.append("")
