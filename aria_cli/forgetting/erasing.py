"""Deletes and cuts what was reached, and leaves what keeps it out of later imports."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from aria_cli.claims import sayings
from aria_cli.conversations import log
from aria_cli.documents import forgotten, library, staying_out
from aria_cli.documents.gaps import Gap
from aria_cli.forgetting.reach import Reach
from aria_cli.language import units
from aria_cli.language.tokens import terms
from aria_cli.language.units import Span
from aria_cli.store import cutting, index, items, links, markers, scrubbing
from aria_cli.store.ids import key_of, parse_id
from aria_cli.store.items import Item

_COSTS = {"message": 1, "rollup": 20}  # of deleting one. A rollup has a link to each of its messages
_DELETED_AT_ONCE = 2_000


class Changes:
    """The writes that carry out a reach. Working them out takes no lock."""

    def __init__(self, reach: Reach) -> None:
        self._reach = reach
        with reach.store.read():
            origins = [*_origins(reach), *markers.text_origins(_texts(reach))]
            self._gaps: dict[int, list[Gap]] = {}
            for key, (gaps, of_passages) in _cut_documents(reach).items():
                self._gaps[key] = gaps
                origins += of_passages
            self._replacements = [
                (old, erased, new) for old, erased, new in broken_replacements(reach) if new
            ]
        cuts = [cut for key, cut in sorted(reach.carriers.cuts.items()) if key not in reach.carriers.whole]
        self._cuts = [(cut, index.terms_of(cut.item.kind, cut.text, cut.label)) for cut in cuts]
        self._markers = markers.prepare(reach.store, origins)

    def write(self) -> None:
        """Make the changes, within `store.write()`. The bytes stay until `scrubbing.scrub`."""
        reach, store = self._reach, self._reach.store
        whole = reach.carriers.whole
        markers.save(store, self._markers)
        for document, gaps in self._gaps.items():
            forgotten.save_gaps(store, document, gaps)
        sayings.pass_on(store, self._replacements)
        log.clear_source_ids(store, reach.source_ids)
        later = _left_to_the_scrub(whole.values())
        now = whole.keys() - later
        with index.dropping(store, [*now, *(cut.item.key for cut, _ in self._cuts)]):
            items.delete(store, now)
            for cut, index_terms in self._cuts:
                cutting.rewrite(store, cut.item, cut.text, cut.label, index_terms)
        for named in reach.documents:
            library.remove(store, named.id)
        log.remove(store, reach.emptied)
        scrubbing.schedule(store, later)


def broken_replacements(reach: Reach) -> Iterator[tuple[int, int, int | None]]:
    """Each claim that stays, with the erased one that replaced it and the next version that stays, if any."""
    store, whole = reach.store, reach.carriers.whole
    for erased in [item.key for item in whole.values() if item.kind == "claim"]:
        for old in links.sources_of(store, erased, "replaces"):
            if old.source not in whole:
                later = [erased]
                for key in later:
                    found = links.made_from(store, key, "replaces") if key in whole else []
                    later += [link.item for link in found if link.item not in later]
                yield old.source, erased, next((key for key in later if key not in whole), None)


def _left_to_the_scrub(going: Iterable[Item]) -> list[int]:
    """Deleting very many takes seconds. They are only hidden at first, and deleted in several steps."""
    costs = {item.key: _COSTS[item.kind] for item in going if item.kind in _COSTS}
    return list(costs) if sum(costs.values()) > _DELETED_AT_ONCE else []


def _origins(reach: Reach) -> Iterator[str]:
    """What keeps these very documents, conversations and items from being imported or restored."""
    store, whole = reach.store, reach.carriers.whole
    for document in reach.documents:
        yield from staying_out.origins_of(store, key_of(document.id))
    yield from filter(None, (log.origin_of(store, conversation.id) for conversation in reach.conversations))
    for item in reach.carriers.touched:
        if item.kind == "rollup" and item.origin and item not in reach.named:
            yield _as_exported(item)  # its origin would keep a dream from writing it anew
        else:
            yield item.origin if item.origin and item.key in whole else _as_exported(item)


def _as_exported(item: Item) -> str:
    return markers.item_origin(item.kind, item.time.timestamp(), item.position, item.text)


def _texts(reach: Reach) -> Iterator[str]:
    """What stays out wherever it turns up. Nothing does if the user asked to forget only within a scope."""
    if reach.scope:
        return
    carriers = reach.carriers
    facts = [
        one for one in carriers.whole.values() if one.kind == "claim" and one.key not in carriers.occasions
    ]
    yield from (fact.text for fact in facts)
    for item in [*facts, *(one for one in reach.named if one.kind in ("message", "material"))]:
        yield from filter(terms, (item.text[start:stop] for start, stop in units.unit_spans(item.text)))
    for cut in carriers.cuts.values():
        if not cut.is_of_occasions:
            yield from (cut.item.text[start:stop] for start, stop in cut.units)


def _cut_documents(reach: Reach) -> dict[int, tuple[list[Gap], list[str]]]:
    """By key, the gaps and origins of each document that loses something. One that goes whole needs none."""
    lost: dict[int, dict[int, list[Span]]] = defaultdict(dict)
    whole, cuts = reach.carriers.whole, reach.carriers.cuts
    for item in reach.carriers.touched:
        thread = parse_id(item.thread or "") if item.kind in ("chunk", "title") else None
        # A tag or link that quotes a chunk comes and goes with the chunk's words.
        if thread and thread[0] == "document" and not links.sources_of(reach.store, item.key, "quotes"):
            lost[thread[1]][item.key] = (
                units.unit_spans(item.text, reach.carriers.has_fields(item))
                if item.key in whole
                else cuts[item.key].spans
            )
    gone = {key_of(document.id) for document in reach.documents}
    named = {item.key for item in reach.named}
    return {
        key: ([], [])
        if key in gone
        else forgotten.after_cuts(reach.store, key, lost[key], named, reach.phrase)
        for key in lost
    }
