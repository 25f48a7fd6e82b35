"""Forgetting much costs little more than forgetting one word, and holds other writers up only briefly.

The store is made cheaply. Its text, keywords, claims and links are written by aria's own functions, but each
passage has a random vector of the real size, and each weekly rollup only quotes its first message.
Give a number of messages to run at another size.
"""

import os
import random
import shutil
import subprocess
import sys
import time
from contextlib import closing
from datetime import datetime
from pathlib import Path
from statistics import median

import apsw
import numpy as np
from harness import ARIA, finish, messages, process, ratio, scratch, seconds

from aria_cli import Aria
from aria_cli.claims import writing
from aria_cli.conversations import log, rollups
from aria_cli.language.passages import passages
from aria_cli.language.sentences import sentences
from aria_cli.store import items, vector_rows, vectors

MESSAGES = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
MESSAGES_PER_CLAIM = 20
COMMON, COMMON_SHARE = "Zorba", 0.06
RARE = "quokka"


def build(home, count):
    """Make a store, and return the day before which half of it was said."""
    dice = random.Random(0)
    records = sorted(messages(count), key=lambda record: record["time"])
    with Aria.open(home) as aria:
        aria.remember("I keep bees")  # a real vector, which fixes the model and its dimension
        store = aria._store
        with store.write():
            for number, record in enumerate(records):
                text = record["content"]
                if number == count // 4 or dice.random() < COMMON_SHARE:
                    word = RARE if number == count // 4 else COMMON
                    text = text.replace(" ", f" {word} ", 1)
                said = datetime.fromisoformat(record["time"])
                thread = log.start(store, origin=record["conversation"], source="log.jsonl")
                origin = f"chat:{dice.getrandbits(128):032x}"
                message = log.append(
                    store, thread, record["role"], text, time=said, origin=origin, source_id=record["id"]
                )
                if number % MESSAGES_PER_CLAIM == 2:
                    fact = sentences(text)[0]
                    draft = writing.Draft(fact, "fact", "normal", "explicit", "global", said, thread)
                    writing.quote(store, writing.add(store, draft), fact, message)
            for slot, keys in rollups.due(store, "week").items():
                text = items.by_keys(store, keys[:1])[keys[0]].text
                rollups.save(store, slot, text, keys, model=None, awaits_model=False)
            give_random_vectors(store)
    return records[count // 2]["time"][:10]


def give_random_vectors(store):
    noise, dimension = np.random.default_rng(0), store.vectors.status().fingerprint.dimension
    for item in items.select(store, "key IN (SELECT item FROM unembedded)"):
        size = vectors.REPLY_PASSAGE_CHARS if item.role == "assistant" else vectors.PASSAGE_CHARS
        rows = noise.standard_normal((len(passages(item.text, size)), dimension), dtype=np.float32)
        vector_rows.save(store, item.key, item.role or item.kind, rows)
    store.run("DELETE FROM unembedded")


def fresh_copy(built):
    home = Path(os.environ["ARIA_HOME"])
    shutil.rmtree(home, ignore_errors=True)
    return shutil.copytree(built, home)


def forget_s(built, arguments):
    """The median of three, since the disk's share of one run varies by a third."""
    took_s = []
    for _ in range(3):
        fresh_copy(built)
        took_s.append(seconds(process(*ARIA, "forget", "--yes", *arguments)))
    return median(took_s)


def vacuum_s(built):
    with closing(apsw.Connection(str(fresh_copy(built) / "aria.db"))) as db:
        return seconds(lambda: db.execute("VACUUM"))


def longest_wait_s(built, arguments):
    """The longest that one `remember` in this process waits for the write lock, while another forgets."""
    waits_s = []

    def note(sql, nanoseconds):
        if sql == "BEGIN IMMEDIATE":
            waits_s[-1] += nanoseconds / 1e9

    with Aria.open(fresh_copy(built)) as aria:
        aria.remember("I row on Sundays")  # loads the models
        aria._store.db.set_profile(note)
        command = [*ARIA, "forget", "--yes", *arguments]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as forgetting:
            while forgetting.poll() is None:
                waits_s.append(0)
                aria.remember(f"Parcel {len(waits_s)} has come")
                time.sleep(0.1)
    assert forgetting.returncode == 0
    return max(waits_s)


def requests(half):
    return {"a rare word": [RARE], "a word in 6% of them": [COMMON], "half by date": ["--before", half]}


def main():
    with scratch() as folder:
        small, large = folder / "small", folder / "large"
        asked_of_small, asked = requests(build(small, MESSAGES // 10)), requests(build(large, MESSAGES))
        took_s = {name: forget_s(large, arguments) for name, arguments in asked.items()}
        for name, arguments in asked.items():
            what = f"of {MESSAGES:,} messages, forgetting {name}"
            if arguments != [RARE]:
                ratio(f"{what}, against a rare word", took_s[name], took_s["a rare word"], 3)
            small_s = forget_s(small, asked_of_small[name])
            ratio(f"{what}, against a tenth of the store", took_s[name], small_s, 12)
            before_s, waited_s, after_s = vacuum_s(large), longest_wait_s(large, arguments), vacuum_s(large)
            ratio("  a `remember` meanwhile, against a bare VACUUM", waited_s, (before_s + after_s) / 2, 2)


if __name__ == "__main__":
    main()
    finish()
