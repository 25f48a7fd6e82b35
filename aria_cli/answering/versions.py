"""Puts one question to statements, and follows a statement to the later ones that outdate it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from aria_cli.answering import evidence
from aria_cli.answering.evidence import Said, distinct
from aria_cli.claims import rejections
from aria_cli.language.excerpts import excerpt
from aria_cli.search.filters import Filters
from aria_cli.store.ids import key_of
from aria_cli.store.store import Store
from aria_cli.understanding import stored

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Judge

# The judge sees two texts alone, so its log odds gain and lose by how close the search found them. Very close
# gains little: a near miss has most of the question's words too.
CLOSENESSES, GAINS = (0.0, 0.65, 1.2), (-3.8, -1.2, -0.85)
USUAL_CLOSENESS = 0.68
NEAR_MISS = 0.1  # the probability from which a text is shown as the closest
# A later statement leads if the chances that it answers and that it may outdate reach one of these pairs.
LEADS = ((0.5, 0.15), (0.3, 0.4), (0.15, 0.7))
SAME_SUBJECT = 0.5  # the closeness from which a later statement is looked at though the question missed it
RELATED = 0.27  # and the least that one must have to the question otherwise
_LATER_COMPARED = 4
_IMPORTED_CHARS = 110
_LONGEST_CHAIN = 6
_MOST_MISSED = 2  # changes in a row that were not noticed


class Inquiry:
    def __init__(self, store: Store, judge: "Judge", question: str, filters: Filters) -> None:
        self._store = store
        self._judge = judge
        self._question = question
        self._filters = filters

    def judged(self, pool: Sequence[Said]) -> list[Said]:
        """Each with the probability that it answers."""
        chances = self._judge.answers([(self._question, _read_part(said, self._question)) for said in pool])
        return [
            replace(said, chance=chance, score=_weighed(chance, said.closeness))
            for said, chance in zip(pool, chances, strict=True)
        ]

    def stated(self, said: Said) -> Said | None:
        """What a message states, judged anew where that reads differently."""
        stated = evidence.stated(self._store, said)
        return self.judged([stated])[0] if stated and stated.text != said.text else stated

    def versions(self, said: Said, pool: Sequence[Said], *, thorough: bool) -> list[Said]:
        """The statement, then each later one that outdates the one before."""
        chain = self.recorded_versions(said)
        for _ in range(_MOST_MISSED if thorough else 1):
            if (later := self._missed(chain[-1], pool, thorough)) is None:
                break
            chain.append(later)
        return chain

    def recorded_versions(self, said: Said) -> list[Said]:
        """The statement, then each claim that is on record as having replaced the one before."""
        chain = [said]
        while len(chain) < _LONGEST_CHAIN and (later := self._recorded(chain[-1])):
            chain.append(later)
        return chain

    def _recorded(self, said: Said) -> Said | None:
        if said.claim and said.is_replaced and said.claim.replaced_by:
            for successor in evidence.of_claims(self._store, [key_of(said.claim.replaced_by)], self._filters):
                return self.judged([replace(successor, closeness=said.closeness)])[0]
        return None

    def _missed(self, said: Said, pool: Sequence[Said], thorough: bool) -> Said | None:
        """A later statement that changes this one, though that was not noticed when it was made."""
        rivals = [one for one in pool if one.chance >= LEADS[1][0] and one.closeness >= RELATED]
        if thorough:
            near = evidence.near(self._store, said.text, self._filters, _LATER_COMPARED, after=said)
            alike = [one for one in near if one.closeness >= SAME_SUBJECT]
            alike += evidence.correcting(self._store, said)
            rivals += self.judged([replace(one, closeness=said.closeness) for one in distinct(alike, rivals)])
        later = [
            one for one in rivals if one.order > said.order and one.in_effect and one.chance >= LEADS[-1][0]
        ]
        later = [
            one
            for rival in later[:_LATER_COMPARED]
            if (one := self.stated(rival)) and not self._kept(said, one)
        ]
        if not later:
            return None
        earlier = self._part_asked_about(said)
        bearings = self._judge.bearings([(earlier, _read_part(one, earlier)) for one in later])
        leading = [
            (one.chance * change, one)
            for one, bearing in zip(later, bearings, strict=True)
            for change in [bearing.outdates + bearing.unclear]
            if any(one.chance >= answers and change >= outdates for answers, outdates in LEADS)
        ]
        return max(leading, key=lambda pair: pair[0])[1] if leading else None

    def _part_asked_about(self, said: Said) -> str:
        """A change may be to another fact of the same statement than the one in question."""
        parts = (
            [part.text for part in stored.of(self._store, said.item).parts]
            if said.claim and "," in said.text
            else []
        )
        chances = self._judge.answers([(self._question, part) for part in parts]) if len(parts) > 1 else []
        return parts[chances.index(max(chances))] if chances else said.text

    def _kept(self, earlier: Said, later: Said) -> bool:
        old, new = earlier.claim, later.claim
        return bool(old and new and rejections.keeps_both(self._store, old, new))


def _read_part(said: Said, about: str) -> str:
    """The judge's time grows with a text's length, and imported messages are long and many."""
    return excerpt(said.text, about, _IMPORTED_CHARS) if said.item.origin else said.text


def _weighed(chance: float, closeness: float) -> float:
    odds = min(max(chance, 1e-4), 1 - 1e-4) / max(1 - chance, 1e-4)
    return float(1 / (1 + math.exp(-np.interp(closeness, CLOSENESSES, GAINS)) / odds))
