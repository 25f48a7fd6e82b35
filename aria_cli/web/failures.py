"""Errors and notices as the page shows them: a remedy names the page's controls, not flags."""

from dataclasses import dataclass

from aria_cli.errors import AriaError, NotFoundError, Remedy

_PAGE_REMEDIES = {
    Remedy.GIVE_WORDS: "Write it in the box first.",
    Remedy.GIVE_PASSWORD: "Enter its password to import it.",
    Remedy.IMPORT_AGAIN: "Importing its file again can bring that back.",
    Remedy.IMPORT_OTHER_DATA: "Choose a document, or an export of chats.",
    Remedy.REPLACE_OR_KEEP_BOTH: "Replacing erases whatever the new file does not hold.",
    Remedy.EDIT_PINNED_NOTE: "Edit its file and choose “Dream now”, or delete the whole document.",
    Remedy.NAME_ENCODING: "If it reads wrongly, import it again with the right encoding.",
    Remedy.REINDEX: "To rebuild them, choose “Reindex now” under Maintenance.",
    Remedy.CHECK_EMBEDDER: "Check the network, then choose “Reindex now” under Maintenance.",
}


@dataclass(frozen=True, slots=True)
class Failure:
    cause: str
    remedy: str
    status: int = 400
    control: str | None = None  # the name of a `Remedy`, for which the page may show a button or field


def in_page_words(cause: str, remedy: str) -> Failure:
    if isinstance(remedy, Remedy):
        return Failure(cause, _PAGE_REMEDIES[remedy], control=remedy.name)
    return Failure(cause, remedy)


def explain(error: Exception) -> Failure:
    if isinstance(error, NotFoundError):
        return Failure(error.cause, "It may have been deleted meanwhile.", 404)
    if isinstance(error, AriaError):
        return in_page_words(error.cause, error.remedy)
    return Failure(
        f"Something unexpected went wrong ({type(error).__name__}: {error}).", "This is a bug.", 500
    )
