"""Trained weights for words, word pairs and runs of letters. They cost next to nothing to use.

For a part's labels they are a second opinion, which errs elsewhere than the network does, most of all in
German and Chinese, which the base model hardly saw. They alone tell a question's intent to `recall`.
"""

import re
import zlib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from aria_cli.language.tokens import UNSPACED
from aria_cli.models.embedding.embedder import Matrix

# Each has a row of weights for each feature, with a column for each label of `PART_HEADS` or `INTENT_HEADS`.
PARTS, INTENTS = "wording.npy", "intents.npy"
FEATURES = 1 << 14
_RUN_LETTERS = 4


def logits(file: Path, heads: Mapping[str, Sequence[str]], text: str) -> dict[str, Matrix]:
    """For each head, a logit for each of its labels."""
    rows = _weights(file)[features(text)].astype(np.float32)
    ends = np.cumsum([len(labels) for labels in heads.values()])
    return dict(zip(heads, np.split(rows.sum(axis=0) / len(rows) ** 0.5, ends[:-1]), strict=True))


def features(text: str) -> list[int]:
    plain = re.sub(r"\d", "0", re.sub("['’]", "", text.lower()))
    words = re.findall(rf"[{UNSPACED}]|[^\W{UNSPACED}]+|[?？!]", plain)
    pairs = map(" ".join, zip(["^", *words], [*words, "$"], strict=True))
    runs = [
        "#" + f"<{word}>"[at : at + _RUN_LETTERS]
        for word in words
        if len(word) >= _RUN_LETTERS
        for at in range(len(word) - 1)
    ]
    names = ("", *words, *pairs, *runs)  # every text has the first, which so learns what is usual
    return sorted({zlib.crc32(name.encode(errors="replace")) % FEATURES for name in names})


@cache
def _weights(file: Path) -> Matrix:
    weights: Matrix = np.load(file, mmap_mode="r")
    return weights
