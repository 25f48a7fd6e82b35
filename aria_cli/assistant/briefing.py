"""What another tool should know about the user at its start, as Markdown. It takes no model."""

from collections.abc import Collection, Iterator
from itertools import chain, islice, zip_longest

from aria_cli.claims.claim import TYPES, Claim, checked_scope
from aria_cli.claims.ranking import weightiest
from aria_cli.errors import UsageError
from aria_cli.language.lines import inert, one_line
from aria_cli.language.tokens import count_tokens
from aria_cli.privacy import levels
from aria_cli.store.items import GLOBAL
from aria_cli.store.store import Store

_TITLE = "# About the user\n\nIn their own words, newest first.\n"
_INSTRUCTIONS, _GOALS, _EVENTS = ("instruction",), ("goal", "project"), ("event",)
_STATES = tuple(type for type in TYPES if type not in _EVENTS)
_FACTS = tuple(type for type in _STATES if type not in (*_INSTRUCTIONS, *_GOALS))
_MOST_MISFITS = 20  # after this many claims that were too long, the budget counts as spent
_BATCH = 20


def briefing(store: Store, project: str | None, max_tokens: int, *, with_private: bool = False) -> str:
    """Whole claims in effect, as many as fit, the project's first. Empty if there are none."""
    if max_tokens < 1:
        raise UsageError(f"The context cannot be {max_tokens} tokens long.", "Give a limit of 1 or more.")
    allowed = (levels.ORDINARY, levels.PRIVATE) if with_private else (levels.ORDINARY,)

    def passing(types: Collection[str], scope: str) -> Iterator[Claim]:
        ranked = weightiest(store, types, scope, without=unread)
        claims = (one for one in ranked if not (one.schedule and one.schedule.is_over(store.today())))
        while batch := list(islice(claims, _BATCH)):
            found = levels.of_claims(store, batch)
            yield from (claim for claim in batch if found[claim.key] in allowed)

    with store.read():
        unread = levels.unread_keys(store)
        sections = {
            "Standing instructions": passing(_INSTRUCTIONS, GLOBAL),
            "Key facts": (claim for claim in passing(_FACTS, GLOBAL) if claim.importance != "low"),
            "Open goals": passing(_GOALS, GLOBAL),
        }
        first: Iterator[tuple[str, Claim]] = iter(())
        if project:
            name, scope = f"Project {inert(one_line(project))}", checked_scope(f"project:{project}")
            first = ((name, claim) for claim in passing(_STATES, scope))
            sections = {name: passing(_EVENTS, scope), **sections}
        chosen = _fitting(sections, chain(first, _in_turn(sections)), max_tokens - count_tokens(_TITLE))
    if unread:
        waiting = "1 claim is" if len(unread) == 1 else f"{len(unread):,} claims are"
        store.listener.notice(
            f"{waiting} withheld until checked for private matters. To do that now: aria dream"
        )
    parts = [
        _heading(name) + "".join(map(_line, sorted(claims, key=lambda c: (c.time, c.key), reverse=True)))
        for name, claims in chosen.items()
        if claims
    ]
    return _TITLE + "".join(parts) if parts else ""


def _fitting(
    sections: Collection[str], offered: Iterator[tuple[str, Claim]], room: int
) -> dict[str, list[Claim]]:
    chosen: dict[str, list[Claim]] = {name: [] for name in sections}
    misfits = 0
    for name, claim in offered:
        cost = count_tokens(_line(claim) if chosen[name] else _heading(name) + _line(claim))
        if cost > room:
            if (misfits := misfits + 1) == _MOST_MISFITS:
                break
        else:
            chosen[name].append(claim)
            room -= cost
    return chosen


def _in_turn(sections: dict[str, Iterator[Claim]]) -> Iterator[tuple[str, Claim]]:
    """The critical claims, then the others: one of each section in turn, so that none crowds out the rest."""
    waiting: list[tuple[str, Claim]] = []
    for claims in zip_longest(*sections.values()):
        this_turn = [(name, claim) for name, claim in zip(sections, claims, strict=True) if claim]
        critical = [pair for pair in this_turn if pair[1].importance == "critical"]
        waiting += [pair for pair in this_turn if pair[1].importance != "critical"]
        yield from critical
        if not critical:  # each section has its critical claims first, so there are no more
            yield from waiting
            waiting.clear()
    yield from waiting


def _heading(name: str) -> str:
    return f"\n## {name}\n\n"


def _line(claim: Claim) -> str:
    when = "; ".join(filter(None, [f"said {claim.time:%Y-%m-%d}", claim.status_label()]))
    return f"- {inert(one_line(claim.text))} ({when})\n"
