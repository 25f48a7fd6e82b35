"""The one walk behind hiding and erasing: from some text to everything that carries it."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from aria_cli.language.repeats import Gist, gists, literal_pattern, repeats, restates
from aria_cli.language.sentences import sentence_spans, sentences
from aria_cli.language.tokens import fold, words
from aria_cli.store import items, links
from aria_cli.store.items import Item
from aria_cli.store.markers import cut, sentence_origin
from aria_cli.store.store import Store

Span = tuple[int, int]

# A model sees a claim's message, or a reply that repeated it, for this many messages more.
_WINDOW_MESSAGES = 40
# A shorter claim ("vegan") turns up in texts that have nothing to do with it.
_DISTINCT_WORDS = 3


class Carriers:
    """Collects the items that go whole, the sentences that go from others, and labels that must change."""

    def __init__(self, store: Store, *, spared: Callable[[Item], bool]) -> None:
        """`spared` picks the documents' items and the other versions of a claim that must stay."""
        self._store = store
        self._spared = spared
        self._claims: list[Item] = []
        self._pending: list[tuple[Item, str]] = []  # each with the words that replies may have repeated
        self.whole: dict[int, Item] = {}
        self.parts: dict[int, tuple[Item, set[Span]]] = {}
        self.labels: dict[int, tuple[Item, str]] = {}
        self.left: dict[int, Item] = {}  # holds the text, but stays

    @property
    def touched(self) -> list[Item]:
        """Every item that is affected, oldest first."""
        found = {key: item for key, (item, _) in [*self.labels.items(), *self.parts.items()]} | self.whole
        return [found[key] for key in sorted(found)]

    def take(self, item: Item, fact: str | None = None) -> None:
        """Add a whole item. It goes for the sake of `fact`, which is by default all that it says."""
        if item.key not in self.whole:
            self.whole[item.key] = item
            self._pending.append((item, item.text if fact is None else fact))

    def take_words(self, phrase: str, within: Callable[[Item], bool]) -> None:
        """Add whatever holds the phrase, literally and whole."""
        pattern = literal_pattern([phrase])
        for item in filter(within, self.holding(pattern)):
            self._take_spans(item, [found.span() for found in pattern.finditer(item.text)])
            if pattern.search(item.label):
                self._take_label(item, pattern)

    def follow(self) -> None:
        """Add everything that carries what was taken, until nothing more turns up."""
        while self._pending:
            while self._pending:
                self._follow(*self._pending.pop())
            claims, self._claims = self._claims, []
            if claims:
                self._take_copies(claims)
                self._take_restatements(claims)
        for key, (item, spans) in list(self.parts.items()):
            if key in self.whole or not any(map(str.isalnum, cut(item.text, spans))):
                self.whole[key] = item

    def _follow(self, item: Item, fact: str) -> None:
        for derived in self._items(links.made_from(self._store, item.key, "derived")):
            if derived.kind == "message":  # see `hand_over`
                if item.key in self.whole:
                    self.take(derived, "")
            elif _is_divisible(derived):
                self._take_sentences(derived, partial(repeats, question="", facts=gists(fact)), fact)
            else:
                self.take(derived, fact)
        for link in links.made_from(self._store, item.key, "quotes"):
            quotes = links.sources_of(self._store, link.item, "quotes")
            # A claim that is older than every message it quotes was only repeated in them.
            if all(map(self._is_going, quotes)) and link.item > min(quote.source for quote in quotes):
                self.take(self._items([link])[0])
        if item.kind == "claim":
            self._follow_claim(item)
        if fact and item.kind in ("claim", "message", "chunk", "material", "rollup"):
            self._take_replies(item, fact)

    def _follow_claim(self, claim: Item) -> None:
        self._claims.append(claim)
        earlier = [link.source for link in links.sources_of(self._store, claim.key, "replaces")]
        for version in items.by_keys(self._store, earlier).values():
            if not self._spared(version):
                self.take(version)
        quotes = {link.source: link for link in links.sources_of(self._store, claim.key, "quotes")}
        for message in items.by_keys(self._store, quotes).values():
            self._take_spans(message, [_span(quotes[message.key], message.text)], claim.text)

    def _take_copies(self, claims: list[Item]) -> None:
        """Add the places where a claim stands word for word, though no link says so."""
        statements = {sentence_origin(claim.text) for claim in claims}
        pattern = literal_pattern(claim.text.rstrip(".!。！ ") for claim in claims)
        for item in self.holding(pattern):
            if item.kind == "claim":  # another claim that says more is a memory of its own
                if sentence_origin(item.text) in statements and not self._spared(item):
                    self.take(item)
                elif item.key not in self.whole:
                    self.left[item.key] = item
                continue
            spans = [m.span() for m in pattern.finditer(item.text) if len(words(m[0])) >= _DISTINCT_WORDS]
            spans += [
                s for s in sentence_spans(item.text) if sentence_origin(item.text[slice(*s)]) in statements
            ]
            self._take_spans(item, spans, "\n".join(item.text[start:stop] for start, stop in spans))
            if any(len(words(found[0])) >= _DISTINCT_WORDS for found in pattern.finditer(item.label)):
                self._take_label(item, pattern)

    def _take_restatements(self, claims: list[Item]) -> None:
        """Add what aria itself wrote that restates a claim. Its link may have gone with its source."""
        where = "kind = 'rollup' OR (kind = 'message' AND role = 'assistant' AND origin IS NULL)"
        written = [(item, fold(item.text)) for item in items.select(self._store, where)]
        for claim in claims:
            for fact in gists(claim.text):
                start = max(fact.saying, key=len)[:4]  # a stem begins as its word does
                for item in [item for item, folded in written if start in folded]:
                    if item.kind == "rollup":
                        self._take_sentences(item, partial(restates, fact=fact), claim.text)
                    elif any(restates(sentence, fact) for sentence in sentences(item.text)):
                        self.take(item, claim.text)

    def _take_sentences(self, item: Item, wanted: Callable[[str], bool], fact: str) -> None:
        self._take_spans(item, [s for s in sentence_spans(item.text) if wanted(item.text[slice(*s)])], fact)

    def _take_replies(self, source: Item, fact: str) -> None:
        """Add the replies that saw the source, or saw such a reply, and repeat the fact."""
        facts: list[Gist] | None = None
        sources, seen = [source], set()
        while sources:
            for reply in self._replies_that_saw(sources.pop()):
                if reply.key not in seen and reply.key not in self.whole:
                    seen.add(reply.key)
                    facts = gists(fact) if facts is None else facts
                    question = self._question(reply)
                    if repeats(reply.text, question, facts):
                        self.take(reply, "")  # what else it says is not being forgotten
                        sources.append(reply)
                    for record in self._items(links.made_from(self._store, reply.key, "derived")):
                        if record.kind == "trace" and repeats(record.text, question, facts):
                            self.take(record, "")  # the model put the fact into a tool's arguments

    def _replies_that_saw(self, source: Item) -> list[Item]:
        """An imported conversation's title counts as one: a model wrote it from the messages."""
        replies = self._items(links.made_from(self._store, source.key, "used"))
        if source.kind in ("message", "material"):
            last = source.position + _WINDOW_MESSAGES
            where = "thread = ? AND position > ? AND position <= ? AND role = 'assistant'"
            replies += items.select(self._store, where, (source.thread, source.position, last))
            replies += items.select(self._store, "thread = ? AND position = 0", [source.thread])
        return [reply for reply in replies if reply.kind in ("message", "title")]

    def _question(self, reply: Item) -> str:
        """What will be left of the message that a reply answers."""
        where = "thread = ? AND position < ? AND role = 'user' ORDER BY position DESC LIMIT 1"
        for question in items.select(self._store, where, (reply.thread, reply.position)):
            if question.key not in self.whole:
                return cut(question.text, self.parts.get(question.key, (question, set()))[1])
        return ""

    def _take_spans(self, item: Item, spans: list[Span], fact: str | None = None) -> None:
        """Add the sentences that the spans touch, for the sake of `fact` or else of all that they say."""
        if not spans or item.key in self.whole:
            return
        if item.kind != "claim" and self._spared(item):
            self.left[item.key] = item
        elif not _is_divisible(item):
            held = "\n".join(item.text[start:stop] for start, stop in _sentences_touching(item.text, spans))
            self.take(item, fact or held)
        else:
            known = self.parts.setdefault(item.key, (item, set()))[1]
            if new := [span for span in _sentences_touching(item.text, spans) if span not in known]:
                known.update(new)
                self._pending.append((item, fact or "\n".join(item.text[start:stop] for start, stop in new)))
            elif fact:
                self._take_replies(item, fact)

    def _take_label(self, item: Item, pattern: re.Pattern[str]) -> None:
        if self._spared(item):
            self.left[item.key] = item
        elif not _is_divisible(item):
            self.take(item)
        else:
            label = self.labels.get(item.key, (item, item.label))[1]
            self.labels[item.key] = item, " ".join(pattern.sub(" ", label).split())
            self._pending.append((item, ""))

    def _is_going(self, quote: links.Link) -> bool:
        if quote.source in self.whole:
            return True
        if quote.source not in self.parts:
            return False
        # A neighbour in the same sentence is another fact: only a proposal, which nobody has confirmed, goes.
        message, spans = self.parts[quote.source]
        start, stop = _span(quote, message.text)
        touched = any(first < stop and start < last for first, last in spans)
        return touched and self._items([quote])[0].kind != "claim"

    def _items(self, found: list[links.Link]) -> list[Item]:
        return list(items.by_keys(self._store, [link.item for link in found]).values()) if found else []

    def holding(self, pattern: re.Pattern[str]) -> Iterable[Item]:
        """Every item whose text or label matches."""
        rows = self._store.db.execute("SELECT key, label, text FROM items")
        keys = [key for key, label, text in rows if pattern.search(text) or pattern.search(label)]
        return items.by_keys(self._store, keys).values()


def hand_over(store: Store, replaced: Iterable[Item], heir: int) -> None:
    """Before a document's old chunks go, tie the replies that repeat them to an item of it that stays."""
    for chunk in replaced:
        used = items.by_keys(store, [link.item for link in links.made_from(store, chunk.key, "used")])
        tied = items.by_keys(store, [link.item for link in links.made_from(store, chunk.key, "derived")])
        for reply in [*tied.values(), *(r for r in used.values() if repeats(r.text, "", gists(chunk.text)))]:
            if reply.kind == "message":
                links.add(store, reply.key, "derived", [heir])


def _is_divisible(item: Item) -> bool:
    """Whether it loses only the sentences concerned. What can be made again goes whole instead."""
    # A rollup has no origin once its messages have expired. It is then the only record of them.
    return item.kind in ("message", "chunk", "material") or (item.kind == "rollup" and item.origin is None)


def _span(quote: links.Link, text: str) -> Span:
    return (0, len(text)) if quote.start is None or quote.stop is None else (quote.start, quote.stop)


def _sentences_touching(text: str, spans: list[Span]) -> Iterator[Span]:
    ahead = sorted(spans, reverse=True)
    for start, stop in sentence_spans(text):
        while ahead and ahead[-1][1] <= start:
            ahead.pop()
        if ahead and ahead[-1][0] < stop:
            yield start, stop
