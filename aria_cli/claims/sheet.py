"""Claims as lines of text to edit, and what the edited lines ask for."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from aria_cli import limits
from aria_cli.claims.claim import Claim
from aria_cli.errors import UsageError

HEADER = (
    "# Change the words of a line to correct it. Delete a line to forget it.\n"
    "# Leave the ids as they are. Lines that start with # are ignored.\n"
)
_BREAK = " ↵ "
_BREAKS = re.compile(r"\s*[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]\s*")
_REMEDY = "Each line is a claim's id and then its words."


class Edits(NamedTuple):
    reworded: dict[str, str]  # by id
    removed: list[str]


def written(claims: Sequence[Claim]) -> str:
    width = max((len(claim.id) for claim in claims), default=0)
    return HEADER + "".join(f"{claim.id:<{width}}  {_on_one_line(claim)}\n" for claim in claims)


def edits_in(text: str, claims: Sequence[Claim]) -> Edits:
    """How the text differs from the claims that were `written`. One bad line refuses it all."""
    if not text.strip():
        remedy = "To forget all of these, leave the lines that start with #."
        raise UsageError("The file came back empty.", remedy)
    unseen, reworded = {claim.id: claim for claim in claims}, {}
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        claim_id, words = [*line.strip().split(None, 1), ""][:2]
        if claim_id not in unseen:
            raise _misplaced(number, claim_id, claims)
        if not words:
            raise UsageError(f"Line {number} has no words.", "To forget the claim, delete the whole line.")
        claim = unseen.pop(claim_id)
        if words != _on_one_line(claim):
            limits.check(f"Line {number}", len(words), limits.CLAIM_CHARS, "characters", "Shorten it.")
            reworded[claim_id] = words.replace(_BREAK, "\n") if _BREAKS.search(claim.text) else words
    return Edits(reworded, list(unseen))


def _on_one_line(claim: Claim) -> str:
    return _BREAKS.sub(_BREAK, claim.text.strip())


def _misplaced(number: int, first_word: str, claims: Sequence[Claim]) -> UsageError:
    if any(claim.id == first_word for claim in claims):
        return UsageError(f"Line {number} repeats the id {first_word}.", "Keep one line for each claim.")
    cause = f"Line {number} does not start with the id of one of these claims."
    return UsageError(cause, f"{_REMEDY} To add a claim, use: aria remember")
