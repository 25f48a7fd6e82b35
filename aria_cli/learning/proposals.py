"""The review queue: changes that only the user's yes can make."""

import hashlib
from collections.abc import Iterable, Sequence

from aria_cli import limits
from aria_cli.claims import lifecycle, queries, rejections, writing
from aria_cli.claims.claim import IMPORTANCES, Claim
from aria_cli.claims.writing import Draft
from aria_cli.errors import UsageError
from aria_cli.language.tokens import words
from aria_cli.learning import comparing, saving
from aria_cli.learning.comparing import Comparison
from aria_cli.learning.drafting import draft_of
from aria_cli.learning.outcomes import Action, Proposal, quoted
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
    based_on: Iterable[int] = (),
    importance: str = "medium",
) -> Proposal | None:
    """Queue a change. None if it is already waiting, known, forgotten or was once rejected.

    "save" stores `text`. "replace" and "merge" retire the claim with the key `claim` in favour of `other`.
    "pause" and "complete" do so to `claim`, and "promote" makes it critical. "restore", "separate" and
    "trim" mend it. `evidence` holds keys of the user's messages,
    and `based_on` those of other items that the reason quotes.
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
        subject = rejections.subject(action, text, claims)
        if markers.is_marked(store, subject):
            return None
        for waits in _asking_the_same(store, subject, text if action == "save" else None)[:1]:
            _cite(store, waits, text, messages if action == "save" else [])
            return None
        said = max((message.time for message in messages), default=store.now())
        if action in ("save", "correct"):
            draft = draft_of(text, None, "explicit", said, scope)
            if twin := saving.known(store, draft):
                cite(store, twin, text, messages)
            if (twin and (action == "save" or twin.status == "suspended")) or _settled(store, draft):
                return None
        key = items.add(store, "proposal", text, label=reason, scope=scope).key
        store.run(
            "INSERT INTO proposals VALUES (?, ?, ?, ?, ?, ?)",
            (key, action, claim, other, checksum(subject), importance),
        )
        links.add(store, key, "derived", [*named, *based_on])
        _cite(store, key, text, messages)
        return _select(store, key)[0]


def offer_changes(
    store: Store, doubtful: Sequence[Comparison], new: Claim | Draft, message: int = 0
) -> list[Proposal]:
    """Ask whether a new statement replaces or completes the claims that it may. A draft is in `message`."""
    made = []
    for old, verdict, *_ in doubtful[:_MOST_OFFERS]:
        when = f"On {new.time:%Y-%m-%d} you said" if new.time.date() < store.today() else "You now say"
        reason = f"{when} {quoted(new.text)}."
        if verdict in ("completes", "unsure if done"):
            source = [new.key if isinstance(new, Claim) else message]
            made.append(propose(store, old.text, reason, action="complete", claim=old.key, based_on=source))
        elif isinstance(new, Claim):
            made.append(propose(store, old.text, reason, action="replace", claim=old.key, other=new.key))
    return [proposal for proposal in made if proposal]


def worded_otherwise(store: Store, draft: Draft) -> str | None:
    """The words of a waiting proposal to save what the draft says, so that one answer can settle both."""
    texts = store.column(
        "SELECT text FROM proposals CROSS JOIN items ON key = item"
        " WHERE action = 'save' AND scope = ? AND instr(lower(text), ?) ORDER BY item DESC LIMIT 50",
        (draft.scope, max(words(draft.text), key=len, default="")),
    )
    return comparing.repeated_in(store, draft.text, texts)


def support(store: Store, proposed: str, text: str, message: Item) -> None:
    """Note that these words of a message say what is proposed, within `store.write()`."""
    for key in _asking_the_same(store, rejections.subject("save", proposed), proposed):
        _cite(store, key, text, [message])


def waiting(store: Store) -> list[Proposal]:
    """The proposals that still make sense, oldest first."""
    return [proposal for proposal in _select(store, None) if is_open(store, proposal)]


def wrongly_replaced(store: Store) -> set[int]:
    """The keys of the events that aria has offered to restore."""
    return set(store.column("SELECT claim FROM proposals WHERE action = 'restore'"))


def pressing(store: Store) -> list[Proposal]:
    """What waits, with changes to known claims first, then by importance, then the newest."""

    importances = dict(store.run("SELECT item, importance FROM proposals"))

    def rank(proposal: Proposal) -> int:
        return -1 if proposal.claim else IMPORTANCES.index(importances.get(key_of(proposal.id), "medium"))

    return sorted(waiting(store), key=lambda proposal: (rank(proposal), -key_of(proposal.id)))


def withdraw(store: Store, text: str, claim: int) -> None:
    """Drop the proposal to save these words, now that a claim holds them, within `store.write()`."""
    for key in _asking_the_same(store, rejections.subject("save", text), text):
        hand_over(store, key, claim)
        items.delete(store, [key])


def withdraw_doubts(store: Store, claim: int) -> None:
    """Drop the offers to replace a claim, now that the user has said it again, within `store.write()`."""
    items.delete(
        store, store.column("SELECT item FROM proposals WHERE claim = ? AND action = 'replace'", (claim,))
    )


def cite(store: Store, twin: Claim, text: str, messages: Iterable[Item]) -> None:
    """Note that these messages say what a claim says, within `store.write()`."""
    _cite(store, twin.key, text, messages)
    if twin.status == "suspended":
        hiding.hide(store, twin.key)


def checksum(text: str) -> int:
    """A number that stands for a text in a table that must hold no words."""
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=6).digest())


def _asking_the_same(store: Store, subject: str, to_save: str | None) -> list[int]:
    """The keys of the proposals with this subject. Those of format 1 are known only by the words to save."""
    return store.column(
        "SELECT item FROM proposals CROSS JOIN items ON key = item"
        " WHERE cue = ? OR (action = 'save' AND text = ?)",
        (checksum(subject), to_save),
    )


def _cite(store: Store, key: int, text: str, messages: Iterable[Item]) -> None:
    """Link every message that says the same, so that suspending or forgetting the fact finds them all."""
    for message in messages:
        writing.quote(store, key, text, message)


def hand_over(store: Store, proposal: int, claim: int) -> None:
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


def is_open(store: Store, proposal: Proposal) -> bool:
    """Whether it still makes sense, given what has become of its claims."""
    if proposal.claim is None:
        return True
    claims = claims_of(store, proposal)
    if proposal.action == "promote" and claims[0].importance == "critical":
        return False
    if proposal.action in ("restore", "separate", "trim"):
        return claims[0].status != "suspended" and (
            proposal.action != "restore" or bool(claims[0].replaced_by)
        )
    if proposal.action in ("pause", "complete"):
        return proposal.action in lifecycle.steps(claims[0])
    return all(claim.status in ("active", "future", "paused") for claim in claims)


def claims_of(store: Store, proposal: Proposal) -> list[Claim]:
    return [queries.get(store, named) for named in (proposal.claim, proposal.other) if named]


def get(store: Store, proposal_id: str) -> Proposal:
    """The proposal with this id, if it still waits."""
    for proposal in _select(store, key_of(proposal_id, "proposal")):
        if is_open(store, proposal):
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
