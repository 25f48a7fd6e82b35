"""The one gate before a chat model, an MCP client and the journal.

A secret passes only for a question that asks for that very one, and a private fact only where it bears on the
question. Of a message or document, just the sentence is withheld.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from aria_cli.claims import levels as claim_levels
from aria_cli.claims.claim import JOINT
from aria_cli.conversations import log
from aria_cli.language import credentials
from aria_cli.language.sentences import sentences
from aria_cli.language.tokens import terms
from aria_cli.language.units import Span, cut, has_words
from aria_cli.privacy.asking import asked_for
from aria_cli.privacy.levels import ORDINARY, PRIVATE, SECRET, Levels, Sentence, by_form, strictest
from aria_cli.search.hit import Hit
from aria_cli.store import items
from aria_cli.store.ids import parse_id
from aria_cli.store.items import Item
from aria_cli.store.store import Store
from aria_cli.understanding import stored
from aria_cli.understanding.reading import Reading

WITHHELD = "[redacted]"
_COMMON_NUMBER = re.compile(r"\d{3}|(?:19|20)\d\d")  # too common to be known again as a code
_REPLIES_BACK = 3  # a reply can quote a reply that quoted another
_OPENING_CHARS = 40


class Outgoing(NamedTuple):
    text: str
    key: int | None = None  # of the item that it is, or is taken from
    bears: bool = False  # on the question, so that private facts may pass
    reading: Reading | None = None  # of a message that is not stored
    used: Sequence[int] = ()  # the items that a reply which is not stored was given


class _Guarded(NamedTuple):
    """A stretch of an outgoing text that is not ordinary."""

    span: Span
    level: str
    subject: str  # the stretch, after any words that say what it is about


class Gate:
    """Make one for each thing that goes out. With `reads`, the judge first reads what it has not yet."""

    def __init__(self, store: Store, question: str = "", *, reads: bool = True) -> None:
        self._store = store
        self._question = question
        self._reads = reads and store.settings.judge.enabled
        self._levels = Levels(store)

    def hits(self, hits: Sequence[Hit], unrelated: Collection[str] = ()) -> list[Hit]:
        """What may go out of each hit. One with nothing left is dropped.

        `unrelated` has the ids of those that were not found for the question, but come along just in case.
        """
        outgoing = [Outgoing(hit.text, item_key(hit.id), hit.id not in unrelated) for hit in hits]
        return [
            replace(hit, text=_without(hit.text, withheld), citation=self.text(hit.citation, bears=True))
            for hit, withheld in zip(hits, self._withheld(outgoing), strict=True)
            if not withheld or has_words(cut(hit.text, [one.span for one in withheld]))
        ]

    def texts(self, outgoing: Sequence[Outgoing]) -> list[str]:
        """Each text with `WITHHELD` in place of what may not go out."""
        return list(map(_without, (one.text for one in outgoing), self._withheld(outgoing)))

    def text(self, text: str, key: int | None = None, *, bears: bool = False) -> str:
        return self.texts([Outgoing(text, key, bears)])[0]

    def passes(self, text: str, key: int) -> bool:
        """Whether all of a text may go to a model whose very task is to read it."""
        return self.text(text, key, bears=True) == text

    def _withheld(self, outgoing: Sequence[Outgoing]) -> list[list[_Guarded]]:
        keys = [key for one in outgoing for key in (one.key, *one.used) if key]
        found = items.by_keys(self._store, keys) if keys else {}
        self._read(found.values())
        guarded = []
        for text, key, _, reading, used in outgoing:
            known = [Sentence(part.words, part.level) for part in reading.parts] if reading else []
            known += [
                said for one in used if one in found for said in self._behind(found[one], _REPLIES_BACK)
            ]
            guarded.append(self._guarded(text, found.get(key or 0), known))
        secrets = dict.fromkeys(one.subject for each in guarded for one in each if one.level == SECRET)
        wanted = asked_for(self._store, self._question, secrets)
        return [
            [
                one
                for one in each
                if not (one.subject in wanted if one.level == SECRET else said.bears or self._is_about(one))
            ]
            for said, each in zip(outgoing, guarded, strict=True)
        ]

    def _is_about(self, stretch: _Guarded) -> bool:
        """Whether it holds most of the question's words."""
        asked = set(terms(self._question))
        return 2 * len(asked.intersection(terms(stretch.subject))) > len(asked)

    def _read(self, found: Iterable[Item]) -> None:
        wanted = [item for item in found if item.kind == "claim" or item.role == "user"]
        if self._reads and wanted:
            stored.of_items(self._store, wanted)

    def _guarded(self, text: str, item: Item | None, known: Sequence[Sentence]) -> list[_Guarded]:
        if item and item.kind == "claim":
            level = self._levels.of_claims([item])[item.key]
            earlier = [version.text for version in self._levels.sources(item, "replaces")]
            return [] if level == ORDINARY else [_Guarded((0, len(text)), level, " ".join([*earlier, text]))]
        known = [*known, *(self._behind(item, _REPLIES_BACK) if item else ())]
        if (
            item
            and item.role == "user"
            and JOINT in text
            and (before := log.own_around(self._store, item)[0])
        ):
            known += self._levels.sentences(before)
        harmless = {term for one in known if one.level == ORDINARY for term in terms(one.text)}
        telling = [(one, set(terms(one.text)) - harmless) for one in known if one.level != ORDINARY]
        # The user's own messages have been through the rules, and the user may have overruled those.
        cleared = (
            {one.text for one in self._levels.sentences(item) if one.level == ORDINARY}
            if item and item.role == "user"
            else ()
        )
        heading = f"{item.label}: " if item and item.kind == "chunk" and item.label else ""
        is_outside = item.kind == "chunk" if item else False
        guarded = []
        for span, ruled in by_form(text):
            sentence = text[slice(*span)]
            said = set(terms(sentence)) if telling else set()
            level = strictest(
                [
                    None if sentence in cleared else ruled,
                    None if self._codes.isdisjoint(credentials.codes(sentence)) else SECRET,
                    *(one.level for one, words in telling if words & said or one.text in sentence),
                ]
            )
            if level == SECRET or (level == PRIVATE and not is_outside):
                guarded.append(_Guarded(span, level, heading + sentence))
        return guarded

    def _behind(self, item: Item, steps: int) -> list[Sentence]:
        """The item's sentences or, if aria or a model wrote it, those of what it was written from."""
        if item.kind in ("claim", "chunk") or item.role == "user":
            return self._levels.sentences(item)
        sources = (
            [*self._levels.sources(item, "used"), *self._levels.sources(item, "derived")] if steps else []
        )
        if item.kind == "message":
            sources += filter(None, log.own_around(self._store, item)[:1])
        elif item.kind == "rollup":
            sources = [source for source in sources if source.role == "user"]
            self._read(
                source
                for source in sources
                if any(said[:_OPENING_CHARS] in item.text for said in sentences(source.text))
            )
        return [sentence for source in sources for sentence in self._behind(source, max(steps - 1, 0))]

    @cached_property
    def _codes(self) -> set[str]:
        """The codes in the user's secrets, which are just as secret wherever else they turn up."""
        keys = {*stored.secret_keys(self._store), *claim_levels.secret_keys(self._store)}
        return {
            code
            for item in items.by_keys(self._store, keys).values()
            for sentence in self._levels.sentences(item)
            if sentence.level == SECRET
            for code in credentials.codes(sentence.text)
            if not _COMMON_NUMBER.fullmatch(code)
        }


def item_key(any_id: str) -> int | None:
    """The key within an id, if it is that of an item."""
    parsed = parse_id(any_id)
    return parsed[1] if parsed and parsed[0] not in ("document", "conversation", "feed") else None


def _without(text: str, withheld: Sequence[_Guarded]) -> str:
    for (start, stop), level, _ in reversed(withheld):
        opening = credentials.harmless_start(text[start:stop]) if level == SECRET else ""
        text = text[:start] + f"{opening} {WITHHELD}".lstrip() + text[stop:]
    return text
