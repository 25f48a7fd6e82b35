"""A guide for each document: a few of its own sentences and its keywords, made without a model."""

import re
from collections import Counter
from collections.abc import Iterator
from math import log, sqrt
from pathlib import PurePath

from aria_cli.documents import library
from aria_cli.documents.content import HEADING_SEPARATOR
from aria_cli.documents.library import Document
from aria_cli.language.sentences import sentences
from aria_cli.language.tokens import UNSPACED, terms, words
from aria_cli.store import items, links
from aria_cli.store.items import Item
from aria_cli.store.store import Store

_SUMMARY_SENTENCES = 3
_SUMMARY_CHARS = 500
_KEYWORDS = 12
_SAMPLE_CHUNKS = 200
_BATCH = 50
_OUTLINE_LINES = 60
_NOT_PROSE = re.compile(r"#|\||```|~~~|!\[|<|%%")
_WORD = re.compile(rf"([{UNSPACED}]+)|[^\W_{UNSPACED}]+")
_ADDRESS = re.compile(r"\b(?:https?://|data:)\S+")


def write_missing(store: Store) -> None:
    """Give a guide to each document that lacks one: it is new, was edited, or was partly forgotten."""
    threads = store.column(
        f"SELECT {library.THREAD} FROM documents WHERE kind = 'document'"
        " EXCEPT SELECT thread FROM items WHERE kind = 'guide'"
    )
    for at in range(0, len(threads), _BATCH):
        held = {thread: items.in_thread(store, thread) for thread in threads[at : at + _BATCH]}
        guides = {thread: _compose(held[thread]) for thread in held}
        if any(guides.values()):
            with store.write():
                for thread, text in guides.items():
                    # Another process may have forgotten something, or written this guide, meanwhile.
                    if text and items.in_thread(store, thread) == held[thread]:
                        _add(store, held[thread], text)
        store.listener.progress("Writing guides", min(at + _BATCH, len(threads)), len(threads))


def overview(store: Store, document: Document) -> str:
    """What stands in for a summary when there is no model: the outline and the guide, as Markdown."""
    held = [item for item in items.in_thread(store, document.id) if not item.hidden]
    paths = [
        tuple(item.label.split(HEADING_SEPARATOR)) for item in held if item.kind == "chunk" and item.label
    ]
    paths = [path[1:] if path[0] == document.title else path for path in paths]
    headings = list(dict.fromkeys(path[: depth + 1] for path in paths for depth in range(len(path))))
    outline = [f"{'  ' * (len(path) - 1)}- {path[-1]}" for path in headings[:_OUTLINE_LINES]]
    if len(headings) > len(outline):
        outline.append("- …")
    guide = "".join(item.text for item in held if item.kind == "guide") or _compose(held)
    name = PurePath(document.source).name or document.source
    quoted = "\n".join(f"> {line}".rstrip() for line in [*guide.splitlines(), "", f"— {name}"])
    return "\n\n".join(filter(None, [f"**{document.title}**", "\n".join(outline), quoted]))


def _add(store: Store, held: list[Item], text: str) -> None:
    title = " · ".join(_titles(held, library.TITLE, library.NAME))
    guide = items.add(store, "guide", text, time=held[0].time, thread=held[0].thread, label=title)
    links.add(store, guide.key, "derived", [item.key for item in held])


def _titles(held: list[Item], *positions: int) -> list[str]:
    return [item.text for item in held if item.kind == "title" and item.position in positions]


def _compose(held: list[Item]) -> str:
    chunks = [item.text for item in held if item.kind == "chunk"]
    if not chunks or any(item.kind == "guide" for item in held):
        return ""
    sample = chunks[:: len(chunks) // _SAMPLE_CHUNKS + 1]
    tags = "\n".join(_titles(held, library.TAGS, library.ALIASES)).splitlines()
    weights, keywords = _keywords(_ADDRESS.sub("", " ".join(sample)))
    listed = ", ".join(dict.fromkeys([*tags[:_KEYWORDS], *keywords]))
    summary = _summary(sample, weights)
    return f"{summary}\nKeywords: {listed}".strip() if listed else summary


def _keywords(text: str) -> tuple[dict[str, float], list[str]]:
    """The weight of each stem, and the commonest spelling of the heaviest."""
    counts: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for word, count in Counter(_spellings(text)).most_common():
        if (len(word) > 2 or not word.isascii()) and not word.isdigit() and len(word) < 30:
            for stem in terms(word)[:1]:
                counts[stem] += count
                spelling.setdefault(stem, word)
    # Longer words are rarer in the language, so they say more about the document.
    weights = {stem: (1 + log(count)) * log(2 + len(spelling[stem])) for stem, count in counts.items()}
    return weights, [spelling[stem] for stem in sorted(weights, key=lambda stem: -weights[stem])[:_KEYWORDS]]


def _spellings(text: str) -> Iterator[str]:
    """The words with their accents, which `words` would fold away."""
    for found in _WORD.finditer(text.lower()):
        yield from words(found[0]) if found[1] else [found[0]]


def _summary(chunks: list[str], weights: dict[str, float]) -> str:
    """The sentences that best cover the keywords, favouring early ones, in the order written."""
    found = list(dict.fromkeys(sentence for text in chunks for sentence in sentences(text)))
    found = [s for s in found if len(s) <= _SUMMARY_CHARS and not _NOT_PROSE.match(s)]
    stems = {at: set(terms(sentence)) for at, sentence in enumerate(found)}
    chosen: list[int] = []
    covered: set[str] = set()
    room = _SUMMARY_CHARS

    def worth(at: int) -> float:
        news = sum(weights.get(stem, 0) for stem in sorted(stems[at] - covered))
        return news / sqrt(len(stems[at]) + 5) * (1 + 1 / (1 + at))

    while len(chosen) < min(_SUMMARY_SENTENCES, 1 + len(found) // 5):
        best = max((at for at in stems if len(found[at]) <= room), key=worth, default=None)
        if best is None:
            break
        chosen.append(best)
        covered |= stems.pop(best)
        room -= len(found[best])
    return "\n".join(found[at] for at in sorted(chosen))
