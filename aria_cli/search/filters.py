"""Which items a search may return."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any

from aria_cli.conversations import log
from aria_cli.errors import UsageError
from aria_cli.store.items import Item

KINDS = ("claim", "message", "chunk", "rollup")
AMONG = "IN (SELECT value FROM json_each(?))"

_EARLIEST, _LATEST = date(1970, 1, 3), date(3000, 1, 1)  # what every platform's clock can convert

Condition = tuple[str, list[Any]]


@dataclass(frozen=True, slots=True)
class Filters:
    kinds: Collection[str] | None = None
    since: date | None = None  # said on or after this day
    before: date | None = None  # said before this day
    as_of: date | None = None  # said by this day, and claims have the status they had on it
    project: str | None = None  # with `conversation`, brings the claims of that scope into effect
    conversation: str | None = None
    roles: Collection[str] | None = None  # of messages
    threads: Collection[str] | None = None  # the only conversations and documents; other kinds pass
    exclude_threads: Collection[str] = ()
    exclude_keys: Collection[int] = ()
    stating: bool = False  # leaves out the messages that are known only to ask
    hidden_too: bool = False  # for comparing claims with each other, never for answering

    def __post_init__(self) -> None:
        if isinstance(self.kinds, str):
            object.__setattr__(self, "kinds", [self.kinds])
        for kind in self.kinds or ():
            if kind not in KINDS:
                raise UsageError(f"There is no kind called {kind!r}.", f"Use one of: {', '.join(KINDS)}.")

    def groups(self) -> list[str]:
        """The groups that are searched apart, so that the many of one cannot crowd out the few of another."""
        kinds = KINDS if self.kinds is None else self.kinds
        roles = [role for role in ("user", "assistant") if self.roles is None or role in self.roles]
        of_kind = {"message": roles, "chunk": ["chunk", "guide"]}
        return [group for kind in KINDS if kind in kinds for group in of_kind.get(kind, [kind])]

    def condition(self, group: str) -> Condition:
        """The SQL that admits a group's items."""
        threaded = group not in ("claim", "rollup")
        kind = "+kind" if threaded and self.threads is not None else "kind"  # which index to use
        if group in ("user", "assistant"):
            sql = f"{kind} = 'message' AND role {'IS' if group == 'assistant' else 'IS NOT'} 'assistant'"
        else:
            sql = f"{kind} = '{group}'"
        first, last = self.instants()
        sql += (
            " AND time >= ? AND time < ?" if self.hidden_too else " AND NOT hidden AND time >= ? AND time < ?"
        )
        if self.stating and group == "user":
            sql += f" AND {log.NOT_ONLY_ASKING}"
        parameters: list[Any] = [first, last]
        for clause, values in (
            (f"thread {AMONG}", self.threads if threaded else None),
            (f"coalesce(thread, '') NOT {AMONG}", self.exclude_threads or None),
            (f"key NOT {AMONG}", self.exclude_keys or None),
        ):
            if values is not None:
                sql += f" AND {clause}"
                parameters.append(json.dumps(list(values)))
        return sql, parameters

    def instants(self) -> tuple[float, float]:
        """The span of time that is admitted, without its end."""
        ends = [start_of(self.before)] if self.before else []
        ends += [start_of(self.as_of, days_later=1)] if self.as_of else []
        return start_of(self.since) if self.since else -1e18, min(ends, default=1e18)


def start_of(day: date, days_later: int = 0) -> float:
    """Midnight in the user's zone, in seconds since the epoch."""
    ordinal = min(max(day.toordinal() + days_later, _EARLIEST.toordinal()), _LATEST.toordinal())
    return datetime.combine(date.fromordinal(ordinal), time()).timestamp()


def group_of(item: Item) -> str:
    return ("assistant" if item.role == "assistant" else "user") if item.kind == "message" else item.kind
