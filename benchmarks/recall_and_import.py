"""Import and recall at 10,000 and 100,000 messages. Takes some minutes, nearly all of it embedding.

With `--small` it stops after the first 10,000.
"""

import sys
from statistics import median

import apsw
import numpy as np
import sqlite_vec
from harness import (
    finish,
    messages,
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


def import_s(aria, folder, start, count):
    log = write_log(folder / f"{start}.jsonl", messages(count, start=start))
    return seconds(lambda: aria.import_path(log))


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
        if "--small" in sys.argv:
            return
        rest_s = import_s(aria, folder, SMALL, LARGE - 2 * SMALL)
        last_s = import_s(aria, folder, LARGE - SMALL, SMALL)
        ratio(f"import of the last {SMALL:,} of {LARGE:,}, against the first", last_s, first_s, 1.5)
        ratio(
            f"import of all {LARGE:,}, per message", (first_s + rest_s + last_s) / LARGE, first_s / SMALL, 1.5
        )
        warm_recall(aria, folder)


main()
finish()
