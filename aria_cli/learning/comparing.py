"""How a new statement bears on an old one. Losing a true memory is the worst fault: doubt keeps both."""

from collections.abc import Iterator
from dataclasses import replace

from aria_cli.learning.statements.changes import change
from aria_cli.learning.statements.clauses import Clause, Phrase
from aria_cli.learning.statements.denials import denial, dropping
from aria_cli.learning.statements.parsing import implied, parse
from aria_cli.learning.statements.revisions import revision
from aria_cli.learning.statements.values import EXACT, kind_of
from aria_cli.learning.statements.verdict import Verdict, strongest, surely
from aria_cli.learning.statements.words import Word, meaning

_MOST_CLAUSES = 8  # a longer text is a note, not a statement: it can only be repeated
_MOST_CHARS = 600


def compare(old: str, new: str, *, dated: bool = False) -> Verdict:
    """Whether `new` repeats `old`, surely replaces it, may replace it, or leaves it alone.

    What is yet to happen surely replaces only if it is `dated`.
    """
    if gist(old) == gist(new):
        return "unrelated" if _other_names(old, new) else "same"
    if _is_note(old) or _is_note(new):
        return "unrelated"
    fresh = [clause for clause in parse(new) if "past" not in clause.marks]
    shared = {"now", "also"} & {mark for clause in parse(new) for mark in clause.marks}
    fresh = [replace(clause, marks=clause.marks | shared) for clause in fresh]
    verdicts = [strongest(_verdict(one, other) for other in fresh) for one in parse(old)]
    if strongest(verdicts) in ("same", "unrelated"):
        return "unrelated"
    if not dated and any(map(_lies_ahead, fresh)):
        return "unsure"
    # Retiring the old claim must not take along a part of it that still holds.
    return surely(all(verdict in ("replaces", "same") for verdict in verdicts))


def gist(text: str) -> str:
    """What stays the same when a statement is put in other words."""
    return " ".join(text.casefold().split()) if _is_note(text) else ";".join(map(_gist, parse(text))) or text


def topics(text: str) -> list[str]:
    """What a statement is about. Statements that bear on each other share a topic."""
    found = []
    for stated in () if _is_note(text) else parse(text):
        for clause in (stated, *implied(stated)):
            words = [*clause.subject, *clause.words, *(w for phrase in clause.dropped for w in phrase.words)]
            found += [" ".join([*clause.who, clause.verb]), " ".join(clause.who), clause.verb]
            found += [clause.verb.removesuffix("e") + "ing"]
            found += [topic for word in words for topic in (word.term, word.kind)]
            found += [f"{' '.join(clause.who)} {clause.verb} {kind_of(clause.words)}"]
    return [topic for topic in dict.fromkeys(found) if topic]


def supports(statement: str, summary: str) -> bool:
    """Whether a summary says nothing but what the statement says, negation included."""
    said, summed = parse(statement), parse(summary)

    def terms(clauses: tuple[Clause, ...]) -> set[str]:
        return {term for c in clauses for term in (*c.who, c.verb, *c.terms)} - {"", "be", "have", "user"}

    same_sign = any(clause.denies for clause in said) == any(clause.denies for clause in summed)
    return same_sign and bool(terms(summed)) and terms(summed) <= terms(said)


def _lies_ahead(clause: Clause) -> bool:
    return "will" in clause.marks and not (clause.subject and clause.verb == "be")


def _other_names(old: str, new: str) -> bool:
    """Whether what looks like a plural is another name: Andrea, Andreas."""
    if _is_note(old) or _is_note(new):
        return False
    first, second = (
        {w.term: w.text for c in parse(text) for w in c.words if w.name and not w.kind} for text in (old, new)
    )
    return any(second.get(term, text) != text for term, text in first.items())


def _is_note(text: str) -> bool:
    return len(text) > _MOST_CHARS or len(parse(text)) > _MOST_CLAUSES


def _verdict(old: Clause, new: Clause) -> Verdict:
    if _gist(old) == _gist(new):
        return "same"
    given_up = (
        old.verb == new.verb and old.verb in ("want", "plan-to", "need") and new.denies and not old.denies
    )
    if "past" in old.marks or ("wish" in old.marks | new.marks and not given_up):
        return "unrelated"
    verdicts: list[Verdict] = [] if old.denies else [dropping(old, new, gone) for gone in new.dropped]
    if not old.denies and not new.denies:
        verdict = strongest([change(old, new), revision(old, new)])
        verdicts.append("unsure" if verdict == "replaces" and _may_survive(old, new) else verdict)
    elif old.denies != new.denies:
        verdicts.append(denial(old, new))
    if not old.denies and not new.denies:
        verdicts += [denial(one, new) for one in implied(old)]
        verdicts += [denial(old, replace(one, marks=one.marks | new.marks)) for one in implied(new)]
    return strongest(verdicts)


def _may_survive(old: Clause, new: Clause) -> bool:
    """Whether the new clause leaves something other than the old value, or changes only part of a list."""
    if new.dropped and new.verb in ("change", "live") and not any(p.terms & old.terms for p in new.dropped):
        return new.verb == "change" or new.terms.isdisjoint(meaning("cities"))
    days = "list" in new.marks and all(word.kind == "weekday" for word in (*old.words, *new.words))
    return "list" in old.marks and not days


def _as_attribute(clause: Clause) -> Clause:
    """The clause as "my X is Y", if it has that form too: "I have a cat called Mochi"."""
    if clause.who == ["number"] and kind_of(clause.words) == "phone_number":
        return replace(clause, subject=[Word("phone", "phone")])
    if clause.subject and [word.term for word in clause.words[:-1]] == ["port"]:  # "runs on port 80"
        port, number = clause.words
        return replace(clause, subject=[*clause.subject, port], verb="be", phrases=[Phrase("", (number,))])
    if clause.subject or clause.denies or clause.marks & {"new", "also"}:
        return clause
    if clause.verb == "have" and [phrase.preposition for phrase in clause.phrases] == ["", "called"]:
        thing, name = clause.phrases
        return replace(clause, subject=list(thing.words), verb="be", phrases=[name._replace(preposition="")])
    if clause.verb == "drive" and len(clause.phrases) == 1 and kind_of(clause.words) == "car":
        return replace(clause, subject=[Word("car", "car")], verb="be")
    return clause


def _gist(clause: Clause) -> str:
    clause = _as_attribute(clause)
    marks = clause.marks & {"not", "quit", "past", "wish"}
    marks |= {"will"} if _lies_ahead(clause) else set()
    if clause.verb == "have":  # "a new cat" and "a cat too" are not the cat that is known
        marks |= clause.marks & {"new", "also"}
    direct = clause.verb != "be" and clause.phrase("") is not None
    parts = [_phrase_gist(phrase, direct) for phrase in _joined(clause)]
    amounts = sum(any(word.kind == "number" for word in phrase.words) for phrase in clause.phrases)
    if len(parts) <= 3 and amounts <= 1:  # with more, the order tells what belongs together
        parts.sort()
    parts += sorted(clause.often)
    dropped = sorted(_phrase_gist(phrase, False) for phrase in clause.dropped)
    subject = [word.term for word in clause.subject]
    return (
        f"{subject} {clause.verb} {sorted(marks)} {parts} {dropped}"
        if subject or parts or clause.verb
        else ""
    )


def _joined(clause: Clause) -> Iterator[Phrase]:
    """The phrases, with "9 a month" split as "9 per month" is, and "tea over coffee" as "tea to coffee"."""
    for phrase in clause.phrases:
        words = phrase.words
        if clause.verb == "prefer" and phrase.preposition == "over":
            yield phrase._replace(preposition="to")
        elif words[-1].kind == "period" and any(word.kind == "number" for word in words[:-2]):
            yield from (phrase._replace(words=words[:-1]), Phrase("per", words[-1:]))
        else:
            yield phrase


def _phrase_gist(phrase: Phrase, beside_object: bool) -> str:
    texts = [
        word.term.replace("-", " ") if word.kind not in EXACT else word.text
        for word in phrase.words
        if word.kind != "age"
    ]
    preposition = phrase.preposition
    if preposition in meaning("plain_prepositions"):
        preposition = "~" if beside_object and preposition != "and" else ""
    return " ".join(
        [
            preposition,
            *(
                sorted(texts)
                if kind_of(phrase.words) in ("date", "number")
                and sum(w.kind == "number" for w in phrase.words) == 1
                else texts
            ),
        ]
    )
