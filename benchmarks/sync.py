"""Syncing 2,000 unchanged notes, against importing them. Both are whole processes. Takes about a minute."""

import json
import subprocess
import sys
import time

from harness import ARIA, alternating, bound, finish, messages, process, ratio, scratch

NOTES = 2_000
MODEL_PACKAGES = {"onnxruntime", "tokenizers", "numpy", "huggingface_hub"}


def traced(*arguments):
    """A command's report, which of the model's packages it imported, and how long it took."""
    command = [sys.executable, "-X", "importtime", *ARIA[1:], *arguments, "--json"]
    start = time.perf_counter()
    done = subprocess.run(command, check=True, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    took_s = time.perf_counter() - start
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    return json.loads(done.stdout), imported & MODEL_PACKAGES, took_s


with scratch() as folder:
    texts = [message["content"] for message in messages(3 * NOTES)]
    for number in range(NOTES):
        note = folder / "notes" / str(number % 40) / f"{number}.md"
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text("\n\n".join([f"# Note {number}", *texts[3 * number :][:3]]), encoding="utf-8")
    process(*ARIA, "remember", "The model is downloaded before the clock starts")()

    report, loaded, import_s = traced("import", folder / "notes")
    assert report["added"] == NOTES and "onnxruntime" in loaded
    report, loaded, _ = traced("sync")
    assert report["unchanged"] == NOTES

    [sync_s] = alternating(process(*ARIA, "sync"), rounds=5)
    ratio(f"aria sync of {NOTES:,} unchanged notes", sync_s, import_s, 0.02)
    bound("what it loads of the model", len(loaded), 0, "packages")
finish()
