"""Throwaway stores whose clock the caller sets."""

import json
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from aria_cli import Aria
from aria_cli.listener import Listener

CLOSED_PORT = "127.0.0.1:9"
START = datetime(2026, 3, 4, 10, tzinfo=UTC)  # a Wednesday


def isolate() -> None:
    """Keep this machine's time zone and chat model out of the figures."""
    os.environ.update(OLLAMA_HOST=CLOSED_PORT, TZ="UTC")
    time.tzset()


@dataclass
class Clock:
    now: datetime = START

    def move_to(self, moment: str) -> None:
        self.now = datetime.fromisoformat(moment).astimezone(UTC)


@contextmanager
def empty(listener: Listener | None = None) -> Iterator[tuple[Aria, Clock]]:
    """A new store at the time `START`."""
    clock = Clock()
    with (
        tempfile.TemporaryDirectory(prefix="aria-quality-") as home,
        Aria.open(Path(home, "home"), clock=lambda: clock.now, listener=listener) as aria,
    ):
        yield aria, clock


@contextmanager
def inbox(files: dict[str, str]) -> Iterator[Path]:
    """A folder with these texts under these names."""
    with tempfile.TemporaryDirectory(prefix="aria-quality-") as parent:
        folder = Path(parent, "inbox")
        folder.mkdir()
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
        yield folder


def message_questions(store: dict[str, Any]) -> Iterator[tuple[Aria, dict[str, Any]]]:
    """Import one store of a `messages` suite, and give each question with the clock at its time."""
    log = "".join(f"{json.dumps(message)}\n" for message in store["messages"])
    with empty() as (aria, clock), inbox({"history.jsonl": log}) as folder:
        clock.move_to(max(message["time"] for message in store["messages"]))
        aria.import_path(folder / "history.jsonl")
        for question in store["questions"]:
            clock.move_to(question["asked"])
            yield aria, question
