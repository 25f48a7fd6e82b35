"""Whether an announced change ("bin day moved to Friday") revises a clause of quite another build."""

from aria_cli.learning.statements.clauses import Clause
from aria_cli.learning.statements.values import EXACT, WHEN, kind_of, units_differ
from aria_cli.learning.statements.verdict import Verdict, surely
from aria_cli.learning.statements.words import Word, meaning

_AMOUNTS = WHEN | EXACT - {"link", "code"} | {"unit"}


def revision(old: Clause, new: Clause) -> Verdict:
    """The verdict from the words alone: the same things are named, and one value has given way to another."""
    if new.verb != "change" or "also" in new.marks or new.dropped:
        return "unrelated"
    first, second = _content(old), _content(new)
    shared = {term for term in first.keys() & second.keys() if first[term].kind not in _AMOUNTS}
    before = [word for term, word in first.items() if term not in second]
    after = [word for term, word in second.items() if term not in first]
    if not shared - meaning("people") or not before or not after:
        return "unrelated"
    if all(word.kind in _AMOUNTS for word in after):
        return _new_amount(old, before, after)
    placed = old.verb in meaning("placed") and all(word in old.words for word in before)
    return "replaces" if placed and _are_names(before, after) else "unrelated"


def _new_amount(old: Clause, before: list[Word], after: list[Word]) -> Verdict:
    values = [word for word in before if word.kind in _AMOUNTS]
    others = [word for word in before if word not in values]
    scales = [{word.kind for word in words} - {"unit", "period"} for words in (values, after)]
    if not scales[0] & scales[1] or units_differ(values, after):
        return "unrelated"
    if any(word.term in meaning("people") for word in others):
        return "unrelated"
    return surely(not others and scales[0] <= scales[1] and "list" not in old.marks)


def _are_names(before: list[Word], after: list[Word]) -> bool:
    kinds = {kind_of(before), kind_of(after)}
    proper = all(word.name or word.kind for word in (*before, *after))
    return proper and len(kinds - {"name", "link", "code"}) <= 1 and kinds <= _names()


def _names() -> frozenset[str]:
    return meaning("brands") | {"name", "link", "code"}


def _content(clause: Clause) -> dict[str, Word]:
    """The words that name something. "Day" in "bin day" only says what kind of value follows."""
    words = (*clause.subject, *clause.words)
    return {word.term: word for word in words if word.term not in meaning("generic")}
