"""How private each claim, and each sentence of a message, is. Nothing here loads a model."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from aria_cli.claims import levels as claim_levels
from aria_cli.claims.claim import JOINT, Claim
from aria_cli.conversations import log
from aria_cli.language import credentials
from aria_cli.language.tokens import terms
from aria_cli.language.units import Span, unit_spans
from aria_cli.models.judge.labels import LEVELS
from aria_cli.store import items, links
from aria_cli.store.items import GLOBAL, Item
from aria_cli.store.store import Store
from aria_cli.understanding import stored

ORDINARY, PRIVATE, SECRET = LEVELS
UNREAD = "unread"  # the judge has yet to read it, so it goes nowhere


class Sentence(NamedTuple):
    """Or a row, a list item or a heading."""

    text: str
    level: str


def strictest(levels: Iterable[str | None]) -> str:
    return max(filter(None, levels), key=LEVELS.index, default=ORDINARY)


def by_form(text: str, after: str = "") -> list[tuple[Span, str]]:
    """Each sentence of a text with the level that the rules give it."""
    secret = credentials.secret_spans(text, after)
    return [
        (span, SECRET if _touches(span, secret) else _identity_level(text[slice(*span)]))
        for span in unit_spans(text)
    ]


def of_claims(store: Store, claims: Sequence[Claim]) -> dict[int, str]:
    """By key, the level under which each claim is offered to other tools, or `UNREAD`.

    With the judge switched off, nothing can tell what is private, so all but instructions and projects is.
    """
    found = list(items.by_keys(store, [claim.key for claim in claims]).values())
    known, marks = Levels(store).of_claims(found), claim_levels.by_keys(store, [item.key for item in found])
    read = stored.levels_at_hand(store, known)

    def level(claim: Claim) -> str:
        if marks[claim.key].chosen or known[claim.key] == SECRET:
            return known[claim.key]
        if store.settings.judge.enabled:
            return known[claim.key] if claim.key in read else UNREAD
        is_for_tools = claim.type == "instruction" or claim.scope not in (GLOBAL, "conversation")
        return known[claim.key] if is_for_tools else PRIVATE

    return {claim.key: level(claim) for claim in claims if claim.key in known}


def unread_keys(store: Store) -> set[int]:
    """The keys of the claims that wait for the judge before they can go out."""
    if not store.settings.judge.enabled:
        return set()
    return set(stored.unread_claims(store)).difference(claim_levels.chosen_keys(store))


class Levels:
    """Works levels out from the stored readings, the rules and the links, and keeps them while it lives."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._own: dict[int, str] = {}
        self._sentences: dict[int, list[Sentence]] = {}

    def of_claims(self, claims: Sequence[Item]) -> dict[int, str]:
        """By key. A claim is also as private as the words of the message that it was taken from."""
        self._add_own(claims)
        marks = claim_levels.by_keys(self._store, [claim.key for claim in claims])
        return {
            claim.key: marks[claim.key].chosen or strictest([self._own[claim.key], *self._as_said(claim)])
            for claim in claims
        }

    def inherited(self, claim: Item) -> str:
        """The strictest level among the claims that it replaced."""
        return strictest(self.of_claims(self.sources(claim, "replaces")).values())

    def sentences(self, item: Item) -> list[Sentence]:
        """Those of any item. A claim counts as one."""
        if item.kind == "claim":
            return [Sentence(item.text, self.of_claims([item])[item.key])]
        if item.key not in self._sentences:
            if item.kind == "message" and item.role == "user":
                self._sentences[item.key] = self._of_message(item, stored.REMEMBERED_TURNS)
            else:
                spans = by_form(item.text, f"# {item.label}" if item.kind == "chunk" else "")
                self._sentences[item.key] = [Sentence(item.text[a:b], level) for (a, b), level in spans]
        return self._sentences[item.key]

    def sources(self, item: Item, relation: links.Relation) -> list[Item]:
        keys = [link.source for link in links.sources_of(self._store, item.key, relation)]
        return list(items.by_keys(self._store, keys).values()) if keys else []

    def _add_own(self, claims: Sequence[Item]) -> None:
        """Note the level that each claim has by its own words and by its earlier versions."""
        line = {claim.key: claim for claim in claims if claim.key not in self._own}
        replaced: dict[int, list[int]] = {}
        waiting = list(line.values())
        for claim in waiting:
            earlier = self.sources(claim, "replaces")
            replaced[claim.key] = [version.key for version in earlier]
            for version in earlier:
                if version.key not in line and version.key not in self._own:
                    line[version.key] = version
                    waiting.append(version)
        if not line:
            return
        read, marks = stored.levels_at_hand(self._store, line), claim_levels.by_keys(self._store, line)
        for key, claim in line.items():
            ruled = (level for _, level in by_form(claim.text))
            self._own[key] = marks[key].chosen or strictest(
                [*read.get(key, ()), marks[key].inherited, *ruled]
            )
        # A claim that begins later replaces a newer one, so a single pass in order of age may not do.
        for key in [*sorted(line), *sorted(line, reverse=True)]:
            if not marks[key].chosen:
                self._own[key] = strictest(self._own[version] for version in [key, *replaced[key]])

    def _as_said(self, claim: Item) -> list[str]:
        """A fragment or a bare code is harmless alone: "actually it's Lynx4455"."""
        if not (JOINT in claim.text or credentials.codes(claim.text)):
            return []
        words = claim.text.rpartition(JOINT)[2]
        return [
            sentence.level
            for message in self.sources(claim, "quotes")
            for sentence in self.sentences(message)
            if words in sentence.text
        ]

    def _of_message(self, message: Item, turns_back: int) -> list[Sentence]:
        reading = stored.at_hand(self._store, [message]).get(message.key)
        parts = reading.parts if reading else ()
        leans = any(part.carried for part in parts) or credentials.codes(message.text)
        before = log.own_around(self._store, message)[0] if leans and turns_back else None
        earlier = self._of_message(before, turns_back - 1) if before else []
        quoting = links.made_from(self._store, message.key, "quotes")
        claims = [
            c for c in items.by_keys(self._store, [q.item for q in quoting]).values() if c.kind == "claim"
        ]
        self._add_own(claims)
        marks = claim_levels.by_keys(self._store, [claim.key for claim in claims])
        quoted = {q.item: (q.start or 0, q.stop or len(message.text)) for q in quoting if q.item in marks}

        found: list[Sentence] = []
        for span, level in by_form(message.text, before.text if before else ""):
            text = message.text[slice(*span)]
            own = [part for part in parts if _touches(span, [(part.start, part.stop)])]
            stating = [key for key, words in quoted.items() if _touches(span, [words])]
            borrowed = {term for part in own for term in terms(part.carried)}
            leaned_on = (one.level for one in [*earlier, *found] if borrowed.intersection(terms(one.text)))
            claimed = [self._own[key] for key in stating]
            if len(own) <= len(stating) > 0 and all(marks[key].chosen for key in stating):
                found.append(Sentence(text, strictest(claimed)))
            else:
                found.append(
                    Sentence(text, strictest([level, *(p.level for p in own), *leaned_on, *claimed]))
                )
        return found


def _identity_level(text: str) -> str:
    return PRIVATE if credentials.holds_identity_number(text) else ORDINARY


def _touches(span: Span, others: Iterable[Span]) -> bool:
    return any(start < span[1] and span[0] < stop for start, stop in others)
