"""The answer when there is no model: the best memory or passage, word for word, with its source."""

import re
from dataclasses import replace

from aria_cli.assistant import cues
from aria_cli.assistant.replies import say
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.language.excerpts import excerpt, shares_words
from aria_cli.search.hit import Hit

QUOTE_CHARS = 800
MOST_CLAIMS = 6
NEARLY_AS_GOOD = 0.85


def declined(situation: Situation, evidence: Evidence, closest: list[Hit]) -> Evidence:
    """The evidence with word that aria has no answer, and with the text that came closest, if any did."""
    text = situation.text
    if closest:
        answer = f"{say('closest', text)}\n\n{quote(situation, closest[0])}"
    elif situation.material:
        answer = say("needs_model", text, name=situation.material[-1].name)
    else:
        answer = say("nothing", text)
    return replace(evidence, otherwise=answer, quoted=closest[:1], declines=True)


def best_of(hits: list[Hit]) -> list[Hit]:
    """The best hit, and if it is a claim, the few that are nearly as good."""
    best = max(hits, key=lambda hit: hit.score)
    peers = [
        hit
        for hit in hits
        if hit is not best
        and hit.kind == best.kind == "claim"
        and hit.status == best.status
        and hit.score >= NEARLY_AS_GOOD * best.score
    ]
    return [best, *peers][:MOST_CLAIMS]


def from_material(situation: Situation) -> tuple[str, str] | None:
    """The name of the material that answers the question, and the quote from it."""
    for each in reversed(situation.material):
        question = cues.without_frame(situation.text)
        if shares_words(each.text, question):
            return each.name, block(excerpt(each.text, question, QUOTE_CHARS), each.name)
    return None


def label(hit: Hit) -> str:
    """Where a hit is from and, for a claim, whether and when it holds."""
    outdated = hit.status not in (None, "active")
    standing = f"not current: {hit.standing}" if outdated else hit.standing or (hit.day and f"date {hit.day}")
    return f"{hit.citation}; {standing}" if standing else hit.citation


def quote(situation: Situation, hit: Hit) -> str:
    return block(excerpt(body_of(hit), situation.reading.question, QUOTE_CHARS), label(hit))


def body_of(hit: Hit) -> str:
    """A hit's text without the headings that a chunk begins with, which its citation gives."""
    body = re.sub(r"\A(?:#{1,6} [^\n]*\n+)+", "", hit.text) if hit.kind == "chunk" else ""
    return body or hit.text


def block(passage: str, source: str) -> str:
    lines = [f"> {line}".rstrip() for line in passage.strip().splitlines()]
    return "\n".join([*lines, ">", f"> — {source}"])
