"""Whether a recalled text, such as a chunk of a document, answers a question."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from aria_cli.language.excerpts import best_passages
from aria_cli.search.hit import Hit

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Judge

JUDGED_HITS = 5
_PASSAGES_PER_HIT = 2
_PASSAGE_CHARS = 260
_HEADING_CHARS = 60


def scores(judge: "Judge", question: str, hits: Sequence[Hit]) -> list[float]:
    """For each hit, the probability that its best passage answers. Only the first few are read."""
    passages = [_passages(hit, question) for hit in hits[:JUDGED_HITS]]
    judged = iter(judge.answers([(question, text) for texts in passages for text in texts]))
    best = [max((next(judged) for _ in texts), default=0.0) for texts in passages]
    return best + [0.0] * (len(hits) - len(best))


def _passages(hit: Hit, question: str) -> list[str]:
    found = best_passages(hit.text, question, _PASSAGE_CHARS)[:_PASSAGES_PER_HIT]
    # "It ends in August" is about what its file and heading name.
    return [f"{hit.citation[:_HEADING_CHARS]}: {text}" for text in found] if hit.kind == "chunk" else found
