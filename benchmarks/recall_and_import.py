"""Import and recall at 10,000 and 100,000 messages. Takes some minutes, nearly all of it embedding."""

import sys
from statistics import median

import apsw
import numpy as np
import sqlite_vec
from harness import (
    ARIA,
    alternating,
    bound,
    finish,
    messages,
    peak_megabytes,
    process,
    questions,
    ratio,
    scratch,
    seconds,
    write_log,
)

from aria_cli import Aria
from aria_cli.models.embedding import onnx
from aria_cli.models.embedding.embedder import DEFAULT_MODELS

SMALL, LARGE = 10_000, 100_000
EMBED_ONE = """
import sys, numpy as np, onnxruntime, tokenizers
ids = np.array([tokenizers.Tokenizer.from_file(sys.argv[1]).encode(sys.argv[3]).ids])
session = onnxruntime.InferenceSession(sys.argv[2])
inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
print(session.run(None, inputs)[0].mean(axis=1)[0, 0])
"""


def import_s(aria, folder, start, count):
    log = write_log(folder / f"{start}.jsonl", messages(count, start=start))
    return seconds(lambda: aria.import_path(log))


def cold_recall(files):
    question = questions(3)[2]
    command = (*ARIA, "recall", question)
    minimal = process(sys.executable, "-c", EMBED_ONE, *map(str, files), question)
    ratio(f"aria recall on {SMALL:,} messages", *alternating(process(*command), minimal), 2)
    bound("its memory", peak_megabytes(*command), 250, "MB")


def warm_recall(aria, folder):
    vectors = np.random.default_rng(0).standard_normal((LARGE, 384), dtype=np.float32)
    db = apsw.Connection(str(folder / "bare.db"))
    db.enable_load_extension(True)
    db.load_extension(sqlite_vec.loadable_path())
    with db:
        db.execute("CREATE VIRTUAL TABLE bare USING vec0(vector float[384])")
        db.executemany("INSERT INTO bare (vector) VALUES (?)", ((row.tobytes(),) for row in vectors))

    def scan():
        db.execute(
            "SELECT rowid FROM bare WHERE vector MATCH ? AND k = 10", [vectors[0].tobytes()]
        ).fetchall()

    assert all(aria.recall(question) for question in questions(5))
    times = [(seconds(lambda q=question: aria.recall(q)), seconds(scan)) for question in questions(40)]
    ratio(f"warm recall on {LARGE:,} messages", *map(median, zip(*times, strict=True)), 2)
    db.close()


def main():
    with scratch() as folder, Aria.open() as aria:
        aria.remember("I keep bees")  # fetches and loads the model
        files = onnx.find(DEFAULT_MODELS["onnx"])
        embedder, texts = (
            onnx.OnnxEmbedder(DEFAULT_MODELS["onnx"], *files),
            [message["content"] for message in messages(SMALL)],
        )
        embedding_s = seconds(lambda: embedder.embed(texts))
        first_s = import_s(aria, folder, 0, SMALL)
        ratio(f"import of {SMALL:,} messages, against embedding them", first_s, embedding_s, 1.5)
        cold_recall(files)
        rest_s = import_s(aria, folder, SMALL, LARGE - 2 * SMALL)
        last_s = import_s(aria, folder, LARGE - SMALL, SMALL)
        ratio(f"import of the last {SMALL:,} of {LARGE:,}, against the first", last_s, first_s, 1.5)
        ratio(
            f"import of all {LARGE:,}, per message", (first_s + rest_s + last_s) / LARGE, first_s / SMALL, 1.5
        )
        warm_recall(aria, folder)


main()
finish()
