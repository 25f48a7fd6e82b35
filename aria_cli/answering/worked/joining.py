"""Puts the parts of a typed sentence together again, since "a boy, 3,400 g" says little by itself."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from aria_cli.answering.worked.reports import READ_CHARS, Report, is_declined
from aria_cli.claims.claim import JOINT
from aria_cli.language import measures
from aria_cli.language.dates import find_periods
from aria_cli.language.happened import days_named
from aria_cli.language.sentences import sentence_spans
from aria_cli.language.tokens import terms
from aria_cli.search.eligibility import without
from aria_cli.store.items import Item
from aria_cli.store.store import Store


def as_told(store: Store, reports: Sequence[Report]) -> list[Report]:
    """Parts stay apart where each has its own amount or day, or one has a status of its own."""
    found, by_message = [], defaultdict(list)
    for report in reports:
        if report.message and not report.is_imported and report.words in report.message.text:
            by_message[report.message].append(report)
        else:
            found.append(report)
    for message, parts in by_message.items():
        found += _joined(store, message, sorted(parts, key=lambda one: message.text.index(one.words)))
    return found


def _joined(store: Store, message: Item, parts: list[Report]) -> Iterator[Report]:
    so_far = parts[0]
    for part in parts[1:]:
        first, start = (message.text.index(one.words) for one in (so_far, part))
        stop = start + len(part.words)
        is_next = first + len(so_far.words) <= start and not terms(
            message.text[first + len(so_far.words) : start]
        )
        goes_on = len(
            sentence_spans(message.text[first + len(so_far.words) - 1 : stop])
        ) == 1 or _is_fragment(part)
        is_free = all(_is_plain(one) and not is_declined(store, one) for one in (so_far, part))
        if is_next and goes_on and is_free and stop - first <= READ_CHARS and not _clash(so_far, part):
            so_far = replace(
                so_far,
                item=message,
                text=so_far.text.removesuffix(so_far.words) + message.text[first:stop],
                claim=so_far.claim or part.claim,
                event=max((one.event for one in (so_far, part) if one.event is not None), default=None),
                closeness=max(so_far.closeness, part.closeness),
            )
        else:
            yield so_far
            so_far = part
    yield so_far


def _is_fragment(part: Report) -> bool:
    """Whether it borrows words, or is an amount or a date and no more."""
    spans = [(one.start, one.stop) for one in part.quantities]
    spans += [(one.start, one.stop) for one in find_periods(part.words, part.said.date())]
    return JOINT in part.text or not terms(without(part.words, spans))


def _is_plain(part: Report) -> bool:
    claim = part.claim
    return not part.corrected and (claim is None or (claim.status == "active" and claim.schedule is None))


def _clash(one: Report, other: Report) -> bool:
    ours, theirs = ({measures.dimension(amount.unit) for amount in part.quantities} for part in (one, other))
    days = {days_named(part.words, part.said.date()) for part in (one, other)}
    return bool(ours & theirs) or len(days - {None}) > 1
