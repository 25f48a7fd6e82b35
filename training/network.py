"""The judge in torch: DeBERTa with frozen weights, a low-rank adapter on each linear layer, and the heads.

It is written out here because the general implementation projects all 512 relative positions in every step,
which on short texts takes longer than the texts themselves.
"""

import math

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from aria_cli.models.judge import base
from aria_cli.models.judge.encoding import MARKS
from aria_cli.models.judge.labels import PART_HEADS, PURPOSES, Bearing, Stance
from training.quantised import AdaptedProduct, Product

RANK = 24
# The base model's classes, from which the bearings start out.
_CONTRADICTION, _ENTAILMENT, _NEUTRAL = range(3)
_BEARING_STARTS = [
    _ENTAILMENT,
    _CONTRADICTION,
    _CONTRADICTION,
    _CONTRADICTION,
    _NEUTRAL,
    _NEUTRAL,
    _CONTRADICTION,
]
_STANCE_STARTS = [_ENTAILMENT, _CONTRADICTION, _NEUTRAL]


class Adapted(nn.Module):
    """A frozen linear layer plus a trained product of two thin matrices. Only `eval()` works in floats."""

    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        super().__init__()
        self.weight, self.bias = weight, bias
        self._frozen = Product(weight.numpy().T), Product(weight.numpy()), bias
        self.down = nn.Parameter(torch.randn(RANK, weight.shape[1]) / math.sqrt(weight.shape[1]))
        self.up = nn.Parameter(torch.zeros(weight.shape[0], RANK))

    def forward(self, x: Tensor) -> Tensor:
        if self.training:
            return AdaptedProduct.apply(x, self.down, self.up, self._frozen)
        return functional.linear(x, self.weight + self.up @ self.down, self.bias)


class Layer(nn.Module):
    def __init__(self, weights: dict[str, Tensor], number: int) -> None:
        super().__init__()
        prefix = f"deberta.encoder.layer.{number}."
        self.linear = nn.ModuleDict(
            {
                name: Adapted(weights[f"{prefix}{path}.weight"], weights[f"{prefix}{path}.bias"])
                for name, path in base.LINEAR.items()
            }
        )
        self.norms = [
            (weights[f"{prefix}{path}.weight"], weights[f"{prefix}{path}.bias"]) for path in base.NORMS
        ]
        # The projected positions stay as the base model has them.
        self.positions = [
            torch.from_numpy(base.positions({k: v.numpy() for k, v in weights.items()}, number, name))
            for name in ("key", "query")
        ]

    def forward(self, x: Tensor, mask: Tensor, distances: Tensor) -> Tensor:
        batch, length = mask.shape[0], mask.shape[-1]
        query, key, value = (
            self.linear[name](x).view(batch, length, base.HEADS, -1).transpose(1, 2)
            for name in ("query", "key", "value")
        )
        near = slice(base.REACH - length + 1, base.REACH + length)
        to_position = (query @ self.positions[0][..., near]).gather(-1, distances)
        from_position = (key @ self.positions[1][..., near]).gather(-1, distances.transpose(-1, -2))
        scores = query @ key.transpose(-1, -2) + to_position + from_position.transpose(-1, -2)
        attended = (scores * base.SCORE_SCALE + mask).softmax(-1) @ value
        x = _normed(x + self.linear["merge"](attended.transpose(1, 2).reshape(x.shape)), *self.norms[0])
        return _normed(x + self.linear["narrow"](functional.gelu(self.linear["widen"](x))), *self.norms[1])


class Network(nn.Module):
    def __init__(self, arrays: dict[str, np.ndarray]) -> None:
        super().__init__()
        weights = {name: torch.from_numpy(np.array(array)) for name, array in arrays.items()}
        self.words = _normed(*(weights[name] for name in base.EMBEDDINGS))
        self.marks = nn.Parameter(torch.zeros(MARKS, base.WIDTH))
        self.layers = nn.ModuleList(Layer(weights, number) for number in range(base.LAYERS))
        sizes = {"pool": base.WIDTH, "change": len(Bearing._fields), "stance": len(Stance._fields)}
        sizes |= {"answer": 1, "starts": 1, "needed": 1, "purpose": len(PURPOSES)}
        sizes |= {head: len(labels) for head, labels in PART_HEADS.items()}
        self.heads = nn.ModuleDict({name: nn.Linear(base.WIDTH, size) for name, size in sizes.items()})
        for part in ("weight", "bias"):
            getattr(self.heads["pool"], part).data = weights[f"pooler.dense.{part}"].clone()
            getattr(self.heads["change"], part).data = weights[f"classifier.{part}"][_BEARING_STARTS] / 2
            getattr(self.heads["stance"], part).data = weights[f"classifier.{part}"][_STANCE_STARTS] / 2

    def forward(self, ids: Tensor, marks: Tensor) -> Tensor:
        """A vector for each piece. An id of 0 is padding."""
        batch, length = ids.shape
        x = (self.words[ids] + functional.embedding(marks, self.marks)).view(batch * length, -1)
        mask = torch.where(ids == 0, -1e4, 0.0)[:, None, None, :]
        places = torch.arange(length)
        distances = (places[:, None] - places[None, :] + length - 1).expand(batch, base.HEADS, -1, -1)
        for layer in self.layers:
            x = layer(x, mask, distances)
        return x.view(batch, length, -1)

    def pooled(self, vectors: Tensor) -> Tensor:
        """What the heads on a pair of texts, or on a whole message, read."""
        return functional.gelu(self.heads["pool"](vectors[:, 0]))


def _normed(x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    return functional.layer_norm(x, (base.WIDTH,), weight, bias, base.EPSILON)
