"""What every part of a turn knows, and what the looking-up gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from aria_cli.assistant.transcript import Material, TranscriptMessage
from aria_cli.assistant.turn import Offer
from aria_cli.search.hit import Hit
from aria_cli.store.items import GLOBAL, Item
from aria_cli.store.store import Store
from aria_cli.understanding.intent import Intent, intent_of
from aria_cli.understanding.judging import judge_of
from aria_cli.understanding.reading import Reading

Confirm = Callable[[str], bool]


@dataclass(frozen=True, slots=True)
class Situation:
    store: Store
    reading: Reading
    message: Item | None = None  # the text as logged
    window: list[TranscriptMessage] = field(default_factory=list)  # what came before it
    material: list[Material] = field(default_factory=list)
    project: str | None = None
    conversation: str | None = None
    private: bool = False
    memory: bool = True
    confirm: Confirm | None = None
    notices: list[str] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    saved: list[str] = field(default_factory=list)  # the ids of the claims that this turn committed
    completed: list[str] = field(default_factory=list)  # and of those that it ticked off

    @property
    def text(self) -> str:
        return self.reading.text

    @property
    def intent(self) -> Intent:
        return intent_of(self.text, judge_of(self.store))

    def about(self, text: str) -> "Situation":
        """The same turn, asking only about these words of the message."""
        return replace(self, reading=replace(self.reading, text=text, parts=()))

    @property
    def scope(self) -> str:
        return scope_of(self.project)


def scope_of(project: str | None) -> str:
    return f"project:{project}" if project else GLOBAL


@dataclass(frozen=True, slots=True)
class Evidence:
    """What a route has found to answer from."""

    route: str
    hits: list[Hit] = field(default_factory=list)  # for a model
    answer: str | None = None  # set where no model could do better
    otherwise: str | None = None  # the answer if there is no model, in place of the best quote
    quoted: list[Hit] = field(default_factory=list)  # by `otherwise`
    instruction: str = ""  # for the model
    whole: list[Hit] = field(default_factory=list)  # every chunk of the documents named, for a model to read
    weak: frozenset[str] = frozenset()  # the ids of the hits that a model is given just in case
    declines: bool = False  # `answer` or `otherwise` says that aria has no answer

    @property
    def relevant(self) -> list[Hit]:
        return [hit for hit in self.hits if hit.id not in self.weak]

    @property
    def answered(self) -> bool:
        return not self.declines and (self.answer is not None or self.otherwise is not None)
