"""Trains the judge's adapter and heads."""

import random
import time
from collections.abc import Iterator
from itertools import groupby

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.lessons import Lesson, Lessons
from training.network import Network

# The new heads learn faster than the adapter, which at their rate unlearns what the base model knew.
LEARNING_RATES = {"slow": 8e-4, "fast": 2e-3}
BATCH_PIECES = 520
WARM_UP = 0.04  # of the run; the rate then falls to 0


def fit(network: Network, lessons: Lessons, epochs: int, seed: int) -> Iterator[dict[str, np.ndarray]]:
    """Train, and give the trained numbers after each epoch."""
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    shuffler = random.Random(seed)
    named = dict(network.named_parameters())
    slow = [name for name in named if name.startswith("layers") or "pool" in name]
    groups = [
        {"params": [named[name] for name in slow], "peak": LEARNING_RATES["slow"]},
        {"params": [named[name] for name in named if name not in slow], "peak": LEARNING_RATES["fast"]},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    started = time.monotonic()
    network.train()
    for epoch in range(epochs):
        batches, losses = _batches(lessons.epoch(), shuffler), []
        for step, batch in enumerate(batches, 1):
            done = (epoch + step / len(batches)) / epochs
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
            loss = _loss(network, batch)
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(named.values(), 1.0)
            optimiser.step()
            losses.append(loss.item())
            if step % 100 == 0:
                minutes = (time.monotonic() - started) / 60
                print(f"{done:4.0%}  {minutes:4.1f} min  loss {np.mean(losses[-100:]):.3f}", flush=True)
        yield {name: value.detach().numpy().astype(np.float16) for name, value in named.items()}


def _batches(lessons: list[Lesson], shuffler: random.Random) -> list[list[Lesson]]:
    """Lessons of one length go together, whatever their task, so that no time goes on padding."""
    shuffler.shuffle(lessons)
    batches: list[list[Lesson]] = [[]]
    for lesson in sorted(lessons, key=lambda lesson: len(lesson.encoded.ids)):
        if (len(batches[-1]) + 1) * len(lesson.encoded.ids) > BATCH_PIECES:
            batches.append([])
        batches[-1].append(lesson)
    shuffler.shuffle(batches)
    return batches


def _loss(network: Network, batch: list[Lesson]) -> Tensor:
    batch = sorted(batch, key=lambda lesson: lesson.task)
    length = max(len(lesson.encoded.ids) for lesson in batch)
    ids, marks = (
        torch.tensor([[*row, *[0] * (length - len(row))] for row in rows])
        for rows in zip(*(lesson.encoded[:2] for lesson in batch), strict=True)
    )
    vectors = network(ids, marks)
    losses = []
    for task, members in groupby(enumerate(batch), key=lambda pair: pair[1].task):
        rows, group = zip(*members, strict=True)
        own = vectors[list(rows)]
        if task == "change":
            losses.append(_any_of(network.of_pair(own, task), [lesson.classes for lesson in group]))
        elif task == "answer":
            wanted = torch.tensor([lesson.classes for lesson in group], dtype=torch.float32)
            logits = network.of_pair(own, task)
            losses.append(1.5 * functional.binary_cross_entropy_with_logits(logits, wanted, reduction="sum"))
        else:
            losses.append(_tagging(network.heads["starts" if task == "sentence" else "needed"](own), group))
        if task == "sentence":
            parts = [(row, *part) for row, lesson in enumerate(group) for part in lesson.parts]
            logits = network.heads["kind"](own)
            means = torch.stack([logits[row, places].mean(0) for row, places, _ in parts])
            losses.append(_any_of(means, [kinds for _, _, kinds in parts]))
    return torch.stack(losses).sum() / len(batch)


def _any_of(logits: Tensor, right: list) -> Tensor:
    """Cross-entropy where any of several classes is right."""
    allowed = torch.full_like(logits, -1e4)
    for row, classes in enumerate(right):
        allowed[row, list(classes)] = 0
    return (logits.logsumexp(-1) - (logits + allowed).logsumexp(-1)).sum()


def _tagging(logits: Tensor, lessons: tuple[Lesson, ...]) -> Tensor:
    wanted, counts = torch.zeros((2, *logits.shape[:2]))
    for row, lesson in enumerate(lessons):
        if lesson.tagged is not None:
            wanted[row, list(lesson.tagged)] = 1
            first = 2 if lesson.task == "sentence" else 1  # a message's first piece always starts a part
            counts[row, first : len(lesson.encoded.spans) + 1] = 0.7 if lesson.task == "sentence" else 0.3
    return functional.binary_cross_entropy_with_logits(logits[..., 0], wanted, counts, reduction="sum")
