"""The answer when there is no model: the best memory or passage, word for word, with its source."""

import re
from dataclasses import replace

from aria_cli.assistant import cues, excerpts, fit
from aria_cli.assistant.replies import say
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.language.lines import one_line
from aria_cli.recall.hit import Hit

QUOTE_CHARS = 800
MOST_CLAIMS = 6
NEARLY_AS_GOOD = 0.85


def from_memory(situation: Situation, evidence: Evidence) -> Evidence:
    """The evidence with an answer, and with only the hits that the answer quotes."""
    text = situation.text
    if evidence.otherwise is not None:
        return replace(evidence, hits=evidence.quoted, answer=evidence.otherwise)
    if cues.only_tells(text) or (situation.saved and not cues.asks(text)):
        learned = situation.saved or situation.private
        return replace(evidence, hits=[], answer=say("heard" if learned else "heard_only", text))
    hits = [hit for hit in evidence.hits if hit.kind != "rollup"]  # a rollup quotes questions too
    fits = fit.judged(situation, hits)
    best = max(fits, default=fit.Fit.NONE)
    if not best:
        if situation.material:
            return replace(
                evidence, hits=[], answer=say("needs_model", text, name=situation.material[-1].name)
            )
        return replace(evidence, hits=[], answer=say("nothing", text))
    quoted = best_of([hit for hit, its in zip(hits, fits, strict=True) if its == best])
    lines = [quote(situation, hit) for hit in quoted]
    if best < fit.Fit.FULL:
        quoted, lines = quoted[:1], [say("closest", text), lines[0]]
    return replace(evidence, hits=quoted, answer="\n\n".join(lines))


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
        if passage := excerpts.best_passage(situation.store, each.text, question, QUOTE_CHARS):
            return each.name, block(passage, each.name)
    return None


def label(hit: Hit) -> str:
    """Where a hit is from and, for a claim, whether and when it holds."""
    outdated = hit.status not in (None, "active")
    standing = f"not current: {hit.standing}" if outdated else hit.standing or (hit.day and f"date {hit.day}")
    return f"{hit.citation}; {standing}" if standing else hit.citation


def quote(situation: Situation, hit: Hit) -> str:
    text = body_of(hit)
    if len(text) > QUOTE_CHARS:
        passage = excerpts.best_passage(situation.store, text, situation.text, QUOTE_CHARS)
        text = passage or one_line(text, QUOTE_CHARS)
    return block(text, label(hit))


def body_of(hit: Hit) -> str:
    """A hit's text without the headings that a chunk begins with, which its citation gives."""
    body = re.sub(r"\A(?:#{1,6} [^\n]*\n+)+", "", hit.text) if hit.kind == "chunk" else ""
    return body or hit.text


def block(passage: str, source: str) -> str:
    lines = [f"> {line}".rstrip() for line in passage.strip().splitlines()]
    return "\n".join([*lines, ">", f"> — {source}"])
