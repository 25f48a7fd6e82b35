"""Fits the linear models: three heads on the default embedder's vectors, and the weights of wordings."""

import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from aria_cli.models.embedding.embedder import Embedder
from aria_cli.models.judge import wording
from aria_cli.models.judge.labels import INTENT_HEADS, PART_HEADS, WORTH_KEEPING
from training import corpus

PASSED_SHARE = 0.98  # of the held-out messages with something to keep, so many must pass the first filter
_IMPLIED_INTENTS = 7_000  # more would drown the rare purposes
_RARE = 1_000
_RIVALS = 512
_SHARPNESS = 20


def fit_wording(path: Path) -> None:
    parts = [
        (text[slice(*span)], label)
        for source, text, labelled, _ in (*corpus.sentences(), *corpus.borrowed_sentences())
        for span, label in labelled
        if source.split == "training"
    ]
    _fit_heads(path, PART_HEADS, parts, decay=3e-6)


def fit_intents(path: Path) -> None:
    implied = map(corpus.implied_intent, (*corpus.sentences(), *corpus.borrowed_sentences()))
    # A request may have nearly any purpose, and would only strengthen the commonest.
    telling = [one for one in implied if "advice" not in one.labels[0]]
    by_labels = defaultdict(list)
    for one in telling:
        by_labels[one.labels].append(one)
    # The rare labels are taken whole, and the common ones share what is left.
    rare = [one for group in by_labels.values() if len(group) < _RARE for one in group]
    common = [one for one in telling if len(by_labels[one.labels]) >= _RARE]
    labelled = [*corpus.intents(), *rare, *random.Random(0).sample(common, _IMPLIED_INTENTS - len(rare))]
    _fit_heads(
        path, INTENT_HEADS, [one[1:] for one in labelled if one.source.split == "training"], decay=3e-7
    )


def _fit_heads(
    path: Path,
    heads: Mapping[str, Sequence[str]],
    texts: Sequence[tuple[str, Sequence[Sequence[str]]]],
    decay: float,
) -> None:
    """Each text has, for each head, the labels of which any is right."""
    columns = [
        _by_wording(
            [(text, list(map(labels.index, right[at]))) for text, right in texts if right[at]],
            len(labels),
            decay,
        )
        for at, labels in enumerate(heads.values())
    ]
    np.save(path, np.hstack(columns).astype(np.float16))


def _by_wording(parts: list[tuple[str, list[int]]], classes: int, decay: float) -> np.ndarray:
    features = [wording.features(text) for text, _ in parts]
    flat, sizes = (
        torch.tensor([one for row in features for one in row]),
        torch.tensor(list(map(len, features))),
    )
    shares = sizes.float().rsqrt().repeat_interleave(sizes)
    barred = torch.full((len(parts), classes), -1e4)
    for row, (_, right) in enumerate(parts):
        barred[row, right] = 0
    weight = torch.zeros(wording.FEATURES, classes, requires_grad=True)

    def loss() -> torch.Tensor:
        logits = functional.embedding_bag(
            flat, weight, sizes.cumsum(0) - sizes, mode="sum", per_sample_weights=shares
        )
        return (logits.logsumexp(1) - (logits + barred).logsumexp(1)).mean() + decay * weight.square().sum()

    _minimise(loss, [weight], steps=60)
    return weight.detach().numpy()


def fit_vector_heads(path: Path, embedder: Embedder) -> None:
    heads = {"worth_keeping": _worth_keeping, "topic": _topic, "answer": _towards_answer}
    arrays = {
        f"{name}.{part}": array.astype(np.float16)
        for name, fit in heads.items()
        for part, array in zip(("weight", "bias"), fit(embedder), strict=True)
    }
    np.savez(path, **arrays)


def _worth_keeping(embedder: Embedder) -> tuple[np.ndarray, np.ndarray]:
    kept = set(WORTH_KEEPING)
    examples = [
        one
        for one in corpus.sentences()
        if all(kept.issuperset(label.kind) or kept.isdisjoint(label.kind) for _, label in one.parts)
    ]
    rows = embedder.embed([one.text for one in examples])
    wanted = np.array([any(kept.issuperset(label.kind) for _, label in one.parts) for one in examples])
    held_out = np.array([one.source.split != "training" for one in examples])
    weight, bias = _regression(rows[~held_out], wanted[~held_out].astype(np.int64), decay=3e-5)
    weight, bias = weight[1:] - weight[:1], bias[1:] - bias[:1]
    scores = rows[held_out] @ weight[0] + bias[0]
    floor = np.quantile(scores[wanted[held_out]], 1 - PASSED_SHARE)
    dropped = np.mean(scores[~wanted[held_out]] < floor)
    print(
        f"first filter: passes {PASSED_SHARE} of what is worth keeping, and drops {dropped:.2f} of the rest"
    )
    return weight, (bias - floor).astype(np.float32)


def _topic(embedder: Embedder) -> tuple[np.ndarray, np.ndarray]:
    topics = [texts for _, texts in corpus.topics()]
    rows = embedder.embed([text for texts in topics for text in texts])
    return _regression(rows, np.repeat(np.arange(len(topics)), [len(texts) for texts in topics]), decay=3e-5)


def _towards_answer(embedder: Embedder) -> tuple[np.ndarray, np.ndarray]:
    """What to add to a question's vector so that it picks its answer from those to other questions."""
    asked = [*corpus.questions(), *(question for life in corpus.lives() for question in life.questions)]
    pairs = [
        (one, answer)
        for one in asked
        if one.label and one.source.split == "training"
        for answer in one.answers[:2]
    ]
    texts = sorted({text for one, answer in pairs for text in (one.text, answer)}, key=len)
    vectors = dict(zip(texts, torch.from_numpy(embedder.embed(texts)), strict=True))
    random.Random(0).shuffle(pairs)
    pairs.sort(key=lambda pair: pair[0].source.language)  # or the language would give the answer away
    questions = torch.stack([vectors[one.text] for one, _ in pairs]).split(_RIVALS)
    answers = torch.stack([vectors[answer] for _, answer in pairs]).split(_RIVALS)
    width = questions[0].shape[1]
    weight, bias = torch.zeros(width, width, requires_grad=True), torch.zeros(width, requires_grad=True)

    def contrast(rows: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
        turned = functional.normalize(rows + functional.linear(rows, weight, bias))
        return functional.cross_entropy(_SHARPNESS * turned @ wanted.T, torch.arange(len(rows)))

    def loss() -> torch.Tensor:
        return torch.stack(list(map(contrast, questions, answers))).mean() + 2e-3 * weight.square().sum()

    _minimise(loss, [weight, bias], steps=40)
    return weight.detach().numpy(), bias.detach().numpy()


def _regression(rows: np.ndarray, classes: np.ndarray, decay: float) -> tuple[np.ndarray, np.ndarray]:
    """Logistic regression."""
    weight = torch.zeros(classes.max() + 1, rows.shape[1], requires_grad=True)
    bias = torch.zeros(len(weight), requires_grad=True)

    def loss() -> torch.Tensor:
        logits = functional.linear(torch.from_numpy(rows), weight, bias)
        return functional.cross_entropy(logits, torch.from_numpy(classes)) + decay * weight.square().sum()

    _minimise(loss, [weight, bias], steps=300)
    return weight.detach().numpy(), bias.detach().numpy()


def _minimise(loss: Callable[[], torch.Tensor], weights: list[torch.Tensor], steps: int) -> None:
    optimiser = torch.optim.LBFGS(weights, max_iter=steps, history_size=10, line_search_fn="strong_wolfe")

    def step() -> torch.Tensor:
        optimiser.zero_grad()
        (value := loss()).backward()
        return value

    optimiser.step(step)
