"""Runs the finished judge on examples that it was not trained on: to calibrate it, and to report on it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from aria_cli.models.judge.judge import Judge, Labelled
from aria_cli.models.judge.labels import PART_HEADS
from training import corpus
from training.corpus import Label, Sentence, Source, Split

_TEMPERATURES = np.arange(0.7, 4, 0.05)


class Trial(NamedTuple):
    head: str
    language: str
    chances: dict[str, float]
    right: tuple[str, ...]
    case: str


def trials(judge: Judge, split: Split) -> list[Trial]:
    sentences = [one for one in corpus.sentences() if one.source.split == split]
    sentences += [one for one in corpus.borrowed_sentences() if one.source.split == split][::3]
    return [*_labels(judge, sentences), *_changes(judge, split), *_answers(judge, split)]


def labelled_parts(
    judge: Judge, sentences: Iterable[Sentence]
) -> Iterator[tuple[Source, str, Label, Labelled]]:
    """Each part's words and label, with the part nearest to it that the judge finds."""
    for source, text, parts, _ in sentences:
        found = judge.parts(text)
        for (start, stop), label in parts:
            nearest = min(found, key=lambda one: abs(one.start - start) + abs(one.stop - stop))
            yield source, text[start:stop], label, nearest


def temperatures(tried: list[Trial]) -> dict[str, float]:
    """For each head, the divisor of its logits under which its probabilities fit the outcomes best."""

    def loss(own: list[Trial], temperature: float) -> float:
        odds = np.clip([list(trial.chances.values()) for trial in own], 1e-12, 1) ** (1 / temperature)
        right = np.array([[label in trial.right for label in trial.chances] for trial in own])
        return -np.log((odds * right).sum(1) / odds.sum(1)).sum()

    by_head = defaultdict(list)
    for trial in tried:
        by_head[trial.head].append(trial)
    return {
        head: round(float(min(_TEMPERATURES, key=lambda t: loss(own, t))), 2) for head, own in by_head.items()
    }


def report(tried: list[Trial], *, misses: bool = False) -> None:
    """Print each head's accuracy by language."""
    shares: dict[str, list[bool]] = defaultdict(list)
    for head, language, chances, right, case in tried:
        likeliest = max(chances, key=chances.__getitem__)
        shares[f"{head} {language}"].append(likeliest in right)
        if misses and likeliest not in right:
            print(f"miss {head} {'/'.join(right[:3])} as {likeliest} ({chances[likeliest]:.2f}): {case}")
    for name, outcomes in sorted(shares.items()):
        print(f"{name:20} {np.mean(outcomes):.3f} of {len(outcomes)}")


def _labels(judge: Judge, sentences: list[Sentence]) -> Iterator[Trial]:
    for source, words, label, found in labelled_parts(judge, sentences):
        for head, chances, right in zip(PART_HEADS, found[2:], label, strict=True):
            if right:
                yield Trial(head, source.language, chances, right, words)


def _changes(judge: Judge, split: Split) -> Iterator[Trial]:
    held = [change for change in corpus.changes() if change.source.split == split]
    for change, bearing in zip(held, judge.bearings([(c.earlier, c.later) for c in held]), strict=True):
        case = f"{change.earlier} -> {change.later}"
        yield Trial("change", change.source.language, bearing._asdict(), change.bearings, case)


def _answers(judge: Judge, split: Split) -> Iterator[Trial]:
    for question in corpus.questions():
        if question.source.split == split:
            pairs = [(question.text, text) for text in (*question.answers, *question.others[:3])]
            for (_, text), chance, stance in zip(
                pairs, judge.answers(pairs), judge.stances(pairs), strict=True
            ):
                language, case = question.source.language, f"{question.text} / {text}"
                if question.label:
                    right = "yes" if text in question.answers else "no"
                    yield Trial("answer", language, {"yes": chance, "no": 1 - chance}, (right,), case)
                if said := question.stance(text):
                    yield Trial("stance", language, stance._asdict(), (said,), case)
