"""A judge that says what a test tells it to, so that a test of policy survives a retraining.

    judge.reads("swam 40 lengths", "event")
    judge.reads("how often did i swim", "ask", operation="count")
    judge.reads("My PIN is 4821", "fact", level="secret")
    judge.bears("I live in Berlin", "I moved to Lisbon", "replaces")
    judge.accepts("how often did i swim", "swam", stance="yes")

Words stand for any text that holds them, in any case; the script's last line on a text wins. Unscripted, each
sentence is a part, an `ask` or a `fact` by its form; both statements hold; nothing answers or is borrowed;
and a message has the purpose that its wording suggests.
"""

import pickle
import sys
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from aria_cli.language.sentences import sentence_spans
from aria_cli.language.speech import looks_like_question
from aria_cli.models.embedding import onnx
from aria_cli.models.embedding.onnx import OnnxEmbedder
from aria_cli.models.judge import loading
from aria_cli.models.judge.judge import Labelled, Need
from aria_cli.models.judge.labels import KINDS, LEVELS, OPERATIONS, PURPOSES, Bearing, Stance

SURE = 0.9999


class ScriptedJudge:
    def __init__(self):
        self._readings, self._bearings, self._answers, self._needs, self._starts = [], [], [], [], []
        self._purposes = []
        self.read = []  # every text that it was asked to part

    def reads(self, words, kind, *, level="ordinary", operation="value", chance=SURE):
        self._readings.append(((words,), (kind, level, operation, chance)))

    def parts_at(self, *words):
        """A new part begins with each of these."""
        self._starts += words

    def takes_for(self, words, purpose):
        self._purposes.append(((words,), purpose))

    def bears(self, earlier, later, bearing, chance=SURE):
        self._bearings.append(((earlier, later), (bearing, chance)))
        if bearing == "repeats":
            self._bearings.append(((later, earlier), (bearing, chance)))

    def accepts(self, question, *texts, chance=SURE, stance="neither"):
        self._answers += [((question, text), (chance, stance)) for text in texts]

    def borrows(self, later, words):
        self._needs.append(((later,), words))

    def fits(self, text):
        return len(text) < 500

    def parts(self, text):
        self.read.append(text)
        starts = {start for start, _ in sentence_spans(text)} | {
            text.find(w) for w in self._starts if w in text
        }
        return [self._labelled(text, *span) for span in pairwise([*sorted(starts), len(text)])]

    def purposes(self, text, by_wording):
        purpose = _last(self._purposes, (text,), None)
        return np.array([20.0 * (one == purpose) for one in PURPOSES]) if purpose else by_wording

    def bearings(self, pairs):
        scripted = [_last(self._bearings, pair, ("both_hold", SURE)) for pair in pairs]
        return [Bearing(**_chances(Bearing._fields, *one, "both_hold")) for one in scripted]

    def answers(self, pairs):
        return [_last(self._answers, pair, (1 - SURE, ""))[0] for pair in pairs]

    def stances(self, pairs):
        scripted = [_last(self._answers, pair, (SURE, "neither")) for pair in pairs]
        return [Stance(**_chances(Stance._fields, stance, chance, "neither")) for chance, stance in scripted]

    def needs(self, earlier, later):
        words = _last(self._needs, (later,), None)
        start = earlier.find(words) if words else -1
        return [Need(start, start + len(words), SURE)] if start >= 0 else []

    def _labelled(self, text, start, stop):
        words = text[start:stop].rstrip()
        by_form = ("ask" if looks_like_question(words) else "fact", "ordinary", "value", SURE)
        kind, level, operation, chance = _last(self._readings, (words,), by_form)
        return Labelled(
            start,
            start + len(words),
            _chances(KINDS, kind, chance, "passing"),
            _chances(LEVELS, level, SURE, "ordinary"),
            _chances(OPERATIONS, operation, SURE, "value"),
        )


def _last(script, texts, otherwise):
    for words, verdict in reversed(script):
        if all(one.casefold() in text.casefold() for one, text in zip(words, texts, strict=True)):
            return verdict
    return otherwise


def _chances(labels, chosen, chance, otherwise):
    chances = dict.fromkeys(labels, 0.0)
    chances[chosen] += chance
    chances[otherwise] += 1 - chance
    return chances


def _embedder(model, tokenizer, weights):
    return _loaded(model, tokenizer, weights, weights.stat().st_mtime_ns)


@cache
def _loaded(model, tokenizer, weights, _modified):
    return OnnxEmbedder(model, tokenizer, weights)


@pytest.fixture
def judge(monkeypatch):
    """Stands in for the real judge in this process. The embedder is real, but loaded only once."""
    monkeypatch.setattr(onnx, "OnnxEmbedder", _embedder)
    scripted = ScriptedJudge()
    monkeypatch.setattr(loading, "load", lambda *_: scripted)
    return scripted


@pytest.fixture
def scripted_command(judge, clock, command, tmp_path_factory):
    """Gives the start of a command line for a process with the script and the clock as they are by then."""

    def start():
        script = tmp_path_factory.mktemp("judge") / "script"
        script.write_bytes(pickle.dumps((judge, clock.now)))
        return [sys.executable, "-m", "tests.support.scripted_run", str(script)]

    return start


def use_plain_thresholds(set_attribute):
    from aria_cli.understanding import outdating
    from aria_cli.understanding.decisions import Decision

    fitted, plain = outdating.decision, Decision(0, {"judge": 1}, {"act": 0.9, "offer": 0.5})
    set_attribute(outdating, "decision", lambda name: plain if name == "outdates" else fitted(name))


@pytest.fixture
def doubtful(judge, monkeypatch):
    """Makes one statement possibly outdate another, wherever the fitted thresholds lie."""
    use_plain_thresholds(monkeypatch.setattr)
    return lambda earlier, later, bearing="replaces": judge.bears(earlier, later, bearing, 0.7)
