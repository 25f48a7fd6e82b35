"""Which posts are wanted: those of the watched authors, and for the digest those that say something."""

import re
from collections.abc import Sequence

from aria_cli.language.phrases import listed
from aria_cli.language.tokens import fold, terms, words

_MIN_TERMS = 6
_ADVERT_TERMS = 40  # a longer text that has such a phrase is an article with an advert in it
_REPOST = re.compile(r"RT(?: by @\S+?| (@\S+?))?:\s")
_NAME_SEPARATOR = re.compile(r"[,;&()<>/]| and | und ")
_NOT_SAID = re.compile(r"\bhttps?://\S+|\bwww\.\S+|[@#]\w\S*")


def is_watched(watchlist: Sequence[str], author: str | None, title: str) -> bool:
    """Whether a post is by someone on the watchlist, if there is one.

    A post that names no author is the feed owner's own, unless its title says that it is a repost.
    """
    if not watchlist:
        return True
    repost = _REPOST.match(title)
    author = repost[1] if repost and repost[1] else author
    if not author:
        return not repost
    names = {_name(name) for name in [author, *_NAME_SEPARATOR.split(author)]}
    return any(_name(watched) in names for watched in watchlist)


def has_substance(text: str) -> bool:
    """Whether a post is more than a greeting, a bare link, a row of tags or a short advert."""
    said = _NOT_SAID.sub(" ", text[:5_000])
    count = len(set(terms(said)))
    spaced = f" {' '.join(words(said))} "
    advert = any(f" {' '.join(words(phrase))} " in spaced for phrase in listed("feeds", "adverts"))
    return count >= (_ADVERT_TERMS if advert else _MIN_TERMS)


def _name(text: str) -> str:
    return " ".join(fold(text).split()).removeprefix("by ").lstrip("@")
