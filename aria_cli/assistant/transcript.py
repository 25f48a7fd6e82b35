"""One conversation's messages and material: in the store, or in private mode only in this process."""

from collections.abc import Sequence
from dataclasses import dataclass

from aria_cli.conversations import log, turns
from aria_cli.store import items
from aria_cli.store.ids import key_of
from aria_cli.store.items import Item
from aria_cli.store.store import Store
from aria_cli.understanding.reading import Reading

WINDOW_TURNS = 20


@dataclass(frozen=True, slots=True)
class TranscriptMessage:
    role: str
    text: str
    key: int | None = None  # None in private mode
    complete: bool = True
    outside: bool = False  # whether it could repeat text that the user did not write
    used: tuple[int, ...] = ()  # the items that a private reply was given
    reading: Reading | None = None  # of a private message, which has no stored one


@dataclass(frozen=True, slots=True)
class Material:
    name: str
    text: str


class Transcript:
    def __init__(self, store: Store, conversation: str | None) -> None:
        self._store = store
        self._conversation = conversation
        self.unstored: list[TranscriptMessage] = []
        self.unstored_material: list[Material] = []

    @property
    def id(self) -> str | None:
        """None until a message is stored, and again if the conversation was forgotten."""
        known = self._conversation and log.exists(self._store, self._conversation)
        return self._conversation if known else None

    def window(self) -> list[TranscriptMessage]:
        """The last turns, read afresh: another process may have hidden or forgotten some."""
        conversation = self.id
        stored = log.messages(self._store, conversation, last=2 * WINDOW_TURNS) if conversation else []
        said = [self._said(message) for message in stored if not message.hidden]
        said += [entry for entry in self.unstored if self.is_visible(entry.used)]
        starts = [at for at, entry in enumerate(said) if entry.role == "user"][-WINDOW_TURNS:]
        return said[starts[0] :] if starts else []

    def material(self) -> list[Material]:
        conversation = self.id
        stored = items.in_thread(self._store, conversation, "material") if conversation else []
        held = [Material(item.label, item.text) for item in stored if not item.hidden]
        return list(dict.fromkeys(held + self.unstored_material))

    def store_message(self, text: str, scope: str) -> Item:
        """Log what the user said, with the material that was waiting for it, within `store.write()`."""
        self._conversation = self.id or log.start(self._store)
        for each in self.unstored_material:
            items.add(self._store, "material", each.text, thread=self._conversation, label=each.name)
        self.unstored_material = []
        return log.append(self._store, self._conversation, "user", text, scope=scope)

    def _said(self, message: log.Message) -> TranscriptMessage:
        key = key_of(message.id)
        outside = message.role != "user" and turns.may_repeat_outside_text(self._store, key)
        return TranscriptMessage(message.role, message.text, key, message.complete, outside)

    def is_visible(self, keys: Sequence[int]) -> bool:
        """Whether none of the items was hidden or forgotten."""
        found = items.by_keys(self._store, keys)
        return all(key in found and not found[key].hidden for key in keys)
