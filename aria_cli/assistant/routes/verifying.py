"""Tells the recalled texts that answer a question from those that are only related to it."""

from dataclasses import replace

from aria_cli.answering import answers, passages
from aria_cli.assistant import quoting
from aria_cli.assistant.replies import say
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.understanding.judging import judge_of

_RELATED_SHOWN = 4


def verified(situation: Situation, evidence: Evidence) -> Evidence:
    """The evidence with the answer that aria gives without a chat model, unless it has one already."""
    if evidence.answer is not None or evidence.otherwise is not None:
        return evidence
    hits = [hit for hit in evidence.hits if hit.kind != "rollup"]  # a rollup quotes questions too
    hits.sort(key=lambda hit: -hit.score)
    judge = judge_of(situation.store) if hits else None
    if judge is None:
        shown = sorted(hits[:_RELATED_SHOWN], key=lambda hit: hit.time, reverse=True)
        if not shown:
            return quoting.declined(situation, evidence, [])
        answer = "\n\n".join(
            [say("related", situation.text), *(quoting.quote(situation, hit) for hit in shown)]
        )
        return replace(evidence, otherwise=answer, quoted=shown)
    scores = passages.scores(judge, situation.reading.question, hits)
    # What the user said has had its turn in `recall.answers`, which also weighs how close it is.
    scores = [
        min(score, answers.NEAR_MISS)
        if (hit.kind == "claim" or hit.role == "user") and evidence.route == "general"
        else score
        for hit, score in zip(hits, scores, strict=True)
    ]
    best = next(
        hit for hit, score in zip(hits, scores, strict=True) if score >= answers.AS_GOOD * max(scores)
    )
    if max(scores) < answers.ANSWERS:
        return quoting.declined(situation, evidence, [best] if max(scores) >= answers.NEAR_MISS else [])
    return replace(evidence, otherwise=quoting.quote(situation, best), quoted=[best])
