"""Lets a chat model point at facts and changes that the judge missed. What is stored is the user's words."""

from typing import Any, NamedTuple

from aria_cli.claims.claim import IMPORTANCES, TYPES, Claim
from aria_cli.language.negation import is_negated
from aria_cli.language.tokens import count_tokens, fold, terms
from aria_cli.learning import comparing, extraction, noticing, proposals
from aria_cli.learning.comparing import Comparison
from aria_cli.learning.drafting import draft_of
from aria_cli.learning.outcomes import Learned
from aria_cli.models.chat import ChatModel
from aria_cli.models.chat.failures import BadReplyError
from aria_cli.privacy.gate import Gate
from aria_cli.search import statements
from aria_cli.search.filters import Filters
from aria_cli.store import items
from aria_cli.store.items import Item
from aria_cli.store.store import Store
from aria_cli.understanding import stored
from aria_cli.understanding.reading import Part

_BATCH_TOKENS = 1_000
_MOST_BATCHES = 4  # leaving a chat must not take minutes
_MOST_MESSAGES = 60
_MOST_FACTS = 8
_SHORTEST_QUOTE = 4
_TOKENS_PER_FACT = 120
_RIVAL_CLOSENESS = 0.4
_INSTRUCTION = (
    "Below are things a user said. List the lasting facts about the user that are worth remembering for "
    "months: who they are, their people, likes, habits, goals and projects. Leave out requests, moods and "
    "one-off events. For each, give `quote` (their exact words), `text` (the fact, in their words), `type`, "
    "`importance` and `confidence` from 0 to 1. If it makes a numbered earlier memory untrue, give that "
    "number as `replaces`. If there are none, give an empty list."
)
_FIELDS = {
    "quote": {"type": "string"},
    "text": {"type": "string"},
    "type": {"type": "string", "enum": list(TYPES)},
    "importance": {"type": "string", "enum": list(IMPORTANCES)},
    "confidence": {"type": "number"},
}
_FACT = {
    "type": "object",
    "properties": _FIELDS | {"replaces": {"type": "integer"}},
    "required": list(_FIELDS),
}


class _Statement(NamedTuple):
    message: Item
    part: Part
    rivals: list[Claim]  # the earlier claims that it might replace


def learn_conversation(
    store: Store, conversation: str, model: ChatModel, *, propose_only: bool = False
) -> list[Learned]:
    """Learn from a finished conversation. Raises `ModelError` if the model cannot be reached."""
    if store.settings.learning.mode == "off":
        return []
    learned = []
    for batch in _batches(store, conversation)[-_MOST_BATCHES:]:
        rivals = list(dict.fromkeys(claim for statement in batch for claim in statement.rivals))
        for fact in _facts(model, batch, rivals):
            for message, part, _ in batch:
                if _is_borne_out(fact, part.text):
                    learned += noticing.consider(
                        store,
                        message,
                        part,
                        fact["confidence"],
                        propose_only=propose_only,
                        important=fact["importance"] in IMPORTANCES[:2],
                    )
                    if 0 < fact.get("replaces", 0) <= len(rivals):
                        learned += _offer_replacing(store, rivals[fact["replaces"] - 1], message, part)
    return learned


def _facts(model: ChatModel, batch: list[_Statement], rivals: list[Claim]) -> list[dict[str, Any]]:
    lines = [f"- {statement.part.text}" for statement in batch]
    if rivals:
        lines += ["", "Earlier memories:", *(f"{n}. {claim.text}" for n, claim in enumerate(rivals, 1))]
    prompt = [{"role": "system", "content": _INSTRUCTION}, {"role": "user", "content": "\n".join(lines)}]
    most = min(len(batch), _MOST_FACTS)
    facts = {"type": "array", "items": _FACT, "maxItems": most}
    schema = {"type": "object", "properties": {"facts": facts}, "required": ["facts"]}
    try:
        return list(model.json(prompt, schema, max_tokens=most * _TOKENS_PER_FACT)["facts"])
    except BadReplyError:  # common with small models
        return []


def _batches(store: Store, conversation: str) -> list[list[_Statement]]:
    """The user's own statements, each with the claims that it resembles. The model sees nothing else."""
    batches: list[list[_Statement]] = []
    room, gate = 0, Gate(store)
    said = [m for m in items.in_thread(store, conversation, "message") if m.role == "user" and not m.hidden]
    for message in said[-_MOST_MESSAGES:]:
        reading = stored.of(store, message)
        for part in extraction.without_credentials(reading):
            if not gate.passes(part.text, message.key):
                continue
            rivals = [claim for claim in _rivals(store, message, part) if gate.passes(claim.text, claim.key)]
            statement = _Statement(message, part, rivals)
            if (
                room := room - count_tokens(part.text) - sum(count_tokens(c.text) for c in statement.rivals)
            ) < 0:
                batches.append([])
                room = _BATCH_TOKENS
            batches[-1].append(statement)
    return batches


def _rivals(store: Store, message: Item, part: Part) -> list[Claim]:
    return [
        claim
        for one in statements.nearest(store, part.text, Filters(kinds=["claim"]), 2)[:3]
        if (claim := one.claim) and one.closeness >= _RIVAL_CLOSENESS and claim.status == "active"
        if claim.key < message.key and claim.scope == message.scope
    ]


def _is_borne_out(fact: dict[str, Any], statement: str) -> bool:
    """Whether the model's fact quotes the statement, and its summary adds nothing and keeps any negation."""
    quote = " ".join(fold(fact["quote"]).split()).strip(" .!。-\"'")
    if len(quote) < _SHORTEST_QUOTE or quote not in " ".join(fold(statement).split()):
        return False
    summary = fact["text"] or quote
    summed = set(terms(summary)) - {"user"}
    faithful = (
        bool(summed) and summed <= set(terms(statement)) and is_negated(summary) == is_negated(statement)
    )
    return faithful and 0 <= fact["confidence"] <= 1


def _offer_replacing(store: Store, old: Claim, message: Item, part: Part) -> list[Learned]:
    """A model's word is never enough to replace a claim, so this only asks."""
    draft = draft_of(part.text, None, "inferred", message.time, message.scope, message.thread)
    offers = [
        proposal
        for new, *_ in comparing.literal_repeats(store, draft)[-1:]
        if new.key > old.key
        for proposal in proposals.offer_changes(store, [Comparison(old, "unsure")], new)
    ]
    return [Learned("offer", offer.id, offer.text, offer.question()) for offer in offers]
