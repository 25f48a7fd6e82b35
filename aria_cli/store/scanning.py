"""Finds the items that hold some words, in one pass over all the text.

The keyword index cannot do this job: it leaves out the commonest words, speakers' names and most kinds of
item, and it holds stems. A pass costs a small part of the rewrite that follows every erasure.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from aria_cli.language import units
from aria_cli.language.literal import Phrase
from aria_cli.language.tokens import fold, words
from aria_cli.language.units import Span
from aria_cli.store import items
from aria_cli.store.items import Item
from aria_cli.store.store import Store

Pieces = tuple[str, ...]

_PAGE = 1_000
# A shorter text ("vegan") turns up inside sentences that have nothing to do with it.
_DISTINCT_WORDS = 3
_CHANGES_THE_LAST_WORD = tuple("%‰€$£°/-")


class Copy(NamedTuple):
    """An item that holds a text word for word."""

    item: Item
    of: str
    spans: list[Span]  # in the item's text; empty if only its label holds it


def candidates(
    store: Store, wanted: Iterable[Pieces], where: str = "1", *, but: Container[int] = ()
) -> Iterator[tuple[Item, list[Pieces]]]:
    """The items whose folded label and text hold all of some pieces, each with those that it holds."""
    by_first: dict[str, set[Pieces]] = defaultdict(set)
    for pieces in wanted:
        by_first[pieces[0]].add(pieces)
    sql = f"SELECT key, label || ' ' || text FROM items WHERE key > ? AND {where} ORDER BY key LIMIT {_PAGE}"
    last = 0
    while by_first and (rows := store.run(sql, [last])):
        last = rows[-1][0]
        texts = [(key, fold(text)) for key, text in rows if key not in but]
        found: dict[int, list[Pieces]] = defaultdict(list)
        for first, group in by_first.items():
            for key, text in [row for row in texts if first in row[1]]:
                if held := [pieces for pieces in group if all(piece in text for piece in pieces)]:
                    found[key] += held
        for key, item in items.by_keys(store, sorted(found)).items():
            yield item, found[key]


def copies(store: Store, texts: Iterable[str], *, but: Container[int] = ()) -> Iterator[Copy]:
    """Every place where one of the texts stands word for word, `but` for the items with these keys."""
    phrases: dict[Pieces, list[tuple[str, Phrase]]] = defaultdict(list)
    for text in dict.fromkeys(texts):
        phrase = statement(text)
        phrases[phrase.pieces].append((text, phrase))
    for item, held in candidates(store, phrases, but=but):
        for text, phrase in (one for pieces in held for one in phrases[pieces]):
            spans = copies_in(item.text, phrase)
            if spans or (item.label and copies_in(item.label, phrase)):
                yield Copy(item, text, spans)


def statement(text: str) -> Phrase:
    """A text as the phrase to look for: without its closing punctuation."""
    return Phrase(text.rstrip(".!。！ "))


def copies_in(text: str, phrase: Phrase) -> list[Span]:
    """The units that say just what the phrase says, and the places where a longer phrase stands in one."""
    said = units.wording(phrase.text)
    spans = [span for span in units.unit_spans(text) if said in units.wordings_within(text[slice(*span)])]
    if len(words(phrase.text)) >= _DISTINCT_WORDS:
        spans += [span for span in phrase.spans(text) if not text.startswith(_CHANGES_THE_LAST_WORD, span[1])]
    return spans
