"""The judge's examples stay readable, and what ships of it stays small."""

import pytest

from aria_cli.models.judge import loading
from training import corpus


@pytest.mark.parametrize(
    "read", [corpus.sentences, corpus.changes, corpus.questions, corpus.fragments, corpus.lives]
)
def test_every_task_has_examples_in_each_language_and_some_are_held_out(read):
    sources = [example.source for example in read()]
    assert {source.language for source in sources} == {"en", "de", "zh"}
    assert 0.04 < sum(source.held_out for source in sources) / len(sources) < 0.15


def test_the_trained_files_take_at_most_ten_megabytes():
    assert sum(path.stat().st_size for path in loading.TRAINED.iterdir()) <= 10_000_000
