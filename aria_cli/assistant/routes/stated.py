"""The stated answer: the words that hold it, from whichever source, with what they have outdated."""

from dataclasses import replace
from typing import Any

from aria_cli.answering import answers, candidates, messages, records, versions
from aria_cli.answering.answers import Answer
from aria_cli.answering.unit import Unit, as_hits, distinct
from aria_cli.answering.weighing import threshold
from aria_cli.answering.worked.outright import is_only_a_piece
from aria_cli.answering.worked.wording import LANGUAGES, reply
from aria_cli.assistant import quoting
from aria_cli.assistant.replies import say
from aria_cli.assistant.routes.bullets import bulleted
from aria_cli.assistant.routes.searching import LISTED, own_keys, recalled
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.documents import library
from aria_cli.language.guessing import table_language
from aria_cli.language.lines import one_line
from aria_cli.search.closeness import Yardstick
from aria_cli.search.filters import Filters
from aria_cli.search.hit import Hit
from aria_cli.store import items
from aria_cli.store.ids import key_of, parse_id
from aria_cli.store.items import GLOBAL, Item
from aria_cli.understanding.judging import judge_loader, judge_of

_LISTING = ("ask-all", "memory-list", "documents-list", "documents-count")
_EARLIER_SHOWN, _RELATED_SHOWN = 2, 4
_NOTES_BESIDE_AN_ANSWER, _BESIDE_A_SURE_ONE, _WEAK_CHUNKS = 12, 5, 3  # for a chat model
_NEWER_HOLDS = "Notes on one subject stand in date order. Where they disagree, the newer one holds."
_NOTHING = "Your memory has nothing on this."


def about_the_user(situation: Situation) -> Evidence:
    """From what the user has said, and from their own mail, notes, calendars and contacts."""
    return find(situation, "personal", **_sources(situation, catalogues=False))


def about_anything(situation: Situation, route: str = "documents") -> Evidence:
    """From catalogues and feeds too."""
    return find(situation, route, **_sources(situation, catalogues=True))


def find(situation: Situation, route: str, **sources: Any) -> Evidence:
    """The answer from the sources, which go to `Filters`. A model is also given what matches weakly."""
    store, reading = situation.store, situation.reading
    judge = judge_of(store)
    if judge is None:
        hits = recalled(situation, situation.text, **sources)
        return _related(situation, Evidence(route, hits, instruction=_NEWER_HOLDS if hits else _NOTHING))
    filters = _filters(situation, **sources)
    for question in dict.fromkeys([reading.whole_question, reading.question]):
        found = answers.find(store, judge, question, filters, every=reading.kind in _LISTING)
        if found.current:
            break
    given = _for_a_model(situation, _route_of(situation, route, found), found, filters)
    return _with_quotes(situation, given, found)


def verified(situation: Situation, evidence: Evidence) -> Evidence:
    """The evidence with the answer that its own hits hold, unless it has one already."""
    if evidence.answer is not None or evidence.otherwise is not None:
        return evidence
    store, filters = situation.store, _filters(situation)
    hits = [hit for hit in evidence.hits if hit.kind != "rollup"]  # a rollup quotes questions too
    judge = judge_of(store) if hits else None
    if judge is None:
        return _related(situation, replace(evidence, hits=hits))
    yardstick = Yardstick(store, situation.reading.question, filters)
    stored = items.by_keys(store, [key_of(hit.id) for hit in hits if parse_id(hit.id)]).values()
    pool = candidates.of_items(store, yardstick, list(stored), filters)
    return _with_quotes(situation, evidence, answers.among(store, judge, yardstick, pool, filters))


def in_text(situation: Situation, whole: Hit) -> Hit | None:
    """The passages that answer, of a text that is not in the store."""
    store, filters = situation.store, _filters(situation)
    if (judge := judge_of(store)) is None:
        return None
    yardstick = Yardstick(store, situation.reading.question, filters)
    item = Item(0, "chunk", whole.time, False, None, 0, None, GLOBAL, None, "", whole.text)
    pool = candidates.closest_of(yardstick, [records.of_text(item, whole.kind)])
    found = sorted(answers.among(store, judge, yardstick, pool, filters).current, key=lambda unit: unit.place)
    return replace(whole, text="\n".join(unit.text for unit in found)) if found else None


def _sources(situation: Situation, *, catalogues: bool) -> dict[str, Any]:
    """On the user's own tastes only their own words count, and the notes that they have pinned."""
    store = situation.store
    sources: dict[str, Any] = {"kinds": ("claim", "message", "chunk"), "roles": ("user",)}
    if situation.intent.purpose == "taste":
        if not (pinned := library.ids_where(store, pinned=True, catalogue=False)):
            return sources | {"kinds": ("claim", "message")}
        return sources | {"exclude_threads": set(library.ids_where(store)).difference(pinned)}
    return sources if catalogues else sources | {"exclude_threads": library.ids_where(store, catalogue=True)}


def _filters(situation: Situation, **sources: Any) -> Filters:
    return Filters(
        project=situation.project,
        conversation=situation.conversation,
        exclude_keys=own_keys(situation),
        stating=True,
        **sources,
    )


def _route_of(situation: Situation, route: str, found: Answer) -> str:
    """Between "personal" and "documents", the source of the answer decides."""
    if route not in ("personal", "documents") or not found.current:
        return route
    item = found.current[0].item
    is_on_paper = item.kind == "chunk" and not library.get(situation.store, str(item.thread)).pinned
    return "documents" if is_on_paper else "personal" if item.kind != "chunk" else route


def _for_a_model(situation: Situation, route: str, found: Answer, filters: Filters) -> Evidence:
    """What answers in date order, then the weaker matches. Of a document it is given the whole chunk."""
    store, kind = situation.store, situation.reading.kind
    strong = [*found.earlier, *found.current]
    most = store.settings.recall.max_memories
    if found.current and kind not in _LISTING:
        is_sure = found.current[0].confidence >= threshold("sure")
        most = min(most, _BESIDE_A_SURE_ONE if is_sure else _NOTES_BESIDE_AN_ANSWER)
    best = [*found.current, *found.others][:1]
    sequels = [one for unit in best for one in messages.following(store, unit, filters)]
    others = [
        unit
        for unit in distinct([*found.others[:1], *sequels, *found.others], strong)
        if unit.status in ("active", "future") or kind == "ask-before"
    ]
    keys = {unit.item.key for unit in strong}
    chunks = [*dict.fromkeys(unit.item.key for unit in others if unit.item.kind == "chunk")]
    keys.update(chunks[store.settings.recall.max_memories if route == "documents" else _WEAK_CHUNKS :])
    weak = _whole(situation, [unit for unit in others if unit.item.key not in keys])
    weak = weak[: max(most - len(strong), 0)]
    relevant = _marked(situation, _whole(situation, strong), found)
    hits = [*sorted(relevant, key=lambda hit: hit.time), *sorted(weak, key=lambda hit: hit.time)]
    weak_ids = frozenset(hit.id for hit in weak)
    return Evidence(route, hits, weak=weak_ids, instruction=_NEWER_HOLDS if hits else _NOTHING)


def _whole(situation: Situation, units: list[Unit]) -> list[Hit]:
    texts = {
        unit.item.id: unit.item.text for unit in units if unit.item.kind == "chunk" and not unit.occurrence
    }
    return [replace(hit, text=texts.get(hit.id, hit.text)) for hit in as_hits(situation.store, units)]


def _marked(situation: Situation, hits: list[Hit], found: Answer) -> list[Hit]:
    """The hits, where each that is outdated says so."""
    ids = {unit.item.id for unit in found.earlier} - {unit.item.id for unit in found.current}
    earlier = say("earlier", situation.text)
    return [
        replace(hit, standing=earlier) if hit.id in ids and hit.status in (None, "active") else hit
        for hit in hits
    ]


def _with_quotes(situation: Situation, evidence: Evidence, found: Answer) -> Evidence:
    """The evidence with the answer that aria gives without a chat model."""
    store, kind = situation.store, situation.reading.kind
    if not found.current:
        return quoting.declined(situation, evidence, as_hits(store, [found.closest] if found.closest else []))
    is_list = kind in _LISTING and len(found.current) + len(found.earlier) > 1
    if is_list:
        units = _listed(found)
    else:
        units = _looking_back(found) if kind == "ask-before" else _now(situation, found)
    shown = _marked(situation, as_hits(store, units), found)
    if is_list:
        lines = [f"{one_line(hit.text, 400)} ({quoting.label(hit)})" for hit in shown]
        return replace(evidence, otherwise=bulleted(situation, "", lines), quoted=shown)
    answer = "\n\n".join(quoting.block(hit.text, quoting.label(hit)) for hit in shown)
    question, operation = situation.reading.question, situation.reading.operation
    sure = [unit.text for unit in found.current if unit.confidence >= threshold("answer")]
    if (language := table_language(question)) in LANGUAGES and is_only_a_piece(
        question, operation, sure or [units[0].text]
    ):
        return replace(
            evidence, otherwise=f"{reply('unsure', language)}\n\n{answer}", quoted=shown, declines=True
        )
    return replace(evidence, otherwise=answer, quoted=shown)


def _now(situation: Situation, found: Answer) -> list[Unit]:
    """What holds now. What it outdated follows, unless that is on record as replaced and adds nothing."""
    stands_alone = found.current[0].chance >= threshold("answer")
    earlier = [unit for unit in found.earlier if unit.status != "replaced" or not stands_alone]
    judge, question = judge_loader(situation.store).required(), situation.reading.question
    lead = versions.from_the_news_on(judge, question, found.current[0], found.earlier)
    current = distinct([lead, *found.current])
    sure = [unit for unit in current if unit.confidence >= threshold("answer")]
    return distinct([*sure, *earlier[:_EARLIER_SHOWN], *current])


def _looking_back(found: Answer) -> list[Unit]:
    """What held before, then what holds now. With no change in sight, the older of two answers leads."""
    if not found.earlier:
        return sorted(found.current[:_EARLIER_SHOWN], key=lambda unit: unit.order)
    earlier = sorted(found.earlier, key=lambda unit: unit.chance < threshold("answer"))
    return [*earlier[:_EARLIER_SHOWN], found.current[0]]


def _listed(found: Answer) -> list[Unit]:
    """By date: the sure members, then the doubtful ones, then some that held before."""
    sure = threshold("answer")
    members = sorted(found.current[:LISTED], key=lambda unit: (unit.confidence < sure, unit.order))
    return [*members, *[unit for unit in found.earlier if unit.chance >= sure][: answers.MOST_SHOWN]]


def _related(situation: Situation, evidence: Evidence) -> Evidence:
    """Without the judge, aria cannot tell what answers. It shows what is related."""
    best = sorted(evidence.hits, key=lambda hit: -hit.score)[:_RELATED_SHOWN]
    shown = sorted(best, key=lambda hit: hit.time, reverse=True)
    if not shown:
        return quoting.declined(situation, evidence, [])
    answer = "\n\n".join([say("related", situation.text), *(quoting.quote(situation, hit) for hit in shown)])
    return replace(evidence, otherwise=answer, quoted=shown)
