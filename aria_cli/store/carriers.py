"""The one walk behind hiding and erasing: from some text to everything that carries it.

It goes in rounds. What a round takes leads the next one along the links to what was made from it, to the
copies of each claim, and to the replies that give it away.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

from aria_cli.language import clauses, units
from aria_cli.language.disclosure import Fact, facts_in, gives_away, restates
from aria_cli.language.literal import Phrase
from aria_cli.language.sameness import same
from aria_cli.language.sentences import sentences
from aria_cli.language.units import Span
from aria_cli.store import items, links, scanning
from aria_cli.store.items import Item
from aria_cli.store.replies import Replies, Secret
from aria_cli.store.store import Store

_HEADING_SEPARATOR = " > "
_WRITTEN_BY_ARIA = "(+kind = 'rollup' OR (+kind = 'message' AND role = 'assistant' AND origin IS NULL))"


@dataclass(slots=True)
class Cut:
    """What an item loses, while it keeps the rest."""

    item: Item
    label: str  # what is left of its label
    hits: set[Span] = field(default_factory=set)  # each takes its whole unit, but for other claims' words
    quotes: set[Span] = field(default_factory=set)  # each goes just as it is
    spans: list[Span] = field(default_factory=list)  # what the two come to
    units: list[Span] = field(default_factory=list)  # the units in which those lie
    text: str = ""  # what is left of its text
    is_of_occasions: bool = True  # it loses only the words of tasks, appointments and events

    @property
    def lost(self) -> list[str]:
        return [self.item.text[start:stop] for start, stop in self.spans]


class Carriers:
    """Collects the items that go `whole`, the `cuts` from others, and those that hold the text but stay."""

    def __init__(
        self,
        store: Store,
        *,
        spared: Callable[[Item], bool],
        stays_without: Callable[[Item, Item], bool],
        is_occasion: Callable[[Item], bool],
        has_fields: Callable[[Item], bool] = lambda _: False,
    ) -> None:
        """`spared` picks what the walk may not touch, and `has_fields` the chunks that open a record.

        `stays_without` tells whether a claim stays when another goes that replaced it or says the same. A
        claim that `is_occasion` goes alone: the same words elsewhere are about another one.
        """
        self._store = store
        self._spared = spared
        self._stays_without = stays_without
        self._is_occasion = is_occasion
        self.has_fields = has_fields
        self.occasions: set[int] = set()
        self.whole: dict[int, Item] = {}
        self.cuts: dict[int, Cut] = {}
        self.staying: dict[int, Item] = {}
        self.claims_looked_for: list[Item] = []
        self._phrase: Phrase | None = None
        self._taken: list[Item] = []  # these three wait for the next round
        self._recut: set[int] = set()
        self._secrets: list[Secret] = []
        self._known_secrets: set[tuple[int, str]] = set()
        self._summaries: dict[int, list[Item]] = defaultdict(list)  # the rollups and guides made from an item

    @property
    def touched(self) -> list[Item]:
        """Every item that is affected, oldest first."""
        found = {key: cut.item for key, cut in self.cuts.items()} | self.whole
        return [found[key] for key in sorted(found)]

    def left_of(self, item: Item) -> str:
        """What will be left of an item's text."""
        if item.key in self.whole:
            return ""
        return self.cuts[item.key].text if item.key in self.cuts else item.text

    def take(self, item: Item, secret: str | None = None) -> None:
        """Add a whole item. It goes for the sake of `secret`, which is by default all that it says."""
        if item.key not in self.whole:
            self.whole[item.key] = item
            self._taken.append(item)
            self._note_secret(item, item.text if secret is None else secret)

    def reach(self, item: Item, secret: str | None = None) -> None:
        """Add a whole item, unless it is spared."""
        if item.key not in self.whole and self._spared(item):
            self.staying[item.key] = item
        else:
            self.take(item, secret)

    def take_words(self, phrase: Phrase, candidates: list[Item]) -> None:
        """Add whatever holds the phrase, literally and whole."""
        self._phrase = phrase
        for item in candidates:
            self._take_hits(item, phrase.spans(item.text))
            self._take_headings(item, phrase.spans)

    def follow(self, *, copies: bool = True) -> None:
        """Add everything that carries what was taken, until nothing more turns up."""
        while self._taken or self._recut or self._secrets:
            if self._taken or self._recut:
                self._follow_links(copies)
            else:  # last, since a reply is judged by what stays
                self._follow_secrets()
        for key, cut in list(self.cuts.items()):
            if cut.spans and not units.has_words(cut.text):
                self.whole[key] = cut.item
        for key in self.whole:
            self.staying.pop(key, None)

    def _follow_links(self, copies: bool) -> None:
        claims = []
        for item in self._taken:  # grows by each claim's earlier versions
            if item.kind == "claim":
                if self._is_occasion(item) and not (self._phrase and self._phrase.spans(item.text)):
                    self.occasions.add(item.key)
                else:
                    claims.append(item)
                self._follow_claim(item)
        taken, self._taken = self._taken, []
        # The copies of a claim that holds the words hold them too, and are found already.
        claims = [claim for claim in claims if not (self._phrase and self._phrase.spans(claim.text))]
        if claims and copies:
            self.claims_looked_for += claims
            self._take_copies(claims)
            self._take_restatements(claims)
        recut, self._recut = self._recut - self.whole.keys(), set()
        self._work_out(recut)
        changed = {*recut, *(item.key for item in taken)}
        self._take_derived(changed)
        self._take_quoting(changed)

    def _follow_claim(self, claim: Item) -> None:
        earlier = [link.source for link in links.sources_of(self._store, claim.key, "replaces")]
        for version in self._items(earlier):
            if not self._stays_without(version, claim):
                self.reach(version)
        for quote in links.sources_of(self._store, claim.key, "quotes"):
            for message in self._items([] if quote.source in self.whole else [quote.source]):
                if cut := self._cut_of(message):
                    cut.quotes.add(_span(quote, message))
                    cut.is_of_occasions &= claim.key in self.occasions
                    self._note_secret(message, claim.text)

    def _take_copies(self, claims: list[Item]) -> None:
        """Add the places where a claim stands word for word, though no link says so."""
        by_text = {claim.text: claim for claim in claims}
        for item, text, spans in sorted(
            scanning.copies(self._store, by_text), key=lambda copy: copy.item.kind != "claim"
        ):
            if item.kind != "claim":
                if spans and self.has_fields(item):  # only the field that holds it
                    spans = scanning.statement(text).spans(item.text) or spans
                self._take_hits(item, self._unquoted(item, spans), text)
                self._take_headings(item, partial(scanning.copies_in, phrase=scanning.statement(text)))
            elif same(item.text, text) and not self._stays_without(item, by_text[text]):
                self.reach(item)
            else:  # a claim that says more is a memory of its own
                self.staying[item.key] = item

    def _unquoted(self, message: Item, spans: list[Span]) -> list[Span]:
        """Those of the spans that no claim quotes. What a claim quotes goes or stays with it."""
        for link in links.made_from(self._store, message.key, "quotes"):
            (quoting,), (start, stop) = self._items([link.item]), _span(link, message)
            if quoting.kind == "claim" and (
                link.item in self.whole or message.text[start:stop] in quoting.text
            ):
                spans = [
                    s
                    for s in spans
                    if s[0] < start or units.has_words(message.text[stop : s[1]]) or s[0] >= stop
                ]
        return spans

    def _take_restatements(self, claims: list[Item]) -> None:
        """Add what aria itself wrote that restates a claim. Its link may have gone with its source."""
        wanted: dict[scanning.Pieces, list[tuple[Item, Fact]]] = defaultdict(list)
        for claim in claims:
            for fact in facts_in(claim.text):
                wanted[(max((start for _, start in fact.starts), key=len),)].append((claim, fact))
        for item, held in scanning.candidates(self._store, wanted, _WRITTEN_BY_ARIA):
            for claim, fact in (one for pieces in held for one in wanted[pieces]):
                if item.kind == "rollup":
                    self._take_units(item, partial(restates, fact=fact), claim.text)
                elif any(restates(sentence, fact) for sentence in sentences(item.text)):
                    # It may only be quoting a claim that says more, and stays.
                    used = self._items(
                        [one.source for one in links.sources_of(self._store, item.key, "used")]
                    )
                    if not any(one.kind == "claim" and restates(self.left_of(one), fact) for one in used):
                        self.reach(item, claim.text)

    def _take_derived(self, sources: set[int]) -> None:
        found = links.made_from_any(self._store, sources, "derived")
        derived = items.by_keys(self._store, {link.item for link in found})
        for link in found:
            item = derived[link.item]
            if item.kind in ("rollup", "guide"):
                self._summaries[link.source].append(item)
            if item.kind == "message":  # a reply that only confirms its source, or see `replies.hand_over`
                if link.source in self.whole:
                    self.reach(item, "")
            elif not _is_divisible(item):
                self.take(item, "")

    def _take_quoting(self, messages: set[int]) -> None:
        """Add the claims and proposals that have no source left."""
        quoting = {link.item for link in links.made_from_any(self._store, messages, "quotes")}
        for item in self._items(sorted(quoting - self.whole.keys())):
            quotes = links.sources_of(self._store, item.key, "quotes")
            # A claim that is older than every message it quotes was only repeated in them.
            if item.key > min(quote.source for quote in quotes) and all(self._loses(item, q) for q in quotes):
                if item.kind == "claim":
                    self.reach(item)
                else:
                    self.take(item)

    def _loses(self, item: Item, quote: links.Link) -> bool:
        """A claim goes only with a whole message. A proposal, which nobody has confirmed, goes with a cut."""
        if quote.source in self.whole:
            return True
        cut = self.cuts.get(quote.source)
        return cut is not None and item.kind != "claim" and _overlaps(_span(quote, cut.item), cut.spans)

    def _follow_secrets(self) -> None:
        secrets, self._secrets = self._secrets, []
        summaries = {one.key for source, _ in secrets for one in self._summaries.get(source.key, ())}
        used = {link.source for link in links.made_from_any(self._store, summaries, "used")}
        for source, text in secrets:
            for summary in self._summaries.get(source.key, ()):
                if _is_divisible(summary):
                    test = partial(gives_away, facts=facts_in(text), question="", direct=False)
                    self._take_units(summary, test, text)
                elif summary.key in used:
                    self._note_secret(summary, text)
        for reply, text in Replies(self._store, secrets, self.whole, self.left_of).giving_away():
            if reply.kind == "trace":
                self.take(reply, "")
            else:
                self.reach(reply, text)  # what else it says is not being forgotten

    def _work_out(self, keys: set[int]) -> None:
        """Settle the spans of these cuts, so that the words of the claims that stay are left alone."""
        found = [
            one for one in links.made_from_any(self._store, keys, "quotes") if one.item not in self.whole
        ]
        claims = {item.key for item in self._items([link.item for link in found]) if item.kind == "claim"}
        others: dict[int, list[Span]] = defaultdict(list)
        for link in found:
            if link.item in claims:
                others[link.source].append(_span(link, self.cuts[link.source].item))
        for key in keys:
            cut, text = self.cuts[key], self.cuts[key].item.text
            spared = [
                (start, stop)
                for start, stop in others[key]
                if not _overlaps((start, stop), cut.hits)
                and not any(start <= first and last <= stop for first, last in cut.quotes)
            ]
            if spared or cut.quotes:
                widened = [span for hit in cut.hits for span in clauses.widened(text, hit, spared)]
                cut.spans = clauses.spans_to_cut(text, [*widened, *cut.quotes], spared)
                cut.units = units.units_touching(text, cut.spans)
            else:
                cut.spans = cut.units = units.units_touching(text, cut.hits, self.has_fields(cut.item))
            cut.text = units.cut(text, cut.spans) if cut.spans else text
            # What else a reply says beside the words is not the user's secret.
            if self._phrase and cut.item.role != "assistant" and self._phrase.spans(text):
                self._note_secret(cut.item, "\n".join(cut.lost))

    def _take_units(self, item: Item, wanted: Callable[[str], bool], secret: str) -> None:
        self._take_hits(
            item, [s for s in units.unit_spans(item.text) if wanted(item.text[slice(*s)])], secret
        )

    def _take_hits(self, item: Item, hits: list[Span], secret: str = "") -> None:
        """Add the units that the hits touch, for the sake of `secret` or else of all that they say."""
        if not hits or item.key in self.whole:
            return
        if not _is_divisible(item):
            held = (item.text[start:stop] for start, stop in units.units_touching(item.text, hits))
            self.reach(item, secret or "\n".join(held))
        elif cut := self._cut_of(item):
            cut.hits.update(hits)
            cut.is_of_occasions = False
            self._note_secret(item, secret)

    def _take_headings(self, item: Item, find: Callable[[str], list[Span]]) -> None:
        """Drop the headings in an item's label in which something is found, or a speaker's name."""
        if not (item.label and find(item.label)) or item.key in self.whole:
            return
        if not _is_divisible(item):
            self.reach(item)
        elif cut := self._cut_of(item):
            label = _HEADING_SEPARATOR.join(h for h in cut.label.split(_HEADING_SEPARATOR) if not find(h))
            cut.label = "" if find(label) else label

    def _cut_of(self, item: Item) -> Cut | None:
        """The item's cut, which is about to grow. None if the item is spared."""
        if self._spared(item):
            self.staying[item.key] = item
            return None
        self._recut.add(item.key)
        return self.cuts.setdefault(item.key, Cut(item, item.label, text=item.text))

    def _note_secret(self, source: Item, text: str) -> None:
        if text and (source.key, text) not in self._known_secrets:
            self._known_secrets.add((source.key, text))
            self._secrets.append(Secret(source, text))

    def _items(self, keys: list[int]) -> list[Item]:
        return list(items.by_keys(self._store, keys).values()) if keys else []


def _is_divisible(item: Item) -> bool:
    """Whether it loses only the units concerned. What can be made again goes whole instead."""
    # A rollup has no origin once its messages have expired. It is then the only record of them.
    is_only_record = item.kind == "rollup" and item.origin is None
    return item.kind in ("message", "chunk", "material", "title") or is_only_record


def _span(quote: links.Link, message: Item) -> Span:
    return (0, len(message.text)) if quote.start is None or quote.stop is None else (quote.start, quote.stop)


def _overlaps(span: Span, others: Iterable[Span]) -> bool:
    return any(first < span[1] and span[0] < last for first, last in others)
