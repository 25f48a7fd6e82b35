"""Which claims may answer a question, and keeping the others out of the texts that state them."""

import json
from dataclasses import dataclass, field
from datetime import date

from aria_cli.claims import queries
from aria_cli.claims.claim import Claim
from aria_cli.language.repeats import literal_pattern
from aria_cli.language.sentences import sentence_spans
from aria_cli.language.tokens import fold, terms
from aria_cli.recall.filters import AMONG, Filters
from aria_cli.recall.question import Question
from aria_cli.store.items import Item
from aria_cli.store.markers import sentence_origin
from aria_cli.store.store import Store

Span = tuple[int, int]


@dataclass
class Standing:
    items: list[Item] = field(default_factory=list)  # those that may answer, some with a shortened text
    shortened: set[int] = field(default_factory=set)
    claims: dict[int, Claim] = field(default_factory=dict)
    stated: dict[int, list[Claim]] = field(default_factory=dict)  # the claims that each other item states

    def claims_in(self, item: Item) -> list[Claim]:
        """The claim that the item is, or those that it states."""
        return [self.claims[item.key]] if item.kind == "claim" else self.stated[item.key]


def settle(store: Store, pool: list[Item], question: Question, filters: Filters) -> Standing:
    """Leave out the claims that may not answer, and cut them out of messages and rollups."""
    quotes = store.run(
        "SELECT source, item, start, stop FROM links CROSS JOIN items ON key = item"
        f" WHERE source {AMONG} AND relation = 'quotes' AND +kind = 'claim'",
        (json.dumps([item.key for item in pool if item.kind == "message"]),),
    )
    keys = [item.key for item in pool if item.kind == "claim"] + [claim for _, claim, _, _ in quotes]
    standing = Standing(claims=queries.by_keys(store, keys, as_of=filters.as_of))
    barred = {key for key, claim in standing.claims.items() if not may_answer(claim, question, filters)}
    spans: dict[int, list[tuple[Claim, Span]]] = {}
    for message, key, start, stop in quotes:
        if claim := standing.claims.get(key):
            spans.setdefault(message, []).append((claim, (start or 0, stop or 10**9)))
    doubtful = [
        (claim, frozenset(terms(claim.text)))
        for claim in standing.claims.values()
        if claim.status != "active" or claim.key in barred
    ]
    for item in pool:
        if item.kind == "claim":
            if item.key in standing.claims and item.key not in barred:
                standing.items.append(item)
            continue
        stated = spans.get(item.key) or _repeated(item, doubtful)
        standing.stated[item.key] = [claim for claim, _ in stated if claim.key not in barred]
        if cuts := [span for claim, span in stated if claim.key in barred]:
            item = item._replace(text=_without(item.text, cuts))
            standing.shortened.add(item.key)
        if item.key not in standing.shortened or terms(item.text):
            standing.items.append(item)
    return standing


def may_answer(claim: Claim, question: Question, filters: Filters) -> bool:
    """Claims in effect always may; the others only when the question is about their time."""
    if claim.status == "suspended" or not queries.applies(claim, filters.project, filters.conversation):
        return False
    if claim.status == "active" or holds_during(claim, question):
        return True
    if claim.status == "future":
        return "future" in question.cues and not question.cues & {"present", "former"}
    if question.periods and "former" not in question.cues:
        return (
            any(first <= claim.time.date() <= last for first, last in question.periods)
            and "past" in question.cues
        )
    return "former" in question.cues or ("past" in question.cues and "present" not in question.cues)


def holds_during(claim: Claim, question: Question) -> bool:
    """Whether a claim that is not in effect now is so on a day that the question names."""
    if claim.status not in ("replaced", "lapsed", "future") or (
        claim.status == "replaced" and question.vague
    ):
        return False
    # What was later replaced was most likely true for a while before it was said.
    begins = claim.valid_from or (date.min if claim.status == "replaced" else claim.time.date())
    return any(
        begins <= last
        and first <= (claim.valid_until or date.max)
        and first < (claim.replaced_on or date.max)
        for first, last in question.periods
    )


def _repeated(item: Item, claims: list[tuple[Claim, frozenset[str]]]) -> list[tuple[Claim, Span]]:
    """The sentences that say what one of the claims says, though no link shows it."""
    if not claims or item.kind not in ("message", "rollup"):
        return []
    folded = fold(item.text)
    found = []
    for claim, needed in claims:
        if not needed or not all(stem[:-1] in folded for stem in needed):  # far quicker than stemming
            continue
        spans = sentence_spans(item.text)
        if item.role != "user":
            spans = [s for s in spans if len(needed) > 1 and needed <= set(terms(item.text[slice(*s)]))]
        elif item.time.date() <= (claim.replaced_on or claim.valid_until or date.max):
            wording = sentence_origin(claim.text)
            spans = [s for s in spans if sentence_origin(item.text[slice(*s)]) == wording]
            if len(needed) > 1:
                copies = literal_pattern([claim.text.rstrip(".!。！ ")]).finditer(item.text)
                spans += [copy.span() for copy in copies]
        else:  # said again after it ended, it is news rather than an echo
            continue
        found += [(claim, span) for span in spans]
    return found


def _without(text: str, spans: list[Span]) -> str:
    kept, position = [], 0
    for start, stop in sorted(spans):
        kept.append(text[position:start])
        position = max(position, stop)
    kept.append(text[position:])
    return " … ".join(piece for part in kept if (piece := part.lstrip(" .,;!。，！\n").rstrip(" ,;，-\n")))
