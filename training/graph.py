"""Writes the judge's ONNX graph. It holds no weights, only their places in the file that first use builds."""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from aria_cli.models.judge import assembling, base


def write(path: Path, tensors: dict[str, np.ndarray]) -> None:
    """The encoder for one text: from a vector for each piece to a vector for each piece."""
    graph = _Graph()
    x = "vectors"
    for layer in range(base.LAYERS):
        x = graph.layer(x, f"{layer}.")
    given = [
        helper.make_tensor_value_info("vectors", TensorProto.FLOAT, ["pieces", base.WIDTH]),
        helper.make_tensor_value_info("distances", TensorProto.INT64, [base.HEADS, "pieces", "pieces"]),
        helper.make_tensor_value_info("nearest", TensorProto.INT64, [1]),
        helper.make_tensor_value_info("farthest", TensorProto.INT64, [1]),
    ]
    result = helper.make_tensor_value_info(x, TensorProto.FLOAT, ["pieces", base.WIDTH])
    weights = [_outside(name, tensors[name], offset) for name, offset in assembling.offsets(tensors).items()]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "judge", given, [result], [*graph.constants, *weights]),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)],
        ir_version=8,
    )
    path.write_bytes(model.SerializeToString())


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        shapes = {
            "by_head": [-1, base.HEADS, base.WIDTH // base.HEADS],
            "flat": [-1, base.WIDTH],
            "last": [2],
        }
        self.constants = [numpy_helper.from_array(np.array(v, np.int64), name) for name, v in shapes.items()]
        self.constants.append(numpy_helper.from_array(np.array(base.SCORE_SCALE, np.float32), "scale"))

    def layer(self, x: str, prefix: str) -> str:
        add = self._add
        query, key, value = (
            add("Transpose", add("Reshape", self._linear(x, prefix + name), "by_head"), perm=[1, 0, 2])
            for name in ("query", "key", "value")
        )
        to_position, from_position = (
            add("MatMul", pieces, add("Slice", f"{prefix}{name}.positions", "nearest", "farthest", "last"))
            for pieces, name in ((query, "key"), (key, "query"))
        )
        scores = add(
            "Sum",
            add("MatMul", query, add("Transpose", key, perm=[0, 2, 1])),
            add("GatherElements", to_position, "distances", axis=2),
            add("GatherElements", add("Transpose", from_position, perm=[0, 2, 1]), "distances", axis=1),
        )
        attended = add("MatMul", add("Softmax", add("Mul", scores, "scale"), axis=-1), value)
        merged = self._linear(
            add("Reshape", add("Transpose", attended, perm=[1, 0, 2]), "flat"), prefix + "merge"
        )
        x = self._normed(add("Add", x, merged), prefix + "norm0")
        wide = add("Gelu", self._linear(x, prefix + "widen"), domain="com.microsoft")
        return self._normed(add("Add", x, self._linear(wide, prefix + "narrow")), prefix + "norm1")

    def _linear(self, x: str, name: str) -> str:
        weights = [f"{name}.weight", f"{name}.scale", "", f"{name}.bias"]
        return self._add("DynamicQuantizeMatMul", x, *weights, domain="com.microsoft")

    def _normed(self, x: str, name: str) -> str:
        return self._add("LayerNormalization", x, f"{name}.weight", f"{name}.bias", epsilon=base.EPSILON)

    def _add(self, operator: str, *inputs: str, **attributes: object) -> str:
        output = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output


def _outside(name: str, array: np.ndarray, offset: int) -> TensorProto:
    tensor = TensorProto(name=name, dims=array.shape, data_type=helper.np_dtype_to_tensor_dtype(array.dtype))
    tensor.data_location = TensorProto.EXTERNAL
    for key, value in {"location": assembling.WEIGHTS, "offset": offset, "length": array.nbytes}.items():
        tensor.external_data.add(key=key, value=str(value))
    return tensor
