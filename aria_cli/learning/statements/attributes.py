"""Attributes that have one value at a time: home, employer, phone number, favourite colour."""

from aria_cli.learning.statements.clauses import Clause, Phrase
from aria_cli.learning.statements.values import EXACT, WHEN, kind_of, units_differ
from aria_cli.learning.statements.verdict import Verdict, surely
from aria_cli.learning.statements.words import meaning

# The verbs that name such an attribute, with the prepositions that lead to its value, best first.
_VERBS = {
    "live": ("in", "at", "to", "into", "on", "", "with"),
    "work": ("at", "for", "in", ""),
    "bank": ("with", "at", "to", ""),
    "nickname": ("", "at"),
}
_DESCRIBING = (
    "ist",
    "ian",
    "can",
    "ese",
    "ish",
    "ic",
    "ch",
    "ant",
    "ent",
    "er",
    "in",
    "eur",
    "oge",
    "ekt",
    "wirt",
)
_REMARK = "remark"  # words that describe the subject instead of giving its value: "my boss is strict"


def is_single(clause: Clause) -> bool:
    """Whether the clause settles such an attribute."""
    value = _value(clause)
    if value is None or clause.verb != "be":
        counted = value is not None and clause.verb == "work" and kind_of(value.words) == "number"
        return value is not None and clause.verb in _VERBS and not counted
    if not clause.subject:
        return "named" in clause.marks or kind_of(value.words) in meaning("exclusive")
    return clause.head in meaning("single") or _is_choice(clause)


def new_value(old: Clause, new: Clause) -> Verdict:
    """The verdict for two clauses about the same attribute."""
    before, after = _value(old), _value(new)
    if not before or not after or _conditions(old, before) != _conditions(new, after):
        return "unrelated"
    changed = "now" in new.marks
    if before.terms == after.terms:
        return "unrelated"
    if old.head == "title" and "own" in old.marks and kind_of(after.words) == "job":
        return "replaces"  # analyst, senior analyst
    if after.terms <= old.terms or (before.terms <= new.terms and not changed):  # more detail, or less
        return "unsure" if changed else "unrelated"
    prepositions = {before.preposition, after.preposition}
    if old.verb == "live" and "with" in prepositions:
        alone = "nobody" in old.terms | new.terms
        return surely(changed or alone) if len(prepositions) == 1 else "unrelated"
    if old.verb == "work" and "in" in prepositions and len(prepositions) > 1:
        return "unrelated"  # in Berlin, at Acme
    for_someone = any(value.preposition == "for" and len(value.words) == 1 for value in (before, after))
    if old.verb == "work" and len(prepositions) > 1 and for_someone and not changed:
        return "unsure"  # at Acme, for Maria
    kinds = {_kind(old, before), _kind(new, after)}
    if _REMARK in kinds:
        return "unsure" if changed and len(kinds) == 1 else "unrelated"
    if _is_choice(old):
        return "replaces"
    if not changed and (
        _says_more(old, before) or _says_more(new, after) or _may_describe(old, new, before, after)
    ):
        return "unsure" if len(kinds) == 1 else "unrelated"
    if len(kinds) > 1 and not changed and old.verb == "be" and len(prepositions) > 1 and not kinds & EXACT:
        return "unrelated"  # by the window, oak
    if len(kinds) > 1:
        return _across_kinds(old, new, kinds)
    if kinds & {"text", "job", "district"} or (old.verb == "work" and "in" in prepositions):
        return surely(changed or old.head in meaning("strict"))
    return surely(changed or not units_differ(before.words, after.words))


def _across_kinds(old: Clause, new: Clause, kinds: set[str]) -> Verdict:
    """A city and a country can both be home."""
    changed = "now" in new.marks
    if old.verb == "be" and not old.subject:
        return "unrelated"
    if old.verb == "be":
        alike = not kinds & (EXACT | WHEN | {"text"}) or kinds <= {"phone_number", "number", "code"}
        if alike or (changed and old.head in meaning("strict")) or old.head in meaning("literal"):
            return "replaces"
        return "unsure" if changed else "unrelated"
    if not changed or ("text" in kinds and new.verb == "change"):
        return "unsure" if old.verb == "work" else "unrelated"
    return surely(old.verb != "live" or kinds <= {"name", "address", "country"})


def _says_more(clause: Clause, value: Phrase) -> bool:
    """Whether a place comes with an aside, which may tell how it lies within the other."""
    asides = (p for p in clause.phrases if p.preposition in (",", "with", "in") and p.words != value.words)
    return clause.verb == "live" and any(kind_of(aside.words) == "text" for aside in asides)


def _may_describe(old: Clause, new: Clause, *values: Phrase) -> bool:
    """Whether a word taken for someone's name may say what they are: Catholic, Elektriker."""
    personal = old.verb == "be" and (old.head in meaning("people") or not old.subject)
    return personal and any(
        len(value.words) == 1 and value.words[0].name and value.words[0].text.endswith(_DESCRIBING)
        for clause, value in zip((old, new), values, strict=True)
        if "named" not in clause.marks or not clause.subject
    )


def _is_choice(clause: Clause) -> bool:
    return not meaning("superlatives").isdisjoint(clause.who)


def _value(clause: Clause) -> Phrase | None:
    if clause.subject and clause.verb in ("be", "change"):
        return clause.phrases[0]
    thing = clause.phrase("")
    if (
        clause.verb in ("live", "work")
        and thing
        and len(clause.phrases) > 1
        and kind_of(thing.words) == "text"
    ):
        return None  # "I work out at the gym"
    towns = [p for p in clause.phrases if p.preposition == "in" and kind_of(p.words) == "name"]
    if clause.verb == "live" and towns:
        return towns[0]  # "in a flat in Graz"
    for preposition in _VERBS.get(clause.verb, ("",)):
        for phrase in clause.phrases:
            timeless = tuple(word for word in phrase.words if word.kind not in WHEN)
            if timeless and phrase.preposition == preposition:
                return phrase._replace(words=timeless)
    return None


def _kind(clause: Clause, value: Phrase) -> str:
    kind = kind_of(value.words)
    kind = "text" if kind == "name" and value.determiner == "a" else kind
    if "label" in clause.marks and clause.head in meaning("literal"):
        return kind
    if clause.verb == "work" and (value.terms <= meaning("workplaces")):
        return _REMARK
    if clause.verb in ("work", "bank", "nickname"):
        return kind if kind == "text" else "name"
    if clause.verb != "be" or "named" in clause.marks or kind in EXACT | WHEN | {"address"}:
        return (
            _REMARK if clause.head in meaning("people") and kind != "name" and clause.verb == "be" else kind
        )
    located = value.preposition not in ("", ",")
    if clause.head in meaning("people") and (kind != "name" or located):
        return _REMARK
    if _is_choice(clause):
        return _REMARK if located or (value.terms <= meaning("states") and not value.words[0].name) else kind
    describes = value.terms & meaning("states") and kind != "name"
    return _REMARK if describes or value.preposition == "from" else kind


def _conditions(clause: Clause, value: Phrase) -> set[str]:
    """When, and for what, the value holds."""
    others = [
        phrase for phrase in clause.phrases if phrase.words != value.words and phrase.preposition != "since"
    ]
    terms = {
        word.term for phrase in others for word in phrase.words if word.kind in WHEN - {"period", "month"}
    }
    if clause.verb == "be":
        terms |= {
            t for phrase in others if phrase.preposition in ("for", "during", "when") for t in phrase.terms
        }
    return terms | {t for phrase in others if phrase.preposition == "during" for t in phrase.terms}
