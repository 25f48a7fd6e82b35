"""The suites that score the agenda. Every case is said at 10:00 UTC on Wednesday, 4 March 2026."""

from collections.abc import Callable, Iterator
from datetime import datetime

from aria_cli import Aria, Entry
from aria_cli.listener import Listener
from benchmarks.quality import stores
from benchmarks.quality.figures import Mark
from benchmarks.quality.suite_files import Suite

_DAYS_AHEAD = 730
_WAYS: dict[str, Callable[[Aria, str], object]] = {
    "remember": lambda aria, words: aria.remember(words),
    "chat": lambda aria, words: aria.chat().send(words),
}


def wordings(suite: Suite) -> Iterator[Mark]:
    """`right.remember`, `right.chat`: said that way, the words make one entry, due when it should be.

    The suite has `entries`, each `[words, [due, ...]]` with the first day or time, and for a repeat the
    second too, as `2026-03-05` or `2026-03-05T15:00`.
    `ignored`: one of its `questions`, in chat, makes no entry.
    """
    for words, wanted in suite["entries"]:
        for way, say in _WAYS.items():
            with stores.empty() as (aria, _):
                say(aria, words)
                found = [_due(entry) for entry in aria.agenda(days=_DAYS_AHEAD)]
            is_right = found[:2] == wanted
            yield Mark(f"right.{way}", is_right, f"{words}: {found[:3]}, not {wanted}")
    for words in suite["questions"]:
        with stores.empty() as (aria, _):
            _WAYS["chat"](aria, words)
            yield Mark("ignored", not (aria.todo() or aria.agenda(days=_DAYS_AHEAD)), words)


def tasks(suite: Suite) -> Iterator[Mark]:
    """`right`: given to `todo add`, the words make a task that is due when it should be, with no question.

    The suite has `tasks`, each `[words, [due, ...]]` with the first three days or times, or with none.
    `asked`: aria said that it had not understood or used some words. `silently_wrong`: neither.
    """
    for words, wanted in suite["tasks"]:
        heard = _Heard()
        with stores.empty(heard) as (aria, _):
            aria.add_tasks(words)
            found = [_due(entry) for entry in aria.agenda(days=_DAYS_AHEAD)][:3]
        asked = any("aria todo edit" in line for line in heard.lines)
        yield Mark("right", found == wanted and not asked, f"{words}: {found}, not {wanted}; asked: {asked}")
        yield Mark("asked", asked)
        yield Mark("silently_wrong", found != wanted and not asked)


class _Heard(Listener):
    def __init__(self) -> None:
        self.lines: list[str] = []

    def notice(self, text: str) -> None:
        self.lines.append(text)


def _due(entry: Entry) -> str:
    return f"{entry.due:%Y-%m-%dT%H:%M}" if isinstance(entry.due, datetime) else str(entry.due)
