"""The units of claims and messages. No text is given to the judge to be read here."""

from collections.abc import Iterator, Sequence

from aria_cli.answering import passages
from aria_cli.answering.unit import Unit
from aria_cli.claims import queries, rejections
from aria_cli.claims.claim import EVENT, JOINT, Claim
from aria_cli.conversations import log
from aria_cli.language.lines import one_line
from aria_cli.language.sentences import sentences
from aria_cli.language.speech import looks_like_question
from aria_cli.language.tokens import terms
from aria_cli.search.eligibility import Span, quoted_claims, without
from aria_cli.search.filters import Filters
from aria_cli.store import items
from aria_cli.store.ids import key_of
from aria_cli.store.items import Item
from aria_cli.store.store import Store
from aria_cli.understanding import stored
from aria_cli.understanding.reading import Part, Reading

_TOPIC_CHARS = 70


def of_claim(item: Item, claim: Claim | None, filters: Filters) -> list[Unit]:
    """The claim as a unit, unless it is suspended or of another scope."""
    if not claim or claim.status == "suspended":
        return []
    applies = queries.applies(claim, filters.project, filters.conversation)
    return [Unit(item, claim.text, claim, is_event=claim.type == EVENT)] if applies else []


def claim_by_id(store: Store, claim_id: str, filters: Filters) -> list[Unit]:
    key = key_of(claim_id)
    claim = queries.by_keys(store, [key], as_of=filters.as_of).get(key)
    return [unit for item in items.by_keys(store, [key]).values() for unit in of_claim(item, claim, filters)]


def of_messages(store: Store, messages: Sequence[Item]) -> dict[int, list[Unit]]:
    """By key, what each message states beside its claims."""
    quoted = quoted_claims(store, [one.key for one in messages])
    readings = stored.at_hand(store, [one for one in messages if is_typed(one)])
    found = {}
    for message in messages:
        claimed = [span for _, span in quoted.get(message.key, ())]
        if reading := readings.get(message.key):
            found[message.key] = list(_of_parts(store, message, reading, claimed))
        else:
            found[message.key] = _of_sentences(store, message, claimed)
    return found


def is_typed(item: Item) -> bool:
    """Whether the user said it to aria."""
    return item.kind == "message" and item.role == "user" and not item.origin


def is_stated(store: Store, unit: Unit) -> bool:
    """Whether the user states it, rather than asks or orders. It reads a typed message that is unread."""
    if not is_typed(unit.item) or stored.at_hand(store, [unit.item]):
        return True
    return any(part.words in unit.text or unit.text in part.words for part in _statements(store, unit.item))


def stated_words(store: Store, message: Item, text: str) -> str:
    """As much of the text, which is from the user's message, as states something."""
    reading = stored.at_hand(store, [message]).get(message.key)
    if reading is None:
        return " ".join(one for one in sentences(text) if not _only_asks(one))
    return " ".join(
        unit.text for unit in _of_parts(store, message, reading, []) if unit.text.split(JOINT)[-1] in text
    )


def lead_up(store: Store, unit: Unit) -> list[str]:
    """The sentences that the user typed before it, in its message and the one before, the nearest first."""
    message = _typed_message(store, unit)
    if message is None:
        return [unit.before] if unit.before else []
    previous = log.own_around(store, message)[0]
    opening = message.text[: max(message.text.find(unit.text.split(JOINT)[-1]), 0)].rstrip(" ,;")
    return sentences(opening)[::-1] + sentences(previous.text if previous else "")[::-1]


def following(store: Store, unit: Unit, filters: Filters) -> list[Unit]:
    """The next thing that the user typed, if any. News and its details or its correction often come apart."""
    message = _typed_message(store, unit)
    if message is None:
        return []
    both = [one for one in (message, log.own_around(store, message)[1]) if one]
    quoted, left = quoted_claims(store, [one.key for one in both]), of_messages(store, both)
    found: list[Unit] = []
    for one in both:
        claims = sorted(quoted.get(one.key, ()), key=lambda pair: pair[1])
        found += [claimed for claim, _ in claims for claimed in claim_by_id(store, claim.id, filters)]
        found += left[one.key]
    ids = [one.id for one in found]
    later = found[ids.index(unit.id) + 1 :] if unit.id in ids else []
    return [one for one in later if one.status == "active" and one.item.key not in filters.exclude_keys][:1]


def _of_parts(store: Store, message: Item, reading: Reading, claimed: list[Span]) -> Iterator[Unit]:
    for part in reading.statements:
        cuts = [
            (max(a - part.start, 0), b - part.start) for a, b in claimed if a < part.stop and part.start < b
        ]
        text = _left_over(part.words, cuts) if cuts else part.text
        if text and not rejections.is_declined(store, part.text):
            yield Unit(message, text, place=part.start, is_event=part.is_event)


def _of_sentences(store: Store, message: Item, claimed: list[Span]) -> list[Unit]:
    context = _topic(store, message) if message.role == "assistant" else message.label
    return [
        Unit(message, one.text, None, ", ".join(filter(None, [context, one.heading])), one.before, place)
        for place, one in enumerate(passages.cut(_left_over(message.text, claimed)))
        if not _only_asks(one.text)
    ]


def _topic(store: Store, reply: Item) -> str:
    """What the user asked for, or if that was only "yes please", what the conversation is about."""
    asked = log.question_before(store, reply)
    return one_line(asked if len(terms(asked)) > 2 else log.title_of(store, str(reply.thread)), _TOPIC_CHARS)


def _only_asks(sentence: str) -> bool:
    """A question of several clauses often tells something too."""
    return looks_like_question(sentence) and ", " not in sentence and len(sentences(sentence)) == 1


def _left_over(text: str, claimed: list[Span]) -> str:
    """What a text says beside its claims. A single word says nothing."""
    left = without(text, claimed) if claimed else text
    return left if not claimed or len(terms(left)) > 1 else ""


def _statements(store: Store, message: Item) -> list[Part]:
    return [p for p in stored.of(store, message).statements if not rejections.is_declined(store, p.text)]


def _typed_message(store: Store, unit: Unit) -> Item | None:
    """The visible message that it is part of, or quotes."""
    key = key_of(unit.claim.source) if unit.claim and unit.claim.source else unit.item.key
    item = items.by_keys(store, [key]).get(key)
    return item if item and is_typed(item) and not item.hidden else None
