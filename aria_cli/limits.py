"""Sizes past which aria refuses, quickly and by name. Each is well above what people really bring."""

from aria_cli.errors import AriaError

MB = 1_000_000

CLAIM_CHARS = 10_000
MESSAGE_CHARS = 1_000_000
QUERY_CHARS = 2_000  # longer questions are searched by their start and end, not refused
DOCUMENT_BYTES = 200 * MB
DOCUMENT_CHARS = 50 * MB
PDF_PAGES = 10_000
ARCHIVE_BYTES = 20_000 * MB
ARCHIVE_RATIO = 200
NESTING_DEPTH = 100
HTML_DEPTH = 5_000  # old pages leave tags open by the hundred
MAIL_BYTES = 100 * MB  # one message, with its attachments
MAILBOX_MESSAGES = 1_000_000
RECORDS = 100_000  # the events, contacts or files in one file
WEB_BYTES = 50 * MB
WEB_SECONDS = 60
FEED_BYTES = 20 * MB
HTTP_REPLY_BYTES = 2 * MB
MODEL_REPLY_CHARS = 1_000_000


class LimitError(AriaError):
    """An input is past one of the limits."""


def check(what: str, size: int, limit: int, unit: str, remedy: str) -> None:
    """Refuse `what` if its size is past the limit."""
    if size > limit:
        raise LimitError(f"{what} is past the limit of {limit:,} {unit}.", remedy)
