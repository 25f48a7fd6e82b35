"""Lets a chat model point at facts that the rules missed. What is stored is always the user's own words."""

from typing import Any

from aria_cli.claims.claim import IMPORTANCES, TYPES
from aria_cli.language.tokens import count_tokens, fold
from aria_cli.learning.comparing import supports
from aria_cli.learning.extraction import extract, own_statements
from aria_cli.learning.noticing import consider
from aria_cli.learning.outcomes import Candidate, Learned
from aria_cli.models.chat import ChatModel
from aria_cli.models.chat.failures import BadReplyError
from aria_cli.store import items
from aria_cli.store.items import Item
from aria_cli.store.store import Store

_BATCH_TOKENS = 1_000
_MOST_BATCHES = 4  # leaving a chat must not take minutes
_MOST_FACTS = 8
_SHORTEST_QUOTE = 4
_TOKENS_PER_FACT = 120
_INSTRUCTION = (
    "Below are things a user said. List the lasting facts about the user that are worth remembering for "
    "months: who they are, their people, likes, habits, goals and projects. Leave out requests, moods and "
    "one-off events. For each, give `quote` (their exact words), `text` (the fact, in their words), `type`, "
    "`importance` and `confidence` from 0 to 1. If there are none, give an empty list."
)
_FIELDS = {
    "quote": {"type": "string"},
    "text": {"type": "string"},
    "type": {"type": "string", "enum": list(TYPES)},
    "importance": {"type": "string", "enum": list(IMPORTANCES)},
    "confidence": {"type": "number"},
}
_FACT = {"type": "object", "properties": _FIELDS, "required": list(_FIELDS)}

Said = tuple[Item, str]  # a message, and one statement in it


def learn_conversation(
    store: Store, conversation: str, model: ChatModel, *, propose_only: bool = False
) -> list[Learned]:
    """Learn from a finished conversation. Raises `ModelError` if the model cannot be reached."""
    if store.settings.learning.mode == "off":
        return []
    learned = []
    for batch in _batches(store, conversation)[-_MOST_BATCHES:]:
        lines = "\n".join(f"- {statement}" for _, statement in batch)
        prompt = [{"role": "system", "content": _INSTRUCTION}, {"role": "user", "content": lines}]
        most = min(len(batch), _MOST_FACTS)
        try:
            facts = model.json(prompt, _schema(most), max_tokens=most * _TOKENS_PER_FACT)["facts"]
        except BadReplyError:  # common with small models, and the rules have run in any case
            continue
        for fact in facts:
            for message, statement in batch:
                if candidate := _checked(fact, statement):
                    learned += consider(store, message, [candidate], propose_only=propose_only)
    return learned


def _schema(most: int) -> dict[str, Any]:
    facts = {"type": "array", "items": _FACT, "maxItems": most}
    return {"type": "object", "properties": {"facts": facts}, "required": ["facts"]}


def _batches(store: Store, conversation: str) -> list[list[Said]]:
    """The user's statements that the rules were not sure of. The model sees nothing else."""
    batches: list[list[Said]] = []
    room = 0
    for message in items.in_thread(store, conversation, "message"):
        if message.role != "user" or message.hidden:
            continue
        sure = [c.text for c in extract(message.text) if c.confidence >= store.settings.learning.threshold]
        for statement in own_statements(message.text):
            if not any(statement in text or text in statement for text in sure):
                if (room := room - count_tokens(statement)) < 0:
                    batches.append([])
                    room = _BATCH_TOKENS
                batches[-1].append((message, statement))
    return batches


def _checked(fact: dict[str, Any], statement: str) -> Candidate | None:
    """The whole statement as a candidate, if the model's fact quotes it and says nothing else."""
    quote = " ".join(fold(fact["quote"]).split()).strip(" .!。-\"'")
    if len(quote) < _SHORTEST_QUOTE or quote not in " ".join(fold(statement).split()):
        return None
    if not 0 <= fact["confidence"] <= 1 or not supports(statement, fact["text"] or quote):
        return None
    # A model's label must not turn a remark into a standing order or an alias.
    type = "fact" if fact["type"] in ("instruction", "alias") else fact["type"]
    return Candidate(statement, type, fact["importance"], fact["confidence"])
