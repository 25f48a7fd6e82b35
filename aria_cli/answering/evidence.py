"""What the user has said, in the units that the judge reads: claims, and what is left of their messages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from aria_cli.claims import queries, rejections
from aria_cli.claims.claim import JOINT, Claim
from aria_cli.conversations import log
from aria_cli.language.excerpts import excerpt
from aria_cli.language.sameness import canonical
from aria_cli.language.sentences import sentences
from aria_cli.language.speech import looks_like_question
from aria_cli.language.tokens import terms
from aria_cli.search import statements
from aria_cli.search.eligibility import quoted_claims, without
from aria_cli.search.filters import Filters
from aria_cli.search.hit import Hit
from aria_cli.search.hits import describe
from aria_cli.store import items
from aria_cli.store.ids import key_of
from aria_cli.store.items import Item
from aria_cli.store.store import Store
from aria_cli.understanding import stored

READ_CHARS = 300
_FRAGMENT_CHARS = 80  # of the many imported messages, only those this short are read as corrections
_LEAST_TERMS = 2  # less than this, left over beside a message's claims, says nothing


@dataclass(frozen=True, slots=True)
class Said:
    item: Item
    text: str
    claim: Claim | None = None
    closeness: float = 0.0
    chance: float = 0.0  # that it answers the question, by the judge alone
    score: float = 0.0  # the same, weighed with the closeness
    inherited: float = 0.0  # the same, of the best statement that it outdates

    @property
    def key(self) -> int:
        return self.item.key

    @property
    def order(self) -> tuple[float, int]:
        return self.item.time.timestamp(), self.item.key

    @property
    def standing(self) -> float:
        return max(self.score, self.inherited)

    @property
    def is_replaced(self) -> bool:
        return self.claim is not None and self.claim.status == "replaced"

    @property
    def in_effect(self) -> bool:
        return self.claim is None or self.claim.status == "active"


def near(store: Store, text: str, filters: Filters, limit: int, *, after: Said | None = None) -> list[Said]:
    """The statements closest to the text, each once, closest first. `after` leaves out the earlier ones."""
    filters = replace(filters, kinds=["claim", "message"], roles=["user"], stating=True)
    if after:
        filters = replace(filters, since=after.item.time.date())
    nearest = statements.nearest(store, text, filters, limit, asking=after is None)
    spans = quoted_claims(store, [one.item.key for one in nearest if one.claim is None])
    found: dict[str, Said] = {}
    for one in nearest:
        left = _left_over(one.item, [span for _, span in spans.get(one.item.key, ())])
        if not left or (one.claim and not _applies(one.claim, filters)):
            continue
        said = Said(one.item, excerpt(left, text, READ_CHARS), one.claim, one.closeness)
        if after is None or said.order > after.order:
            rival = found.setdefault(wording := canonical(said.text), said)
            if (said.in_effect, bool(said.claim)) > (rival.in_effect, bool(rival.claim)):
                found[wording] = said
        if len(found) == limit:
            break
    return list(found.values())


def of_claims(store: Store, keys: Sequence[int], filters: Filters) -> list[Said]:
    claims, found = queries.by_keys(store, keys), items.by_keys(store, keys)
    return [
        Said(found[key], claim.text, claim)
        for key in keys
        if key in found and (claim := claims.get(key)) and _applies(claim, filters)
    ]


def stated(store: Store, said: Said) -> Said | None:
    """A message as far as it states something that the user stands by. A question answers nothing."""
    if said.claim or len(said.item.text) > READ_CHARS:
        return said
    if said.item.origin:  # imported messages are many, so their form must do
        told = [sentence for sentence in sentences(said.text) if not looks_like_question(sentence)]
        return replace(said, text=" ".join(told)) if told else None
    parts = [
        part
        for part in stored.of(store, said.item).statements
        if part.words in said.text and not rejections.is_declined(store, part.text)
    ]
    if not parts:
        return None
    words = without(said.item.text, _gaps(said.item.text, [(p.start, p.start + len(p.words)) for p in parts]))
    lead = said.text.partition(JOINT)[0] if said.text.endswith(JOINT + said.item.text) else parts[0].carried
    return replace(said, text=f"{lead}{JOINT}{words}" if lead else words)


def in_context(store: Store, said: Said, question: str) -> Said | None:
    """The statement after the words that led up to it, if those hold more of the question than it does."""
    message = _message_of(store, said)
    if message is None or message.origin:
        return None
    before = log.own_around(store, message)[0]
    opening = message.text.partition(said.text.rpartition(JOINT)[2])[0]
    asked, own = set(terms(question)), set(terms(said.text))
    for lead in sentences(opening)[::-1] + sentences(before.text if before else "")[::-1]:
        if gained := asked.intersection(terms(lead)) - own:
            closeness = said.closeness + 2 * statements.WORDS_WEIGHT * len(gained) / len(asked)
            return replace(said, text=f"{lead}{JOINT}{said.text}", closeness=closeness)
    return None


def following(store: Store, said: Said, filters: Filters) -> list[Said]:
    """The next thing that the user said, if any. News and its details often come apart."""
    message = _message_of(store, said)
    if message is None or message.origin:
        return []
    messages = list(filter(None, [message, log.own_around(store, message)[1]]))
    quoted = quoted_claims(store, [one.key for one in messages])
    found = []
    for one in messages:
        spans = sorted(quoted.get(one.key, ()), key=lambda pair: pair[1])
        found += of_claims(store, [claim.key for claim, _ in spans], filters)
        if (left := _left_over(one, [span for _, span in spans])) and one.key not in filters.exclude_keys:
            found.append(Said(one, excerpt(left, said.text, READ_CHARS)))
    keys = [one.key for one in found]
    later = found[keys.index(said.key) + 1 :] if said.key in keys else []
    return [one for one in later if one.in_effect and not looks_like_question(one.text)][:1]


def distinct(found: Sequence[Said], without: Sequence[Said] = ()) -> list[Said]:
    """The first of each statement, leaving out some."""
    first = {said.key: said for said in reversed(found)}
    left_out = {said.key for said in without}
    return [first[key] for key in dict.fromkeys(said.key for said in found) if key not in left_out]


def correcting(store: Store, said: Said) -> list[Said]:
    """The user's next message, if it leans on this one, as "no wait, 4471" does. No search would find it."""
    message = _message_of(store, said)
    following = message and log.own_around(store, message)[1]
    if (
        not (message and following)
        or len(following.text) > (_FRAGMENT_CHARS if following.origin else READ_CHARS)
        or quoted_claims(store, [following.key])
    ):
        return []
    parts = stored.of(store, following).statements
    return [Said(following, part.text) for part in parts if part.carried][:1]


def as_hits(store: Store, found: Sequence[Said]) -> list[Hit]:
    claims = {said.key: said.claim for said in found if said.claim}
    signals = {said.key: {"answers": round(said.score, 2)} for said in found}
    for said in found:
        if said.inherited >= said.score and said.inherited:  # so that it comes just before what it outdates
            signals[said.key]["successor"] = round(said.inherited - said.score + 0.02, 2)
    shown = [said.item if said.claim else said.item._replace(text=said.text) for said in found]
    return describe(store, shown, claims, signals)


def _left_over(message: Item, claimed: list[tuple[int, int]]) -> str:
    """What a message says beside its claims."""
    if not claimed:
        return message.text
    left = without(message.text, claimed)
    return left if len(terms(left)) >= _LEAST_TERMS else ""


def _message_of(store: Store, said: Said) -> Item | None:
    """The visible message that it is, or quotes."""
    key = key_of(said.claim.source) if said.claim and said.claim.source else said.key
    item = items.by_keys(store, [key]).get(key)
    return item if item and item.kind == "message" and not item.hidden else None


def _applies(claim: Claim, filters: Filters) -> bool:
    return claim.status != "suspended" and queries.applies(claim, filters.project, filters.conversation)


def _gaps(text: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The stretches beside the spans that hold more than a joining word."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return [(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if terms(text[a:b]) or not a]
