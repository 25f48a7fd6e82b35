"""Tells the user what an import has withheld because it was forgotten, and why."""

from collections.abc import Sequence

from aria_cli.errors import Remedy
from aria_cli.importing.report import Withheld
from aria_cli.listener import Listener

_NAMED = 5


def of_document(source: str) -> Withheld:
    return Withheld(source, 1, "It was forgotten, so it stays out.")


def of_parts(source: str, count: int, *, changed: bool = False) -> list[Withheld]:
    """For a document that lacks `count` units, or has `changed` where something was forgotten."""
    parts = _counted(count, "sentence or line", "sentences or lines")
    if changed and count:
        reason = (
            f"It now reads differently where you forgot something. Withheld {parts} that may hold it;"
            " if you have moved it elsewhere in the file, forget it again."
        )
    elif changed:
        reason = "It now reads differently where you forgot something. If that has moved, forget it again."
    else:
        reason = f"Withheld {parts} that you forgot."
    return [Withheld(source, count, reason)] if count or changed else []


def of_messages(source: str, count: int) -> list[Withheld]:
    reason = f"Withheld all or part of {_counted(count, 'message', 'messages')}: forgotten, or expired."
    return [Withheld(source, count, reason)] if count else []


def of_list(source: str, count: int) -> list[Withheld]:
    reason = f"Withheld all or part of {_counted(count, 'entry', 'entries')} that you forgot."
    return [Withheld(source, count, reason)] if count else []


def of_export(source: str, count: int) -> list[Withheld]:
    records = _counted(count, "record", "records")
    reason = f"Withheld all or part of {records} that this store has forgotten, suspended or let expire."
    return [Withheld(source, count, reason)] if count else []


def tell(listener: Listener, withheld: Sequence[Withheld], remedy: str = Remedy.IMPORT_AGAIN) -> None:
    """Give a notice for each of the first few sources. The report has them all."""
    warnings = [one for one in withheld if not one.count]
    counted = [one for one in withheld if one.count]
    for one in warnings:
        listener.notice(f"{one.source}: {one.reason}")
    for one in counted[:_NAMED]:
        listener.advise(f"{one.source}: {one.reason}", remedy)
    if more := len(counted[_NAMED:]):
        listener.notice(f"Something forgotten was withheld from {_counted(more, 'more file', 'more files')}.")


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"
