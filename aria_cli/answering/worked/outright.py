"""Whether a quote gives what a question asks to have worked out, or is only a piece of it."""

from collections.abc import Sequence

from aria_cli.answering.worked.wording import find
from aria_cli.language import measures, speech
from aria_cli.language.quantities import find_quantities

_SUMS = ("count", "total", "average")
_SPANS = ("since", "until", "between")


def is_only_a_piece(question: str, operation: str, quotes: Sequence[str]) -> bool:
    """`quotes` are those that surely answer, the leading one first."""
    given = {measures.dimension(one.unit) for one in find_quantities(quotes[0])}
    if operation in _SUMS or (operation == "value" and find("how_many", question)):
        is_one_of_several = len(quotes) > 1 and not speech.tells_a_change(quotes[0])
        return not given or (is_one_of_several and bool(find("combined", question)))
    if operation in _SPANS:
        return "duration" not in given or (operation == "between" and len(quotes) > 1)
    return operation == "difference" and len(quotes) > 1
