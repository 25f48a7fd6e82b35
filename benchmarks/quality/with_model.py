"""Puts a life's questions to aria alone and with a real Ollama model, and compares the two.

    python -m benchmarks.quality.with_model LIFE.json --replies FILE --model NAME

The model's replies are recorded in FILE by question. One that is there is not asked for again, so a run
can be resumed, and without `--model` it is only replayed. The figures are those of `lives.py`, with
`model.` before them for the run with the model, and `model.wrote` for the share of answers that it wrote.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import httpx

from aria_cli import Turn
from benchmarks.quality import figures, lives, stand_in, stores, suite_files
from benchmarks.quality.figures import Mark
from benchmarks.quality.suite_files import Suite

TIMEOUT_S = 280


class Replies:
    def __init__(self, path: Path, model: str | None, url: str) -> None:
        self._path, self._model, self._url = path, model, url
        self._recorded = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
        self.case = ""  # the question that is being asked

    def reply(self, request: dict[str, Any]) -> str:
        """The reply to the prompt for this question. A tool choice has one of its own."""
        name = f"{self.case}tool" if "format" in request else f"{self.case}answer"
        if name not in self._recorded and self._model:
            body = request | {"model": self._model, "stream": False}
            response = httpx.post(f"{self._url}/api/chat", json=body, timeout=TIMEOUT_S, trust_env=False)
            self._recorded[name] = response.raise_for_status().json()["message"]["content"]
            self._path.write_text(json.dumps(self._recorded, ensure_ascii=False, indent=1), encoding="utf-8")
        return str(self._recorded.get(name, ""))

    def check(self, prompts: Sequence[str]) -> None:
        """A model that was not heard must not pass for one that did no harm."""
        if prompts and not any(name.startswith(self.case) for name in self._recorded):
            raise SystemExit(
                f"There is no reply to {self.case!r}. Give --model, and see that Ollama is running."
            )


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="+", type=Path, metavar="LIFE")
    parser.add_argument("--replies", type=Path, required=True, metavar="FILE")
    parser.add_argument("--model", metavar="NAME")
    parser.add_argument("--url", default="http://127.0.0.1:11434", help="of Ollama")
    parser.add_argument("--told", type=int, default=45, help="the most questions that have an answer")
    parser.add_argument("--untold", type=int, default=15, help="the most about things never told")
    options = parser.parse_args(arguments)
    every = [suite_files.load(file) for path in options.paths for file in suite_files.find(path)]
    steps = [step for life in every for step in life["steps"] if "ask" in step]
    told = _spread([s for s in steps if s["kind"] not in ("unknown", *lives.WORKED_OUT)], options.told)
    untold = _spread([step for step in steps if step["kind"] == "unknown"], options.untold)
    stores.isolate()
    replies = Replies(options.replies, options.model, options.url)
    marks = [mark for life in every for mark in _compared(life, [*told, *untold], replies)]
    print(f"{len(told)} told, {len(untold)} never told: {figures.summary(marks)}")


def _spread(steps: list[lives.Step], most: int) -> list[lives.Step]:
    count = min(most, len(steps))
    return [steps[at * len(steps) // count] for at in range(count)]


def _compared(life: Suite, chosen: list[lives.Step], replies: Replies) -> Iterator[Mark]:
    for aria, step, alone in lives.play(life):
        if alone is None or not any(step is one for one in chosen):
            continue
        chat = aria.chat(private=True)  # so that the life goes on as it would have
        case = f"{life['name']}, {step['day']}: "
        with stand_in.serving(replies.reply) as prompts:
            for message in step["ask"]:
                replies.case = case = f"{case}{message} / "
                prompts.clear()
                turn = chat.send(message)
                replies.check(prompts)
        yield from _marks("", step, alone)
        yield from _marks("model.", step, turn)
        yield Mark("model.wrote", bool(turn.model))


def _marks(prefix: str, step: lives.Step, turn: Turn) -> Iterator[Mark]:
    if step["kind"] == "unknown":
        values = {"declined": not turn.answered, "wrong": turn.answered}
    else:
        values = lives.judge_answer(step, turn)
    return (Mark(prefix + name, values[name]) for name in ("right", "wrong", "declined") if name in values)


if __name__ == "__main__":
    main()
