"""Products with a frozen matrix in 8 bits, forwards and backwards. They are most of training's work, and
take about half as long as in floats."""

from typing import Any

import numpy as np
import onnxruntime
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor

from aria_cli.models.judge.assembling import quantised


class Product:
    """`rows @ matrix`. Each row is scaled alone, since a batch's gradients differ by orders of magnitude."""

    def __init__(self, matrix: np.ndarray) -> None:
        weights = dict(zip(("weight", "scale"), quantised(matrix), strict=True))
        node = helper.make_node("DynamicQuantizeMatMul", ["x", *weights], ["y"], domain="com.microsoft")
        x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in "xy")
        constants = [numpy_helper.from_array(array, name) for name, array in weights.items()]
        model = helper.make_model(
            helper.make_graph([node], "product", [x], [y], constants),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)],
            ir_version=8,
        )
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.enable_cpu_mem_arena = 1, False
        self._session = onnxruntime.InferenceSession(model.SerializeToString(), options)

    def __call__(self, rows: Tensor) -> Tensor:
        sizes = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).clamp_(min=1e-20)
        return torch.from_numpy(self._session.run(None, {"x": (rows / sizes).numpy()})[0]).mul_(sizes)


class AdaptedProduct(torch.autograd.Function):
    """A frozen layer, given as its two products and its bias, plus an adapter's `up @ down`."""

    @staticmethod
    def forward(
        ctx: Any, x: Tensor, down: Tensor, up: Tensor, frozen: tuple[Product, Product, Tensor]
    ) -> Tensor:
        forwards, ctx.backwards, bias = frozen
        thin = x @ down.T
        ctx.save_for_backward(x, thin, down, up)
        return forwards(x.detach()).addmm_(thin, up.T).add_(bias)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor, None]:
        x, thin, down, up = ctx.saved_tensors
        gradient = gradient.contiguous()
        of_thin = gradient @ up
        return ctx.backwards(gradient).addmm_(of_thin, down), of_thin.T @ x, (thin.T @ gradient).T, None
