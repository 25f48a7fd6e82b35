"""What sharing a memory of 100,000 messages costs. Give a smaller number as the argument for a quick run.

A joined home is timed against a copy of it that has not joined. A join and a restore both end by embedding
every message, so that is timed once and added to each.
"""

import shutil
import sys
from itertools import count
from unittest.mock import patch

from harness import ARIA, alternating, bound, finish, messages, process, ratio, scratch, seconds, write_log

from aria_cli import Aria
from aria_cli.store.vectors import Vectors

MESSAGES = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
ROUNDS = 15 if MESSAGES >= 100_000 else 3
PASSPHRASE = "four plain words will do"


def sizes(folder):
    return {file.name: file.stat().st_size for file in folder.iterdir()}


with scratch() as folder:
    alone, joined, shared = folder / "alone", folder / "joined", folder / "shared"

    def on(home, *arguments):
        return process("env", f"ARIA_HOME={home}", *ARIA, *arguments)

    with Aria.open(alone) as aria:
        with patch.object(Vectors, "fill", return_value=0):
            aria.import_path(write_log(folder / "log.jsonl", messages(MESSAGES)))
        embed_s = seconds(aria.sync)
        aria.add_tasks("renew the passport next year")
        aria.export(folder / "all.jsonl")
    shutil.copytree(alone, joined)
    with Aria.open(joined) as aria:
        start_s = seconds(lambda: aria.join_devices(shared, PASSPHRASE))
    print(f"     (starting takes {start_s:.3g} s, and writes {sum(sizes(shared).values()) / 1e6:.3g} MB)")

    with patch.object(Vectors, "fill", return_value=0):
        with Aria.open(folder / "restored") as aria:
            restore_s = seconds(lambda: aria.import_path(folder / "all.jsonl"))
        with Aria.open(folder / "second") as aria:
            join_s = seconds(lambda: aria.join_devices(shared, PASSPHRASE))
            assert aria.stats().messages == MESSAGES
    ratio("a first join", join_s + embed_s, restore_s + embed_s, 1.5)
    print(f"     (without embedding, {join_s:.3g} s against {restore_s:.3g} s)")

    on(joined, "sync")()
    for command in (["todo"], ["remind"], ["ask", "how much did the boiler cost?"]):
        times = alternating(on(joined, *command), on(alone, *command), rounds=ROUNDS)
        ratio(f"aria {command[0]} with nothing new", *times, 1.1)

    numbers, written = count(), []

    def remember(home):
        before = sizes(shared)
        on(home, "remember", f"Parcel {next(numbers)} is in the shed")()
        written.append(sum(size for name, size in sizes(shared).items() if name not in before))

    times = alternating(lambda: remember(joined), lambda: remember(alone), rounds=ROUNDS)
    ratio("aria remember, passing it on", *times, 1.25)
    assert all(written[::2])
    bound("the most that it writes to the folder", max(written) / 1e6, 1, "MB")
finish()
