"""Finds the user's statements that answer a question, and tells the current ones from the earlier."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from aria_cli.claims import queries, rejections
from aria_cli.recall import evidence
from aria_cli.recall.evidence import Said
from aria_cli.recall.filters import Filters
from aria_cli.recall.hit import Hit
from aria_cli.store import items
from aria_cli.store.ids import key_of
from aria_cli.store.store import Store

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Judge

ANSWERS = 0.5  # the probability from which a text is given as an answer
NEAR_MISS = 0.1  # and from which it is shown as the closest
CHANGES = 0.5  # the probability from which a later statement leads in place of an earlier one
JUDGED, JUDGED_FOR_A_LIST = 12, 36
MOST_CURRENT = 3
_LATER_COMPARED = 4
EARLIER = "earlier, may be out of date"
_LONGEST_CHAIN = 6


@dataclass(slots=True)
class Answer:
    current: list[Said] = field(default_factory=list)  # best first
    earlier: list[Said] = field(default_factory=list)  # what those have outdated, newest first
    others: list[Said] = field(default_factory=list)  # the rest of what was looked at, best first


def find(store: Store, judge: "Judge", question: str, filters: Filters, *, every: bool = False) -> Answer:
    """The answer to a question; with `every`, all that belongs in a list."""
    pool = evidence.near(store, question, filters, JUDGED_FOR_A_LIST if every else JUDGED)
    search = _Search(store, judge, question, filters)
    pool = sorted(search.judged(pool), key=lambda said: -said.score)
    answering = [
        stated for said in pool if said.score >= ANSWERS and (stated := evidence.stated(store, said))
    ]
    answer = Answer()
    for said in answering if every else answering[:MOST_CURRENT]:
        rivals = answering if every else pool
        *earlier, newest = search.versions(said, rivals, look_further=not every and said is answering[0])
        answer.earlier += earlier
        answer.current.append(replace(newest, inherited=said.score) if earlier else newest)
    answer.earlier = sorted(_distinct(answer.earlier), key=lambda said: said.order, reverse=True)
    answer.current = _distinct(answer.current, answer.earlier)
    answer.others = _distinct(pool, [*answer.current, *answer.earlier])
    return answer


def later_first(store: Store, question: str, hits: Sequence[Hit], filters: Filters) -> list[Hit]:
    """The hits, where the best few of the user's statements each follow any later one that outdates them."""
    stated = [hit for hit in hits if hit.role == "user" or hit.status == "active"][:MOST_CURRENT]
    if not stated or (judge := store.judge.model()) is None:
        return list(hits)
    search, found = (
        _Search(store, judge, question, filters),
        items.by_keys(store, (key_of(h.id) for h in stated)),
    )
    claims = queries.by_keys(store, found)
    ordered: dict[str, Hit] = {}
    for hit in hits:
        if hit in stated and (key := key_of(hit.id)) in found:
            _, *later = search.versions(Said(found[key], hit.text, claims.get(key)), [], look_further=True)
            ordered |= {one.id: replace(one, score=hit.score) for one in evidence.as_hits(store, later[-1:])}
            hit = replace(hit, standing=EARLIER) if later else hit
        ordered.setdefault(hit.id, hit)
    return list(ordered.values())


class _Search:
    def __init__(self, store: Store, judge: "Judge", question: str, filters: Filters) -> None:
        self._store = store
        self._judge = judge
        self._question = question
        self._filters = filters

    def judged(self, pool: Sequence[Said]) -> list[Said]:
        scores = self._judge.answers([(self._question, said.text) for said in pool])
        return [replace(said, score=score) for said, score in zip(pool, scores, strict=True)]

    def versions(self, said: Said, pool: Sequence[Said], *, look_further: bool) -> list[Said]:
        """The statement, then each later one that outdates the one before."""
        chain = [said]
        while len(chain) < _LONGEST_CHAIN:
            later = self._recorded(chain[-1]) or self._missed(chain[-1], pool, look_further)
            if later is None or later.key in (one.key for one in chain):
                break
            chain.append(later)
        return chain

    def _recorded(self, said: Said) -> Said | None:
        if said.claim and said.claim.status == "replaced" and said.claim.replaced_by:
            for successor in evidence.of_claims(self._store, [key_of(said.claim.replaced_by)], self._filters):
                return self.judged([successor])[0]
        return None

    def _missed(self, said: Said, pool: Sequence[Said], look_further: bool) -> Said | None:
        """A later statement that changes this one, though that was not noticed when it was made."""
        rivals = [one for one in pool if one.score >= NEAR_MISS]
        if look_further:
            rivals += evidence.correcting(self._store, said)
            rivals += evidence.near(self._store, said.text, self._filters, _LATER_COMPARED, after=said)
        rivals = [one for one in _distinct(rivals) if one.order > said.order and one.in_effect]
        rivals = rivals[: 2 * _LATER_COMPARED if look_further else _LATER_COMPARED]
        bearings = self._judge.bearings([(said.text, one.text) for one in rivals])
        changing = [one for one, bearing in zip(rivals, bearings, strict=True) if bearing.outdates >= CHANGES]
        for one in sorted(self.judged(changing), key=lambda one: -one.score):
            # The change may be to another fact of the same statement than the one asked about.
            if (
                one.score >= NEAR_MISS
                and not self._kept(said, one)
                and (stated := evidence.stated(self._store, one))
            ):
                return stated
        return None

    def _kept(self, earlier: Said, later: Said) -> bool:
        return bool(
            earlier.claim and later.claim and rejections.keeps_both(self._store, earlier.claim, later.claim)
        )


def _distinct(found: Sequence[Said], without: Sequence[Said] = ()) -> list[Said]:
    seen = {said.key for said in without}
    return [said for said in found if said.key not in seen and not seen.add(said.key)]  # type: ignore[func-returns-value]
