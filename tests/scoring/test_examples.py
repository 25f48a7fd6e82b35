"""The judge's examples stay readable and apart from the suites, and what ships of it stays small."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from aria_cli.models.judge import loading
from benchmarks.quality import suite_files
from training import corpus


@pytest.mark.parametrize(
    "read",
    [corpus.sentences, corpus.changes, corpus.questions, corpus.fragments, corpus.lives, corpus.intents],
)
def test_every_task_has_examples_in_each_language_and_some_are_set_aside(read):
    sources = [example.source for example in read()]
    splits = Counter(source.split for source in sources)
    assert {source.language for source in sources} == {"en", "de", "zh"}
    assert splits["calibration"] and splits["test"]
    assert splits["training"] > 0.75 * len(sources)


def test_no_sentence_of_a_reported_suite_is_an_example():
    examples = [one.text[slice(*span)] for one in corpus.sentences() for span, _ in one.parts]
    examples += [
        text for one in (*corpus.changes(), *corpus.fragments()) for text in (one.earlier, one.later)
    ]
    examples += [text for one in corpus.questions() for text in (one.text, *one.answers, *one.others)]
    examples += [one.text for one in corpus.intents()]
    for life in corpus.lives():
        examples += [*life.statements, *(question.text for question in life.questions)]
    files = list(Path(suite_files.__file__).with_name("suites").rglob("*.json"))
    files = [file for file in files if not file.name.startswith("known-")]  # tuning cases
    reported = [text for file in files for text in typed_in(json.loads(file.read_text(encoding="utf-8")))]
    assert len(reported) > 1_000
    assert not sentences_of(examples) & sentences_of(reported)


def test_the_trained_files_take_at_most_ten_megabytes():
    assert sum(path.stat().st_size for path in loading.TRAINED.iterdir()) <= 10_000_000


def typed_in(value):
    """The texts of a suite, without the words that are only looked for in an answer."""
    if isinstance(value, dict):
        expected = (
            "must",
            "stale",
            "evidence",
            "still_true",
            "ended",
            "content",
            "name",
            "kind",
            "day",
            "task",
            "language",
        )
        return typed_in([inner for name, inner in value.items() if name not in expected])
    if isinstance(value, list):
        return [text for inner in value for text in typed_in(inner)]
    return [value] if isinstance(value, str) else []


def sentences_of(texts):
    pieces = (piece for text in texts for piece in (text, *re.split(r"(?<=[.!?。])\s+", text)))
    return {" ".join(re.findall(r"\w+", re.sub("['’]", "", piece.lower()))) for piece in pieces} - {""}
