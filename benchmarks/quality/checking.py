"""Scores the check on a chat model's answers, with written replies in place of a model."""

from collections.abc import Iterator

from aria_cli import Aria, Turn
from benchmarks.quality import stand_in, stores
from benchmarks.quality.figures import Mark
from benchmarks.quality.suite_files import Suite


def replies(suite: Suite) -> Iterator[Mark]:
    """`{"people": [{"notes": [text], "sound": [[question, reply]], "unsound": [[question, reply]]}]}`

    - `asked`: the question went to the model, and was not one that aria works out by itself
    - of those, `sound.stands`: the reply, or some of it, is the answer; `unsound.refused`: none of it is
    """
    for person in suite["people"]:
        with stores.empty() as (aria, _):
            for note in person["notes"]:
                aria.remember(note)
            for figure in ("sound.stands", "unsound.refused"):
                for question, reply in person[kind := figure.partition(".")[0]]:
                    turn = _turn(aria, question, reply)
                    case = f"{question} -> {reply}"
                    yield Mark("asked", bool(turn.budget), case)
                    if turn.budget:
                        yield Mark(figure, bool(turn.model) == (kind == "sound"), case)


def _turn(aria: Aria, question: str, reply: str) -> Turn:
    with stand_in.serving(lambda _: reply):
        return aria.chat(private=True).send(question)
