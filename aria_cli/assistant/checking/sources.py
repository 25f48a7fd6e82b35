"""What a model was given, as passages that can bear out a sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from aria_cli.language.excerpts import best_passages
from aria_cli.language.specifics import forms, lacking, specifics
from aria_cli.language.tokens import terms
from aria_cli.search.hit import Hit

_READ_CHARS = 300  # what the judge is trained on
_TRIED = 3  # single passages for each sentence
_PASSAGES_PER_HIT = 2
_HEADING_CHARS = 60


class Passage(NamedTuple):
    text: str
    hits: tuple[Hit, ...]  # the first is the one that it stands or falls with


def whole(hit: Hit) -> str:
    """All that the model was told of a hit."""
    return f"{hit.citation} {hit.standing} {hit.text} {_day(hit)}"


def tried_for(sentence: str, usable: Sequence[Hit], lead: Hit | None, beside: Sequence[Hit]) -> list[Passage]:
    """The closest passages that have all of the sentence's names and numbers.

    A sentence may also draw on several: on the `lead`, with those of `beside` that add something to it.
    """
    said = set(terms(sentence))
    single = [Passage(text, (hit,)) for hit in usable for text in _passages(hit, sentence)]
    single.sort(
        key=lambda passage: (-len(said.intersection(terms(passage.text))), passage.hits[0] is not lead)
    )
    tried = [passage for passage in single if not lacking(sentence, passage.text)][:_TRIED]
    if lead and (joined := _joined(sentence, lead, beside)) and not lacking(sentence, joined.text):
        tried.append(joined)
    return tried


def _joined(sentence: str, lead: Hit, beside: Sequence[Hit]) -> Passage | None:
    def best(hit: Hit) -> str:
        return "".join(_passages(hit, sentence)[:1])

    chosen = [lead]
    left = forms(sentence) - forms(best(lead))
    for hit in sorted(beside, key=lambda hit: -len(left & forms(best(hit)))):
        if left & forms(best(hit)) and sum(len(best(one)) for one in [*chosen, hit]) <= _READ_CHARS:
            chosen.append(hit)
            left -= forms(best(hit))
    others = frozenset().union(*(forms(best(hit)) for hit in chosen[1:]))
    only_leads = forms(best(lead)) - others
    if not (others and any(one & only_leads for one in specifics(sentence) or [forms(sentence)])):
        return None  # it rests on the others alone, which may be outdated
    in_order = sorted(chosen, key=lambda hit: hit.time)
    return Passage(". ".join(best(hit).rstrip(".") for hit in in_order), tuple(chosen))


def _passages(hit: Hit, sentence: str) -> list[str]:
    """Its best passages, with their day if the sentence names that."""
    found = best_passages(hit.text, sentence, _READ_CHARS - _HEADING_CHARS)[:_PASSAGES_PER_HIT]
    if hit.kind == "chunk":  # "It ends in August" is about what its file and heading name
        found = [f"{hit.citation[:_HEADING_CHARS]}: {text}" for text in found]
    dated = [f"{text} ({_day(hit)})" for text in found]
    return [
        min(pair, key=lambda text: len(lacking(sentence, text))) for pair in zip(found, dated, strict=True)
    ]


def _day(hit: Hit) -> str:
    day = hit.day or hit.time.date()
    return f"{day:%A} {day.day} {day:%B %Y}, {day}"
