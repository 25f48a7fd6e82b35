"""Documents by collection, and feed items, by id alone."""

from aria_cli.documents.library import THREAD, TITLE
from aria_cli.store.listing import Listing
from aria_cli.store.store import Store

_BY_TITLE = (
    f"coalesce((SELECT text FROM items WHERE thread = {THREAD} AND position = {TITLE}"
    " AND +kind = 'title'), source) COLLATE NOCASE, key"
)


def in_collection(name: str | None) -> Listing:
    """The documents of a collection, or with None those in none, by title. Feed items are left out."""
    return Listing("document", "documents WHERE collection IS :value AND feed IS NULL", _BY_TITLE, name)


def feed_items() -> Listing:
    """The newest first."""
    return Listing("document", "documents WHERE feed NOTNULL", "date DESC, key DESC")


def collections(store: Store) -> list[str]:
    """The names of the collections that hold more than feed items, in alphabetical order."""
    return store.column(
        "SELECT DISTINCT collection FROM documents"
        " WHERE collection NOTNULL AND feed IS NULL ORDER BY collection COLLATE NOCASE"
    )
