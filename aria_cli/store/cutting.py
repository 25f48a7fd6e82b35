"""Changes the text of an item that others quote."""

from aria_cli.store import items, links
from aria_cli.store.items import Item
from aria_cli.store.store import Store


def rewrite(store: Store, item: Item, text: str, label: str, terms: str | None = None) -> None:
    """Change an item, and move the spans that are quoted from it. A quote whose words are gone goes too."""
    items.rewrite(store, item, text, label, terms)
    for quote in links.made_from(store, item.key, "quotes"):
        if quote.start is not None:
            words = item.text[quote.start : quote.stop]
            links.remove(store, quote.item, "quotes", item.key)
            if (start := text.find(words)) >= 0:
                links.add(store, quote.item, "quotes", [item.key], (start, start + len(words)))
