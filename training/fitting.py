"""Trains the judge's adapter and heads.

Two cores allow about three passes over all examples. So each round takes those that the network has not seen,
or last got wrong or was unsure of, and a sample of the rest. One worker for each core takes batches, and all
update the same weights without waiting.
"""

import math
import random
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
import torch.multiprocessing
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from aria_cli.listener import Listener
from aria_cli.models import runtime
from aria_cli.models.embedding.embedder import Embedder
from aria_cli.models.judge import assembling, base
from aria_cli.models.judge.encoding import Encoder
from training import encoding, graph, sampling
from training.encoding import Classes, Prepared
from training.muon import Muon
from training.network import Network
from training.sampling import Example

HEAD_RATE, POOL_RATE = 1e-3, 3e-4
BATCH_PIECES = 800
WARM_UP, STEADY = 0.01, 0.2  # of the run; the rate then falls to 0
UNLEARNT = 0.15  # an example with this loss is in every round
LEAST_SHARE = 0.25  # of the rounds, for an example with none
STALE_STEPS = 4  # a gradient is dropped if the other workers have taken more steps meanwhile
SAVE_EVERY_S = 240
_SAMPLE = 400  # examples, by which the optimiser learns what the layers are given
_HEAD_WEIGHTS = {"answer": 1.5, "level": 0.7, "operation": 0.7}


def train(into: Path, state: Path, minutes: float, embedder: Embedder, seed: int) -> None:
    """Write the adapter whenever the state is saved, so that there is something to look at meanwhile."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    state.parent.mkdir(parents=True, exist_ok=True)
    weights, *vocabulary = base.fetch(Listener())
    network = Network(weights)
    for _ in Run(network, state, minutes, embedder, Encoder(*vocabulary)).rounds():
        adapter = {name: value.numpy() for name, value in network.state_dict().items()}
        np.savez(into / assembling.ADAPTER, **{name: a.astype(np.float16) for name, a in adapter.items()})
        graph.write(into / assembling.GRAPH, assembling.tensors(weights, adapter))
    state.unlink()


class Run:
    """It keeps its state in a file, and goes on from that after a stop."""

    def __init__(
        self, network: Network, file: Path, minutes: float, embedder: Embedder, encoder: Encoder
    ) -> None:
        self.network, self._file, self._budget_s = network.share_memory(), file, 60 * minutes
        self._embedder, self._encoder = embedder, encoder
        dice = random.Random(0)
        sample = _batched(dice.sample(sampling.examples(embedder, 1), _SAMPLE), encoder, dice)
        self._muon = Muon(network, lambda: [_losses(network, batch) for batch in sample])
        named = {name: one for name, one in network.named_parameters() if not name.startswith("layers")}
        groups = [
            {"params": [named[name] for name in named if "pool" in name], "peak": POOL_RATE},
            {"params": [named[name] for name in named if "pool" not in name], "peak": HEAD_RATE},
        ]
        self._adam = torch.optim.AdamW(groups, lr=0, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
        for parameter in named.values():
            parameter.grad = torch.zeros_like(parameter)
        self._adam.step()  # which makes its state
        self._losses: dict[int, float] = {}
        self._round, self._left = 0, set[int]()  # the examples of this round that are still to come
        self._unseen_losses: list[float] = []
        self.spent_s, self.pieces = 0.0, 0
        if file.exists():
            saved = torch.load(file, weights_only=False)
            network.load_state_dict(saved["network"])
            self._adam.load_state_dict(saved["optimiser"])
            self._losses, self._round, self._left, self.spent_s, self.pieces = saved["progress"]
        for state in self._adam.state.values():
            for tensor in state.values():
                tensor.share_memory_()
        self._steps = next(iter(self._adam.state.values()))["step"]
        self._began = time.monotonic() - self.spent_s

    def rounds(self) -> Iterator[None]:
        """Train until the time is spent, pausing here whenever the state has been saved."""
        global _run
        _run, saved_at = self, time.monotonic()
        with torch.multiprocessing.get_context("fork").Pool(runtime.threads()) as workers:
            while self._progress() < 1:
                for found, pieces in workers.imap_unordered(_step, self._batches()):
                    self._unseen_losses += [loss for key, loss in found.items() if key not in self._losses]
                    self._losses |= found
                    self._left -= found.keys()
                    self.pieces += pieces
                    if self._progress() >= 1:
                        break
                    if time.monotonic() - saved_at > SAVE_EVERY_S:
                        saved_at = self._save()
                        yield
                self._left = set()
        self._save()
        yield

    def step(self, batch: list[Prepared]) -> tuple[dict[int, float], int]:
        """Learn from a batch. Gives each example's loss, and the number of pieces."""
        steps_before = float(self._steps)
        losses = _losses(self.network, batch)
        self.network.zero_grad()
        # A batch of long texts has few examples, which should count no more than others.
        (losses.sum() / math.sqrt(len(batch) * 40)).backward()
        if float(self._steps) - steps_before > STALE_STEPS:
            return {}, 0
        done = self._progress()
        rate = max(min(done / WARM_UP, 1, (1 - done) / (1 - STEADY)), 0)
        for group in self._adam.param_groups:
            group["lr"] = rate * group["peak"]
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        self._adam.step()
        self._muon.step(rate)
        found = dict(zip((one.key for one in batch), losses.tolist(), strict=True))
        return found, sum(len(one.encoded.ids) for one in batch)

    def _progress(self) -> float:
        return (time.monotonic() - self._began) / self._budget_s

    def _batches(self) -> list[list[Prepared]]:
        self._round += not self._left
        every = {encoding.key_of(one): one for one in sampling.examples(self._embedder, self._round)}
        dice = random.Random(self._round)
        self._left = self._left or {
            key
            for key in every
            if dice.random() < max(self._losses.get(key, math.inf) / UNLEARNT, LEAST_SHARE)
        }
        print(f"round {self._round}: {len(self._left):,} of {len(every):,} examples", flush=True)
        return _batched([every[key] for key in sorted(self._left & every.keys())], self._encoder, dice)

    def _save(self) -> float:
        self.spent_s = time.monotonic() - self._began
        progress = (self._losses, self._round, self._left, self.spent_s, self.pieces)
        state = {"network": self.network.state_dict(), "optimiser": self._adam.state_dict()}
        torch.save(state | {"progress": progress}, draft := self._file.with_suffix(".draft"))
        draft.replace(self._file)
        mean, self._unseen_losses = sum(self._unseen_losses) / max(len(self._unseen_losses), 1), []
        print(f"{self.spent_s / 60:.0f} min, {self.pieces:,} pieces, loss when new {mean:.3f}", flush=True)
        return time.monotonic()


def _batched(examples: list[Example], encoder: Encoder, dice: random.Random) -> list[list[Prepared]]:
    """Examples of one length go together, whatever their task, so that no time goes on padding."""
    prepared = [encoding.prepared(one, encoder, dice) for one in examples]
    batches: list[list[Prepared]] = [[]]
    for one in sorted(prepared, key=lambda one: (len(one.encoded.ids), dice.random())):
        if (len(batches[-1]) + 1) * len(one.encoded.ids) > BATCH_PIECES:
            batches.append([])
        batches[-1].append(one)
    dice.shuffle(batches)
    return batches


_run: Run  # which the workers inherit


def _step(batch: list[Prepared]) -> tuple[dict[int, float], int]:
    return _run.step(batch)


def _losses(network: Network, batch: list[Prepared]) -> Tensor:
    """One for each example."""
    ids, marks = (
        pad_sequence(list(map(torch.tensor, rows)), batch_first=True)
        for rows in zip(*(one.encoded[:2] for one in batch), strict=True)
    )
    vectors = network(ids, marks)
    pooled = network.pooled(vectors)
    labelled = [(row, pooled[row], one.classes) for row, one in enumerate(batch)]
    labelled += [
        (row, of_text[places].mean(0), classes)
        for row, (one, of_text) in enumerate(zip(batch, vectors.unbind(), strict=True))
        for places, classes in one.parts
    ]
    found = _tagging(network, vectors, batch)
    for head in {head for _, _, classes in labelled for head in classes}:
        taught: list[tuple[int, Tensor, Classes]] = [one for one in labelled if head in one[2]]
        logits = network.heads[head](torch.stack([vector for _, vector, _ in taught]))
        if head == "answer":  # its one logit is that of "yes"
            logits = functional.pad(logits, (1, 0))
        losses = _HEAD_WEIGHTS.get(head, 1) * any_of(logits, [classes[head] for _, _, classes in taught])
        found = found.index_add(0, torch.tensor([row for row, _, _ in taught]), losses)
    return found


def any_of(logits: Tensor, right: list[list[int]]) -> Tensor:
    """Cross-entropy where any of several classes is right."""
    allowed = torch.full_like(logits, -1e4)
    for row, classes in enumerate(right):
        allowed[row, classes] = 0
    return logits.logsumexp(-1) - (logits + allowed).logsumexp(-1)


def _tagging(network: Network, vectors: Tensor, batch: list[Prepared]) -> Tensor:
    wanted, counts = torch.zeros((2, *vectors.shape[:2]))
    for row, one in enumerate(batch):
        if one.tagged is not None:
            wanted[row, list(one.tagged)] = 1
            first = 2 if one.task == "sentence" else 1  # a message's first piece always starts a part
            counts[row, first : len(one.encoded.spans) + 1] = 0.7 if one.task == "sentence" else 0.3
    is_sentence = torch.tensor([[one.task == "sentence"] for one in batch])
    logits = torch.where(
        is_sentence, *(network.heads[name](vectors)[..., 0] for name in ("starts", "needed"))
    )
    return functional.binary_cross_entropy_with_logits(logits, wanted, counts, reduction="none").sum(1)
