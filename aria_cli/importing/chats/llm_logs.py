"""The logs.db of the `llm` command, which can hold several generations of tables."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import apsw

from aria_cli.importing.chats.records import Failure, ImportedMessage, Thread, as_text, make_origin
from aria_cli.importing.chats.times import read_instant

# Each query gives id, conversation, model, time, prompt and response.
_GENERATIONS = (
    "SELECT rowid, NULL, model, timestamp, prompt, response FROM log",
    "SELECT rowid, NULL, model, timestamp, prompt, response FROM logs",
    "SELECT id, conversation_id, model, datetime_utc, prompt, response FROM responses",
    "SELECT turns.id, thread_id, model, datetime_utc, prompt, response"
    " FROM turns JOIN turn_search ON turn_id = turns.id",
)
_TITLES = ("SELECT id, name FROM conversations", "SELECT id, name FROM threads")


def matches(path: Path) -> bool:
    try:
        with closing(_open(path)) as db:
            return bool(_answerable(db, _GENERATIONS))
    except apsw.Error:
        return False


def read(path: Path) -> Iterator[ImportedMessage | Failure]:
    """Every exchange, oldest first. One that two generations hold has one origin, so it counts once."""
    try:
        with closing(_open(path)) as db:
            titles = {key: name for query in _answerable(db, _TITLES) for key, name in db.execute(query)}
            for query in _answerable(db, _GENERATIONS):
                for row in db.execute(f"{query} ORDER BY 4, 1"):
                    yield from _exchange(row, titles)
    except (apsw.Error, UnicodeDecodeError) as error:
        yield Failure(str(path), f"The database cannot be read to its end ({error}).")


def _exchange(row: Any, titles: dict[Any, Any]) -> Iterator[ImportedMessage]:
    key, conversation, model, written, prompt, response = row
    time = read_instant(written)
    name = conversation or (key, written)
    thread = Thread(make_origin("llm", name), as_text(titles.get(conversation)))
    for role, text in (("user", as_text(prompt)), ("assistant", as_text(response))):
        if text:
            # A row number is only an id together with the time; a ULID is one alone.
            origin = make_origin("llm", key, written if isinstance(key, int) else "", role, text)
            author = as_text(model) if role == "assistant" else ""
            yield ImportedMessage(thread, origin, as_text(key), role, text, time, model=author or None)


def _open(path: Path) -> apsw.Connection:
    # Even a read-only connection leaves -wal and -shm files beside a WAL database, unless it is immutable.
    in_use = any(path.with_name(path.name + suffix).exists() for suffix in ("-wal", "-journal"))
    address = path.absolute().as_uri() + ("" if in_use else "?immutable=1")
    db = apsw.Connection(address, flags=apsw.SQLITE_OPEN_READONLY | apsw.SQLITE_OPEN_URI)
    db.set_busy_timeout(5_000)
    return db


def _answerable(db: apsw.Connection, queries: tuple[str, ...]) -> list[str]:
    """The queries whose tables and columns this file has."""
    found = []
    for query in queries:
        try:
            db.execute(f"{query} LIMIT 0")
        except apsw.SQLError:
            continue
        found.append(query)
    return found
