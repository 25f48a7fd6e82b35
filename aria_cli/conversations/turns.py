"""How each of aria's own replies came about: its route and its figures. An imported reply has none."""

import json
from typing import Any, NamedTuple

from aria_cli.store import items
from aria_cli.store.items import Item
from aria_cli.store.store import Store

# A condition on `items`: it is neither a question about past conversations nor the reply to one.
_NOT_LOOKING_BACK = (
    "NOT EXISTS (SELECT 1 FROM items AS reply JOIN turns ON turns.item = reply.key WHERE route = 'history'"
    " AND reply.thread = items.thread AND reply.position IN (items.position, items.position + 1))"
)


class Record(NamedTuple):
    route: str
    figures: dict[str, Any]  # numbers only: the token budget, timings, and the score of each source
    model: str | None
    complete: bool


def add(store: Store, reply: int, route: str, figures: dict[str, Any], *, outside: bool) -> None:
    """Record a reply's turn, within `store.write()`. For `outside`, see `may_repeat_outside_text`."""
    store.run("INSERT INTO turns VALUES (?, ?, ?, ?)", (reply, route, outside, json.dumps(figures)))


def get(store: Store, reply: int) -> Record:
    route, figures, model, complete = store.run(
        "SELECT route, figures, model, complete FROM turns JOIN messages USING (item) WHERE item = ?",
        (reply,),
    )[0]
    return Record(route, json.loads(figures), model, bool(complete))


def may_repeat_outside_text(store: Store, reply: int) -> bool:
    """Whether a reply could repeat text that the user did not write. One without a record could."""
    return bool(store.value("SELECT outside FROM turns WHERE item = ?", (reply,)) != 0)


def last_reply(store: Store, conversation: str | None = None) -> Item | None:
    """aria's latest reply, in one conversation or in any."""
    where = "key IN (SELECT item FROM turns) AND thread = coalesce(?, thread) ORDER BY key DESC LIMIT 1"
    return next(iter(items.select(store, where, (conversation,))), None)


def is_history(store: Store, key: int) -> bool:
    """Whether an item exists and counts as history. Asking about the past is not part of it."""
    return bool(items.select(store, f"key = ? AND {_NOT_LOOKING_BACK}", [key]))


def newest_messages(
    store: Store, span: tuple[float, float], *, without: int, all_of_user: bool, limit: int, offset: int
) -> list[Item]:
    """A page of the visible messages in a span of time, newest first, but for the one with key `without`.

    They are those that count as history, or with `all_of_user` whatever the user said.
    """
    condition = "role = 'user'" if all_of_user else _NOT_LOOKING_BACK
    where = f"kind = 'message' AND NOT hidden AND key != ? AND time >= ? AND time < ? AND {condition}"
    order = f"ORDER BY time DESC, key DESC LIMIT {limit} OFFSET {offset}"
    return items.select(store, f"{where} {order}", (without, *span))
