"""The conversations, by id alone."""

from aria_cli.store.listing import Listing

_MESSAGES = "items WHERE thread = 'cnv_' || conversations.key AND +kind = 'message'"


def with_messages() -> Listing:
    """The most recently active first."""
    last_active = f"(SELECT time FROM {_MESSAGES} ORDER BY position DESC LIMIT 1)"
    rows = f"conversations WHERE EXISTS (SELECT 1 FROM {_MESSAGES})"
    return Listing("conversation", rows, f"{last_active} DESC, key DESC")
