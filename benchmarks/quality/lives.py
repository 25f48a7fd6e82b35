"""Plays months of one person's use of aria, and scores the answers.

A life is `{"name", "language", "steps": [...]}`. Each step has a `day` and one of:

- `remember`: a text to remember
- `chat`: the messages of one conversation
- `file`: a file of this name to import, with its `content`
- `ask`: the same, but the last answer is scored. `must` is a list of groups of strings, and the answer needs
  one string of each group. `stale` may list outdated answers. `kind` is any label; `unknown` marks a question
  about something that was never told, and `list` one whose answer may be long.
  The kinds in `WORKED_OUT` need their value on the answer's first line, and name their `evidence`.

A life may list words of claims that are `still_true` or have `ended` on its last day.
Strings match in any case. A figure of a language other than `en` starts with its code, as in `de.right`.
"""

import math
import os
import re
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from aria_cli import Aria, Turn
from benchmarks.quality import stand_in, stores
from benchmarks.quality.figures import Mark
from benchmarks.quality.suite_files import Suite

READ_CHARS, READ_CHARS_OF_LIST = 400, 900  # how far a person reads into an answer
BETWEEN_STEPS, BETWEEN_MESSAGES = timedelta(minutes=3), timedelta(seconds=20)
LISTED_AS_MISSES = ("right", "declined", "prompted", "computed")
WORKED_OUT = ("count", "sum", "span", "last", "order", "yesno")

Step = dict[str, Any]


def answers(life: Suite) -> Iterator[Mark]:
    """The figures with no chat model.

    Of the answerable questions:
    - `right`, also by kind: aria answered, with all that it must, and did not lead with a stale answer
    - `first`: aria answered, and its first source holds some of the answer
    - `learned`: the whole answer stands in claims, in effect or not

    Of the `unknown` ones, `declined`: aria did not answer. Of all, `wrong`: aria answered with none of what
    it must, or led with a stale answer.

    Of the worked-out ones, `computed`: the first line has the value; `computed_wrong`: another answer,
    unless by quoting all the evidence. On the last day, `kept` and `retired`: the claims that are still true
    are in effect, and those that have ended are not.
    """
    for aria, step, turn in play(life):
        if turn is None:
            yield from _audit(life, aria)
            continue
        if step["kind"] == "unknown":
            values = {"declined": not turn.answered, "wrong": turn.answered}
        elif step["kind"] in WORKED_OUT:
            values = _judge_value(step, turn)
        else:
            claims = "\n".join(claim.text for claim in aria.claims(status="all"))
            values = judge_answer(step, turn) | {"learned": _holds_all(claims, step)}
        yield from _marks(life, step, turn, values)


def prompts(life: Suite) -> Iterator[Mark]:
    """The figures with a stand-in for the chat model, over the answerable questions.

    - `prompted`, also by kind: the whole answer was in the prompt, or in aria's reply if it asked no model
    - `notes`: not a share, but the number of sources
    """
    with stand_in.serving() as sent:
        for _, step, turn in play(life):
            if turn and step["kind"] not in ("unknown", *WORKED_OUT):
                held = _holds_all(sent[-1] if turn.budget else turn.answer, step)
                values = {"prompted": held, f"prompted.{step['kind']}": held, "notes": len(turn.sources)}
                yield from _marks(life, step, turn, values)


def play(life: Suite) -> Iterator[tuple[Aria, Step, Turn | None]]:
    """Take every step. Pause at the last turn of each `ask`, and with no turn at the end."""
    with stores.empty() as (aria, clock), stores.inbox({}) as inbox:
        for number, step in enumerate(life["steps"]):
            clock.move_to(f"{step['day']}T08:00Z")
            clock.now += number * BETWEEN_STEPS
            if "remember" in step:
                aria.remember(step["remember"])
                continue
            if "file" in step:
                (path := inbox / step["file"]).parent.mkdir(parents=True, exist_ok=True)
                path.write_text(step["content"], encoding="utf-8", newline="")
                os.utime(path, (clock.now.timestamp(), clock.now.timestamp()))
                aria.import_path(path)
                continue
            chat, turns = aria.chat(), []
            for message in step["ask" if "ask" in step else "chat"]:
                clock.now += BETWEEN_MESSAGES
                turns.append(chat.send(message))
            if "ask" in step:
                yield aria, step, turns[-1]
            chat.finish()
        yield aria, {}, None


def _audit(life: Suite, aria: Aria) -> Iterator[Mark]:
    claims = aria.claims(status="all")
    for figure, listed in (("kept", "still_true"), ("retired", "ended")):
        for words in life.get(listed, ()):
            if statuses := {claim.status for claim in claims if _holds(claim.text, [words])}:
                is_right = bool(statuses & {"active", "future"}) == (figure == "kept")
                yield Mark(_prefix(life) + figure, is_right, f"{life['name']}: {words}")


def _judge_value(step: Step, turn: Turn) -> dict[str, bool]:
    line, wanted = turn.answer.partition("\n")[0], step["must"][0]
    is_quote = line.startswith((">", "-"))
    if step["kind"] in ("count", "sum", "span"):
        has_value = _first_number(line) == _first_number(wanted[0])
    elif step["kind"] == "yesno":
        has_value = re.findall(r"\w+", line.casefold())[:1] == [wanted[0].casefold()]
    else:
        has_value = _place(line, wanted) < _place(line, step.get("stale", []))
    right = turn.answered and has_value and not is_quote
    quotes_all = is_quote and all(_holds(turn.answer, [words]) for words in step["evidence"])
    wrong = turn.answered and not (right or quotes_all)
    return {"computed": right, f"computed.{step['kind']}": right, "computed_wrong": wrong}


def _first_number(text: str) -> float | None:
    found = re.search(r"\d[\d,]*(?:\.\d+)?", re.sub(r"\d{4}-\d\d-\d\d", "", text))
    return float(found[0].replace(",", "")) if found else None


def _prefix(life: Suite) -> str:
    return "" if life["language"] == "en" else f"{life['language']}."


def judge_answer(step: Step, turn: Turn) -> dict[str, bool]:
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
    case = f"{life['name']}, {step['day']}: {step['ask']} needs {step.get('must')}, got {turn.answer[:200]!r}"
    for figure, value in values.items():
        yield Mark(_prefix(life) + figure, value, case if figure in LISTED_AS_MISSES else "")


def _holds_all(text: str, step: Step) -> bool:
    return all(_holds(text, group) for group in step["must"])


def _holds(text: str, strings: list[str]) -> bool:
    return _place(text, strings) < math.inf


def _place(text: str, strings: list[str]) -> float:
    """Where the first of the strings begins in the text; infinity if none is there."""
    places = [text.casefold().find(string.casefold()) for string in strings]
    return min((place for place in places if place != -1), default=math.inf)
