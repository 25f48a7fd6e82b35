"""Finds the user's statements that answer a question, and tells the current ones from the earlier."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TYPE_CHECKING

from aria_cli.answering import evidence
from aria_cli.answering.evidence import Said, distinct
from aria_cli.answering.versions import NEAR_MISS, USUAL_CLOSENESS, Inquiry
from aria_cli.claims import queries
from aria_cli.language.keywords import asked_words
from aria_cli.language.spelling import mended
from aria_cli.search import vocabulary
from aria_cli.search.filters import Filters
from aria_cli.search.hit import Hit
from aria_cli.store import items
from aria_cli.store.ids import key_of
from aria_cli.store.store import Store
from aria_cli.understanding.judging import judge_of

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Judge

__all__ = ["ANSWERS", "NEAR_MISS", "Answer", "find", "later_first"]

ANSWERS = 0.5  # the probability from which a text is given as an answer
BELONGS = 0.3  # and from which it is given beside one
AS_GOOD = 0.9  # the share of the best probability from which another answer is as good
MORE_DOUBT = 2.0  # of two statements, the newer leads unless it leaves so many times the doubt
JUDGED, JUDGED_FOR_A_LIST = 12, 36
MOST_CURRENT = 3
EARLIER = "earlier, may be out of date"
_READ_IN_CONTEXT = 4  # so many are read again after what led up to them
_READ_ON = 2  # and so many bring what was said just after them


@dataclass(slots=True)
class Answer:
    current: list[Said] = field(default_factory=list)  # best first
    earlier: list[Said] = field(default_factory=list)  # what those have outdated, newest first
    others: list[Said] = field(default_factory=list)  # the rest of what was looked at, best first

    @property
    def score(self) -> float:
        """How sure the answer is; 0 if there is none."""
        return max((said.standing for said in self.current), default=0)


def find(store: Store, judge: "Judge", question: str, filters: Filters, *, every: bool = False) -> Answer:
    """The answer to a question; with `every`, all that belongs in a list."""
    most = JUDGED_FOR_A_LIST if every else JUDGED
    limit = max(most, store.settings.recall.max_memories)
    pool = evidence.near(store, question, filters, limit)
    spellings = [*(said.text for said in pool), *vocabulary.spelt_alike(store, asked_words(question))]
    if (meant := mended(question, spellings, store.vectors.is_word)) != question:
        question, pool = meant, evidence.near(store, meant, filters, limit)
    inquiry = Inquiry(store, judge, question, filters)
    pool, unjudged = _best_first(inquiry.judged(pool[:most])), pool[most:]
    if pool and pool[0].score < ANSWERS:
        widened = [evidence.in_context(store, said, question) for said in pool[:_READ_IN_CONTEXT]]
        pool = distinct(_best_first([*pool, *inquiry.judged(list(filter(None, widened)))]))
    stated = filter(None, (inquiry.stated(said) for said in pool if said.score >= BELONGS))
    answering = _best_first(list(islice(stated, None if every else MOST_CURRENT)))
    if not answering or answering[0].score < ANSWERS:
        return Answer(others=_with_sequels(store, pool, unjudged, filters))
    answering = [said for said in answering if said.score >= BELONGS]
    current, outdated = [], []
    for said in answering:
        if every:  # a list has dates, and would lose a member by a wrong guess
            *earlier, newest = inquiry.recorded_versions(said)
        else:
            *earlier, newest = inquiry.versions(said, pool, thorough=said is answering[0])
        outdated += earlier
        current.append(replace(newest, inherited=said.score) if earlier else newest)
    current = distinct(current, outdated) or current[:1]
    earlier = sorted(distinct(outdated, current), key=lambda said: said.order, reverse=True)
    others = _with_sequels(store, distinct([*current, *pool]), unjudged, filters)
    return Answer(_newest_leading(current), earlier, distinct(others, [*current, *earlier]))


def later_first(store: Store, question: str, hits: Sequence[Hit], filters: Filters) -> list[Hit]:
    """The hits, where the best few of the user's statements each follow any later one that outdates them."""
    stated = [hit for hit in hits if hit.role == "user" or hit.status == "active"][:MOST_CURRENT]
    if not stated or (judge := judge_of(store)) is None:
        return list(hits)
    inquiry = Inquiry(store, judge, question, filters)
    found = items.by_keys(store, (key_of(hit.id) for hit in stated))
    claims = queries.by_keys(store, found)
    ordered: dict[str, Hit] = {}
    for hit in hits:
        if hit in stated and (key := key_of(hit.id)) in found:
            said = Said(found[key], hit.text, claims.get(key), USUAL_CLOSENESS)
            _, *later = inquiry.versions(said, [], thorough=True)
            ordered |= {one.id: replace(one, score=hit.score) for one in evidence.as_hits(store, later[-1:])}
            hit = replace(hit, standing=EARLIER) if later else hit
        ordered.setdefault(hit.id, hit)
    return list(ordered.values())


def _with_sequels(store: Store, judged: list[Said], unjudged: list[Said], filters: Filters) -> list[Said]:
    """The statements, best first, with what was said just after the very best."""
    sequels = [one for said in judged[:_READ_ON] for one in evidence.following(store, said, filters)]
    half = len(judged) // 2
    return distinct([*judged[:half], *distinct(sequels, judged), *judged[half:], *unjudged])


def _best_first(found: Sequence[Said]) -> list[Said]:
    return sorted(found, key=lambda said: -said.score)


def _newest_leading(current: list[Said]) -> list[Said]:
    """First the newest of the best answers, unless it only outdates one and another does answer."""
    best = current[0].standing
    leaders = [said for said in current if 1 - said.standing <= MORE_DOUBT * (1 - best)]
    newest = max(leaders, key=lambda said: said.order)
    if newest.chance < NEAR_MISS:
        newest = next((said for said in current if said.score >= ANSWERS), newest)
    return current if newest is current[0] else distinct([replace(newest, inherited=best), *current])
