"""What the last answer used, and where each piece came from."""

from dataclasses import dataclass
from datetime import datetime

from aria_cli.assistant import recording
from aria_cli.assistant.quoting import label
from aria_cli.assistant.turn import Turn
from aria_cli.claims import queries
from aria_cli.conversations import log, turns
from aria_cli.language.lines import one_line
from aria_cli.search.hit import Hit
from aria_cli.store import items
from aria_cli.store.ids import key_of
from aria_cli.store.store import Store

_HOW = {
    "inferred": "noticed in what you said",
    "repeated": "you said it more than once, first",
    "explicit": "you asked me to remember it",
    "correction": "you corrected an earlier memory",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation(Turn):
    """A past turn, with its question and, by id, where each of its sources came from."""

    question: str
    time: datetime
    origins: dict[str, str]


def last(store: Store, conversation: str | None = None) -> Explanation | None:
    """The latest stored turn, in one conversation or in any. None if there is none that may be shown."""
    with store.read():
        reply = turns.last_reply(store, conversation)
        if reply is None or reply.hidden:
            return None
        question = log.question_before(store, reply)
        return explain(store, recording.recorded(store, reply), question, reply.time)


def explain(store: Store, turn: Turn, question: str, time: datetime) -> Explanation:
    fields = {name: getattr(turn, name) for name in Turn.__dataclass_fields__}
    origins = {hit.id: _origin(store, hit) for hit in turn.sources}
    return Explanation(**fields, question=question, time=time, origins=origins)


def _origin(store: Store, hit: Hit) -> str:
    if hit.kind != "claim":
        whole = hit.source if hit.kind == "chunk" else hit.thread
        return label(hit) + (f" ({whole})" if whole and whole not in hit.citation else "")
    for claim in queries.by_keys(store, [key_of(hit.id)]).values():
        parts = [f"{_HOW[claim.authority]} on {claim.time:%Y-%m-%d at %H:%M}"]
        for message in items.by_keys(store, [key_of(claim.source)] if claim.source else []).values():
            quote = "" if message.hidden else f': "{one_line(message.text, 160)}"'
            parts.append(f"in {message.id} of {message.thread}{quote}")
        parts += [
            claim.status_label(),
            "critical, so in every prompt" if claim.importance == "critical" else "",
        ]
        return "; ".join(filter(None, parts))
    return label(hit)
