"""Expected failures. Each names its cause and a remedy."""

from enum import StrEnum


class Remedy(StrEnum):
    """A remedy that is done differently in each front end, in the command line's words.

    Use one wherever a remedy names a flag or command that the page has a control for. `web/failures.py`
    holds the page's words for each.
    """

    GIVE_WORDS = 'Give the words: aria remember "I live in Lisbon"'
    GIVE_PASSWORD = "Import it on a terminal to be asked, or give it with --password."
    IMPORT_AGAIN = "To bring it back, import it with --again."
    IMPORT_OTHER_DATA = (
        "For a list of memories, add --claims. A backup is not imported but put in the place of aria.db."
    )
    REPLACE_OR_KEEP_BOTH = "Replace it, or keep both."
    EDIT_PINNED_NOTE = "Edit the file and run `aria sync`, or give the note's id to `aria forget`."
    NAME_ENCODING = "If it reads wrongly, import it with --encoding."
    REINDEX = "To rebuild them, run: aria reindex"
    CHECK_EMBEDDER = "Check embedding.model and the network, then run: aria reindex"


class AriaError(Exception):
    """Something failed in a way the user can act on."""

    exit_code = 1

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}".strip()


class UsageError(AriaError):
    """The request itself is wrong: an empty text, an unknown value, a missing flag."""

    exit_code = 2


class NotFoundError(AriaError):
    """An id names nothing."""


class StoreError(AriaError):
    """The database file cannot be read or written."""
