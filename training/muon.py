"""The adapter's optimiser: Muon, which takes a step of equal size in every direction of a gradient.

A few directions hold most of a layer's input, and would take up most of each step. So the steps of `down`
are taken as if the input were white. On the same batches, its loss on new examples is a sixth below AdamW's.
"""

import math
from collections.abc import Callable

import torch
from torch import Tensor

from training.network import RANK, Adapted, Network

# With five times these, the adapter unlearns what the base model knew.
UP_RATE, DOWN_RATE = 5e-4, 7e-3
DOWN_DECAY = 4e-4  # a step. It keeps `down` at about the length that it starts with
MOMENTUM = 0.9
WHITENED = 96  # the strongest directions of an input


class Whitening:
    """Scales the strongest directions of some rows down to the next, and the whole to a variance of 1."""

    def __init__(self, moments: Tensor) -> None:
        powers, directions = torch.linalg.eigh(moments)
        scales = powers.clamp(min=powers[-WHITENED - 1]).rsqrt()
        scales /= (scales.square() * powers).mean().sqrt()
        self._directions = directions[:, -WHITENED:].contiguous()
        self._of_all, self._further = scales[0], scales[-WHITENED:] - scales[0]

    def __call__(self, rows: Tensor) -> Tensor:
        return torch.addmm(rows * self._of_all, rows @ self._directions * self._further, self._directions.T)


class Muon:
    """For a network that is not yet trained. `run` passes a fair sample of examples through it."""

    def __init__(self, network: Network, run: Callable[[], object]) -> None:
        self._layers = [module for module in network.modules() if isinstance(module, Adapted)]
        self._whitenings = [Whitening(moments) for moments in _input_moments(self._layers, run)]
        for layer, whitened in zip(self._layers, self._whitenings, strict=True):
            layer.down.data.copy_(whitened(layer.down.data))
        self._momenta = {
            matrix: torch.zeros_like(matrix).share_memory_()
            for layer in self._layers
            for matrix in (layer.up, layer.down)
        }

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for layer, whitened in zip(self._layers, self._whitenings, strict=True):
            up = _orthonormal(self._smoothed(layer.up).T).T
            layer.up.sub_(up, alpha=rate * UP_RATE * math.sqrt(len(up) / RANK))
            down = whitened(_orthonormal(whitened(self._smoothed(layer.down))))
            layer.down.mul_(1 - rate * DOWN_DECAY).sub_(down, alpha=rate * DOWN_RATE)

    def _smoothed(self, matrix: Tensor) -> Tensor:
        assert matrix.grad is not None
        return matrix.grad.lerp(self._momenta[matrix].lerp_(matrix.grad, 1 - MOMENTUM), MOMENTUM)


def _input_moments(layers: list[Adapted], run: Callable[[], object]) -> list[Tensor]:
    moments = {layer: torch.zeros(2 * layer.down.shape[1:]) for layer in layers}
    counts = dict.fromkeys(layers, 0)

    def note(layer: Adapted, given: tuple[Tensor]) -> None:
        moments[layer].addmm_(given[0].T, given[0])
        counts[layer] += len(given[0])

    hooks = [layer.register_forward_pre_hook(note) for layer in layers]
    with torch.no_grad():
        run()
    for hook in hooks:
        hook.remove()
    return [moments[layer] / counts[layer] for layer in layers]


def _orthonormal(rows: Tensor) -> Tensor:
    powers, directions = torch.linalg.eigh(rows @ rows.T)
    scales = (powers.clamp(min=0) + 1e-4 * powers[-1] + 1e-30).rsqrt()
    found: Tensor = (directions * scales) @ directions.T @ rows
    return found
