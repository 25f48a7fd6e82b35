"""The personal route: what the user has said about their life, and their pinned notes."""

from dataclasses import replace

from aria_cli.answering import answers, evidence
from aria_cli.assistant import quoting
from aria_cli.assistant.quoting import label
from aria_cli.assistant.replies import say
from aria_cli.assistant.routes.bullets import bulleted
from aria_cli.assistant.routes.searching import LISTED, own_keys, recalled
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.documents import library
from aria_cli.language.lines import one_line
from aria_cli.search.filters import Filters
from aria_cli.search.hit import Hit
from aria_cli.understanding.judging import judge_of

ROUTE = "personal"


_LISTING = ("ask-all", "memory-list", "documents-list", "documents-count")
_SURE, _BESIDE_A_SURE_ANSWER = 0.75, 12
_EARLIER_LISTED = 3
_NEWER_HOLDS = "Notes on one subject stand in date order. Where they disagree, the newer one holds."
_NOTHING = Evidence(ROUTE, instruction="Your memory has nothing on this.")


def find(situation: Situation) -> Evidence:
    """The statements that answer. A model is given the best dozen or more, however weakly they match."""
    store, question, kind = situation.store, situation.reading.question, situation.reading.kind
    judge = judge_of(store)
    if judge is None:
        return _related(situation)
    filters = Filters(
        project=situation.project, conversation=situation.conversation, exclude_keys=own_keys(situation)
    )
    found = answers.find(store, judge, question, filters, every=kind in _LISTING)
    if found.score < _SURE and (whole := situation.reading.whole_question) != question:
        again = answers.find(store, judge, whole, filters, every=kind in _LISTING)
        found = again if again.score >= found.score else found
    current, earlier, others = (
        evidence.as_hits(store, s) for s in (found.current, found.earlier, found.others)
    )
    earlier = [_as_earlier(situation, hit) for hit in earlier]
    most = store.settings.recall.max_memories
    if kind not in _LISTING and found.score >= _SURE:
        most = min(most, _BESIDE_A_SURE_ANSWER)
    room = max(most - len(current) - len(earlier), 0)
    weak = [hit for hit in others if hit.status in (None, "active", "future") or kind == "ask-before"][:room]
    hits = [*sorted([*earlier, *current], key=lambda hit: hit.time), *sorted(weak, key=lambda hit: hit.time)]
    given = Evidence(ROUTE, hits, weak=frozenset(hit.id for hit in weak), instruction=_NEWER_HOLDS)
    if not current:
        closest = [
            said
            for one in found.others[:1]
            if one.score >= answers.NEAR_MISS and (said := evidence.stated(store, one))
        ]
        return quoting.declined(situation, given if hits else _NOTHING, evidence.as_hits(store, closest))
    if kind in _LISTING and len(current) + len(earlier) > 1:
        # By date: the sure members, then the doubtful ones, then some that held before.
        shown = sorted(current[:LISTED], key=lambda hit: (hit.score < _SURE, hit.time))
        shown += [hit for hit in earlier if hit.score >= answers.ANSWERS][:_EARLIER_LISTED]
        answer = bulleted(situation, "", [f"{one_line(hit.text, 200)} ({label(hit)})" for hit in shown])
    else:
        shown = _looking_back(current, earlier) if kind == "ask-before" else _now(current, earlier)
        answer = "\n\n".join(quoting.quote(situation, hit) for hit in shown)
    return replace(given, otherwise=answer, quoted=shown)


def find_pinned(situation: Situation) -> Evidence:
    pinned = library.ids_where(situation.store, pinned=True, catalogue=False)
    hits = recalled(situation, situation.reading.question, kinds=["chunk"], threads=pinned) if pinned else []
    return Evidence(ROUTE, hits)


def _now(current: list[Hit], earlier: list[Hit]) -> list[Hit]:
    """What holds now. What it outdated follows, unless that is on record as replaced and adds nothing."""
    stands_alone = current[0].signals["answers"] >= answers.ANSWERS
    return [*current, *(hit for hit in earlier[:2] if hit.status != "replaced" or not stands_alone)]


def _looking_back(current: list[Hit], earlier: list[Hit]) -> list[Hit]:
    """What held before, then what holds now. With no change in sight, the older of two answers leads."""
    return (
        [*sorted(earlier, key=lambda hit: hit.score < answers.ANSWERS)[:2], *current[:1]]
        if earlier
        else sorted(current[:2], key=lambda hit: hit.time)
    )


def _as_earlier(situation: Situation, hit: Hit) -> Hit:
    if hit.status not in (None, "active"):
        return hit
    return replace(hit, standing=say("earlier", situation.text))


def _related(situation: Situation) -> Evidence:
    hits = recalled(situation, situation.text, kinds=("claim", "message"), roles=("user",))
    return Evidence(ROUTE, hits, instruction=_NEWER_HOLDS) if hits else _NOTHING
