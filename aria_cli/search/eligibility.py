"""Which claims may answer a question, and keeping the others out of the texts that state them."""

import json
from dataclasses import dataclass, field
from datetime import date

from aria_cli.claims import queries
from aria_cli.claims.claim import Claim
from aria_cli.language.literal import literal_pattern
from aria_cli.language.sameness import canonical
from aria_cli.language.sentences import sentence_spans
from aria_cli.language.tokens import fold, terms
from aria_cli.search.filters import AMONG, Filters
from aria_cli.search.question import Question
from aria_cli.store import items
from aria_cli.store.ids import key_of
from aria_cli.store.items import Item
from aria_cli.store.store import Store

Span = tuple[int, int]


@dataclass
class Pool:
    """The candidates that are ranked, with their claims."""

    items: list[Item] = field(default_factory=list)  # those that may answer, some with a shortened text
    shortened: set[int] = field(default_factory=set)
    claims: dict[int, Claim] = field(default_factory=dict)
    successors: dict[int, int] = field(default_factory=dict)  # of replaced claims that are only measured
    doubters: dict[int, int] = field(default_factory=dict)  # the later claim that may replace a claim
    stated: dict[int, list[Claim]] = field(default_factory=dict)  # the claims that each other item states

    def claims_in(self, item: Item) -> list[Claim]:
        """The claim that the item is, or those that it states."""
        return [self.claims[item.key]] if item.kind == "claim" else self.stated.get(item.key, [])


def everything(store: Store, found: list[Item], question: Question, filters: Filters) -> Pool:
    """All the candidates as they are, whatever their status and scope."""
    claims = queries.by_keys(store, [item.key for item in found if item.kind == "claim"], as_of=filters.as_of)
    return Pool(found, claims=claims)


def screened(store: Store, found: list[Item], question: Question, filters: Filters) -> Pool:
    """Leave out the claims that may not answer, and cut them out of messages and rollups."""
    spans = quoted_claims(store, [item.key for item in found if item.kind == "message"], filters.as_of)
    claims = queries.by_keys(store, [item.key for item in found if item.kind == "claim"], as_of=filters.as_of)
    pool = Pool(claims=claims | {claim.key: claim for some in spans.values() for claim, _ in some})
    barred = {key for key, claim in pool.claims.items() if not may_answer(claim, question, filters)}
    for key in barred & claims.keys():
        newest = _newest_version(store, claims[key], filters)
        if newest.key != key and _may_lead(newest, question, filters):
            pool.successors[key], pool.claims[newest.key] = newest.key, newest
    doubted = [claim for claim in pool.claims.values() if claim.doubted_by and claim.key not in barred]
    for claim in doubted:  # it grows, since a later claim may be doubted in turn
        for later in queries.by_keys(store, [key_of(str(claim.doubted_by))], as_of=filters.as_of).values():
            newest = _newest_version(store, later, filters)
            if _may_lead(newest, question, filters):
                if newest.doubted_by and newest.key not in pool.claims:
                    doubted.append(newest)
                pool.doubters[claim.key], pool.claims[newest.key] = newest.key, newest
    missing = {*pool.successors.values(), *pool.doubters.values()} - {item.key for item in found}
    found = [*found, *items.by_keys(store, missing).values()]
    not_current = [
        (claim, frozenset(terms(claim.text)))
        for claim in pool.claims.values()
        if claim.status != "active" or claim.key in barred
    ]
    for item in found:
        if item.kind == "claim":
            if item.key in pool.claims and (item.key not in barred or item.key in pool.successors):
                pool.items.append(item)
            continue
        stated = spans.get(item.key) or _repeated(item, not_current)
        pool.stated[item.key] = [claim for claim, _ in stated if claim.key not in barred]
        if cuts := [span for claim, span in stated if claim.key in barred]:
            item = item._replace(text=without(item.text, cuts))
            pool.shortened.add(item.key)
        if item.key not in pool.shortened or terms(item.text):
            pool.items.append(item)
    return pool


def quoted_claims(
    store: Store, messages: list[int], as_of: date | None = None
) -> dict[int, list[tuple[Claim, Span]]]:
    """For each message that any claim quotes, those claims and where."""
    quotes = store.run(
        "SELECT source, item, start, stop FROM links CROSS JOIN items ON key = item"
        f" WHERE source {AMONG} AND relation = 'quotes' AND +kind = 'claim'",
        (json.dumps(messages),),
    )
    claims = queries.by_keys(store, [key for _, key, _, _ in quotes], as_of=as_of)
    spans: dict[int, list[tuple[Claim, Span]]] = {}
    for message, key, start, stop in quotes:
        if claim := claims.get(key):
            spans.setdefault(message, []).append((claim, (start or 0, stop or 10**9)))
    return spans


def may_answer(claim: Claim, question: Question, filters: Filters) -> bool:
    """Claims in effect always may; the others only when the question is about their time."""
    if claim.status == "suspended" or not queries.applies(claim, filters.project, filters.conversation):
        return False
    if claim.status == "active" or holds_during(claim, question):
        return True
    if claim.status == "future":
        return question.intent.time == "ahead"
    if question.periods and question.intent.time == "past":
        return any(first <= claim.time.date() <= last for first, last in question.periods)
    return question.intent.looks_back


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


def _newest_version(store: Store, claim: Claim, filters: Filters) -> Claim:
    seen = {claim.key}
    while claim.status == "replaced" and claim.replaced_by and (key := key_of(claim.replaced_by)) not in seen:
        seen.add(key)
        claim = queries.by_keys(store, [key], as_of=filters.as_of).get(key, claim)
    return claim


def _may_lead(claim: Claim, question: Question, filters: Filters) -> bool:
    allowed = claim.key not in filters.exclude_keys and may_answer(claim, question, filters)
    return allowed and claim.status == "active"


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
            wording = canonical(claim.text)
            spans = [s for s in spans if canonical(item.text[slice(*s)]) == wording]
            if len(needed) > 1:
                copies = literal_pattern([claim.text.rstrip(".!。！ ")]).finditer(item.text)
                spans += [copy.span() for copy in copies]
        else:  # said again after it ended, it is news rather than an echo
            continue
        found += [(claim, span) for span in spans]
    return found


def without(text: str, spans: list[Span]) -> str:
    """What is left of the text beside these spans."""
    kept, position = [], 0
    for start, stop in sorted(spans):
        kept.append(text[position:start])
        position = max(position, stop)
    kept.append(text[position:])
    return " … ".join(piece for part in kept if (piece := part.lstrip(" .,;!。，！\n").rstrip(" ,;，-\n")))
