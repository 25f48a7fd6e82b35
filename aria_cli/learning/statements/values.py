"""What kind of value some words are. Only a value of the same kind can take another's place."""

from collections.abc import Sequence

from aria_cli.learning.statements.words import Word, meaning

EXACT = frozenset({"email", "ip", "phone_number", "link", "date", "number", "code"})
WHEN = frozenset({"weekday", "daypart", "season", "period", "month"})


def kind_of(words: Sequence[Word]) -> str:
    """A shape such as "email", a kind from the `meanings` table, "address", "name", or else "text"."""
    kinds = [word.kind for word in words]
    for kind in ("email", "ip", "link", "phone_number", "date"):
        if kind in kinds:
            return kind
    if "month" in kinds and all(kind in ("month", "number", "weekday") for kind in kinds):
        return "date"
    plain = [word for word in words if word.kind not in ("number", "unit", "period") and word.tag != "often"]
    if "number" in kinds:
        if any(word.term in meaning("streets") or word.text.endswith(("strasse", "weg")) for word in words):
            return "address"
        if not plain:
            return "number"
    if not plain:
        return next((kind for kind in kinds if kind == "period"), "text")
    if plain[-1].kind == "job":
        return "job"
    if all(word.name for word in plain) and len(plain) > 1 and plain[0].kind not in meaning("brands"):
        return "name"
    if kind := next((word.kind for word in plain if word.kind in meaning("brands")), plain[-1].kind):
        return kind
    return "name" if all(word.name or word.term in meaning("titles") for word in plain) else "text"


def units_differ(first: Sequence[Word], second: Sequence[Word]) -> bool:
    """Whether two amounts measure different things."""
    units = [{word.term for word in words if word.kind == "unit"} - {"am", "pm"} for words in (first, second)]
    return all(units) and units[0] != units[1]
