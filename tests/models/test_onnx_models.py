"""ONNX embedders other than the default, as tiny real graphs whose vectors are known."""

import json
import sys

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer, models, pre_tokenizers

from aria_cli import AriaError, Listener
from aria_cli.models import hub
from aria_cli.models.embedding import loading
from aria_cli.models.embedding.embedder import Choice

WORDS = ["pad", "red", "green", "blue"]  # each word's vector is one axis


def write_model(folder, *, outside=False, pooling=None, inputs=("input_ids",), own_pooling=False):
    (folder / "onnx").mkdir(parents=True)
    tokenizer = Tokenizer(models.WordLevel({word: at for at, word in enumerate(WORDS)}, "pad"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    nodes = [helper.make_node("Gather", ["table", "input_ids"], ["tokens"])]
    if own_pooling:
        nodes.append(helper.make_node("ReduceMax", ["tokens"], ["sentence_embedding"], axes=[1], keepdims=0))
    graph = helper.make_graph(
        nodes,
        "embedder",
        [helper.make_tensor_value_info(name, TensorProto.INT64, ["texts", "tokens"]) for name in inputs],
        [helper.make_tensor_value_info(node.output[0], TensorProto.FLOAT, None) for node in nodes],
        [numpy_helper.from_array(np.eye(4, dtype=np.float32), "table")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    path = folder / "onnx" / "model.onnx"
    onnx.save(model, path, save_as_external_data=outside, location="model.onnx_data", size_threshold=0)
    if pooling:
        (folder / "1_Pooling").mkdir()
        (folder / "1_Pooling" / "config.json").write_text(json.dumps(pooling))
    return folder


def load(model):
    return loading.load(Choice("onnx", str(model), "", ""), "", Listener())


def direction(model):
    """The vector of a text that is padded in its batch, with its largest part as 2."""
    vector = load(model).embed(["red red green", "blue " * 5])[0]
    return np.round(2 * vector / vector.max()).tolist()


@pytest.mark.parametrize(
    ("name", "pooling", "expected"),
    [
        ("plain", None, [0, 2, 1, 0]),
        ("bge-tiny", None, [0, 2, 0, 0]),
        ("bge-tiny", {"pooling_mode": "mean"}, [0, 2, 1, 0]),
        ("plain", {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, [0, 2, 0, 0]),
        ("plain", {"pooling_mode": "lasttoken"}, [0, 0, 2, 0]),
        ("plain", {"pooling_mode_max_tokens": True}, [0, 2, 2, 0]),
    ],
)
def test_tokens_are_pooled_as_the_model_was_trained(tmp_path, name, pooling, expected):
    assert direction(write_model(tmp_path / name, pooling=pooling)) == expected


def test_a_graph_that_pools_by_itself_is_left_to(tmp_path):
    vector = load(write_model(tmp_path / "model", own_pooling=True)).embed(["red red green"])[0]
    assert vector[1] == vector[2] > 0


def test_another_pooling_is_another_embedder(tmp_path):
    assert load(write_model(tmp_path / "plain")).revision != load(write_model(tmp_path / "bge-x")).revision


def test_weights_in_a_file_of_their_own_are_downloaded_and_used(tmp_path, monkeypatch):
    source = write_model(tmp_path / "source", outside=True, pooling={"pooling_mode": "cls"})
    repository = tmp_path / "cache" / "models--someone--large"

    def download(model, names, listener):
        """As the hub's client does, it keeps the bytes in one folder and links to them from another."""
        for name in names:
            if (source / name).is_file():
                blob, link = repository / "blobs" / str(abs(hash(name))), repository / "snapshots/a" / name
                for path in (blob, link):
                    path.parent.mkdir(parents=True, exist_ok=True)
                blob.write_bytes((source / name).read_bytes())
                link.symlink_to(blob)
                return link
        raise hub.MissingFileError("has no such file.")

    monkeypatch.setenv("HF_HUB_CACHE", str(repository.parent))
    monkeypatch.setattr(hub, "require_hub", lambda model: None)
    monkeypatch.setattr(hub, "download", download)
    assert direction("someone/large") == direction("someone/large") == [0, 2, 0, 0]


def test_a_missing_file_of_weights_is_named(tmp_path):
    folder = write_model(tmp_path / "model", outside=True)
    (folder / "onnx" / "model.onnx_data").unlink()
    with pytest.raises(AriaError, match=r"lacks model\.onnx_data"):
        load(folder)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"pooling": {"pooling_mode": "weightedmean"}}, "pools its tokens by weightedmean"),
        ({"pooling": ["nonsense"]}, "is damaged"),
        ({"inputs": ("input_ids", "position_ids")}, "takes the input position_ids"),
    ],
)
def test_a_model_that_cannot_be_used_is_refused_for_the_true_reason(tmp_path, options, reason):
    with pytest.raises(AriaError, match=reason):
        load(write_model(tmp_path / "model", **options))


def test_a_model_whose_last_layer_is_not_in_the_graph_is_refused(tmp_path):
    folder = write_model(tmp_path / "model")
    (folder / "modules.json").write_text('[{"type": "sentence_transformers.models.Dense"}]')
    with pytest.raises(AriaError, match="dense layer"):
        load(folder)


def test_a_runtime_that_cannot_be_imported_leaves_keywords(process, tmp_path):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed')")
    saved = process("remember", "I keep bees", cwd=tmp_path)
    assert (saved.code, "DLL load failed" in saved.err, "keywords" in saved.err) == (0, True, True)
    assert "bees" in process("recall", "bees", cwd=tmp_path).out


def test_on_windows_the_remedy_is_the_visual_cpp_runtime(tmp_path, monkeypatch):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed')")
    folder = write_model(tmp_path / "model")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "onnxruntime", raising=False)
    with monkeypatch.context() as windows, pytest.raises(AriaError, match=r"Visual C\+\+"):
        windows.setattr(sys, "platform", "win32")
        load(folder)
