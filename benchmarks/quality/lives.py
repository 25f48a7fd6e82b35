"""Plays months of one person's use of aria, and scores the answers.

A life is `{"name", "language", "steps": [...]}`. Each step has a `day` and one of:

- `remember`: a text to remember
- `chat`: the messages of one conversation
- `ask`: the same, but the last answer is scored. `must` is a list of groups of strings, and the answer needs
  one string of each group. `stale` may list outdated answers. `kind` is any label; `unknown` marks a question
  about something that was never told, and `list` one whose answer may be long.

Strings match in any case. A figure of a language other than `en` starts with its code, as in `de.right`.
"""

import math
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from aria_cli import Aria, Turn
from benchmarks.quality import stand_in, stores
from benchmarks.quality.figures import Mark
from benchmarks.quality.suite_files import Suite

READ_CHARS, READ_CHARS_OF_LIST = 400, 900  # how far a person reads into an answer
BETWEEN_STEPS, BETWEEN_MESSAGES = timedelta(minutes=3), timedelta(seconds=20)
LISTED_AS_MISSES = ("right", "declined", "prompted")

Step = dict[str, Any]


def answers(life: Suite) -> Iterator[Mark]:
    """The figures with no chat model.

    Of the answerable questions:
    - `right`, also by kind: aria answered, with all that it must, and did not lead with a stale answer
    - `first`: aria answered, and its first source holds some of the answer
    - `learned`: the whole answer stands in claims, in effect or not

    Of the `unknown` ones, `declined`: aria did not answer. Of all, `wrong`: aria answered with none of what
    it must, or led with a stale answer.
    """
    for aria, step, turn in _play(life):
        if step["kind"] == "unknown":
            values = {"declined": not turn.answered, "wrong": turn.answered}
        else:
            claims = "\n".join(claim.text for claim in aria.claims(status="all"))
            values = _judge_answer(step, turn) | {"learned": _holds_all(claims, step)}
        yield from _marks(life, step, turn, values)


def prompts(life: Suite) -> Iterator[Mark]:
    """The figures with a stand-in for the chat model, over the answerable questions.

    - `prompted`, also by kind: the whole answer was in the prompt, or in aria's reply if it asked no model
    - `notes`: not a share, but the number of sources
    """
    with stand_in.serving() as sent:
        for _, step, turn in _play(life):
            if step["kind"] != "unknown":
                held = _holds_all(sent[-1] if turn.model else turn.answer, step)
                values = {"prompted": held, f"prompted.{step['kind']}": held, "notes": len(turn.sources)}
                yield from _marks(life, step, turn, values)


def _play(life: Suite) -> Iterator[tuple[Aria, Step, Turn]]:
    """Take every step, and pause at the last turn of each `ask`."""
    with stores.empty() as (aria, clock):
        for number, step in enumerate(life["steps"]):
            clock.move_to(f"{step['day']}T08:00Z")
            clock.now += number * BETWEEN_STEPS
            if "remember" in step:
                aria.remember(step["remember"])
                continue
            chat, turns = aria.chat(), []
            for message in step["ask" if "ask" in step else "chat"]:
                clock.now += BETWEEN_MESSAGES
                turns.append(chat.send(message))
            if "ask" in step:
                yield aria, step, turns[-1]
            chat.finish()


def _judge_answer(step: Step, turn: Turn) -> dict[str, bool]:
    read = turn.answer[: READ_CHARS_OF_LIST if step["kind"] == "list" else READ_CHARS]
    any_part = [string for group in step["must"] for string in group]
    leads = _place(read, any_part) < _place(read, step.get("stale", []))
    right = turn.answered and leads and _holds_all(read, step)
    return {
        "right": right,
        f"right.{step['kind']}": right,
        "wrong": turn.answered and not leads,
        "first": turn.answered and _holds(turn.sources[0].text if turn.sources else read, any_part),
    }


def _marks(life: Suite, step: Step, turn: Turn, values: dict[str, Any]) -> Iterator[Mark]:
    prefix = "" if life["language"] == "en" else f"{life['language']}."
    case = f"{life['name']}, {step['day']}: {step['ask']} needs {step.get('must')}, got {turn.answer[:200]!r}"
    for figure, value in values.items():
        yield Mark(prefix + figure, value, case if figure in LISTED_AS_MISSES else "")


def _holds_all(text: str, step: Step) -> bool:
    return all(_holds(text, group) for group in step["must"])


def _holds(text: str, strings: list[str]) -> bool:
    return _place(text, strings) < math.inf


def _place(text: str, strings: list[str]) -> float:
    """Where the first of the strings begins in the text; infinity if none is there."""
    places = [text.casefold().find(string.casefold()) for string in strings]
    return min((place for place in places if place != -1), default=math.inf)
