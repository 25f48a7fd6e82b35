import itertools
from contextlib import closing

import apsw
import pytest

from tests.support.exports import line, write_log


@pytest.fixture(autouse=True)
def verdicts(judge):
    for words in ("kiln", "roofer", "piano", "repaired", "needs paint", "tractor", "tap drips"):
        judge.reads(words, "event")
    judge.reads("allergic", "allergy")


@pytest.fixture
def say(aria, tmp_path):
    """Imports messages: `say("2026-02-10", "Text")`. Each call is one conversation."""
    counter = itertools.count()

    def call(time, *texts, **fields):
        chat = f"chat-{next(counter)}"
        time = time if "T" in time else f"{time}T12:00:00Z"
        lines = [line(text, id=n, conversation=chat, time=time, **fields) for n, text in enumerate(texts)]
        assert not aria.import_path(write_log(tmp_path / "log.jsonl", lines)).failed

    return call


@pytest.fixture
def commits(aria):
    """A number that changes whenever something is committed to the database."""
    with closing(apsw.Connection(str(aria.path))) as db:
        yield lambda: db.pragma("data_version")
