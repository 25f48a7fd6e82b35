"""Puts one statement among the claims: as a repeat, a replacement or something new."""

from collections.abc import Sequence
from dataclasses import fields, replace
from datetime import date
from typing import NamedTuple

from aria_cli.claims import lifecycle, queries, writing
from aria_cli.claims.claim import AUTHORITIES, EVENT, JOINT, Claim
from aria_cli.claims.writing import Draft
from aria_cli.language.happened import days_named, likeliest_day
from aria_cli.language.moments import day_of
from aria_cli.language.quantities import find_quantities, without_quantities
from aria_cli.language.tokens import terms
from aria_cli.learning import comparing, rescheduling, splitting
from aria_cli.learning.comparing import MOMENT, Comparison, is_entry, is_task
from aria_cli.learning.outcomes import Proposal, Saved
from aria_cli.store import hiding
from aria_cli.store.items import Item
from aria_cli.store.store import Store

_STATED = ("explicit", "correction")
_OVER = ("replaced", "lapsed", "completed")


class Outcome(NamedTuple):
    claim: Claim
    known: bool
    replaced: Sequence[Claim] = ()
    completed: Sequence[Claim] = ()
    doubtful: Sequence[Comparison] = ()  # what it may change, if the user agrees

    def report(self, offers: Sequence[Proposal] = (), *, reactivated: bool = False) -> Saved:
        values = {field.name: getattr(self.claim, field.name) for field in fields(Claim)}
        values |= {"reactivated": reactivated, "completed": tuple(self.completed)}
        return Saved(**values, known=self.known, replaced=tuple(self.replaced), offers=tuple(offers))


def save(
    store: Store,
    draft: Draft,
    compared: Sequence[Comparison],
    message: Item | None = None,
    *,
    ignoring: int | None = None,
) -> Outcome:
    """Store the draft unless it is known, and retire what it surely changes, within `store.write()`.

    `compared` comes from `comparing.compare`. The claim with the key `ignoring` is left alone.
    """
    compared = [one for one in _afresh(store, draft, compared) if one.claim.key != ignoring]
    twin = _twin(draft, compared)
    # A repeat settles nothing anew, or it would redo a replacement that the user undid.
    changes = [] if twin else changes_of(draft, compared)
    if twin:
        key = twin.key
        _repeat(store, twin, draft, message)
    else:
        draft = _as_correction(_with_schedule(draft, changes), changes)
        key = writing.add(store, draft)
    if message:
        writing.quote(store, key, draft.text, message)
    claim = queries.by_keys(store, [key])[key]
    if claim.status == "suspended":
        hiding.hide(store, key)  # the message that repeats it must not carry it either
    replaced, completed, doubtful = [], [], []
    for change in changes:
        old = splitting.part_of(store, change)
        if change.verdict == "completes":
            completed.append(lifecycle.take(store, old.id, "complete"))
        elif change.verdict not in ("replaces", "ends"):
            doubtful.append(change._replace(claim=old))
        elif _begins_later(old, draft):
            writing.replace(store, claim, old)
        else:
            writing.replace(store, old, claim)
            replaced.append(old.key)
    claim, *ended = queries.by_keys(store, [key, *replaced]).values()
    return Outcome(claim, twin is not None, ended, completed, doubtful)


def known(store: Store, draft: Draft, compared: Sequence[Comparison] = ()) -> Claim | None:
    """The claim that already says what the draft says."""
    return _twin(draft, _afresh(store, draft, compared))


def outdated(store: Store, draft: Draft, compared: Sequence[Comparison] = ()) -> bool:
    """Whether the draft's words were said before a claim that has since ended or contradicted them."""
    for claim, verdict, *_ in _afresh(store, draft, compared):
        over_since = claim.status in _OVER and (claim.replaced_on or date.max) >= draft.time.date()
        if verdict == "outdated" or (verdict == "same" and over_since and draft.time < store.now() - MOMENT):
            return True
    return False


def changes_of(new: Draft | Claim, compared: Sequence[Comparison]) -> list[Comparison]:
    """The comparisons that call for a change, each as sure as the statement is entitled to be."""
    is_a_move = rescheduling.names_a_move(new)
    changes = []
    for one in compared:
        old, on_agenda = one.claim, is_entry(one.claim)
        if one.verdict == "same" or old.status in ("suspended", *_OVER):
            continue
        if _follows(new) or (_follows(old) and one.verdict != "completes"):  # it only shares the other's name
            continue
        if (old.valid_until or new.valid_until) and not on_agenda:  # what is temporary only lapses
            continue
        if is_task(new) and not (on_agenda and is_a_move and one.verdict in ("replaces", "unsure")):
            continue
        if one.verdict != "completes" and _took_place(old, new) and not is_a_move:
            continue
        guarded = new.authority not in _STATED and old.importance == "critical"
        if one.verdict == "outdated" or (one.verdict in ("replaces", "ends") and guarded):
            one = one._replace(verdict="unsure")
        changes.append(one)
    # aria acts on one change at a time, the likeliest, and asks about any other.
    sure = [one for one in changes if one.verdict in ("replaces", "ends") and one.claim.status == "active"]
    best = max((one.chance for one in sure), default=0)
    changes = [
        one._replace(verdict="unsure") if one in sure and one.chance < best else one for one in changes
    ]
    if isinstance(new, Draft) and new.label == "progress":  # a task that it ends is done, not called off
        changes = [
            one._replace(verdict="completes") if one.verdict == "ends" and is_task(one.claim) else one
            for one in changes
        ]
    if sum(one.verdict in ("completes", "unsure if done") for one in changes) > 1:
        return [
            one._replace(verdict="unsure if done") if one.verdict == "completes" else one for one in changes
        ]
    return changes


def _afresh(store: Store, draft: Draft, compared: Sequence[Comparison]) -> list[Comparison]:
    """The comparisons with the claims as they are now: another process may have written meanwhile."""
    now = queries.by_keys(store, [one.claim.key for one in compared])
    held = [
        one._replace(claim=claim)
        for one in compared
        if (claim := now.get(one.claim.key)) and claim.text == one.claim.text
    ]
    return [*comparing.literal_repeats(store, draft), *held]


def _twin(draft: Draft, compared: Sequence[Comparison]) -> Claim | None:
    for old, verdict, *_ in compared:
        today = draft.time.date()
        starts = max(old.valid_from or today, today) == max(draft.valid_from or today, today)
        same_days = starts and old.valid_until == draft.valid_until
        same_day = old.day == draft.day or draft.yearly or (old.day == old.valid_from and not draft.day)
        if old.schedule and draft.schedule:
            same_day = old.schedule.same_time(draft.schedule)
        elif EVENT in (old.type, draft.type):  # the same words on another day are another event
            same_day = (old.day or old.time.date()) == (draft.day or today)
        elif is_task(draft):  # no fact becomes a to-do
            same_day = False
        over = old.status in _OVER or (old.replaced_on or date.max) <= max(today, draft.valid_from or today)
        if verdict == "same" and same_days and same_day and not over:
            return old
    return None


def _repeat(store: Store, twin: Claim, draft: Draft, message: Item | None) -> None:
    if draft.authority in _STATED:
        authority = max(twin.authority, draft.authority, key=AUTHORITIES.index)
        promoted = draft.importance if twin.authority not in _STATED else None
        writing.amend(store, twin.key, "repeated", authority=authority, importance=promoted)
    elif message and message.id != twin.source:
        authority = max(twin.authority, "repeated", key=AUTHORITIES.index)
        writing.amend(store, twin.key, "repeated", authority=authority)


def _with_schedule(draft: Draft, changes: list[Comparison]) -> Draft:
    """Word that an entry has moved takes its place on the agenda. Word that it is over has none."""
    for old, verdict, *_ in changes:
        if is_entry(old) and verdict in ("replaces", "ends", "completes"):
            if verdict == "replaces":
                return rescheduling.moved(old, draft)
            return draft if draft.type == EVENT else rescheduling.cancelled(draft)
    return draft


def _as_correction(draft: Draft, changes: list[Comparison]) -> Draft:
    """What corrects an event is that event, on its day unless the words name another.

    A bare new number takes the event's other words, or nothing would find it.
    """
    for old, verdict, parts, *_ in changes:
        if old.type == EVENT and verdict == "replaces" and not parts:
            days = days_named(draft.text.rpartition(JOINT)[2], draft.time.date())
            day = likeliest_day(days) if days else old.day
            text, subject = draft.text, without_quantities(old.text.partition(JOINT)[0])
            if (
                subject
                and JOINT not in text
                and find_quantities(text)
                and not {*terms(subject)} & {*terms(text)}
            ):
                text = f"{subject}{JOINT}{text}"
            return replace(
                draft, text=text, type=EVENT, day=day, valid_from=None, valid_until=None, schedule=None
            )
    return draft


def _follows(statement: Claim | Draft) -> bool:
    return bool(statement.schedule and statement.schedule.follows)


def _took_place(old: Claim, new: Draft | Claim) -> bool:
    """Whether it is an appointment that lay in the past by then, which nothing can move any more."""
    entry = old.schedule
    if not (entry and entry.kind == "appointment" and entry.due) or entry.repeats:
        return False
    return day_of(entry.until or entry.due) < new.time.date()


def _begins_later(old: Claim, draft: Draft) -> bool:
    return (
        old.status == "future"
        and not is_entry(old)
        and (old.valid_from or date.min) > (draft.valid_from or draft.day or date.min)
    )
