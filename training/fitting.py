"""Trains the judge's adapter and heads.

Two cores allow under two passes over all lessons in an hour. So each round takes the lessons that the network
last got wrong or was unsure of, and a sample of the rest.
"""

import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from aria_cli.models.judge.judge import Judge
from training.lessons import Lesson, Lessons
from training.network import Network

# The heads learn faster than the adapter, which at their rate unlearns what the base model knew.
LEARNING_RATES = {"slow": 5e-4, "fast": 1e-3}
BATCH_PIECES = 640
WARM_UP = 0.04  # of the run; the rate then falls to 0
UNLEARNT = 0.15  # a lesson with this loss is in every round
LEAST_SHARE = 0.15  # of the rounds, for a lesson with none


def first_losses(network: Network, judge: Judge, lessons: Lessons) -> np.ndarray:
    """Each lesson's loss under the judge that the network starts from, which runs twice as fast as torch."""
    with ThreadPoolExecutor(torch.get_num_threads()) as threads, torch.inference_mode():
        every, found = lessons.epoch(), []
        for start in range(0, len(every), 64):
            batch = every[start : start + 64]
            vectors = map(torch.from_numpy, threads.map(judge.vectors, (one.encoded for one in batch)))
            found += _losses(network, pad_sequence(list(vectors), batch_first=True), batch).tolist()
    return np.array(found)


def fit(
    network: Network, lessons: Lessons, losses: np.ndarray, pieces: int, seed: int
) -> Iterator[dict[str, np.ndarray]]:
    """Train on so many pieces of text, and give the trained numbers after each round. `losses` is kept up."""
    torch.set_flush_denormal(True)
    dice = random.Random(seed)
    named = dict(network.named_parameters())
    slow = [name for name in named if name.startswith("layers") or "pool" in name]
    groups = [
        {"params": [named[name] for name in slow], "peak": LEARNING_RATES["slow"]},
        {"params": [named[name] for name in named if name not in slow], "peak": LEARNING_RATES["fast"]},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    started, done = time.monotonic(), 0.0
    network.train()
    while done < 1:
        every = lessons.epoch()
        chosen = [at for at, loss in enumerate(losses) if dice.random() < max(loss / UNLEARNT, LEAST_SHARE)]
        print(f"{len(chosen)} of {len(every)} lessons, mean loss of all {losses.mean():.3f}", flush=True)
        for step, places in enumerate(_batches(every, chosen, dice), 1):
            batch = [every[at] for at in places]
            done += sum(len(lesson.encoded.ids) for lesson in batch) / pieces
            if done >= 1:
                break
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
            found = _losses(network, _vectors(network, batch), batch)
            optimiser.zero_grad()
            found.mean().backward()
            torch.nn.utils.clip_grad_norm_(named.values(), 1.0)
            optimiser.step()
            losses[places] = found.detach().numpy()
            if step % 200 == 0:
                print(f"{done:4.0%}  {(time.monotonic() - started) / 60:4.1f} min", flush=True)
        yield {name: value.detach().numpy().copy() for name, value in named.items()}


def _batches(lessons: list[Lesson], chosen: list[int], dice: random.Random) -> list[list[int]]:
    """Lessons of one length go together, whatever their task, so that no time goes on padding."""
    batches: list[list[int]] = [[]]
    for at in sorted(chosen, key=lambda at: (len(lessons[at].encoded.ids), dice.random())):
        if (len(batches[-1]) + 1) * len(lessons[at].encoded.ids) > BATCH_PIECES:
            batches.append([])
        batches[-1].append(at)
    dice.shuffle(batches)
    return batches


def _vectors(network: Network, batch: list[Lesson]) -> Tensor:
    ids, marks = (
        pad_sequence(list(map(torch.tensor, rows)), batch_first=True)
        for rows in zip(*(lesson.encoded[:2] for lesson in batch), strict=True)
    )
    return network(ids, marks)


def _losses(network: Network, vectors: Tensor, batch: list[Lesson]) -> Tensor:
    """One for each lesson."""
    found = torch.zeros(len(batch))
    for task in sorted({lesson.task for lesson in batch}):
        rows = [row for row, lesson in enumerate(batch) if lesson.task == task]
        found[rows] = _of_one_task(network, vectors[rows], [batch[row] for row in rows])
    return found


def _of_one_task(network: Network, vectors: Tensor, lessons: list[Lesson]) -> Tensor:
    task = lessons[0].task
    if task == "change":
        return _any_of(network.of_pair(vectors, task), [lesson.classes for lesson in lessons])
    if task == "answer":
        wanted = torch.tensor([lesson.classes for lesson in lessons], dtype=torch.float32)
        logits = network.of_pair(vectors, task)
        return 1.5 * functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")[:, 0]
    if task == "fragment":
        return _tagging(network.heads["needed"](vectors), lessons)
    parts = [(row, *part) for row, lesson in enumerate(lessons) for part in lesson.parts]
    logits = network.heads["kind"](vectors)
    means = torch.stack([logits[row, places].mean(0) for row, places, _ in parts])
    of_parts = _any_of(means, [kinds for _, _, kinds in parts])
    rows = torch.tensor([row for row, _, _ in parts])
    return _tagging(network.heads["starts"](vectors), lessons).index_add(0, rows, of_parts)


def _any_of(logits: Tensor, right: list) -> Tensor:
    """Cross-entropy where any of several classes is right."""
    allowed = torch.full_like(logits, -1e4)
    for row, classes in enumerate(right):
        allowed[row, list(classes)] = 0
    return logits.logsumexp(-1) - (logits + allowed).logsumexp(-1)


def _tagging(logits: Tensor, lessons: list[Lesson]) -> Tensor:
    wanted, counts = torch.zeros((2, *logits.shape[:2]))
    for row, lesson in enumerate(lessons):
        if lesson.tagged is not None:
            wanted[row, list(lesson.tagged)] = 1
            first = 2 if lesson.task == "sentence" else 1  # a message's first piece always starts a part
            counts[row, first : len(lesson.encoded.spans) + 1] = 0.7 if lesson.task == "sentence" else 0.3
    each = functional.binary_cross_entropy_with_logits(logits[..., 0], wanted, counts, reduction="none")
    return each.sum(1)
