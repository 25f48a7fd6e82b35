"""The review queue: changes that only the user's yes can make."""

from collections.abc import Iterable

from aria_cli import limits
from aria_cli.claims import lifecycle, queries, writing
from aria_cli.claims.claim import AUTHORITIES, IMPORTANCES, Claim
from aria_cli.errors import AriaError, UsageError
from aria_cli.learning import cues, saving
from aria_cli.learning.classifying import classify
from aria_cli.learning.comparing import gist
from aria_cli.learning.extraction import extract
from aria_cli.learning.outcomes import Action, Proposal, Saved, quoted
from aria_cli.store import hiding, items, links, markers
from aria_cli.store.ids import key_of, make_id, unknown
from aria_cli.store.items import GLOBAL, Item
from aria_cli.store.store import Store

_MOST_OFFERS = 3  # for one new claim


def propose(
    store: Store,
    text: str,
    reason: str,
    *,
    action: Action = "save",
    claim: int | None = None,
    other: int | None = None,
    evidence: Iterable[int] = (),
    scope: str = GLOBAL,
) -> Proposal | None:
    """Queue a change. None if it is already waiting, known, forgotten or was once rejected.

    "save" stores `text`. "replace" and "merge" retire the claim with the key `claim` in favour of `other`.
    "pause" pauses `claim`, and "promote" makes it critical. `evidence` holds keys of the user's messages.
    """
    limits.check("The text", len(text), limits.CLAIM_CHARS, "characters", "Propose one fact at a time.")
    if not (text := items.storable(text).strip()):
        raise UsageError("There is nothing to propose.", "Give the words to remember.")
    with store.write():
        wanted = list(evidence)
        messages = [item for item in items.by_keys(store, wanted).values() if not item.hidden]
        named = [key for key in (claim, other) if key]
        claims = queries.by_keys(store, named).values()
        if (wanted and not messages) or len(claims) < len(named):
            return None  # forgotten meanwhile
        subject = _subject(action, text, claims)
        cue = cues.checksum(subject)
        if markers.is_marked(store, subject):
            return None
        if waits := store.value("SELECT item FROM proposals WHERE cue = ?", (cue,)):
            _cite(store, waits, text, messages if action == "save" else [])
            return None
        said = max((message.time for message in messages), default=store.now())
        if action in ("save", "correct"):
            draft = saving.draft_of(text, "explicit", said, scope)
            if twin := saving.known(store, draft):
                _cite(store, twin.key, text, messages)
                if twin.status == "suspended":
                    hiding.hide(store, twin.key)
            if (twin and (action == "save" or twin.status == "suspended")) or _settled(store, draft):
                return None
        key = items.add(store, "proposal", text, label=reason, scope=scope).key
        store.run("INSERT INTO proposals VALUES (?, ?, ?, ?, ?)", (key, action, claim, other, cue))
        links.add(store, key, "derived", named)
        _cite(store, key, text, messages)
        return _select(store, key)[0]


def propose_from(store: Store, messages: Iterable[Item]) -> list[Proposal]:
    """Propose the facts that the rules find in the user's own messages."""
    found = [
        (message, candidate)
        for message in messages
        if message.role == "user" and not message.hidden and store.settings.learning.mode != "off"
        for candidate in extract(message.text)
    ]
    made = (
        propose(store, c.text, f"You said it on {m.time:%Y-%m-%d}.", evidence=[m.key], scope=m.scope)
        for m, c in found
    )
    return [proposal for proposal in made if proposal]


def offer_replacing(store: Store, doubtful: list[Claim], new: Claim) -> list[Proposal]:
    """Ask whether a new claim takes the place of those it may contradict."""

    def reason(old: Claim) -> str:
        when = f"On {new.time:%Y-%m-%d} you said" if new.time.date() < old.time.date() else "You now say"
        return f"{when} {quoted(new.text)}."

    made = (
        propose(store, old.text, reason(old), action="replace", claim=old.key, other=new.key)
        for old in doubtful[:_MOST_OFFERS]
    )
    return [proposal for proposal in made if proposal]


def waiting(store: Store) -> list[Proposal]:
    """The proposals that still make sense, oldest first."""
    return [proposal for proposal in _select(store, None) if _open(store, proposal)]


def pressing(store: Store) -> list[Proposal]:
    """What waits, with changes to known claims first, then by importance, then the newest."""

    def rank(proposal: Proposal) -> int:
        return -1 if proposal.claim else IMPORTANCES.index(classify(proposal.text)[1])

    return sorted(waiting(store), key=lambda proposal: (rank(proposal), -key_of(proposal.id)))


def accept(store: Store, proposal_id: str) -> Saved:
    """Make the change, and return the claim that was saved, changed or left standing."""
    if (proposal := _get(store, proposal_id)).action == "correct":
        return _correct(store, proposal)
    with store.write():
        proposal = _get(store, proposal_id)
        saved = _change(store, proposal, proposal.claim) if proposal.claim else _save(store, proposal)
        items.delete(store, [key_of(proposal.id)])
    store.vectors.fill()
    return saved


def reject(store: Store, proposal_id: str) -> Proposal:
    """Drop a proposal for good. Only a digest stays, so that it is not made again."""
    with store.write():
        proposal = _get(store, proposal_id)
        markers.mark(store, [_subject(proposal.action, proposal.text, _claims(store, proposal))])
        items.delete(store, [key_of(proposal.id)])
    return proposal


def undo_rejection(store: Store, rejected: Proposal) -> Proposal:
    """Queue again, under a new id, a proposal that `reject` returned. The store kept none of its words."""
    with store.write():
        keys = [key_of(named, "claim") if named else None for named in (rejected.claim, rejected.other)]
        claims = queries.by_keys(store, filter(None, keys)).values()
        subject = _subject(rejected.action, rejected.text, claims)
        if markers.is_marked(store, subject):
            markers.unmark(store, subject)
            again = propose(
                store,
                rejected.text,
                rejected.reason,
                action=rejected.action,
                claim=keys[0],
                other=keys[1],
                evidence=map(key_of, rejected.evidence),
                scope=rejected.scope,
            )
            if again and _open(store, again):
                return again
        raise AriaError("That rejection can no longer be undone: what it was about has changed since.")


def withdraw(store: Store, text: str, claim: int) -> None:
    """Drop the proposal to save these words, now that a claim holds them, within `store.write()`."""
    cue = cues.checksum(_subject("save", text))
    for key in store.column("SELECT item FROM proposals WHERE cue = ?", (cue,)):
        _hand_over(store, key, claim)
        items.delete(store, [key])


def decline(store: Store, text: str) -> None:
    """Never infer or offer these words again, within `store.write()`."""
    markers.mark(store, [_subject("save", text)])


def declined(store: Store, text: str) -> bool:
    return markers.is_marked(store, _subject("save", text))


def _subject(action: Action, text: str, claims: Iterable[Claim] = ()) -> str:
    """What two proposals share when they ask the same. It holds no keys, which a restore may change."""
    named = sorted(f"{claim.time.timestamp():.0f}:{claim.text}" for claim in claims)
    if action == "correct":  # other words for the same claim are another proposal
        return f"proposal:correct:{named}:{text}"
    return f"proposal:{'retire' if len(named) > 1 else action}:{named or gist(text)}"


def _cite(store: Store, key: int, text: str, messages: Iterable[Item]) -> None:
    """Link every message that says the same, so that suspending or forgetting the fact finds them all."""
    for message in messages:
        writing.quote(store, key, text, message)


def _hand_over(store: Store, proposal: int, claim: int) -> None:
    """Make a proposal's messages the sources of the claim that came of it."""
    for link in links.sources_of(store, proposal, "quotes"):
        links.add(store, claim, "quotes", [link.source], (link.start or 0, link.stop or 0))


def _settled(store: Store, draft: writing.Draft) -> bool:
    """Whether saving would add nothing: the words are outdated, or were forgotten."""
    if draft.valid_until and draft.valid_until < store.today():
        return True
    if markers.is_forgotten(store, draft.text):
        return True
    return saving.outdated(store, draft)


def _save(store: Store, proposal: Proposal) -> Saved:
    item = items.get(store, proposal.id)
    messages = list(items.by_keys(store, map(key_of, proposal.evidence)).values())
    last = max(messages, key=lambda message: message.time, default=None)
    draft = saving.draft_of(
        item.text, "explicit", (last or item).time, item.scope, last.thread if last else None
    )
    outcome = saving.save(store, draft)
    _hand_over(store, item.key, outcome.claim.key)
    offers = offer_replacing(store, outcome.doubtful, outcome.claim)
    return outcome.report(offers)


def _change(store: Store, proposal: Proposal, claim_id: str) -> Saved:
    claim, replaced = queries.get(store, claim_id), []
    if proposal.other:
        old, claim = claim, queries.get(store, proposal.other)
        writing.replace(store, old, claim)
        replaced.append(queries.get(store, old.id))
    if proposal.action == "pause":
        lifecycle.take(store, claim.id, "pause")
    elif proposal.action != "merge":
        importance = "critical" if proposal.action == "promote" else None
        authority = max(claim.authority, "explicit", key=AUTHORITIES.index)
        writing.amend(store, claim.key, "confirmed", importance=importance, authority=authority)
    return saving.Outcome(queries.get(store, claim.id), True, replaced, []).report([])


def _open(store: Store, proposal: Proposal) -> bool:
    if proposal.claim is None:
        return True
    claims = _claims(store, proposal)
    if proposal.action == "promote" and claims[0].importance == "critical":
        return False
    if proposal.action == "pause":
        return "pause" in lifecycle.steps(claims[0])
    return all(claim.status in ("active", "future", "paused") for claim in claims)


def _correct(store: Store, proposal: Proposal) -> Saved:
    from aria_cli.learning.remembering import correct  # which imports this module

    saved = correct(store, str(proposal.claim), proposal.text)
    with store.write():
        items.delete(store, [key_of(proposal.id)])
    return saved


def _claims(store: Store, proposal: Proposal) -> list[Claim]:
    return [queries.get(store, named) for named in (proposal.claim, proposal.other) if named]


def _get(store: Store, proposal_id: str) -> Proposal:
    for proposal in _select(store, key_of(proposal_id, "proposal")):
        if _open(store, proposal):
            return proposal
    raise unknown(proposal_id, "proposal")


def _select(store: Store, key: int | None) -> list[Proposal]:
    rows = store.run(
        "SELECT key, text, label, action, claim, other, time, scope,"
        " (SELECT group_concat(source) FROM links WHERE links.item = key AND relation = 'quotes')"
        " FROM proposals JOIN items ON key = item"
        f" WHERE NOT hidden AND {'item = ?' if key is not None else '? IS NULL'} ORDER BY key",
        (key,),
    )
    return [
        Proposal(
            make_id("proposal", key),
            text,
            reason,
            action,
            claim and make_id("claim", claim),
            other and make_id("claim", other),
            tuple(
                make_id("message", source) for source in sorted(map(int, quotes.split(",") if quotes else ()))
            ),
            items.local_time(time),
            scope,
        )
        for key, text, reason, action, claim, other, time, scope, quotes in rows
    ]
