"""Takes a turn through the gate, before any of it is put into a prompt."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from aria_cli.assistant.situation import Situation
from aria_cli.assistant.transcript import TranscriptMessage
from aria_cli.privacy.gate import Gate, Outgoing
from aria_cli.search.hit import Hit


class Screen:
    """The conversation itself bears on its next question, so only its secrets are withheld."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._gate = Gate(situation.store, situation.reading.question)

    def hits(self, hits: Sequence[Hit], unrelated: Collection[str] = ()) -> list[Hit]:
        return self._gate.hits(hits, unrelated)

    def text(self, text: str, key: int | None = None) -> str:
        return self._gate.text(text, key, bears=True)

    def window(self) -> list[TranscriptMessage]:
        window = self._situation.window
        texts = self._gate.texts([Outgoing(s.text, s.key, True, s.reading, s.used) for s in window])
        return [replace(said, text=text) for said, text in zip(window, texts, strict=True)]

    def situation(self) -> Situation:
        """The turn as a model may see it. A request keeps a secret that it holds: it may be needed for it."""
        situation, reading = self._situation, self._situation.reading
        if not reading.questions:
            key = situation.message.key if situation.message else None
            [text] = Gate(situation.store).texts([Outgoing(reading.text, key, True, reading)])
            reading = replace(reading, text=text)
        return replace(situation, reading=reading, window=self.window())
