"""Logs a reply together with how it came about, and reads that back."""

from collections.abc import Collection, Iterable
from dataclasses import asdict, replace

from aria_cli.assistant.situation import Situation
from aria_cli.assistant.turn import Budget, Step, Turn
from aria_cli.claims import usage
from aria_cli.conversations import log, turns
from aria_cli.journal import entries
from aria_cli.privacy.gate import Gate
from aria_cli.search.hit import Hit
from aria_cli.search.hits import hits_of
from aria_cli.store import items, links
from aria_cli.store.ids import key_of, parse_id
from aria_cli.store.items import Item
from aria_cli.store.store import Store

_STEP, _RETRY, _SOURCE = ">", ">>", "<"  # what a line of a trace begins with


def stored_keys(hits: Iterable[Hit]) -> list[int]:
    """The keys of the hits that are items. A web page or the profile is none."""
    return [parsed[1] for hit in hits if (parsed := parse_id(hit.id))]


def saw_outside_text(situation: Situation, turn: Turn) -> bool:
    """Whether the answer could repeat text that the user did not write."""
    foreign = any(hit.kind != "claim" and hit.role != "user" for hit in turn.sources)
    return foreign or bool(situation.material) or any(said.outside for said in situation.window)


def record(
    situation: Situation,
    turn: Turn,
    *,
    text: str,
    model: str | None,
    relevant: Collection[str],
    outcome: str = "",
) -> None:
    """Log `text` as the reply, unless something it rests on was hidden or forgotten while it was written."""
    store, message = situation.store, situation.message
    assert message is not None
    keys = stored_keys(turn.sources)
    with store.write():
        rests_on = {message.key, *keys, *(said.key for said in situation.window if said.key)}
        found = items.by_keys(store, rests_on)
        if len(found) < len(rests_on) or found[message.key].text != message.text:
            return
        if any(item.hidden for item in found.values()):
            return
        reply = log.append(
            store,
            str(message.thread),
            "assistant",
            text,
            model=model,
            complete=turn.complete,
            scope=message.scope,
        )
        links.add(store, reply.key, "used", keys)
        if turn.route == "remember":
            links.add(store, reply.key, "derived", [message.key])
        figures = {
            "budget": turn.budget and asdict(turn.budget),
            "timings": turn.timings,
            "answered": turn.answered,
            "scores": [hit.score if hit.id in relevant else None for hit in turn.sources if parse_id(hit.id)],
        }
        turns.add(store, reply.key, turn.route, figures, outside=saw_outside_text(situation, turn))
        if trace := _trace(turn):
            links.add(store, items.add(store, "trace", trace).key, "derived", [message.key, reply.key])
        if turn.steps or outcome:
            outcome = outcome or ", ".join(dict.fromkeys(step.outcome for step in turn.steps))
            goal = Gate(store, reads=False).text(message.text, message.key)
            entries.write(store, goal, (step.tool for step in turn.steps), outcome, [message.key, reply.key])
        usage.record_use(store, stored_keys(hit for hit in turn.sources if hit.id in relevant))


def recorded(store: Store, reply: Item) -> Turn:
    """The turn that a reply ended, with those of its sources that are still there and not hidden."""
    route, figures, model, complete = turns.get(store, reply.key)
    scores = _scores(store, reply)
    sources = [replace(hit, score=scores[key_of(hit.id)] or 0.0) for hit in hits_of(store, scores)]
    steps = []
    derived = items.by_keys(store, [link.item for link in links.made_from(store, reply.key, "derived")])
    for line in (line for item in derived.values() if item.kind == "trace" for line in item.text.split("\n")):
        mark, name, *rest = line.split("\t")
        if mark == _SOURCE:
            sources.append(Hit(rest[0], name, "", 0.0, reply.time, source=rest[0], citation=rest[0]))
        else:
            outcome, problem, reason, *pairs = rest
            arguments = dict(zip(pairs[::2], pairs[1::2], strict=True))
            steps.append(Step(name, arguments, reason, outcome, problem, retry=mark == _RETRY))
    budget = figures["budget"] and Budget(**figures["budget"])
    return Turn(
        reply.text,
        route,
        sources,
        steps,
        model,
        [],
        [],
        reply.thread,
        complete,
        budget,
        figures["timings"],
        answered=figures.get("answered", True),
    )


def rated(store: Store, reply: Item) -> list[int]:
    """The keys of the items that a reply rests on, without the claims that every prompt holds."""
    return [key for key, score in _scores(store, reply).items() if score is not None]


def discard(store: Store, replies: Collection[int]) -> None:
    """Delete replies, with their traces and journal entries."""
    with store.write():
        derived = [link.item for key in replies for link in links.made_from(store, key, "derived")]
        items.delete(store, [*replies, *derived])


def _scores(store: Store, reply: Item) -> dict[int, float | None]:
    """By key, in order, the score of each item that a reply used; None if it was there for being critical."""
    scores = turns.get(store, reply.key).figures["scores"]
    used = links.sources_of(store, reply.key, "used")
    return {link.source: scores[link.position] if link.position < len(scores) else None for link in used}


def _trace(turn: Turn) -> str:
    """Steps and outside sources as lines of fields. The escapes of JSON would hide words from `forget`."""
    rows = [
        [_RETRY if step.retry else _STEP, step.tool, step.outcome, step.problem, step.reason]
        + [str(part)[:500] for pair in step.arguments.items() for part in pair]
        for step in turn.steps
    ]
    rows += [[_SOURCE, hit.kind, hit.source or hit.id] for hit in turn.sources if not parse_id(hit.id)]
    return "\n".join("\t".join(" ".join(field.split()) for field in row) for row in rows)
