"""Runs tool calls under the guards: a step limit, no repeats, short observations, and a critic."""

import json
from collections.abc import Sequence
from dataclasses import replace

from aria_cli.assistant import cues
from aria_cli.assistant.prompting.screening import Screen
from aria_cli.assistant.situation import Situation
from aria_cli.assistant.tools.choosing import choose
from aria_cli.assistant.tools.tool import Call, Observation, RefusedError, Tool
from aria_cli.assistant.turn import Step
from aria_cli.errors import AriaError
from aria_cli.language import excerpts
from aria_cli.language.lines import one_line
from aria_cli.language.tokens import count_tokens, terms
from aria_cli.models.chat import ChatModel
from aria_cli.search.hit import Hit

MAX_STEPS = 4
MAX_RETRIES = 3
OBSERVATION_TOKENS = 800
MISSES = ("empty", "off-topic")
_TRY_AGAIN = "Try a better query, in other words."


class ToolRun:
    """The calls of one turn or agent job, and what they brought."""

    def __init__(self, situation: Situation, max_steps: int = MAX_STEPS) -> None:
        self._situation = situation
        self._max_steps = max_steps
        self._results: list[str] = []
        self.steps: list[Step] = []
        self.found: list[list[Hit]] = []  # by each call that brought something
        self.texts: list[str] = []
        self.read: frozenset[str] = frozenset()  # where the outside text in the results came from

    @property
    def hits(self) -> list[Hit]:
        return [hit for hits in self.found for hit in hits]

    @property
    def spent(self) -> bool:
        return len(self.steps) >= self._max_steps

    @property
    def problems(self) -> list[str]:
        """What went wrong, for the user and for the model that answers."""
        return [f"{s.tool}: {s.problem}" for s in self.steps if s.outcome in ("failed", "refused")]

    def pursue(
        self, model: ChatModel, tools: Sequence[Tool], task: str, *, once: bool = False, missed: bool = False
    ) -> None:
        """Let the model call tools until it is content, or with `once` until a call brings something.

        `missed` says that a search for the task's own words has already found nothing.
        """
        retries, once = 0, once or missed
        if missed:
            self._results.append(f"A search for those words -> empty. {_TRY_AGAIN}")
        while not self.spent and not (missed and retries == MAX_RETRIES):
            call = choose(model, self._situation, tools, task, self.results(model.max_context // 4))
            if call is None:
                return
            retries += missed
            step = self.call(next(tool for tool in tools if tool.name == call.tool), call, retry=missed)
            missed = step.outcome in MISSES
            if step.outcome in ("blocked", "refused") or (once and not missed):
                return

    def call(self, tool: Tool, call: Call, *, retry: bool = False) -> Step:
        """Make one call, unless a guard stops it."""
        outcome, problem, observation = "ok", "", Observation()
        try:
            if any(_identity(step) == _identity(call) for step in self.steps):
                outcome, problem = "blocked", "The same call was already made."
            else:
                observation = tool.run(self._situation, call.arguments, self.read)
                outcome = _verdict(call, observation)
        except RefusedError as error:
            outcome, problem = "refused", str(error)
        except AriaError as error:
            outcome, problem = "failed", one_line(str(error), 400)
        step = Step(call.tool, call.arguments, call.reason, outcome, problem, retry)
        self.steps.append(step)
        result = problem or f"{outcome}. {_TRY_AGAIN}"
        if outcome == "ok":
            result = self._keep(observation)
        if tool.origin and outcome in ("ok", "failed"):  # an error can quote the other side too
            self.read |= {tool.origin}
        self._results.append(
            f"{call.tool} {json.dumps(call.arguments, ensure_ascii=False)[:300]} -> {result}"
        )
        return step

    def results(self, tokens: int) -> str:
        """Each call with what it brought, for a prompt."""
        share = tokens // max(len(self._results), 1)
        return "\n".join(excerpts.fitted(result, "", share) for result in self._results)

    def _keep(self, observation: Observation) -> str:
        room, kept = OBSERVATION_TOKENS, []
        for hit in observation.hits:
            if text := excerpts.fitted(hit.text, self._situation.text, room) if room > 50 else "":
                kept.append(replace(hit, text=text))
                room -= count_tokens(text)
        self.found.append(kept)
        shown = Screen(self._situation).hits(kept)
        if observation.text:
            self.texts.append(observation.text)
        return "\n".join(filter(None, [observation.text, *(hit.text for hit in shown)]))


def _verdict(call: Call, observation: Observation) -> str:
    """The critic. Recall has a relevance floor of its own, so only a search engine can be off topic."""
    if not (observation.hits or observation.text):
        return "empty"
    if call.tool == "web_search":
        wanted = set(terms(cues.without_frame(call.arguments["query"])))
        if wanted and not any(wanted.intersection(terms(hit.text)) for hit in observation.hits):
            return "off-topic"
    return "ok"


def _identity(call: Call | Step) -> str:
    arguments = dict(call.arguments)
    if isinstance(arguments.get("query"), str):
        arguments["query"] = arguments["query"].lower().split()
    return json.dumps([call.tool, arguments], sort_keys=True)
