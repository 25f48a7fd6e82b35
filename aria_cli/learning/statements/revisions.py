"""Whether an announced change ("bin day moved to Friday") revises a clause of quite another build."""

from itertools import zip_longest

from aria_cli.learning.statements.clauses import Clause
from aria_cli.learning.statements.values import EXACT, WHEN, kind_of
from aria_cli.learning.statements.verdict import Verdict, surely
from aria_cli.learning.statements.words import Word, meaning

_AMOUNTS = WHEN | EXACT - {"link", "code"} | {"unit"}


def revision(old: Clause, new: Clause) -> Verdict:
    """The verdict from the words alone: the same things are named, and one value has given way to another."""
    restated = "now" in new.marks and {old.verb, new.verb} <= meaning("stating")
    if not (restated or new.verb == "change") or "also" in new.marks or new.dropped:
        return "unrelated"
    first, second = _content(old), _content(new)
    shared = {term for term in first.keys() & second.keys() if first[term].kind not in _AMOUNTS}
    before = [word for term, word in first.items() if term not in second]
    after = [word for term, word in second.items() if term not in first]
    if not shared - meaning("people") or not before or not after:
        return "unrelated"
    if any(word in new.subject for word in after) or any(
        word.kind and word in old.subject for word in before
    ):
        return "unrelated"  # locker 1 and locker 2, Monday's class and Friday's
    if all(word.kind in _AMOUNTS for word in after):
        alike = _uses(old) == _uses(new) or (_uses(old), _uses(new), new.verb) == ({"at"}, {""}, "change")
        return _new_amount(old, new, before, after) if alike else "unrelated"
    placed = old.verb in meaning("placed") and all(word in old.words for word in before)
    if new.verb != "change" or not placed or not all(word.name or word.kind for word in (*before, *after)):
        return "unrelated"
    kinds = {kind_of(before), kind_of(after)}
    return surely(len(kinds) == 1) if kinds <= meaning("brands") | {"name", "link", "code"} else "unrelated"


def _new_amount(old: Clause, new: Clause, before: list[Word], after: list[Word]) -> Verdict:
    values = [word for word in before if word.kind in _AMOUNTS]
    others = [word for word in before if word not in values]
    scales = [{word.kind for word in words} - {"unit", "period"} for words in (values, after)]
    if not scales[0] & scales[1] or not _units(new.words) <= _units(old.words):
        return "unrelated"
    if any(word.term in meaning("people") for word in others):
        return "unrelated"
    return surely(not others and scales[0] <= scales[1] and "list" not in old.marks)


def _units(words: list[Word]) -> set[str]:
    return {word.term for word in words if word.kind == "unit"} - {"am", "pm"}


def _uses(clause: Clause) -> set[str]:
    """What the clause's numbers do: count something, give a time or a house, or stand alone."""
    uses = set()
    for phrase in clause.phrases:
        for word, following in zip_longest(phrase.words, phrase.words[1:]):
            if word.kind == "number" and following and following.kind not in _AMOUNTS:
                uses.add(following.term)
            elif word.kind == "number":
                uses.add("at" if phrase.preposition == "at" and clause.verb != "change" else "")
    return uses


def _content(clause: Clause) -> dict[str, Word]:
    """The words that name something. "Day" in "bin day" only says what kind of value follows."""
    words = (*clause.subject, *clause.words)
    return {word.term: word for word in words if word.term not in meaning("generic")}
