"""Whether a clause gives a new value to what an old clause settled."""

from dataclasses import replace

from aria_cli.learning.statements.attributes import is_single, new_value
from aria_cli.learning.statements.clauses import Clause, Phrase
from aria_cli.learning.statements.values import EXACT, WHEN, kind_of, units_differ
from aria_cli.learning.statements.verdict import Verdict, strongest, surely
from aria_cli.learning.statements.words import Word, meaning


def change(old: Clause, new: Clause) -> Verdict:
    """The verdict for two affirmative clauses."""
    if not old.phrases or not new.phrases or "also" in new.marks:
        return "unrelated"
    if new.verb == "live" and old.head == "address" and "now" in new.marks:
        owner = [word for word in old.subject if word.term not in ("address", "home")]
        place = old.phrases[0]._replace(preposition="at")
        old = replace(old, subject=owner, head=new.head, verb="live", phrases=[place, *old.phrases[1:]])
    # A thing that changes gets a new value. A person who changes to something stays who they are.
    acts = new.verb == "change" and (not new.subject or new.head in meaning("people"))
    if acts or not _same_subject(old, new):
        return _rival_product(old, new)
    if is_single(old) and (new.verb == "change" or (new.verb == old.verb and is_single(new))):
        return new_value(old, new)
    if new.verb == "live" and old.verb == "be" and _is_thing(old) and _says_where(old):  # "the office moved"
        moved = "now" in new.marks and kind_of(old.phrases[0].words) == kind_of(new.phrases[0].words)
        return "replaces" if moved else "unrelated"
    if old.verb == new.verb or new.verb == "change":
        return _one_difference(old, new)
    return _rival_product(old, new)


def _same_subject(old: Clause, new: Clause) -> bool:
    """Leaves out nouns that the value's shape implies: "the NAS" and "the NAS's IP" before an address."""
    if old.who == new.who:
        return old.head == new.head
    if kind_of(old.words) != kind_of(new.words) or kind_of(old.words) not in (
        "email",
        "ip",
        "phone_number",
        "link",
    ):
        return False
    first, second = ([term for term in c.who if term not in meaning("implicit")] for c in (old, new))
    return first == second


def _one_difference(old: Clause, new: Clause) -> Verdict:
    """Two clauses of one pattern. They conflict only if they differ in one value."""
    changed = "now" in new.marks
    before, after = _only_in(old, new), _only_in(new, old)
    if not before and not after and old.verb == "prefer" and old.phrases[0].terms != new.phrases[0].terms:
        return "replaces"  # the other way round
    if not before and not after and {"with", "without"} == set(_shape(old)) ^ set(_shape(new)):
        return surely(changed)
    if not before or not after:
        return "unrelated"
    if all(word.kind in WHEN | {"number", "unit"} for word in (*before, *after)):
        return _new_time_or_amount(old, new, before, after)
    if _says_how(old, new):
        return surely(changed)
    holders = [
        [p for p in c.phrases if set(p.words) & set(words)] for c, words in ((old, before), (new, after))
    ]
    if max(map(len, holders)) > 1 or any(word.kind in WHEN for word in (*before, *after)):
        located = old.subject and old.verb == "be" and _says_where(old) and _says_where(new)
        moved = located and changed and _comparable(old.phrases[0], new.phrases[0])
        return surely(old.head not in meaning("people")) if moved else "unrelated"
    kinds = {kind_of(before), kind_of(after)}
    if "name" in kinds and kinds & meaning("brands") and old.verb == "be":
        kinds = {"name"}  # a make that is not listed
    kind = kinds.pop() if len(kinds) == 1 else None
    if old.verb in meaning("many"):
        looks = old.verb == "have" and kind in ("length", "colour") and not old.phrases[0].determiner
        return surely(changed) if looks and old.terms & new.terms else "unrelated"  # short hair
    if old.verb == "prefer" and changed and kind not in (None, "text", "name"):
        return "replaces"
    if old.verb == "play-for" and kind != "name":
        return "unrelated"
    if kind in EXACT | meaning("exclusive") - {"job"} and (old.subject or old.verb in ("prefer", "answer")):
        return surely(changed or old.head not in meaning("plural"))
    if kind == "language" and old.verb == "answer":
        return "replaces"
    if old.verb == "be":
        return _new_description(old, new, kind not in (None, "text"))
    if holders[0][0].preposition != holders[1][0].preposition and new.verb != "change":
        return "unrelated"
    apart = kind is None and before[-1].kind and after[-1].kind  # a bicycle and a car
    rivals = (old.verb in meaning("one_at_a_time") and not apart) or kind in meaning("brands") | meaning(
        "exclusive"
    )
    if not changed:
        return "unsure" if rivals else "unrelated"
    # "Now" may only add: that someone uses Figma now does not end their use of Docker.
    framed = (
        bool(old.terms & new.terms)
        and not apart
        and _shape(old) == _shape(new)
        and holders[0][0] is old.phrases[0]
        and holders[1][0] is new.phrases[0]
    )
    swapped = (
        kind == "name"
        and not new.dropped
        and (old.verb != "go" or bool(old.subject))  # one goes to many places
        and _shape(old) == _shape(new)
        and holders[0][0].preposition in ("at", "on", "to", "in", "with")
    )
    return surely(rivals or framed or swapped)


def _new_time_or_amount(old: Clause, new: Clause, before: list[Word], after: list[Word]) -> Verdict:
    changed = "now" in new.marks
    first, second = ({word.kind for word in words} - {"unit"} for words in (before, after))
    several = old.verb in meaning("many") - {"have", "play", "teach"} and "perfect" not in old.marks
    if several or not first & second:
        return "unrelated"
    if first == second == {"number"}:
        counts = old.phrases[0].words[0].kind == "number" and set(_shape(old)[1:]) <= {"of"}
        if old.verb == "have" and not counts:
            return "unsure" if changed else "unrelated"
        measured = [
            any(w.kind == "unit" and w.term not in ("am", "pm") for w in words) for words in (before, after)
        ]
        aged = any(word.kind == "age" for word in (*old.words, *new.words))
        person = old.verb == "be" and (aged or old.head in meaning("people") or not old.subject)
        if units_differ(before, after) or (person and measured[0] != measured[1]):
            return "unrelated"
        if not changed and (measured[0] != measured[1] or _shape(old) != _shape(new)):
            return "unsure" if old.subject else "unrelated"
        several = old.head in meaning("plural") and not (old.head == "goal" and len(old.subject) > 1)
        steady = not several if old.subject else old.verb in meaning("measures")
        return surely(changed or steady)
    one_thing = len(first | second) == 1
    if changed:
        return surely(one_thing or bool(old.subject))
    return "unsure" if one_thing and old.subject else "unrelated"


def _new_description(old: Clause, new: Clause, same_kind: bool) -> Verdict:
    """Two things said with "is". Most descriptions can stand side by side."""
    changed = "now" in new.marks
    if "moved" in new.marks and not _says_where(old) and kind_of(new.words) not in meaning("brands"):
        return "unrelated"  # a car that is moved is still an Opel
    held = _says_where(new) or (new.phrases[0].preposition == "with" and new.terms <= meaning("people"))
    if _is_thing(old) and (new.verb == "change" or held) and (_says_where(old) or same_kind):
        return surely(changed) if _comparable(old.phrases[0], new.phrases[0]) else "unrelated"
    if changed and _says_where(old) and old.phrases[0].words[-1].term == new.phrases[0].words[-1].term:
        return surely(old.phrases[0].determiner == "the")  # the early shift, the late shift
    if not same_kind or old.head in meaning("plural") or _says_where(old) != _says_where(new):
        return "unrelated"
    proper = all(word.name or word.kind for clause in (old, new) for word in clause.phrases[0].words)
    if changed:
        return surely(proper and bool(old.subject) and not {"new", "named"} <= new.marks)
    return "unsure" if proper and old.subject else "unrelated"


def _comparable(first: Phrase, second: Phrase) -> bool:
    """Whether one place can follow the other. "In bad shape" is none, nor is a price."""
    kinds = {kind_of(first.words), kind_of(second.words)}
    if any(word.kind == "period" for word in first.words) and first.terms.isdisjoint(second.terms):
        return False  # in year 3, at Millbrook
    figurative = second.terms & meaning("conditions") - first.terms
    return not figurative and (len(kinds) == 1 or not kinds & (EXACT | WHEN | {"language"}))


def _rival_product(old: Clause, new: Clause) -> Verdict:
    """Reads "I switched to Firefox" against "my browser is Chrome"."""
    if "now" not in new.marks or new.dropped or not {old.verb, new.verb} <= meaning("using"):
        return "unrelated"
    kinds = {word.kind for word in _only_in(new, old)} & meaning("brands")
    if old.verb == "have" or new.verb in ("be", "ride"):  # to own a car is no way of getting to work
        kinds -= {"transport"}
    return strongest(_rival(old, new, word.kind) for word in _only_in(old, new) if word.kind in kinds)


def _rival(old: Clause, new: Clause, kind: str) -> Verdict:
    def context(clause: Clause) -> set[str]:
        others = (p for p in clause.phrases if all(word.kind != kind for word in p.words))
        return {*clause.who, *(term for p in others for term in p.terms)} - {kind} - meaning("light")

    first, second = context(old), context(new)
    owners = [word for word in (*old.subject, *new.subject) if word.term in first ^ second]
    if (first and second and not first & second) or any(
        w.name or w.term in meaning("people") for w in owners
    ):
        return "unrelated"
    return surely(first - set(old.who) <= second <= first and new.verb != "have")


def _only_in(clause: Clause, other: Clause) -> list[Word]:
    return [word for word in clause.words if word.term not in other.terms and word.kind != "age"]


def _is_thing(clause: Clause) -> bool:
    return bool(clause.subject) and clause.head not in meaning("people")


def _shape(clause: Clause) -> list[str]:
    return [phrase.preposition for phrase in clause.phrases]


def _says_where(clause: Clause) -> bool:
    return clause.phrases[0].preposition in meaning("places")


def _says_how(old: Clause, new: Clause) -> bool:
    """Whether both are like "my steak rare": the same food or drink, and how the user takes it."""
    first, second = old.phrases[0], new.phrases[0]
    served = old.verb in ("like", "prefer", "drink", "take", "eat") and first.words[0].kind in meaning(
        "served"
    )
    return served and first.own and second.own and first.words[0].term == second.words[0].term
