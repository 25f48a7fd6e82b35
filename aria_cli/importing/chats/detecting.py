"""Tells the formats apart by content, and reads any of them as one stream of messages."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

from aria_cli.errors import AriaError
from aria_cli.importing.chats import archives, chatgpt, claude, llm_logs, message_log, open_webui
from aria_cli.importing.chats.archives import TextFile
from aria_cli.importing.chats.json_stream import records
from aria_cli.importing.chats.records import BadRecordError, Failure, ImportedMessage, as_object, as_text
from aria_cli.importing.formats.decoding import open_text
from aria_cli.language.timestamps import order_of

Reader = Callable[[dict[str, Any]], list[ImportedMessage]]

_RECORDS_TO_RECOGNISE = 20
_CONVERSATIONS = re.compile(r"conversations(-\d+)?\.json", re.IGNORECASE)
_CLUTTER = re.compile(
    r"chat\.html|file[-_].*\.dat|(users?|user_settings|shared_conversations|message_feedback|model_comparisons"
    r"|group_chats|shopping|sora|projects|memories|export_manifest|manifest-.*)\.json",
    re.IGNORECASE,
)
# Parts of Claude's export that a user may well take for the chats.
_COMPANIONS = {
    "data_files": "This only lists download links. Download the conversations zip and import that.",
    "conversations_memory": "These are Claude's notes about you, not your own words. Copy the true ones"
    " into a text file, one on each line, and run: aria import --claims FILE",
}


def recognise(path: Path) -> bool:
    """Whether the file is a conversation log or another program's export of chats."""
    try:
        start = _start(path)
        if start.startswith(b"SQLite format 3\0"):
            return llm_logs.matches(path)
        if not start.startswith(b"PK\3\4") and not _may_be_json(path, start):
            return False
        return any(_reader(file) or _holds_chats_by_name(file) or _companion(file) for file in _files(path))
    except AriaError:  # past a limit, which reading it will report
        return True
    except archives.ERRORS:
        return path.suffix.lower() == ".zip" and path.is_file()


def is_export_clutter(path: Path) -> bool:
    """Whether the file is one that an unzipped export holds beside its chats, such as account details."""
    if "__MACOSX" in path.parts:
        return True
    return bool(_CLUTTER.fullmatch(path.name)) and any(
        _CONVERSATIONS.fullmatch(other.name) for other in path.parent.glob("[cC]onversations*")
    )


def read(path: Path) -> Iterator[ImportedMessage | Failure]:
    """The file's messages, with a failure in place of each record that cannot be read."""
    try:
        if _start(path).startswith(b"SQLite format 3\0"):
            yield from llm_logs.read(path)
            return
        found_chats, advice = False, ""
        for file in _files(path):
            if (reader := _reader(file)) or _holds_chats_by_name(file):
                found_chats = True
                yield from _read_file(file, reader or _unknown)
            else:
                advice = advice or _companion(file)
        if not found_chats:
            yield Failure(str(path), advice or "It holds no chats in a format that aria knows.")
    except AriaError as error:
        yield Failure(str(path), str(error))
    except archives.ERRORS as error:
        cause = getattr(error, "strerror", None) or "it is damaged, cut off or locked with a password"
        yield Failure(str(path), f"It cannot be read: {cause}.")


def _read_file(file: TextFile, reader: Reader) -> Iterator[ImportedMessage | Failure]:
    with file.open() as stream:
        for where, value, fault in records(stream):
            try:
                if fault or not isinstance(value, dict):
                    raise BadRecordError(fault or "it is not a JSON object")
                yield from reader(value)
            except BadRecordError as error:
                yield Failure(file.name, f"{where.capitalize()}: {error}.")


def _reader(file: TextFile) -> Reader | None:
    for record in _first_records(file):
        for export in (chatgpt, claude, open_webui):
            if export.matches(record):
                reader: Reader = export.read
                return reader
        if message_log.matches(record):
            return message_log.MessageLog(cache(partial(_day_first, file))).read
    return None


def _unknown(_: dict[str, Any]) -> list[ImportedMessage]:
    raise BadRecordError("it is not a conversation in a format that aria knows")


def _companion(file: TextFile) -> str:
    for record in _first_records(file):
        for marker, advice in _COMPANIONS.items():
            if marker in record:
                return advice
    return ""


def _day_first(file: TextFile) -> bool | None:
    """How a log orders day and month, if its dates show it and agree."""
    with file.open() as stream:
        times = (message_log.time_field(as_object(record.value)) for record in records(stream))
        orders = {order_of(as_text(time)) for time in times} - {None}
    return orders.pop() if len(orders) == 1 else None


def _first_records(file: TextFile) -> Iterator[dict[str, Any]]:
    with file.open() as stream:
        yield from (as_object(record.value) for record in islice(records(stream), _RECORDS_TO_RECOGNISE))


def _holds_chats_by_name(file: TextFile) -> bool:
    """An export that is empty, broken or in a new format must say so, and not be indexed as raw JSON."""
    return bool(_CONVERSATIONS.fullmatch(Path(file.name).name))


def _files(path: Path) -> Iterator[TextFile]:
    if _start(path).startswith(b"PK\3\4"):
        return archives.json_files(path)
    return iter([TextFile(str(path), partial(open_text, path))])


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(256)


def _may_be_json(path: Path, start: bytes) -> bool:
    characters = start.translate(None, b" \t\r\n\0\xef\xbb\xbf\xff\xfe")  # without byte order marks
    return path.suffix.lower() in archives.JSON_SUFFIXES or characters.startswith((b'{"', b'[{"'))
