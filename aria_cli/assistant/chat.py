"""A conversation with aria."""

import os
import time
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from aria_cli import limits
from aria_cli.assistant import agenda_orders, cues, recording, requests, why
from aria_cli.assistant.answering import Answering, OnText
from aria_cli.assistant.deciding.commands import Decision, command_in, own_command_in
from aria_cli.assistant.deciding.routing import Router
from aria_cli.assistant.prompting.circuit import ModelLink
from aria_cli.assistant.routes import agenda
from aria_cli.assistant.situation import Confirm, Situation, scope_of
from aria_cli.assistant.transcript import Material, Transcript, TranscriptMessage
from aria_cli.assistant.turn import Turn
from aria_cli.assistant.why import Explanation
from aria_cli.claims import queries, usage
from aria_cli.claims.claim import Claim
from aria_cli.conversations import log, topics, turns, unread
from aria_cli.errors import AriaError, UsageError
from aria_cli.language.guessing import table_language
from aria_cli.language.speech import looks_like_question
from aria_cli.learning import proposals, reviewing, undoing
from aria_cli.learning.outcomes import Learned, Saved
from aria_cli.learning.undoing import Undone
from aria_cli.models.chat import ModelError
from aria_cli.store import items
from aria_cli.store.items import Item
from aria_cli.store.store import Store
from aria_cli.understanding import stored
from aria_cli.understanding.reader import read
from aria_cli.understanding.reading import Part, Reading


class Chat:
    """Get one from `Aria.chat()`. `model`, `project` and `private` may be changed between turns."""

    def __init__(
        self,
        store: Store,
        *,
        resume: bool | str = False,
        project: str | None = None,
        private: bool = False,
        model: str | None = None,
        system: str | None = None,
        memory: bool = True,
        confirm: Confirm | None = None,
        max_tokens: int | None = None,
        stand_in: bool = True,
    ) -> None:
        self._store = store
        self._router = Router(store)
        self._link = ModelLink(store, model, private, max_tokens, stand_in)
        self._persona = store.settings.chat.persona if system is None else system
        self._memory = memory
        self._confirm = confirm
        self._finished: list[str] = []  # the conversations before this one, which `undo` still reaches
        self._taken_back: str | None = None  # the last message, if it was
        self._unstored: Explanation | None = None  # the last turn, if it was private
        self._rated: tuple[int, bool] | None = None
        self._stated = False  # whether the user has told a model anything that it could learn from
        self.project = project
        self._begin(log.last_own(store) if resume is True else log.get(store, resume).id if resume else None)

    @property
    def id(self) -> str | None:
        """The conversation's id, once a message has been stored."""
        return self._transcript.id

    @property
    def model(self) -> str | None:
        """The model's name; None until one is named or picked."""
        return self._link.name

    @model.setter
    def model(self, name: str | None) -> None:
        self._link.switch(name)

    @property
    def private(self) -> bool:
        """Whether nothing is stored. What was said in private is dropped on leaving it."""
        return self._link.private

    @private.setter
    def private(self, private: bool) -> None:
        if self.private and not private:
            self._transcript.unstored, self._transcript.unstored_material, self._unstored = [], [], None
        self._link.private = private

    def send(self, text: str, *, on_text: OnText | None = None) -> Turn:
        """Answer a message. `on_text` gets the answer piece by piece.

        On Ctrl-C the message stays logged, the partial reply is marked, and the interrupt is raised again.
        """
        return self._turn(checked(text), on_text)

    def remember(self, text: str) -> Turn:
        """Save the words as a claim, as "remember that…" does."""
        text = checked(text)
        return self._turn(text, None, Decision("remember", "remember", text))

    def retry(self, on_text: OnText | None = None) -> Turn:
        """Answer the last message again, in place of its reply. The model is tried even if it just failed."""
        window = self._transcript.window()
        asked = max((at for at, said in enumerate(window) if said.role == "user"), default=None)
        if asked is None:
            raise UsageError("There is nothing to answer again yet.", "Send a message first.")
        self._link.close_circuit()
        key, text = window[asked].key, window[asked].text
        if key is None or self.private:
            del self._transcript.unstored[max(len(self._transcript.unstored) - len(window) + asked, 0) :]
            return self._turn(text, on_text)
        recording.discard(self._store, [said.key for said in window[asked + 1 :] if said.key])
        return self._turn(text, on_text, logged=items.by_keys(self._store, [key]).get(key))

    def attach(self, name: str, text: str) -> None:
        """Give material to this conversation only. It is never indexed or learned from."""
        limits.check(
            f"{name} is too long: it", len(text), limits.MESSAGE_CHARS, "characters", "Import it instead."
        )
        if not text.strip():
            raise AriaError(f"{name} holds no text.", "Give a file with text in it.")
        self._transcript.unstored_material.append(Material(items.storable(name), items.storable(text)))

    def attach_file(self, path: str | os.PathLike[str]) -> None:
        """Give a file, of any format that can be imported, as material."""
        from aria_cli.importing.formats.readers import read_text

        self.attach(Path(path).name, read_text(Path(path).expanduser()))

    def undo(self) -> Claim:
        """Take back the last message that saved or changed a claim, and return that claim."""
        undone = self._undo_last(of_claims=True)
        return (*undone.removed, *undone.restored)[0]

    def take_back(self) -> Undone:
        """Take back all that the last statement or change in this chat did, as `/undo` does."""
        return self._undo_last()

    def accept(self, *proposal_ids: str) -> list[Saved]:
        """Agree to offers, as one step that can be taken back."""
        with undoing.undoable(self._store, self.id):
            return [reviewing.accept(self._store, proposal) for proposal in proposal_ids]

    def feedback(self, good: bool) -> list[Claim]:
        """Rate the last answer, and return the claims that it rested on."""
        if self.private:
            raise UsageError("Private mode stores nothing, feedback included.", "Leave it with /private.")
        reply = self.id and turns.last_reply(self._store, self.id)
        if not reply:
            raise UsageError("There is no answer to rate yet.", "Ask something first.")
        keys = recording.rated(self._store, reply)
        if self._rated != (reply.key, good):
            usage.give_feedback(self._store, keys, good)
        self._rated = reply.key, good
        return [c for c in queries.by_keys(self._store, keys).values() if c.status != "suspended"]

    def why(self) -> Explanation | None:
        """What the last answer used and where each piece came from; None if there is no answer yet."""
        if self._unstored and self._transcript.is_visible(recording.stored_keys(self._unstored.sources)):
            return self._unstored
        return why.last(self._store, self.id) if self.id else None

    def last_message(self) -> str | None:
        """What the user said last."""
        own = (said.text for said in reversed(self._transcript.window()) if said.role == "user")
        return self._taken_back or next(own, None)

    def opening(self) -> list[str]:
        """The lines to greet the user with: what is overdue or coming up, and what waits for review."""
        if not self._memory:
            return []
        lines = agenda.opening(self._store, self.project, self.id)
        if waiting := len(proposals.waiting(self._store)):
            lines.append(
                f"{waiting} {'proposal waits' if waiting == 1 else 'proposals wait'} for you: aria review"
            )
        return lines

    def model_advice(self) -> str | None:
        """Two lines on how to get a chat model, if this is the first chat and there is none."""
        return self._link.first_advice()

    def finish(self) -> list[Learned]:
        """End the conversation. A model, if there is one, looks through it for facts the judge missed."""
        from aria_cli.learning.model_extraction import learn_conversation

        stated, self._stated = self._stated, False
        try:
            model = self._link.model([]) if stated and self.id and not self.private else None
            with undoing.undoable(self._store, self.id):
                learned = learn_conversation(self._store, str(self.id), model) if model else []
        except ModelError:  # the next dream looks again
            learned = []
        finally:
            self._link.close()
        return learned

    def new(self) -> list[Learned]:
        """Finish this conversation and start another."""
        learned = self.finish()
        self._finished += filter(None, [self.id])
        self._begin(None)
        return learned

    def _undo_last(self, *, of_claims: bool = False) -> Undone:
        last = self.last_message()
        undone = undoing.undo_last(self._store, [*self._finished, self.id or ""], of_claims=of_claims)
        if undone.message == last:
            self._taken_back = last
        return undone

    def _begin(self, conversation: str | None) -> None:
        self._transcript = Transcript(self._store, conversation)
        self._unstored = self._taken_back = None
        reply = conversation and turns.last_reply(self._store, conversation)
        budget = recording.recorded(self._store, reply).budget if reply else None
        self._link.context_tokens = budget.context if budget else 0

    def _turn(
        self, text: str, on_text: OnText | None, decision: Decision | None = None, logged: Item | None = None
    ) -> Turn:
        started = time.perf_counter()
        window = [said for said in self._transcript.window() if not logged or said.key != logged.key]
        decision = decision or command_in(text) or own_command_in(text, self._store.settings.routes)
        if not decision and self._memory:
            decision = agenda_orders.order_in(self._store, text, self.project, self.id)
        if decision and decision.route == "undo" and requests.objects_to_the_model(self._store, self.id):
            decision = Decision("general", "objection")
            reading = Reading(text, table_language(text), (Part(text, 0, {"request": 1.0}),), judged=True)
        elif decision and not decision.rest:
            reading = Reading(text, table_language(text), (), judged=False)  # a command needs no judge
        else:
            context = requests.context_in(self._store, window)
            reading = read(self._store, decision.rest if decision else text, context)
        decision = decision or self._router.decide(reading)
        situation = self._situation(reading, window, logged or self._logged(text, reading, decision))
        work = Answering(situation, self._link, self._persona, on_text, started)
        if decision.route == "undo":
            work.reply("undo", requests.undo(situation))
            return work.turn()
        self._taken_back = None
        try:
            if decision.route == "forget":
                work.reply("forget", requests.forget(situation, decision))
            else:
                with self._undoable(situation):
                    self._respond(situation, work, decision, learn=logged is None)
        finally:
            turn = work.turn()
            if decision.route != "forget":
                self._log(situation, work, turn)
        if situation.message:
            self._store.vectors.fill()
        return turn

    def _undoable(self, situation: Situation) -> AbstractContextManager[object]:
        if (message := situation.message) is None:
            return nullcontext()
        reading = situation.reading
        states = bool(reading.statements) if reading.judged else not looks_like_question(message.text)
        return undoing.undoable(self._store, message.thread, message, states=states)

    def _respond(self, situation: Situation, work: Answering, decision: Decision, *, learn: bool) -> None:
        if decision.route == "remember" and not decision.rest:
            work.reply("remember", requests.remember(situation, decision))
            return
        if decision.route == "remember":
            situation.notices.append(requests.remember(situation, decision))
            decision = self._router.decide(situation.reading)
        elif learn:
            requests.learn(situation)
        work.answer(decision)

    def _logged(self, text: str, reading: Reading, decision: Decision) -> Item | None:
        """Log the message before anything can fail, unless it only asks to forget or to undo."""
        if self.private or decision.route in ("forget", "undo"):
            return None
        with self._store.write():
            message = self._transcript.store_message(text, scope_of(self.project))
            if reading.text == text:
                stored.keep(self._store, message, reading)
            if decision.route == "remember" or not self._memory:
                unread.remove(self._store, [message.key])
            elif reading.judged and not reading.statements:
                log.note_question(self._store, message.key)
            if decision.route not in ("history", "latest", "remember") and reading.questions:
                topics.note(self._store, cues.without_frame(cues.edges(text)), message)
        return message

    def _situation(self, reading: Reading, window: list[TranscriptMessage], logged: Item | None) -> Situation:
        return Situation(
            self._store,
            reading,
            logged,
            window,
            self._transcript.material(),
            self.project,
            self.id,
            self.private,
            self._memory,
            self._confirm,
        )

    def _log(self, situation: Situation, work: Answering, turn: Turn) -> None:
        if turn.budget:
            self._link.context_tokens = turn.budget.context
        if situation.message is None:
            used = tuple(recording.stored_keys(turn.sources))
            reply = TranscriptMessage(
                "assistant",
                turn.answer,
                None,
                turn.complete,
                recording.saw_outside_text(situation, turn),
                used,
            )
            self._transcript.unstored.append(
                TranscriptMessage("user", situation.text, reading=situation.reading)
            )
            if turn.answer:
                self._transcript.unstored.append(reply)
            self._unstored = why.explain(self._store, turn, situation.text, self._store.now())
        elif turn.answer:
            self._stated |= self._memory and bool(work.writer) and bool(situation.reading.statements)
            text = work.logged or turn.answer
            recording.record(situation, turn, text=text, model=work.writer, relevant=work.relevant)


def checked(text: str) -> str:
    """The message as it is stored."""
    limits.check(
        "The message", len(text), limits.MESSAGE_CHARS, "characters", "Put it in a file and import that."
    )
    if not (stripped := items.storable(text).strip()):
        raise UsageError("The message is empty.", 'Say something: aria ask "where does my sister live?"')
    return stripped
