"""The history route: the conversation log, rollups and the list of topics. Never claims or notes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import islice

from aria_cli.assistant import cues, quoting
from aria_cli.assistant.deciding.commands import command_in
from aria_cli.assistant.replies import say
from aria_cli.assistant.routes import stated
from aria_cli.assistant.routes.bullets import bulleted
from aria_cli.assistant.routes.focus import Focus, focus_of
from aria_cli.assistant.routes.searching import searched
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.conversations import log, rollups, topics, turns
from aria_cli.language.excerpts import shares_words
from aria_cli.language.lines import one_line
from aria_cli.language.tokens import has_all_words, terms
from aria_cli.search import statements
from aria_cli.search.filters import Filters
from aria_cli.search.hit import Hit
from aria_cli.search.hits import hits_of
from aria_cli.store.ids import key_of
from aria_cli.store.items import Item
from aria_cli.understanding import stored

ROUTE = "history"
LAST_QUESTIONS = 10
MOST_MESSAGES = 24
MOST_SHOWN = 12
_PAGE = 100
_MOST_PAGES = 20
_WEEK_DAYS = 7


def questions(situation: Situation) -> Evidence:
    """The user's last ten questions, across conversations and without the replies."""
    focus = focus_of(situation)
    number = re.fullmatch(r"(\d{1,2})", " ".join(terms(focus.subject)))  # "my last 3 questions"
    most = int(number[1]) if number else LAST_QUESTIONS
    if focus.subject and not number:
        found = searched(
            situation,
            focus.subject,
            kinds=["message"],
            roles=["user"],
            since=focus.since,
            before=focus.before,
        )
        found = [hit for hit in found if shares_words(hit.text, focus.subject)]
        hits = sorted(
            (hit for hit in found if _is_question(situation, key_of(hit.id))),
            key=lambda hit: hit.time,
            reverse=True,
        )
    else:
        newest = (
            item.key
            for item in _newest(situation, focus, all_of_user=True)
            if _is_question(situation, item.key)
        )
        hits = hits_of(situation.store, islice(newest, most))
    hits = [hit for hit in hits if hit.kind == "message"][:most]
    if not hits:
        return Evidence(ROUTE, answer=say("no_questions", situation.text), declines=True)
    lines = [f"{one_line(hit.text, 200)} ({hit.time:%Y-%m-%d %H:%M})" for hit in hits]
    return Evidence(ROUTE, hits, bulleted(situation, say("questions", situation.text), lines))


def count(situation: Situation) -> Evidence:
    return Evidence(ROUTE, answer=say("conversations", situation.text, count=log.count(situation.store)))


def asked_about(situation: Situation) -> Evidence:
    """The soft list of topics."""
    focus = focus_of(situation)
    listed = [topic for topic in topics.recent(situation.store, _PAGE) if focus.covers(topic.time.date())][
        :20
    ]
    if not listed:
        return find(situation)
    lines = [f"{topic.text} ({topic.time:%Y-%m-%d})" for topic in listed]
    hits = hits_of(situation.store, [topic.key for topic in listed])
    return Evidence(ROUTE, hits, bulleted(situation, say("topics", situation.text), lines))


def find(situation: Situation) -> Evidence:
    """What was said on a subject, or else in a period, or else last time."""
    focus = focus_of(situation)
    if focus.subject:
        hits = about(situation, situation.text, focus.since, focus.before)
        hits = [h for h in hits if h.source != h.thread or shares_words(h.text, focus.subject)]
    else:
        hits = rollups_of(situation, focus) or _messages(situation, focus)
    if not hits:
        nothing = say("no_history", situation.text)
        return Evidence(
            ROUTE, otherwise=nothing, declines=True, instruction="No past conversation matches this."
        )
    wants_replies = situation.intent.wants_a_reply
    shown = [hit for hit in hits if (hit.role == "assistant") == wants_replies] or hits[:1]
    shown = shown if shown[0].kind == "rollup" else shown[:: -(-len(shown) // MOST_SHOWN)]
    lines = [f"{one_line(h.text, 2_000 if h.kind == 'rollup' else 400)} ({h.citation})" for h in shown]
    otherwise = bulleted(situation, say("discussed", situation.text), lines)
    return Evidence(
        ROUTE, hits, otherwise=otherwise, quoted=shown, instruction="The notes are from past conversations."
    )


def replied(situation: Situation) -> Evidence | None:
    """The words of an earlier reply that answer, if the question asks what the assistant said."""
    if not situation.intent.wants_a_reply or not focus_of(situation).subject:
        return None
    if situation.intent.purpose == "recap":
        return _whole_reply(situation)
    found = stated.find(situation, ROUTE, kinds=["message"], roles=["assistant"])
    if found.answered:
        return found
    # Asked for one detail of a reply, aria declines. Asked what was discussed, it lists the conversation.
    return (
        found if situation.reading.kind == "history" and found.hits and not _whole_reply(situation) else None
    )


def _whole_reply(situation: Situation) -> Evidence | None:
    """The best reply that, with the question before it, has all of the subject's words."""
    store, focus = situation.store, focus_of(situation)
    filters = Filters(kinds=["message"], roles=["assistant"], since=focus.since, before=focus.before)
    replies = [
        one.item.key
        for one in statements.nearest(store, situation.text, filters, MOST_SHOWN, asking=True)[:MOST_SHOWN]
        if has_all_words(f"{log.question_before(store, one.item)} {one.item.text}", focus.subject)
    ]
    hits = hits_of(store, replies)
    return (
        Evidence(ROUTE, hits, otherwise=quoting.quote(situation, hits[0]), quoted=hits[:1]) if hits else None
    )


def about(
    situation: Situation, query: str, since: date | None = None, before: date | None = None
) -> list[Hit]:
    """The messages and rollups on a subject."""
    found = searched(situation, query, kinds=("message", "rollup"), since=since, before=before)
    return [hit for hit in found if hit.kind != "claim" and turns.is_history(situation.store, key_of(hit.id))]


def _is_question(situation: Situation, key: int) -> bool:
    readings = stored.of_keys(situation.store, [key]).values()
    return any(reading.questions and not command_in(reading.text) for reading in readings)


def rollups_of(situation: Situation, focus: Focus) -> list[Hit]:
    """The summaries of a period of a week or more, unless it is still under way."""
    store, since, before = situation.store, focus.since, focus.before
    if not since or not before or before > store.today() or (before - since).days < _WEEK_DAYS:
        return []
    found = [
        rollup
        for rollup in rollups.listed(store)
        if rollup.scope == situation.scope and rollup.first_day < before and rollup.last_day >= since
    ]
    # A month's rollup says again what its weeks say. Over a long period it is the one to keep.
    period = "month" if (before - since).days > 6 * _WEEK_DAYS else "week"
    chosen = sorted([r for r in found if r.period == period] or found, key=lambda rollup: rollup.first_day)
    return hits_of(store, [key_of(rollup.id) for rollup in chosen[-MOST_MESSAGES:]])


def _messages(situation: Situation, focus: Focus) -> list[Hit]:
    """Messages spread over the period. With no period, those of the latest other conversation."""
    found = list(islice(_newest(situation, focus, all_of_user=False), _PAGE * 5))
    if not focus.since and found:
        others = (item.thread for item in found if item.thread != situation.conversation)
        here = situation.window and not cues.find("last_time", situation.text)
        thread = found[0].thread if here else next(others, found[0].thread)
        found = [item for item in found if item.thread == thread]
    if len(found) > MOST_MESSAGES:
        found = [item for item in found if item.role == "user" and len(terms(item.text)) > 1]
    spread = found[:: -(-len(found) // MOST_MESSAGES) or 1]
    hits = hits_of(situation.store, [item.key for item in reversed(spread)])
    return [replace(hit, text=one_line(hit.text, 400)) for hit in hits]


def _newest(situation: Situation, focus: Focus, *, all_of_user: bool) -> Iterator[Item]:
    """Earlier messages, newest first."""
    current = situation.message.key if situation.message else 0
    span = Filters(since=focus.since, before=focus.before).instants()
    for page in range(_MOST_PAGES):
        found = turns.newest_messages(
            situation.store, span, without=current, all_of_user=all_of_user, limit=_PAGE, offset=page * _PAGE
        )
        yield from found
        if len(found) < _PAGE:
            return
