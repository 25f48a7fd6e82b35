"""What another tool should know about the user at its start, as Markdown. It takes no model."""

from collections.abc import Iterator
from itertools import zip_longest

from aria_cli.claims.claim import TYPES, Claim, checked_scope
from aria_cli.claims.ranking import weightiest
from aria_cli.errors import UsageError
from aria_cli.language.credentials import holds_credential
from aria_cli.language.lines import one_line
from aria_cli.language.tokens import count_tokens
from aria_cli.store.items import GLOBAL
from aria_cli.store.store import Store

_TITLE = "# About the user\n\nIn their own words, newest first.\n"
_INSTRUCTIONS, _GOALS = ("instruction",), ("goal", "project")
_FACTS = tuple(type for type in TYPES if type not in (*_INSTRUCTIONS, *_GOALS))
_MOST_MISFITS = 20  # after this many claims that were too long, the budget counts as spent


def briefing(store: Store, project: str | None, max_tokens: int) -> str:
    """Whole claims in effect, as many as fit. Empty if there are none."""
    if max_tokens < 1:
        raise UsageError(f"The context cannot be {max_tokens} tokens long.", "Give a limit of 1 or more.")
    with store.read():
        sections = {
            "Standing instructions": weightiest(store, _INSTRUCTIONS, GLOBAL),
            "Key facts": (claim for claim in weightiest(store, _FACTS, GLOBAL) if claim.importance != "low"),
            "Open goals": weightiest(store, _GOALS, GLOBAL),
        }
        if project:
            scope = checked_scope(f"project:{project}")
            sections[f"Project {one_line(project)}"] = weightiest(store, TYPES, scope)
        chosen = _fitting(sections, max_tokens - count_tokens(_TITLE))
    parts = [
        _heading(name) + "".join(map(_line, sorted(claims, key=lambda c: (c.time, c.key), reverse=True)))
        for name, claims in chosen.items()
        if claims
    ]
    return _TITLE + "".join(parts) if parts else ""


def _fitting(sections: dict[str, Iterator[Claim]], room: int) -> dict[str, list[Claim]]:
    chosen: dict[str, list[Claim]] = {name: [] for name in sections}
    misfits = 0
    for name, claim in _in_turn(sections):
        cost = count_tokens(_line(claim) if chosen[name] else _heading(name) + _line(claim))
        if cost > room:
            if (misfits := misfits + 1) == _MOST_MISFITS:
                break
        elif not holds_credential(claim.text):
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
    return f"- {one_line(claim.text)} ({when})\n"
