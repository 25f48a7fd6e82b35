"""Writes the rollups that are missing or out of date."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from aria_cli.conversations import rollups
from aria_cli.conversations.periods import MONTH, WEEK, Period
from aria_cli.conversations.rollups import Slot, Written
from aria_cli.dream import highlights
from aria_cli.store import items, markers
from aria_cli.store.items import Item
from aria_cli.store.store import Store

if TYPE_CHECKING:
    from aria_cli.dream.summaries import Summariser

_QUOTED_CHARS = {WEEK: 1_200, MONTH: 2_000}


class Job(NamedTuple):
    slot: Slot
    messages: list[int]
    only_for_model: bool  # its quoted sentences are still right


class Plan(NamedTuple):
    jobs: list[Job]
    emptied: list[int]  # rollups whose period has no messages any more


def plan(store: Store, kinds: Sequence[str]) -> Plan:
    """What is to do for the finished periods of these kinds."""
    with store.read():
        written = rollups.written(store)
        due = {slot: keys for kind in kinds for slot, keys in rollups.due(store, kind).items()}
    jobs = []
    for slot, keys in due.items():
        old = written.get(slot)
        current = _is_current(old, keys)
        if (not current or (old and old.awaits_model)) and not markers.is_marked(store, slot.origin):
            jobs.append(Job(slot, keys, current))
    emptied = [
        old.key
        for slot, old in written.items()
        if slot.period.kind in kinds and slot not in due and slot.period.last < store.today()
    ]
    return Plan(jobs, emptied)


def write(store: Store, job: Job, summariser: "Summariser | None") -> bool:
    """Do one job in a transaction of its own, and tell whether a rollup was written."""
    messages = _visible(store, job.messages)
    summary = summariser.summarise(job.slot.period, messages) if summariser else None
    if job.only_for_model and summary is None:
        return False
    text, model = summary if summary and summary.text else (_quoted(job.slot, messages), None)
    with store.write():
        # While the model wrote, another process may have forgotten or hidden some of what it was shown.
        if (now := _visible(store, job.messages)) != messages:
            messages, text, model = now, _quoted(job.slot, now), None
        if not messages or markers.is_marked(store, job.slot.origin):
            return False
        keys = [message.key for message in messages]
        rollups.save(store, job.slot, text, keys, model=model, awaits_model=summary is None)
    return bool(model) or not job.only_for_model


def rebuild(store: Store, deleted: list[Item]) -> None:
    """Write these rollups again from the messages that remain. Calls no model; vectors are left to fill."""
    with store.write():
        for slot in dict.fromkeys(Slot(Period.named(item.label, item.time), item.scope) for item in deleted):
            if keys := rollups.due(store, slot.period.kind, slot.period).get(slot):
                # No model gets another try: the forgotten words may have been its own.
                text = _quoted(slot, _visible(store, keys))
                rollups.save(store, slot, text, keys, model=None, awaits_model=False)


def _is_current(old: Written | None, messages: list[int]) -> bool:
    return old is not None and old.intact and old.messages == set(messages)


def _visible(store: Store, keys: list[int]) -> list[Item]:
    return [message for message in items.by_keys(store, keys).values() if not message.hidden]


def _quoted(slot: Slot, messages: list[Item]) -> str:
    chosen = highlights.choose(messages, _QUOTED_CHARS[slot.period.kind])
    return highlights.as_text(chosen) or "Nothing of note was said."
