"""The stated answer to a question: one search, the judge's reading of the closest units, and their order."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from aria_cli.answering import candidates, messages, versions, wholes
from aria_cli.answering.candidates import FIRST
from aria_cli.answering.unit import Unit, as_hits, distinct
from aria_cli.answering.weighing import judged, stands, threshold, weighed
from aria_cli.claims.claim import JOINT
from aria_cli.documents import library
from aria_cli.language.spelling import mended
from aria_cli.search import vocabulary
from aria_cli.search.closeness import Yardstick
from aria_cli.search.filters import Filters
from aria_cli.search.hit import Hit
from aria_cli.store.store import Store
from aria_cli.understanding.judging import judge_of

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Judge

# How many units the judge reads: if none surely answers, once one does, and for a list. They bound the work.
READ_ON_TO, LATER, FOR_A_LIST = 19, 3, 36
MOST_SHOWN = 3
EARLIER = "earlier, may be out of date"


@dataclass(frozen=True, slots=True)
class Answer:
    current: list[Unit] = field(default_factory=list)  # the answer first; empty if there is none
    earlier: list[Unit] = field(default_factory=list)  # what those have outdated, newest first
    others: list[Unit] = field(default_factory=list)  # the rest of what was looked at, best first
    closest: Unit | None = None  # where there is no answer


def find(store: Store, judge: "Judge", question: str, filters: Filters, *, every: bool = False) -> Answer:
    """The answer from the sources that the filters admit; with `every`, all that belongs in a list."""
    yardstick = _spelt_right(store, question, filters)
    pool = candidates.gather(store, yardstick, filters, FOR_A_LIST if every else FIRST)
    return among(store, judge, yardstick, pool, filters, every=every)


def among(
    store: Store,
    judge: "Judge",
    yardstick: Yardstick,
    pool: Sequence[Unit],
    filters: Filters,
    *,
    every: bool = False,
) -> Answer:
    """The answer from these units, which are measured and stand closest first."""
    question = yardstick.question
    read = _read_closest(store, judge, yardstick, pool, filters, every=every)
    read = wholes.or_parts(weighed(question, read, every=every))
    unsure = [unit for unit in read if not stands(unit) and unit.chance >= threshold("closest")]
    read = list(filter(stands, read))
    near = [unit for unit in read if unit.chance >= threshold("closest") and messages.is_stated(store, unit)]
    others = distinct([*read, *(unit for unit in pool if not unit.is_joined)])
    if not near or near[0].chance < threshold("answer"):
        return Answer(others=others, closest=next(iter(near), None))
    answering = [unit for unit in near if unit.chance >= threshold("beside")]
    current, earlier = found = versions.on_record(store, judge, question, answering, filters)
    if not every:  # a list has dates, and would lose a member by a wrong verdict
        leaning = [unit for unit in read if JOINT in unit.text and messages.is_typed(unit.item)]
        rivals = [*near, *unsure, *_corrections(near, leaning)]
        current, earlier = versions.by_verdict(store, judge, found, rivals)
        current = _first_few(versions.leader_first(store, judge, question, current))
    earlier = sorted(distinct(earlier, current), key=lambda unit: unit.order, reverse=True)
    return Answer(current, earlier, distinct(others, [*current, *earlier]))


def later_first(store: Store, question: str, hits: Sequence[Hit], filters: Filters) -> list[Hit]:
    """Recalled hits, where each that a later text outdates says so, and follows the answer."""
    judge = judge_of(store) if hits else None
    if judge is None:
        return list(hits)
    kinds = {"claim", "message"}.union(hit.kind for hit in hits if hit.kind == "chunk")
    catalogues = library.ids_where(store, catalogue=True)
    own = replace(filters, kinds=kinds, roles=["user"], exclude_threads=catalogues, stating=True)
    found = find(store, judge, question, own)
    outdated = {unit.item.id for unit in found.earlier if unit.status == "active"}
    ordered: dict[str, Hit] = {}
    for hit in hits:
        if hit.id in outdated:
            for later in as_hits(store, found.current[:1]):
                ordered.setdefault(later.id, replace(later, score=hit.score))
        ordered.setdefault(hit.id, replace(hit, standing=EARLIER) if hit.id in outdated else hit)
    return list(ordered.values())


def _read_closest(
    store: Store, judge: "Judge", yardstick: Yardstick, pool: Sequence[Unit], filters: Filters, *, every: bool
) -> list[Unit]:
    """The closest units, judged. If none surely answers it reads on; if one answers, what came later."""
    question = yardstick.question.text
    read = judged(judge, question, pool[: FOR_A_LIST if every else FIRST])
    if every or not read:
        return read
    best = weighed(yardstick.question, read)
    if best[0].chance < threshold("sure"):
        widened = candidates.in_context(store, yardstick, best[:LATER])
        # What the user had asked for, which a reply's lines stand under, can drown them.
        bare = [replace(unit, context="") for unit in best[:LATER] if unit.item.role == "assistant"]
        read += judged(judge, question, [*widened, *bare, *pool[FIRST:READ_ON_TO]])
        best = weighed(yardstick.question, read)
    if best[0].chance >= threshold("answer"):
        sequel = [one for one in messages.following(store, best[0], filters) if JOINT in one.text]
        later = [*candidates.measured(yardstick, sequel), *_later(best[0], distinct(pool, read))]
        news = candidates.measured(yardstick, wholes.later_on(store, best[0], filters))
        read += judged(judge, question, distinct([*distinct(later, read)[:LATER], *news], read))
    return read


def _first_few(units: list[Unit]) -> list[Unit]:
    """The best few units of each of the best few items."""
    by_item: dict[int, list[Unit]] = {}
    for unit in units:
        by_item.setdefault(unit.item.key, []).append(unit)
    return [unit for own in list(by_item.values())[:MOST_SHOWN] for unit in own[:MOST_SHOWN]]


def _later(answer: Unit, pool: list[Unit]) -> list[Unit]:
    """What came after the answer: the newest that has as many of the question's words, then the closest."""
    later = [unit for unit in pool if unit.order > answer.order]
    alike = [unit for unit in later if unit.shared_words >= answer.shared_words > 0]
    return [*sorted(alike, key=lambda unit: unit.order)[-1:], *later]


def _corrections(near: list[Unit], leaning: list[Unit]) -> list[Unit]:
    """The fragments that lean on one of the near units. They may outdate it though they answer nothing."""
    return [one for one in leaning if any(one.text.split(JOINT)[0] in unit.text for unit in near)]


def _spelt_right(store: Store, question: str, filters: Filters) -> Yardstick:
    """The judge and the embedder are thrown by a typo that the search for words is not."""
    yardstick = Yardstick(store, question, filters)
    spellings = vocabulary.spelt_alike(store, list(yardstick.question.words))
    meant = mended(question, spellings, store.vectors.is_word) if spellings else question
    return yardstick if meant == question else Yardstick(store, meant, filters)
