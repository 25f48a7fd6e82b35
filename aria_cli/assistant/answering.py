"""One turn, from the routed message to its answer."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from aria_cli.assistant import cues, quoting
from aria_cli.assistant.checking import answer as checking
from aria_cli.assistant.deciding.commands import Decision
from aria_cli.assistant.prompting import prompt, whole_documents
from aria_cli.assistant.prompting.circuit import ModelLink
from aria_cli.assistant.prompting.needs import needs_model
from aria_cli.assistant.prompting.screening import Screen
from aria_cli.assistant.replies import say
from aria_cli.assistant.routes import look_up
from aria_cli.assistant.routes.searching import critical, outdated
from aria_cli.assistant.routes.stated import verified
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.assistant.tools import local, offering
from aria_cli.assistant.tools.running import ToolRun
from aria_cli.assistant.tools.tool import Call
from aria_cli.assistant.turn import Budget, Turn
from aria_cli.language.lines import one_line
from aria_cli.learning.extraction import candidates, own_statements, without_credentials
from aria_cli.models.chat import BadReplyError, ChatModel, ModelError
from aria_cli.models.chat.failures import PromptTooLongError
from aria_cli.models.chat.model import prompt_tokens
from aria_cli.models.chat.thinking import after_thinking
from aria_cli.search.hit import Hit
from aria_cli.store import hints

OnText = Callable[[str], None]
FACTUAL_TEMPERATURE = 0.2
WITHOUT_CLAIMS = ("history", "latest", "profile")
# If the server finds a prompt too long after all, it is built again with the estimate scaled by these.
_UNDERESTIMATES = (1.0, 1.5, 2.5, 5.0, 10.0)


class Answering:
    """Holds what the turn has so far, so that an interrupted one can still be logged."""

    def __init__(
        self, situation: Situation, link: ModelLink, persona: str, on_text: OnText | None, started: float
    ) -> None:
        self._situation = situation
        self._link = link
        self._persona = persona
        self._on_text = on_text
        self._pieces: list[str] = []
        self._started = started
        self._timings = {"route": self._elapsed}
        self._budget: Budget | None = None
        self._sources: list[Hit] = []
        self.run = ToolRun(situation)
        self.route = "general"
        self.relevant: set[str] = set()  # the ids of the sources that are not there just for being critical
        self.writer: str | None = None  # the model that wrote some of the answer
        self.logged: str | None = None  # what to log in place of the answer
        self._finished = False
        self._cut_short = False
        self._stopped_early = False  # at the length limit, or by the server's filter
        self._needs_model = False
        self._answered = True

    def turn(self) -> Turn:
        answer = "".join(self._pieces).strip()
        complete = self._finished and not (self._cut_short or self._stopped_early)
        return Turn(
            after_thinking(answer) if self.writer else answer,
            self.route,
            self._sources,
            self.run.steps,
            None if self._cut_short else self.writer,
            self._situation.notices,
            self._situation.offers,
            self._situation.conversation,
            complete,
            self._budget,
            {name: round(took, 4) for name, took in (self._timings | {"total": self._elapsed}).items()},
            needs_model=self._needs_model,
            answered=self._answered,
        )

    def reply(self, route: str, answer: str) -> None:
        """Answer in aria's own words."""
        self.route = route
        self._emit(answer)
        self._finished = True

    def answer(self, decision: Decision) -> None:
        """Look up what the route allows, and answer from it: by rule, by the model, or by quoting."""
        situation = self._situation
        with self.timed("recall"):
            evidence = look_up(situation, decision)
        self.route = evidence.route
        if decision.reason == "arithmetic":
            step = self.run.call(
                local.CALCULATOR, Call("calculator", {"expression": decision.subject}, "It is a sum.")
            )
            evidence = replace(evidence, answer=step.problem or self.run.texts[0].replace("*", "×"))
        if evidence.answer is not None:
            self._give(evidence)
        elif not self._by_model(evidence):
            self._without_model(evidence)
        self._finished = True

    @contextmanager
    def timed(self, name: str) -> Iterator[None]:
        before = self._elapsed
        try:
            yield
        finally:
            self._timings[name] = self._timings.get(name, 0) + self._elapsed - before

    @property
    def _elapsed(self) -> float:
        return time.perf_counter() - self._started

    def _by_model(self, evidence: Evidence) -> bool:
        situation, link = self._situation, self._link
        if model := link.model(situation.notices):
            try:
                self._use_tools(model, evidence)
                self._write(model, evidence)
            except ModelError as error:
                link.failed(error, situation.notices)
                self._cut_short = self.writer is not None
            else:
                link.worked()
                return True
        if (
            situation.store.settings.fallback.share_text
            and not self._cut_short
            and (model := link.fallback())
        ):
            with closing(model):
                try:
                    self._write(model, evidence)
                except ModelError as error:
                    situation.notices.append(f"The fallback failed too: {error.cause}")
                    self._cut_short = self.writer is not None
                else:
                    if self.writer:
                        situation.notices.append(f"The fallback model {model.name} answered.")
                    return True
        return False

    def _use_tools(self, model: ChatModel, evidence: Evidence) -> None:
        if tools := offering.worth_offering(self._situation, evidence):
            with self.timed("tools"), offering.or_without_tools(self._situation):
                self.run.pursue(model, tools, self._situation.text, missed=evidence.route == "documents")
            self._situation.notices.extend(self.run.problems)

    def _write(self, model: ChatModel, evidence: Evidence) -> None:
        """Stream the model's answer. One about the user or their files is held back until it is checked."""
        situation = self._situation
        if not checking.is_due(situation, evidence):

            def show(piece: str) -> None:
                self.writer = model.name
                self._emit(piece)

            reply = self._reply(model, evidence, show)
        elif not (evidence.hits or evidence.whole or self.run.steps or checking.said_here(situation)):
            self._give(self._own(evidence))  # with no source, nothing that it writes could stand
            return
        elif not (reply := self._checked_reply(model, evidence)):
            return
        if model.cut:
            self._stopped_early = True
            situation.notices.append(model.cut)
        situation.notices.extend(self._corrections(reply))

    def _checked_reply(self, model: ChatModel, evidence: Evidence) -> str:
        """Give what stands of the model's reply and return it, or else give aria's own answer."""
        situation, texts = self._situation, self.run.texts
        sums_up = bool(texts) or situation.intent.purpose == "summary"
        reply = after_thinking(
            self._reply(model, evidence, last_words="" if sums_up else prompt.FROM_THE_NOTES)
        )
        with self.timed("check"):
            own = self._own(evidence)
            if sums_up:
                kept = checking.with_known_specifics(reply, self._sources, [*texts, situation.text])
            else:
                kept = checking.checked(situation, own, self._sources, reply)
        if kept:
            self.writer = model.name
            self._answered = not checking.declines(kept)
            doubts = [] if sums_up else checking.in_doubt(situation, own)
            self._emit("\n\n".join([kept, *(quoting.quote(situation, hit) for hit in doubts)]))
        else:
            if own.declines and (closest := checking.cited(reply, self._sources)[:1]):
                own = _spoken(quoting.declined(situation, own, closest))
            self._give(own)
        if not checking.declines(reply) and (not kept or (sums_up and kept != reply)):
            what = "Some of what" if kept else "What"
            situation.notices.append(
                f"{what} {model.name} wrote is left out: the sources do not bear it out."
            )
        return kept

    def _own(self, evidence: Evidence) -> Evidence:
        """The answer that aria gives by itself."""
        if self.run.texts:
            return Evidence(evidence.route, answer="\n".join(self.run.texts))
        return _spoken(verified(self._situation, replace(evidence, hits=[*evidence.hits, *self.run.hits])))

    def _reply(
        self, model: ChatModel, evidence: Evidence, on_text: OnText | None = None, last_words: str = ""
    ) -> str:
        situation = self._situation
        if evidence.whole:
            evidence = whole_documents.for_model(situation, model, self._persona, evidence)
        found = [*self.run.hits, *(evidence.relevant if self.run.hits else evidence.hits)]
        related = {hit.id for hit in found if self.run.hits or hit.id not in evidence.weak}
        always = critical(situation) if situation.memory and evidence.route not in WITHOUT_CLAIMS else []
        offered = {hit.id: hit for hit in [*always, *found]}
        screen = Screen(situation)
        hits = screen.hits(list(offered.values()), unrelated=offered.keys() - related)
        self.relevant = related.intersection(hit.id for hit in hits)
        remarks = [f"Tool result: {text}" for text in [*self.run.texts, *self.run.problems]]
        remarks += [
            f"Said above, but no longer true: {one_line(screen.text(claim.text, claim.key), 200)}"
            for claim in outdated(situation)
        ]
        shown = screen.situation()
        if evidence.instruction:
            remarks.append(evidence.instruction)
        length = prompt.answer_tokens(situation, evidence.route, model.max_context, self._link.max_tokens)
        temperature = FACTUAL_TEMPERATURE if evidence.route in checking.FACTUAL else None
        written: list[str] = []
        for factor in _UNDERESTIMATES:
            room = int((model.max_context - length) / factor)
            built = prompt.build(shown, self._persona, hits, remarks, room, last_words)
            size = prompt_tokens(built.messages)
            model.reserve(int(size * factor) + length)
            self._sources = [*built.hits, *evidence.whole]
            self._budget = Budget(size, length, model.context_tokens)
            strict = self._link.max_tokens is not None
            pieces = model.stream(built.messages, temperature=temperature, max_tokens=length, strict=strict)
            try:
                with self.timed("model"), closing(pieces):
                    for piece in pieces:
                        self._timings.setdefault("first_token", self._elapsed)
                        written.append(piece)
                        if on_text:
                            on_text(piece)
                break
            except PromptTooLongError:
                if written or factor == _UNDERESTIMATES[-1]:
                    raise
        if not written:
            raise BadReplyError(f"{model.name} gave an empty answer.", "Ask again, or try another model.")
        situation.notices.extend(
            f"{name} is too long for the model, which saw only parts. For more, raise chat.max_context."
            for name in built.shortened
        )
        return "".join(written)

    def _corrections(self, answer: str) -> Iterator[str]:
        """Notices for what the model said and is not so."""
        prose = "".join(answer.split("`")[::2])
        cited = map(int, re.findall(r"(?<=[^\W\d] |[.!?。] |.[.。\]])\[(\d{1,3})\]", prose))
        if any(not 1 <= number <= len(self._sources) for number in cited):
            yield "The answer cites a source that the model was not given."
        if not self._situation.saved and cues.find("says_saved", prose):
            yield "Nothing was saved or forgotten in this turn, whatever the answer says."

    def _without_model(self, evidence: Evidence) -> None:
        situation, text = self._situation, self._situation.text
        if self._cut_short:
            self.logged = "".join(self._pieces)
        if self.run.texts:
            evidence = self._own(evidence)
        elif situation.reading.kind == "talk":
            evidence = Evidence(evidence.route, answer=say("greeting", text))
        elif not (situation.reading.questions or situation.material or evidence.answered):
            evidence = Evidence(evidence.route, answer=_acknowledgement(situation))
        elif quoted := quoting.from_material(situation):
            # Logged messages are indexed, which material never is.
            self.logged = self.logged or say("quoted_material", text, name=quoted[0])
            evidence = Evidence(evidence.route, answer=quoted[1])
            self._needs_model = needs_model(situation, evidence, quoted=True)
        else:
            evidence = self._own(evidence)
            self._needs_model = needs_model(situation, evidence, quoted=bool(evidence.hits))
        if self._needs_model and not self._link.stand_in:
            self._link.explain_absence(situation.notices)
            self._answered = False
            return
        if self._cut_short:
            self._emit(" …\n\n")
        if self._link.newly_away:
            self._emit(self._link.out_of_office(text) + "\n\n")
        self._give(evidence)

    def _give(self, evidence: Evidence) -> None:
        self._sources = self._sources if self._cut_short else evidence.hits
        self.relevant = {hit.id for hit in evidence.hits}
        self._answered = not evidence.declines
        self._emit(evidence.answer or "")

    def _emit(self, piece: str) -> None:
        self._pieces.append(piece)
        if self._on_text:
            self._on_text(piece)


def _spoken(evidence: Evidence) -> Evidence:
    """The evidence with its quotes as the answer."""
    return replace(evidence, hits=evidence.quoted, answer=evidence.otherwise)


def _acknowledgement(situation: Situation) -> str:
    """What aria says to a statement when no model replies."""
    store, reading, text = situation.store, situation.reading, situation.text
    if situation.saved or situation.completed or situation.private or candidates(store, reading):
        return say("heard", text)
    if situation.message and without_credentials(reading) != own_statements(reading):
        return say("heard_secret", text, id=situation.message.id)
    return say("heard_only" if hints.is_due(store, "keep") else "not_kept", text)
