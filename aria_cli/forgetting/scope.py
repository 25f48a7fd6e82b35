"""What `--before`, `--conversation` and `--collection` take in."""

from datetime import datetime, time
from functools import cached_property

from aria_cli.claims import sayings
from aria_cli.conversations import log
from aria_cli.conversations.periods import Period
from aria_cli.documents import library
from aria_cli.errors import NotFoundError
from aria_cli.forgetting.request import Request
from aria_cli.store import items, links
from aria_cli.store.ids import parse_id
from aria_cli.store.items import Item
from aria_cli.store.store import Store


class Scope:
    """Some conversations or documents, a time before which, or both. False if the request names neither."""

    def __init__(self, store: Store, request: Request) -> None:
        self._store = store
        self.before = datetime.combine(request.before, time()).astimezone() if request.before else None
        self.threads = _threads(store, request)

    def __bool__(self) -> bool:
        return self.before is not None or self.threads is not None

    def contains(self, item: Item) -> bool:
        """Whether the item lies inside. A claim does if it was never said outside."""
        if not self:
            return True
        if item.kind in ("claim", "proposal"):
            return self._was_said_only_inside(item)
        if item.kind == "rollup" and self.before:
            return self.threads is None and Period.named(item.label, item.time).following.start <= self.before
        return self.is_early(item.time) and (self.threads is None or item.thread in self.threads)

    def is_early(self, moment: datetime) -> bool:
        return self.before is None or moment < self.before

    def claims_first_said_in_it(self) -> list[int]:
        return [key for key, thread in self._first_said_in.items() if thread in (self.threads or ())]

    def _was_said_only_inside(self, claim: Item) -> bool:
        if not self.is_early(claim.time):
            return False
        quotes = [link.source for link in links.sources_of(self._store, claim.key, "quotes")]
        if quotes and not all(map(self.contains, items.by_keys(self._store, quotes).values())):
            return False
        repeats = self._repeats.get(claim.key, [])
        if not all(self.is_early(items.local_time(seconds)) for seconds in repeats):
            return False
        if self.threads is None:
            return True
        # `aria remember` leaves no message, so a repeat without a later message was said elsewhere.
        if len(repeats) > sum(message > claim.key for message in quotes):
            return False
        first = self._first_said_in.get(claim.key)
        if first in self.threads:  # which a correction made with a command only inherits
            return bool(quotes) or not links.sources_of(self._store, claim.key, "replaces")
        began_in_a_message = any(message < claim.key for message in quotes)
        return began_in_a_message or bool(quotes and first and not log.exists(self._store, first))

    @cached_property
    def _repeats(self) -> dict[int, list[float]]:
        return sayings.repeats(self._store)

    @cached_property
    def _first_said_in(self) -> dict[int, str]:
        return sayings.conversations(self._store)


def _threads(store: Store, request: Request) -> set[str] | None:
    if request.collection is not None:
        if documents := library.ids_where(store, collection=request.collection):
            return set(documents)
        raise NotFoundError(f"There is no collection {request.collection}.", "See: aria documents list")
    if request.conversation:
        return {log.get(store, request.conversation).id}
    kinds = {parsed[0] for parsed in map(parse_id, request.ids) if parsed}
    return set(request.ids) if kinds == {"conversation"} else None
