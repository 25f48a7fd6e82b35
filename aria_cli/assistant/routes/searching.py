"""Recall as a turn uses it: only what can be evidence, and nothing that the turn itself has just stored."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from aria_cli.assistant import cues, excerpts
from aria_cli.assistant.situation import Situation
from aria_cli.claims import queries
from aria_cli.claims.claim import Claim
from aria_cli.language.sentences import sentences
from aria_cli.learning import proposals
from aria_cli.recall.context import gather
from aria_cli.recall.hit import Hit
from aria_cli.recall.hits import hits_of
from aria_cli.store import links
from aria_cli.store.ids import key_of
from aria_cli.store.store import Store

LISTED = 100  # the most lines in an answer that lists
_FEWEST_STATEMENT_WORDS = 5
_RECENT_TURNS = 500


def searched(situation: Situation, query: str, exclude_keys: Iterable[int] = (), **filters: Any) -> list[Hit]:
    """The relevant hits, questions and replies included."""
    own = [key_of(claim) for claim in situation.saved] + (
        [situation.message.key] if situation.message else []
    )
    return gather(
        situation.store,
        query,
        critical=False,
        project=situation.project,
        conversation=situation.conversation,
        exclude_keys=[*own, *exclude_keys],
        **filters,
    )


def recalled(situation: Situation, query: str, **filters: Any) -> list[Hit]:
    """The relevant hits that state something. The user's questions and aria's replies do not."""
    hits = searched(situation, query, _mere_talk(situation.store), **filters)
    found = (_as_evidence(situation.store, hit, query) for hit in hits)
    return _with_rivals(situation, [hit for hit in found if hit])


def critical(situation: Situation) -> list[Hit]:
    """The claims that go into a prompt whatever it is about."""
    claims = queries.critical(situation.store, project=situation.project, conversation=situation.conversation)
    return hits_of(situation.store, [claim.key for claim in claims])


def outdated(situation: Situation) -> list[Claim]:
    """The claims that the turns before this one state, and that have since been replaced or have lapsed."""
    said = [each.key for each in situation.window if each.role == "user" and each.key]
    keys = [link.item for key in said for link in links.made_from(situation.store, key, "quotes")]
    return [c for c in queries.by_keys(situation.store, keys).values() if c.status in ("replaced", "lapsed")]


def _with_rivals(situation: Situation, hits: list[Hit]) -> list[Hit]:
    """Add the newer claim that may replace one of the hits, if the user has yet to decide."""
    store = situation.store
    claims = {hit.id: hit for hit in hits if hit.kind == "claim"}
    if not claims or not store.value("SELECT 1 FROM proposals WHERE action = 'replace'"):
        return hits
    found = {hit.id: hit for hit in hits}
    for proposal in proposals.waiting(store):
        old = claims.get(proposal.claim or "")
        if old and proposal.action == "replace" and proposal.other and proposal.other not in situation.saved:
            for new in hits_of(store, [key_of(proposal.other)]):
                if queries.applies(queries.get(store, new.id), situation.project, situation.conversation):
                    found[new.id] = replace(found.get(new.id, new), score=old.score)
                    notice = f'"{old.text}" may be out of date. To settle it: aria review'
                    situation.notices.extend([notice] * (notice not in situation.notices))
    return list(found.values())


def _mere_talk(store: Store) -> list[int]:
    """aria's latest replies and the bare questions before them, which would crowd out what is of use."""
    return store.column(
        "SELECT asked.key FROM (SELECT item FROM turns ORDER BY item DESC LIMIT ?1) JOIN items AS reply"
        " ON reply.key = item JOIN items AS asked"
        " ON asked.thread = reply.thread AND asked.position IN (reply.position, reply.position - 1)"
        " WHERE asked.key = reply.key OR (asked.text GLOB '*[?？]' AND asked.text NOT GLOB '*[.!。！\n]*')",
        (_RECENT_TURNS,),
    )


def _as_evidence(store: Store, hit: Hit, query: str) -> Hit | None:
    if hit.kind != "message":
        return hit
    to_aria = hit.source == hit.thread  # an imported message has its file as its source
    if hit.role != "user":
        return None if to_aria else hit
    said = sentences(hit.text)
    stated = " ".join(sentence for sentence in said if not cues.is_request(sentence))
    # A few words typed at aria, such as "boiler code", were a search.
    if to_aria and len(stated.split()) < _FEWEST_STATEMENT_WORDS and not cues.find("first_person", stated):
        return None
    whole = len(stated) == len(" ".join(said))
    if not stated or ((to_aria or not whole) and not excerpts.is_about(store, stated, query)):
        return None
    return hit if whole else replace(hit, text=stated)
