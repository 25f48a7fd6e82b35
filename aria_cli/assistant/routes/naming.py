"""The documents and tags that a question names, and what it wants of them."""

import re
from typing import NamedTuple

from aria_cli.assistant.situation import Situation
from aria_cli.documents import library, naming
from aria_cli.documents.library import Document
from aria_cli.language import rules
from aria_cli.language.phrases import listed

_LONGEST_QUESTION = 600  # a longer message is a text of its own, whatever names stand in it
_WANTS = ("summary", "subject", "backlinks", "links", "content")


class Named(NamedTuple):
    """One name in a question. `want` is one of `_WANTS`."""

    name: str
    documents: list[Document]
    want: str
    certain: bool  # an id or a file name, whereas a title may be ordinary words
    rest: str  # the question without the name

    @property
    def is_ambiguous(self) -> bool:
        """Whether it could mean several things. A mailbox is one thing, with all its messages."""
        return len({d.source for d in self.documents} if self.certain else self.documents) > 1


class Tagged(NamedTuple):
    tags: list[str]
    rest: str  # the question without them


def documents_named(situation: Situation) -> list[Named]:
    """Each name of a document in the question, in the order asked."""
    if len(situation.text) > _LONGEST_QUESTION:
        return []
    text = naming.plain(situation.text)
    taken: dict[tuple[int, int], Named] = {}
    for start, stop, ids, certain in naming.within(situation.store, text):
        if any(start < other_stop and other_start < stop for other_start, other_stop in taken):
            continue
        want = _want(text[:start], text[stop:]) or ("content" if certain else "")
        documents = naming.in_order(situation.store, ids) if want else []
        # "What does Anna say" is not about her card in the address book.
        if documents := [d for d in documents if certain or d.kind in ("document", "mail")]:
            taken[start, stop] = Named(text[start:stop], documents, want, certain, text[:start] + text[stop:])
    return [taken[span] for span in sorted(taken)]


def tags_named(situation: Situation) -> Tagged:
    """The known tags that the question names as tags."""
    text = naming.plain(situation.text[:_LONGEST_QUESTION])
    found: list[str] = []
    if "#" in text or re.search("|".join([*listed("notes", "listing"), "标签"]), text):
        for tag in sorted(library.tags(situation.store), key=lambda tag: (-len(tag), tag)):
            for start, stop in naming.spans_of(naming.plain(tag), text):
                before, after = text[:start], text[stop:]
                is_tag = before.endswith("#") or _fits("tag", _with_placeholder(before, after))
                if is_tag and not after.startswith("/"):
                    found.append(tag)
                    text = f"{before.removesuffix('#')} {after}"
                    break
    return Tagged(found, re.sub(rf"\b{_any('listing')}\b|标签", "", text) if found else situation.text)


def _want(before: str, after: str) -> str:
    """What the words around a name ask for. Empty if they do not treat it as a document's."""
    question = _with_placeholder(before, after)
    article, noun, called = _any("article"), _any("noun"), _any("called")
    phrase = rf"(?:\b{article} )?(?P<before>\b{noun} (?:{called} )?(?:{article} )?)?§(?P<after> {noun}\b)?"
    around = re.search(phrase, question)
    assert around
    bare = f"{question[: around.start()]}§{question[around.end() :]}"
    wants = (want for want in _WANTS if _fits(want, bare) or _fits(want, question))
    # "A note about work" may be any note on that subject, but "my work note" is the one called so.
    is_called = around["after"] or (around["before"] and not re.search(r" (?:on|about|über|zu) ", around[0]))
    return next(wants, "content" if is_called and re.match(article, around[0]) else "")


def _with_placeholder(before: str, after: str) -> str:
    quotes = "\"'“”„‘`«»《》"
    return f"{before.replace('§', '').rstrip(quotes)}§{after.replace('§', '').lstrip(quotes)}"


def _fits(want: str, question: str) -> bool:
    return bool(rules.find("notes", want, question))


def _any(words: str) -> str:
    return f"(?:{'|'.join(listed('notes', words))})"
