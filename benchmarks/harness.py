"""What the benchmarks share. Each compares two timings from the same run, so the machine cancels out.

Run one file with `python benchmarks/NAME.py`. It prints a line for each measure and fails if one is over.
"""

import compileall
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
ARIA = [sys.executable, "-m", "aria_cli"]

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["OLLAMA_HOST"] = "127.0.0.1:9"  # a closed port: no chat model, unless a benchmark names one
os.environ["PYTHONPATH"] = str(ROOT)
sys.path.insert(0, str(ROOT))
compileall.compile_dir(ROOT / "aria_cli", quiet=2)  # as installing does

_over = []


@contextmanager
def scratch():
    """A temporary folder, whose `home` is ARIA_HOME for this process and its children."""
    with tempfile.TemporaryDirectory(prefix="aria-benchmark-") as folder:
        os.environ["ARIA_HOME"] = str(Path(folder, "home"))
        yield Path(folder)


def seconds(action):
    """How long one call takes."""
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def alternating(*actions, rounds=15):
    """The median time of each action. They take turns, so a busy moment slows them alike."""
    for action in actions:
        action()
    times = [[seconds(action) for action in actions] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


def process(*command):
    """An action that runs a whole process, which must succeed."""
    return lambda: subprocess.run(command, check=True, capture_output=True, stdin=subprocess.DEVNULL)


_EMBED_ONE = """
import sys, numpy as np, onnxruntime, tokenizers
ids = np.array([tokenizers.Tokenizer.from_file(sys.argv[1]).encode(sys.argv[3]).ids])
session = onnxruntime.InferenceSession(sys.argv[2])
inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
print(session.run(None, inputs)[0].mean(axis=1)[0, 0])
"""


def embedding_one(text):
    """The least that a search can be: a process that loads the embedder and embeds the text."""
    from aria_cli.models.embedding import onnx
    from aria_cli.models.embedding.embedder import DEFAULT_MODELS

    return process(sys.executable, "-c", _EMBED_ONE, *map(str, onnx.find(DEFAULT_MODELS["onnx"])), text)


def peak_megabytes(*command):
    """The most memory that a process takes. Needs a Unix."""
    script = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, capture_output=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", script, *command]))
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def ratio(name, measured_s, baseline_s, at_most):
    """Report one time against another."""
    bound(name, measured_s / baseline_s, at_most, "×", f" ({measured_s:.4g} s against {baseline_s:.4g} s)")


def bound(name, value, at_most, unit, detail=""):
    """Report a figure against its limit."""
    verdict = "ok" if value <= at_most else "OVER"
    print(f"{verdict:4} {name}: {value:.3g} {unit}, at most {at_most:g}{detail}", flush=True)
    if value > at_most:
        _over.append(name)


def finish():
    """Exit with 1 if any figure was over its limit."""
    sys.exit(1 if _over else 0)


_NOUNS = """
dog garden sister report kitchen train budget laptop concert recipe doctor bicycle meeting holiday book
landlord camera server piano market boiler neighbour invoice museum ferry lecture jacket bakery contract
parcel dentist tent printer wedding sofa harbour novel roof passport orchard team exam car cousin bank film
balcony clinic guitar library stove lawyer festival router garage teacher island bridge coffee workshop
""".split()  # noqa: SIM905
_VERBS = "fixed visited ordered cancelled painted booked sold found called cleaned lost paid moved".split()  # noqa: SIM905
_ADJECTIVES = "old new small noisy cheap green late quiet broken lovely second heavy local".split()  # noqa: SIM905
_SYLLABLES = "an bel cor da el fin gor hal is jo ka lin mar no or pe ri sa tor ul ven wes".split()  # noqa: SIM905
_SENTENCES = (
    "I {verb} the {adjective} {noun} with {name} yesterday.",
    "My {noun} is {adjective} again, so {name} {verb} the {other} for me.",
    "We {verb} a {noun} near {name} and it cost {number} euros.",
    "Do you think the {noun} is better than the {adjective} {other}?",
    "{name} told me that the {noun} needs a {adjective} {other} before the weekend.",
    "That sounds good, thanks.",
)
_QUESTIONS = (
    "what did {name} say about the {noun}?",
    "when did I talk about the {adjective} {noun} and the {other}?",
    "how much did the {noun} cost?",
    "which {noun} was {verb} last month?",
    "the last thing I told you about the {noun}",
)
_ZIPF = list(accumulate(1 / (rank + 2) for rank in range(len(_NOUNS))))


def _filled(template, dice):
    noun, other = dice.choices(_NOUNS, cum_weights=_ZIPF, k=2)
    return template.format(
        noun=noun,
        other=other,
        verb=dice.choice(_VERBS),
        adjective=dice.choice(_ADJECTIVES),
        name="".join(dice.choices(_SYLLABLES, k=3)).title(),
        number=dice.randrange(5, 900),
    )


def messages(count, *, start=0, minutes_apart=40, sentences=(1, 3)):
    """Made-up chat messages of so many sentences, in conversations of twenty, all in the past.

    The vocabulary is small, so every word is in thousands of them: a hard case for the keyword index.
    """
    dice = random.Random(start)
    now = datetime.now(UTC).replace(microsecond=0)
    return [
        {
            "id": f"m{number}",
            "conversation": f"c{number // 20}",
            "role": "assistant" if number % 2 else "user",
            "content": " ".join(_filled(s, dice) for s in dice.sample(_SENTENCES, dice.randint(*sentences))),
            "time": (now - timedelta(minutes=minutes_apart * (number + 20 - 2 * (number % 20)))).isoformat(),
        }
        for number in range(start, start + count)
    ]


def questions(count):
    """Questions about those messages."""
    dice = random.Random(1)
    return [_filled(_QUESTIONS[number % len(_QUESTIONS)], dice) for number in range(count)]


def write_log(path, records):
    """Write messages as a conversation log, and return its path."""
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path
