"""Runs the finished judge on the examples that were held out: to calibrate it, and to report on it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from aria_cli.learning.comparing import SURE
from aria_cli.models.embedding.embedder import Embedder
from aria_cli.models.judge.judge import Judge
from aria_cli.models.judge.labels import KINDS, Bearing
from training import corpus
from training.near_misses import Ranked

_TEMPERATURES = np.arange(0.7, 4, 0.05)


class Trial(NamedTuple):
    head: str
    language: str
    chances: list[float]
    right: list[int]
    case: str


def trials(judge: Judge, embedder: Embedder) -> list[Trial]:
    changes = [change for change in corpus.changes() if change.source.held_out]
    questions = [question for question in corpus.questions() if question.source.held_out]
    for life in (Ranked(life, embedder) for life in corpus.lives() if life.source.held_out):
        changes += [*life.changes(), *(pair for _, pairs in life.unchanged() for pair in pairs[:2])]
        questions += [question._replace(others=question.others[:5]) for question in life.questions()]
    return [*_sentences(judge), *_changes(judge, changes), *_answers(judge, questions), *_fragments(judge)]


def temperatures(tried: list[Trial]) -> dict[str, float]:
    """For each head, the divisor of its logits under which its probabilities fit the outcomes best."""

    def surprise(head: str, temperature: float) -> float:
        own = [trial for trial in tried if trial.head == head]
        odds = [np.clip(trial.chances, 1e-12, 1) ** (1 / temperature) for trial in own]
        return -sum(np.log(o[trial.right].sum() / o.sum()) for o, trial in zip(odds, own, strict=True))

    return {
        head: round(float(min(_TEMPERATURES, key=lambda t: surprise(head, t))), 2)
        for head in ("kind", "change", "answer")
    }


def report(tried: list[Trial], *, misses: bool = False) -> None:
    """Print each head's accuracy by language, and what acting only on sure changes gives."""
    shares: dict[str, list[bool]] = defaultdict(list)
    outdating = [Bearing._fields.index(name) for name in ("replaces", "ends", "completes")]
    for head, language, chances, right, case in tried:
        is_right = int(np.argmax(chances)) in right
        shares[f"{head} {language}"].append(is_right)
        if head == "change":
            sure = Bearing(*chances).outdates >= SURE
            if right[0] in outdating:
                shares["changes acted on"].append(sure)
            elif Bearing._fields[right[0]] == "both_hold":
                shares["true claims kept"].append(not sure)
        if misses and not is_right:
            print(f"miss {head} {right} as {np.argmax(chances)} ({max(chances):.2f}): {case}")
    for name, outcomes in sorted(shares.items()):
        print(f"{name:20} {np.mean(outcomes):.3f} of {len(outcomes)}")


def _sentences(judge: Judge) -> Iterator[Trial]:
    for source, text, parts, parted in corpus.sentences():
        if source.held_out:
            found = judge.parts(text)
            if parted:
                is_right = [one.start for one in found] == [start for (start, _), _ in parts]
                yield _yes_or_no("parts", source, is_right, " | ".join(text[p.start : p.stop] for p in found))
            for (start, stop), kinds in parts:
                nearest = min(found, key=lambda one: abs(one.start - start) + abs(one.stop - stop))
                yield Trial(
                    "kind", source.language, [nearest.kinds[k] for k in KINDS], kinds, text[start:stop]
                )


def _changes(judge: Judge, held: list[corpus.Change]) -> Iterator[Trial]:
    for change, bearing in zip(held, judge.bearings([(c.earlier, c.later) for c in held]), strict=True):
        case = f"{change.earlier} -> {change.later}"
        yield Trial("change", change.source.language, list(bearing), change.bearings, case)


def _answers(judge: Judge, held: list[corpus.Question]) -> Iterator[Trial]:
    for source, question, _, answers, others in held:
        texts = [*answers, *others]
        for text, chance in zip(texts, judge.answers([(question, text) for text in texts]), strict=True):
            yield Trial(
                "answer",
                source.language,
                [1 - chance, chance],
                [int(text in answers)],
                f"{question} / {text}",
            )


def _fragments(judge: Judge) -> Iterator[Trial]:
    for source, earlier, later, needed in corpus.fragments():
        if source.held_out:
            found = judge.needed(earlier, later)
            overlaps = any(a < d and c < b for a, b in found for c, d in needed)
            case = f"{earlier} >> {later}: {[earlier[slice(*span)] for span in found]}"
            yield _yes_or_no("fragment", source, overlaps or found == needed, case)


def _yes_or_no(head: str, source: corpus.Source, is_right: bool, case: str) -> Trial:
    return Trial(head, source.language, [float(not is_right), float(is_right)], [1], case)
