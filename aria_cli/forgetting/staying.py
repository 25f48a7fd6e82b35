"""What a preview says of the texts that stay, though the user might expect them to go."""

from collections.abc import Iterable, Iterator
from itertools import islice

from aria_cli.conversations import log
from aria_cli.documents import library
from aria_cli.feeds import subscriptions
from aria_cli.forgetting import erasing
from aria_cli.forgetting.reach import Reach
from aria_cli.language import units
from aria_cli.language.disclosure import key_word
from aria_cli.language.lines import one_line
from aria_cli.language.literal import Phrase
from aria_cli.store import items, scanning
from aria_cli.store.items import Item

_KNOWN_BY_SIGHT = ("claim", "message", "chunk", "material", "title")
_NAMED = 10
_CLAIM_CHARS = 200
_LOOKED_FOR = 20  # texts, and copies of them
_SPELLINGS_LOOKED_FOR = 300
_HINTS = 3


def explained(reach: Reach) -> tuple[str, ...]:
    """A line for each thing that stays, with why, and what to do about it."""
    staying = [item for item in reach.carriers.staying.values() if item.kind != "guide"]
    pinned = [item for item in staying if item.thread in reach.pinned and reach.scope.contains(item)]
    claims = [item for item in staying if item.kind == "claim"]
    lines = [
        *_claims(reach, claims),
        *_pinned_notes(reach, pinned),
        *_outside(reach),
        *_in_effect_again(reach),
    ]
    if reach.phrase:
        lines += [*_names(reach, reach.phrase), *_other_spellings(reach, reach.phrase)]
    if not reach.scope:
        lines += _other_mentions(reach)
    return tuple(lines)


def _claims(reach: Reach, claims: list[Item]) -> Iterator[str]:
    for claim in claims[:_NAMED]:
        why = "it says more" if reach.scope.contains(claim) else "it was also said outside this scope"
        yield f"The claim {claim.id} stays, since {why}: {one_line(claim.text, _CLAIM_CHARS)}"
    if len(claims) > _NAMED:
        yield f"So do {len(claims) - _NAMED:,} more claims."


def _pinned_notes(reach: Reach, held: list[Item]) -> Iterator[str]:
    for note in library.by_ids(reach.store, {item.thread for item in held if item.thread}).values():
        yield (
            f"The pinned note {note.source} holds the text too, and only its file can change it."
            f" Edit it and run `aria sync`, or run: aria forget {note.id}"
        )


def _outside(reach: Reach) -> Iterator[str]:
    if not reach.scope:
        return
    carriers, found = reach.carriers, dict(reach.carriers.staying)
    going = [] if reach.phrase else [item for item in carriers.touched if item.role != "assistant"]
    going = [item for item in going if item.kind in ("claim", "message", "chunk")]
    going.sort(key=lambda item: item.kind != "claim")
    texts = [
        text
        for item in going[:_LOOKED_FOR]
        for text in (item.text[start:stop] for start, stop in units.unit_spans(item.text))
        if not units.is_bare(units.wording(text)) or item.kind == "claim"
    ]
    copies = list(islice(scanning.copies(reach.store, texts[:_LOOKED_FOR], but=carriers.whole), _LOOKED_FOR))
    for copy in copies:
        found[copy.item.key] = copy.item
    ids = [
        item.id
        for key, item in sorted(found.items())
        if item.kind in _KNOWN_BY_SIGHT
        and key not in carriers.whole
        and not reach.scope.contains(item)
        and not (item.kind == "claim" and key in carriers.staying)
    ]
    if ids:
        yield f"It is also said outside this scope, and stays there: {_listed(ids)}."
    if max(len(going), len(texts), len(copies) + 1) > _LOOKED_FOR:
        yield "Whatever else was also said outside this scope stays too."


def _in_effect_again(reach: Reach) -> Iterator[str]:
    if not (reach.scope or reach.carriers.occasions):
        return
    revived = [old for old, _, new in erasing.broken_replacements(reach) if new is None]
    for claim in items.by_keys(reach.store, revived[:_NAMED]).values():
        yield f"The claim {claim.id} is no longer replaced: {one_line(claim.text, _CLAIM_CHARS)}"


def _names(reach: Reach, phrase: Phrase) -> Iterator[str]:
    """Names are not text that aria could cut: it finds files and groups things by them."""
    store = reach.store
    documents = library.listed(store)
    for document in [one for one in documents if phrase.spans(one.source)][:_NAMED]:
        yield f"The words are in the name of {document.source}. To drop it, run: aria forget {document.id}"
    for source, conversations in log.by_source(store).items():
        if phrase.spans(source):
            yield f"The words are in the name of {source}, which stays with {_listed(conversations)}."
    for feed in subscriptions.listed(store):
        if phrase.spans(feed.url):
            yield f"The words are in the address {feed.url}. To drop it, run: aria feeds remove {feed.id}"
    groups = {scope: scope.partition(":")[2] for scope in items.scopes(store)}
    groups |= {one.collection: one.collection for one in documents if one.collection}
    for shown, name in groups.items():
        if phrase.spans(name):
            yield f"The words are in the name {shown}, which stays while anything is tagged with it."


def _other_spellings(reach: Reach, phrase: Phrase) -> Iterator[str]:
    left = (reach.carriers.left_of(item) for item in reach.candidates if reach.scope.contains(item))
    unsure = [text for text in left if phrase.resembles(text)][:_SPELLINGS_LOOKED_FOR]
    if spellings := sorted({one for text in unsure for one in phrase.other_spellings(text)}):
        shown = _listed(one_line(spelling, _CLAIM_CHARS) for spelling in spellings)
        yield f"Words match exactly, so other spellings stay: {shown}. To erase one, give it as it is."


def _other_mentions(reach: Reach) -> Iterator[str]:
    """A fact told in other words is not recognised, so say where its key word still stands."""
    claims = [item for item in reach.carriers.touched if item.kind == "claim"][:_HINTS]
    for word in filter(None, dict.fromkeys(key_word(claim.text) for claim in claims)):
        phrase = Phrase(word)
        if reach.phrase and reach.phrase.spans(word):
            continue
        found = scanning.candidates(reach.store, [phrase.pieces], but=reach.carriers.whole)
        left = (
            reach.carriers.left_of(item) for item, _ in found if item.kind in ("claim", "message", "chunk")
        )
        if any(map(phrase.spans, left)):
            yield f"Other texts mention {word} and stay. To see them: aria forget {word} --dry-run"


def _listed(names: Iterable[str]) -> str:
    names = list(names)
    more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + more
