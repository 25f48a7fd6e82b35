"""Runs the finished judge on examples that it was not trained on: to calibrate it, and to report on it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from aria_cli.models.judge.judge import Judge, Labelled
from aria_cli.models.judge.labels import INTENT_HEADS, PART_HEADS
from aria_cli.understanding.intent import intent_of
from training import corpus
from training.corpus import Label, Sentence, Source, Split

_TEMPERATURES = np.arange(0.7, 4, 0.1)


class Trial(NamedTuple):
    head: str
    language: str
    chances: dict[str, float]
    right: tuple[str, ...]
    case: str
    by_wording: Sequence[float] = (0,)  # its share of the logits


def trials(judge: Judge, split: Split) -> list[Trial]:
    sentences = [one for one in corpus.sentences() if one.source.split == split]
    sentences += [one for one in corpus.borrowed_sentences() if one.source.split == split][::3]
    return [*_labels(judge, sentences), *_changes(judge, split), *_answers(judge, split)]


def intents(judge: Judge) -> Iterator[Trial]:
    """None of the examples that are set aside calibrates an intent, so all of them test."""
    for source, text, labels in corpus.intents():
        if source.split != "training":
            found = [intent_of(text, judge).purpose, *intent_of(text)]
            heads = zip(["purpose", *(f"{one}.wording" for one in INTENT_HEADS)], found, strict=True)
            for (head, label), right in zip(heads, [labels[0], *labels], strict=True):
                yield Trial(head, source.language, {label: 1}, right, text)


def labelled_parts(
    judge: Judge, sentences: Iterable[Sentence]
) -> Iterator[tuple[Source, str, Label, Labelled, list[Labelled]]]:
    """Each part's words and label, with the nearest part that the judge finds, and all that it finds."""
    for source, text, parts, _ in sentences:
        found = judge.parts(text)
        for (start, stop), label in parts:
            nearest = min(found, key=lambda one: abs(one.start - start) + abs(one.stop - stop))
            yield source, text[start:stop], label, nearest, found


def temperatures(tried: list[Trial]) -> dict[str, float]:
    """For each head, the divisors of its logits and of the wording's under which it fits the outcomes best.

    The trials must come from a judge that has none.
    """
    found = {}
    for head in dict.fromkeys(trial.head for trial in tried):
        own = [trial for trial in tried if trial.head == head]
        wording = np.array([trial.by_wording for trial in own])
        network = np.log(np.clip([list(trial.chances.values()) for trial in own], 1e-35, 1)) - wording
        right = np.array([[label in trial.right for label in trial.chances] for trial in own])
        options = product(_TEMPERATURES, _TEMPERATURES if wording.any() else [1])
        _, *best = min(
            (_loss((network + wording / of_words) / whole, right), whole, of_words)
            for whole, of_words in options
        )
        names = [head, f"{head}.wording"] if wording.any() else [head]
        found |= {name: round(float(value), 2) for name, value in zip(names, best, strict=False)}
    return found


def _loss(logits: np.ndarray, right: np.ndarray) -> float:
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return -np.log((odds * right).sum(1) / odds.sum(1) + 1e-30).sum()


def report(tried: list[Trial], *, misses: bool = False) -> None:
    """Print each head's accuracy by language."""
    shares: dict[str, list[bool]] = defaultdict(list)
    for head, language, chances, right, case, _ in tried:
        likeliest = max(chances, key=chances.__getitem__)
        shares[f"{head} {language}"].append(likeliest in right)
        if misses and likeliest not in right:
            print(f"miss {head} {'/'.join(right[:3])} as {likeliest} ({chances[likeliest]:.2f}): {case}")
    for name, outcomes in sorted(shares.items()):
        print(f"{name:20} {np.mean(outcomes):.3f} of {len(outcomes)}")


def _labels(judge: Judge, sentences: list[Sentence]) -> Iterator[Trial]:
    for source, words, label, found, _ in labelled_parts(judge, sentences):
        for head, chances, right in zip(PART_HEADS, found[2:], label, strict=True):
            if right:
                yield Trial(head, source.language, chances, right, words, judge.by_wording(words)[head])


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
