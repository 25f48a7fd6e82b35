"""What a dream notices about the claims. Each finding is at most a proposal: nothing here changes a claim."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from aria_cli.claims import queries
from aria_cli.claims.claim import AUTHORITIES, Claim
from aria_cli.conversations import own_words
from aria_cli.dream.support import is_negated, specifics
from aria_cli.dream.wording import term_set, word_set
from aria_cli.language.tokens import terms, words
from aria_cli.learning import cues, saving
from aria_cli.learning.classifying import holds_credential
from aria_cli.learning.comparing import gist
from aria_cli.learning.extraction import extract, own_statements
from aria_cli.learning.outcomes import Action
from aria_cli.store.items import GLOBAL, Item
from aria_cli.store.store import Store

_QUIET_DAYS = 60
_REPEAT_WINDOW_DAYS = 180
_STATEMENT_CHARS = 300
_SAME_COSINE = 0.9
_STANDING = ("active", "future", "paused")


class Finding(NamedTuple):
    action: Action
    text: str
    reason: str
    claim: int | None = None
    other: int | None = None
    evidence: tuple[int, ...] = ()
    scope: str = GLOBAL


def clashes(store: Store, after: int) -> Iterator[Finding]:
    """Duplicates and contradictions among the claims, of which at least one has a key above `after`."""
    fresh = store.column("SELECT item FROM claims WHERE item > ?", (after,))
    dropped: set[int] = set()
    for claim in queries.by_keys(store, fresh).values():
        if claim.status not in _STANDING:
            continue
        alike = {key for key, cosine in store.vectors.neighbours(claim.key, 5) if cosine >= _SAME_COSINE}
        others = {other.key: other for other in cues.related(store, claim.text)} | queries.by_keys(
            store, alike
        )
        for other in others.values():
            old, new = sorted((claim, other), key=lambda one: (one.time, one.key))
            if old.key != new.key and not dropped & {old.key, new.key} and _overlap(old, new):
                finding = _clash(store, old, new, alike=other.key in alike)
                if finding and finding.claim:
                    dropped.add(finding.claim)
                    yield finding


def repeats(store: Store, after: int) -> Iterator[Finding]:
    """What the user keeps saying about themselves, if a message with a key above `after` says it again."""
    if not own_words.messages(store, after=after, limit=1):
        return
    said: dict[tuple[str, str], dict[int, tuple[Item, str]]] = defaultdict(dict)
    for message in own_words.messages(store, after=after, since=store.now() - timedelta(_REPEAT_WINDOW_DAYS)):
        for statement in own_statements(message.text):
            if len(statement) <= _STATEMENT_CHARS:
                said[message.scope, gist(statement)][message.key] = message, statement
    for (scope, _), places in said.items():
        text = places[max(places)][1]
        occasions = {(message.thread, message.time.date()) for message, _ in places.values()}
        if len(places) > 1 and max(places) > after and (extract(text) or _is_habit(text, len(occasions))):
            days = sorted(message.time.date() for message, _ in places.values())
            reason = f"You have said it {len(places)} times, most recently on {days[-1]}."
            yield Finding("save", text, reason, evidence=tuple(places), scope=scope)


def quiet_goals(store: Store) -> Iterator[Finding]:
    """Goals and projects that have been neither touched, used nor talked about for a long time."""
    cutoff = store.now() - timedelta(days=_QUIET_DAYS)
    untouched = [
        claim
        for claim in (*queries.listed(store, type="goal"), *queries.listed(store, type="project"))
        if max(claim.time, claim.last_used or claim.time) < cutoff
        and not any(day and day >= cutoff.date() for day in (claim.day, claim.valid_from, claim.valid_until))
        and all(event.time < cutoff for event in queries.history(store, claim.id))
    ]
    recent = own_words.messages(store, since=cutoff) if untouched else []
    talk = [set(terms(message.text)) for message in recent]
    scopes = {message.scope.casefold() for message in recent} - {GLOBAL}
    for claim in untouched:
        about = set(terms(claim.text)) - term_set("empty") - term_set("intending")
        mentioned = any(len(about & said) >= max(1, min(2, len(about) - 1)) for said in talk)
        if not mentioned and claim.scope.casefold() not in scopes:
            reason = f"You said it on {claim.time:%Y-%m-%d}, and it has not come up in {_QUIET_DAYS} days."
            yield Finding("pause", claim.text, reason, claim.key)


def _overlap(old: Claim, new: Claim) -> bool:
    """Whether both stand, in the same place and for the same days."""
    return (
        all(claim.status in _STANDING and not claim.replaced_by for claim in (old, new))
        and (old.scope.casefold(), old.valid_until) == (new.scope.casefold(), new.valid_until)
        and (old.scope != "conversation" or old.conversation == new.conversation)
    )


def _clash(store: Store, old: Claim, new: Claim, *, alike: bool) -> Finding | None:
    verdict = saving.verdict_on(old, new)
    if verdict == "same" or (verdict == "unrelated" and alike and _details(old) == _details(new)):
        if (old.day, old.valid_from) != (new.day, new.valid_from):
            return None
        weaker, stronger = sorted((old, new), key=_strength)
        return Finding("merge", weaker.text, f'"{stronger.text}" says the same.', weaker.key, stronger.key)
    if verdict == "unrelated":
        return None
    if any(
        e.event == "reactivated" and e.claim == old.id and e.time >= new.time
        for e in queries.history(store, old.id)
    ):
        return None  # the user has chosen to keep both
    return Finding("replace", old.text, f'On {new.time:%Y-%m-%d} you said "{new.text}".', old.key, new.key)


def _details(claim: Claim) -> tuple[bool, set[str]]:
    """What an embedder hardly sees."""
    return is_negated(claim.text), specifics(claim.text)


def _strength(claim: Claim) -> tuple[bool, int]:
    return claim.importance == "critical", AUTHORITIES.index(claim.authority)


def _is_habit(text: str, occasions: int) -> bool:
    """Whether a statement that the rules pass over is about the user and comes up often enough to ask."""
    said = set(words(text))
    content = set(terms(text)) - term_set("empty") - term_set("reporting") - term_set("intending")
    is_personal = bool(said & word_set("speaker")) and not said & (word_set("listener") | word_set("leaning"))
    return occasions >= 3 and is_personal and len(content) >= 2 and not holds_credential(text)
