"""Finds the replies that saw a text and give it away."""

import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from typing import NamedTuple

from aria_cli.language.disclosure import facts_in, gives_away
from aria_cli.store import items, links
from aria_cli.store.items import Item
from aria_cli.store.store import Store

# A model sees a message, or a reply that repeated it, for this many messages more.
_WINDOW_MESSAGES = 40
_QUIET_UP_TO = 500  # texts; more take long enough to show progress
_TASK = "Checking replies"


class Secret(NamedTuple):
    """Words that are going, and the item in which they stood."""

    source: Item
    text: str


class Replies:
    """Judges the replies to some secrets. `left_of` gives what will be left of an item's text."""

    def __init__(
        self, store: Store, secrets: list[Secret], gone: Container[int], left_of: Callable[[Item], str]
    ) -> None:
        self._store = store
        self._secrets = sorted(secrets, key=lambda secret: (secret.source.thread or "", secret.source.key))
        self._gone = gone
        self._left_of = left_of
        self._users: dict[int, list[int]] = defaultdict(list)
        for link in links.made_from_any(store, {secret.source.key for secret in secrets}, "used"):
            self._users[link.source].append(link.item)
        self._open_threads = self._threads_with_replies_left()
        self._thread: list[Item] = []  # the conversation that was looked at last
        self._traces: dict[int, list[Item]] = {}

    def giving_away(self) -> Iterator[tuple[Item, str]]:
        """Each reply, title or trace that gives a secret away, with that secret's words."""
        total = len(self._secrets)
        for done, (source, text) in enumerate(self._secrets):
            if done and done % _QUIET_UP_TO == 0:
                self._store.listener.progress(_TASK, done, total)
            if seen_by := [one for one in self._that_saw(source) if one[0].key not in self._gone]:
                facts = facts_in(text)
                for reply, question, direct in seen_by:
                    for written in (reply, *self._traces.get(reply.key, ())):
                        # One of aria's own goes whole, or its citations would be left standing.
                        said = self._left_of(written) if written.origin else written.text
                        if gives_away(said, facts, question=question, direct=direct) and gives_away(
                            said, facts, question=question, direct=direct, others=self._other_sources(reply)
                        ):
                            yield written, text
        if total > _QUIET_UP_TO:
            self._store.listener.progress(_TASK, total, total)

    def _that_saw(self, source: Item) -> Iterator[tuple[Item, str, bool]]:
        """Each reply that saw an item, with its question, and whether it answers the item or was given it."""
        if used_by := self._users.get(source.key):
            self._note_traces(used_by)
            for reply in items.by_keys(self._store, used_by).values():
                where = "thread = ? AND position < ? AND role = 'user' ORDER BY position DESC LIMIT 1"
                asked = items.select(self._store, where, (reply.thread, reply.position))
                yield reply, "".join(map(self._left_of, asked)), True
        if source.kind in ("message", "material") and source.thread in self._open_threads:
            yield from self._later_in_thread(source)

    def _later_in_thread(self, source: Item) -> Iterator[tuple[Item, str, bool]]:
        if not self._thread or self._thread[0].thread != source.thread:
            self._thread = items.in_thread(self._store, str(source.thread))
            self._note_traces([i.key for i in self._thread if i.role == "assistant" and not i.origin])
        thread = self._thread
        if thread[0].kind == "title":  # a model wrote it from the messages
            yield thread[0], "", True
        start = bisect_right(thread, source.position, key=lambda item: item.position)
        question = self._left_of(source) if source.role == "user" else ""
        direct = source.role != "assistant"
        for item in thread[start : start + _WINDOW_MESSAGES]:
            if item.role == "user":
                question = self._left_of(item)
            elif item.role == "assistant":
                yield item, question, direct
                direct = source.kind == "material"

    def _note_traces(self, replies: list[int]) -> None:
        """A model may have put a secret into a tool's arguments, and not into its reply."""
        found = links.made_from_any(self._store, set(replies) - self._traces.keys(), "derived")
        derived = items.by_keys(self._store, [link.item for link in found]) if found else {}
        for link in found:
            if derived[link.item].kind == "trace":
                self._traces.setdefault(link.source, []).append(derived[link.item])

    def _other_sources(self, reply: Item) -> str:
        """What will be left of the user's own texts that a reply was given."""
        used = items.by_keys(
            self._store, [one.source for one in links.sources_of(self._store, reply.key, "used")]
        )
        own = [item for item in used.values() if item.kind in ("claim", "chunk") or item.role == "user"]
        return "\n".join(map(self._left_of, own))

    def _threads_with_replies_left(self) -> set[str]:
        threads = {source.thread for source, _ in self._secrets if source.kind in ("message", "material")}
        rows = self._store.run(
            "SELECT key, thread FROM items WHERE thread IN (SELECT value FROM json_each(?))"
            " AND (role = 'assistant' OR +kind = 'title')",
            [json.dumps(list(threads))],
        )
        return {thread for key, thread in rows if key not in self._gone}


def hand_over(store: Store, replaced: list[Item], heir: int) -> None:
    """Before a document's old chunks go, tie the replies that repeat them to an item of it that stays."""
    for chunk in replaced:
        used = items.by_keys(store, [link.item for link in links.made_from(store, chunk.key, "used")])
        tied = items.by_keys(store, [link.item for link in links.made_from(store, chunk.key, "derived")])
        facts = facts_in(chunk.text) if used else []
        repeating = [one for one in used.values() if gives_away(one.text, facts, question="", direct=True)]
        for reply in [*tied.values(), *repeating]:
            if reply.kind == "message":
                links.add(store, reply.key, "derived", [heir])
