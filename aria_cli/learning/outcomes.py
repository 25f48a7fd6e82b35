"""What remembering and learning report."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from aria_cli.claims.claim import Claim

Action = Literal[
    "save", "replace", "merge", "pause", "promote", "correct", "complete", "restore", "separate", "trim"
]
_VERBS = {
    "merge": "Drop the duplicate",
    "promote": "Always keep in mind",
    "complete": "Tick off",
    "restore": "Restore the event",
    "separate": "Count each day of",
    "trim": "Drop the borrowed words from",
}


@dataclass(frozen=True, slots=True)
class Proposal:
    """A change that waits for the user's yes or no."""

    id: str
    text: str
    reason: str
    action: Action
    claim: str | None  # the claim that would change
    other: str | None  # the claim that would take its place
    evidence: tuple[str, ...]
    time: datetime
    scope: str = "global"

    def question(self) -> str:
        """The proposal as one line to answer with yes or no."""
        if self.action == "correct":
            return f"Change {self.claim} to {quoted(self.text)}? {self.reason}"
        return f"{_VERBS.get(self.action) or self.action.capitalize()} {quoted(self.text)}? {self.reason}"


@dataclass(frozen=True, slots=True)
class Saved(Claim):
    """A claim just stored, with what storing it did."""

    known: bool
    replaced: tuple[Claim, ...]
    offers: tuple[Proposal, ...]
    reactivated: bool = False  # it was known but suspended, and is in use again
    completed: tuple[Claim, ...] = ()  # the tasks that it says are done
    also: "tuple[Saved, ...]" = ()  # the further claims that the same words made, as a list of tasks does

    def notices(self) -> list[str]:
        """One line for each claim it replaced or completed, and each offer it raised."""
        return [
            *map(replacement_notice, self.replaced),
            *map(completion_notice, self.completed),
            *map(offer_notice, self.offers),
        ]


@dataclass(frozen=True, slots=True)
class Candidate:
    """Words of a message that may be worth keeping."""

    text: str
    type: str
    importance: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Learned:
    """A claim that a message saved or completed, or an offer to the user. `notice` is the line to show."""

    kind: Literal["saved", "offer", "completed"]
    id: str
    text: str
    notice: str


def quoted(text: str) -> str:
    """The user's words as they stand within a notice."""
    return f'"{text.removesuffix(".").removesuffix("。")}"'


def replacement_notice(old: Claim) -> str:
    verb = "Replaced" if old.status == "replaced" else f"From {old.replaced_on} this replaces"
    return f"{verb} {quoted(old.text)}. To keep both: aria memories reactivate {old.id}"


def completion_notice(claim: Claim) -> str:
    return f"Ticked off {quoted(claim.text)}. If it is not done: aria memories reopen {claim.id}"


def offer_notice(proposal: Proposal) -> str:
    return f"{proposal.question()} To agree: aria review accept {proposal.id}"
