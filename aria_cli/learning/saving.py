"""Puts one statement among the claims: as a repeat, a replacement or something new."""

from dataclasses import fields
from datetime import date, datetime, timedelta
from typing import NamedTuple

from aria_cli.claims import queries, writing
from aria_cli.claims.claim import AUTHORITIES, Claim
from aria_cli.claims.writing import Draft
from aria_cli.learning import cues
from aria_cli.learning.classifying import classify
from aria_cli.learning.comparing import compare
from aria_cli.learning.extraction import extract
from aria_cli.learning.outcomes import Proposal, Saved
from aria_cli.learning.speech import assertions
from aria_cli.learning.statements.verdict import Verdict
from aria_cli.learning.validity import Kind, Window, dating, undated, window
from aria_cli.store import hiding
from aria_cli.store.items import GLOBAL, Item
from aria_cli.store.store import Store

_STATED = ("explicit", "correction")
_MOMENT = timedelta(seconds=1)
_OVER = ("replaced", "lapsed", "completed")


class Outcome(NamedTuple):
    claim: Claim
    known: bool
    replaced: list[Claim]
    doubtful: list[Claim]  # those it may replace, if the user agrees

    def report(self, offers: list[Proposal], *, reactivated: bool = False) -> Saved:
        values = {field.name: getattr(self.claim, field.name) for field in fields(Claim)}
        values["reactivated"] = reactivated
        return Saved(**values, known=self.known, replaced=tuple(self.replaced), offers=tuple(offers))


def draft_of(
    text: str,
    authority: str,
    time: datetime,
    scope: str = GLOBAL,
    conversation: str | None = None,
    valid_from: date | None = None,
    valid_until: date | None = None,
    kind: Kind | None = None,
) -> Draft:
    """The claim that the rules make of words said at a time. Days that are given win."""
    found, schedule = dating(text, time, kind, valid_from)
    if found.valid_until and _also_lasts(text, time.date()):
        found = Window(day=found.day)
    first, last = valid_from or found.valid_from, valid_until or found.valid_until
    if first and last and first > last:
        first, last = valid_from, valid_until
    type, importance = classify(text, temporary=last is not None)
    if schedule and schedule.kind == "task":
        type = "goal"
    days = (first, last, found.day, found.yearly)
    return Draft(text, type, importance, authority, scope, time, conversation, *days, schedule)


def save(store: Store, draft: Draft, message: Item | None = None, *, ignoring: int | None = None) -> Outcome:
    """Store the draft unless it is known, and retire what it surely contradicts, within `store.write()`.

    The claim with the key `ignoring` is not compared with it.
    """
    bearing = [(old, verdict) for old, verdict in _bearing(store, draft) if old.key != ignoring]
    twin = _twin(draft, bearing)
    if twin:
        key = twin.key
        _repeat(store, twin, draft, message)
    else:
        key = writing.add(store, draft)
        cues.add(store, key, draft.text)
    if message:
        writing.quote(store, key, draft.text, message)
    claim = queries.by_keys(store, [key])[key]
    if claim.status == "suspended":
        hiding.hide(store, key)  # the message that repeats it must not carry it either
    replaced, doubtful = [], []
    # A repeat settles nothing anew, or it would redo a replacement that the user undid.
    for old, verdict in [] if twin or draft.valid_until else bearing:
        if verdict == "same" or old.status in ("suspended", *_OVER) or old.valid_until:
            continue
        if old.status == "future" and (old.valid_from or date.min) > (draft.valid_from or date.min):
            if verdict_on(draft, old) == "replaces":
                writing.replace(store, claim, old)
        elif verdict == "replaces" and _may_overrule(draft, old):
            writing.replace(store, old, claim)
            replaced.append(old.key)
        else:
            doubtful.append(old)
    claim, *ended = queries.by_keys(store, [key, *replaced]).values()
    return Outcome(claim, twin is not None, ended, doubtful)


def known(store: Store, draft: Draft) -> Claim | None:
    """The claim that already says what the draft says."""
    return _twin(draft, _bearing(store, draft))


def outdated(store: Store, draft: Draft) -> bool:
    """Whether the draft's words were said before a claim that has since ended or contradicted them."""
    for claim in cues.related(store, draft.text):
        over_since = claim.status in _OVER and (claim.replaced_on or date.max) >= draft.time.date()
        if over_since and draft.time < store.now() - _MOMENT and verdict_on(claim, draft) == "same":
            return True
        if claim.time > draft.time + _MOMENT and verdict_on(draft, claim) == "replaces":
            return True
    return False


def verdict_on(old: Claim | Draft, new: Claim | Draft) -> Verdict:
    """How one claim bears on another, apart from when each holds. Claims of different scopes never do."""
    if old.scope.casefold() != new.scope.casefold():
        return "unrelated"
    if old.scope == "conversation" and old.conversation != new.conversation:
        return "unrelated"
    return compare(_undated(old), _undated(new), dated=new.valid_from is not None)


def _also_lasts(text: str, today: date) -> bool:
    """Whether a text with an end date also holds a lasting fact, which must not lapse with it."""
    parts = assertions(text)
    return len(parts) > 1 and any(extract(part) and not window(part, today).valid_until for part in parts)


def _bearing(store: Store, draft: Draft) -> list[tuple[Claim, Verdict]]:
    with store.write():
        cues.fill(store)
    verdicts = [(old, verdict_on(old, draft)) for old in cues.related(store, draft.text)]
    return [(old, verdict) for old, verdict in verdicts if verdict != "unrelated"]


def _twin(draft: Draft, bearing: list[tuple[Claim, Verdict]]) -> Claim | None:
    for old, verdict in bearing:
        today = draft.time.date()
        starts = max(old.valid_from or today, today) == max(draft.valid_from or today, today)
        same_days = starts and old.valid_until == draft.valid_until
        same_day = old.day == draft.day or draft.yearly or (old.day == old.valid_from and not draft.day)
        if old.schedule and draft.schedule:
            same_day = old.schedule.same_time(draft.schedule)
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


def _may_overrule(draft: Draft, old: Claim) -> bool:
    """What was inferred never overrules what was stated, nor do old words overrule newer ones."""
    allowed = draft.authority in _STATED or (old.authority not in _STATED and old.importance != "critical")
    return allowed and draft.time >= old.time - _MOMENT


def _undated(claim: Claim | Draft) -> str:
    return undated(claim.text, claim.time.date()) if claim.valid_from or claim.valid_until else claim.text
