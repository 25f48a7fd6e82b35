"""A second opinion on what a sentence is: trained weights for its words, word pairs and runs of letters.

It errs elsewhere than the network does, most of all in German and Chinese, which the base model hardly saw.
"""

import re
import zlib

from aria_cli.language.tokens import UNSPACED

FILE = "wording.npy"  # a row of weights for each feature, with a column for each label of `PART_HEADS`
FEATURES = 1 << 14
_RUN_LETTERS = 4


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
    return sorted({zlib.crc32(name.encode(errors="replace")) % FEATURES for name in (*words, *pairs, *runs)})
