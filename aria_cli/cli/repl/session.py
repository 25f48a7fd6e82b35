"""What an open chat holds, and how it shows a turn."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from aria_cli.cli import turns
from aria_cli.cli.streaming import live_answer
from aria_cli.cli.terminal import note, say_json

if TYPE_CHECKING:
    from aria_cli.app import Aria
    from aria_cli.assistant.chat import Chat
    from aria_cli.assistant.turn import Turn
    from aria_cli.learning.outcomes import Learned


@dataclass
class Session:
    aria: "Aria"
    chat: "Chat"
    as_json: bool
    verbose: bool
    offers: list[str] = field(default_factory=list)  # the proposals that /yes and /no settle
    draft: str = ""  # what the next prompt starts with
    over: bool = False

    def turn(self, take: "Callable[[Callable[[str], None] | None], Turn]") -> None:
        """Take a turn, giving it somewhere to stream to, and show it."""
        if self.as_json:
            say_json(turn := take(None))
        else:
            with live_answer() as on_text:
                turn = take(on_text)
        turns.show_after(turn, verbose=self.verbose, sources=not self.as_json, offers=False)
        self._offer([(offer.id, offer.notice) for offer in turn.offers])

    def show_learned(self, learned: "list[Learned]") -> None:
        for one in learned:
            if one.kind != "offer":
                note(one.notice)
            elif self.over:
                turns.show_offer(one.id, one.notice)
        self._offer([(one.id, one.notice) for one in learned if one.kind == "offer" and not self.over])

    def _offer(self, offers: list[tuple[str, str]]) -> None:
        self.offers = [proposal for proposal, _ in offers]
        hint = bool(offers) and self.aria.hint_is_due("offers")
        for _, notice in offers:
            note((notice if hint else f"{notice} (/yes, /no)", "yellow"))
        if hint:
            note("Answer with /yes or /no, or leave it for later.")
