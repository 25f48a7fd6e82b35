"""Finds the lasting facts that the user states in a message, by rules."""

from dataclasses import replace

from aria_cli.language.dates import lower
from aria_cli.language.guessing import table_language
from aria_cli.learning import rules
from aria_cli.learning.classifying import classify, holds_credential
from aria_cli.learning.outcomes import Candidate
from aria_cli.learning.speech import assertions

# Above and below the default of `learning.threshold`.
_SURE = 0.9
_LIKELY = 0.6


def extract(text: str) -> list[Candidate]:
    """The lasting facts in a message, each in the user's own words."""
    whole = text.strip()
    if len(whole) > 2 and whole[0] in '"“' and whole[-1] in '"”' and not set('"“”') & set(whole[1:-1]):
        # Quotation marks round a whole message name no other speaker, so it may be the user's.
        return [replace(candidate, confidence=_LIKELY) for candidate in extract(whole[1:-1])]
    found = assertions(text)
    rated = {statement: confidence for statement in found if (confidence := _confidence(statement))}
    safe = _safe(found) if rated else []
    return [Candidate(one, *classify(one), confidence) for one, confidence in rated.items() if one in safe]


def own_statements(text: str) -> list[str]:
    """What the user asserts about themselves, whether or not the rules know it to last."""
    return [
        statement
        for statement in _safe(assertions(text))
        if rules.search("speech", table_language(statement), "first_person", lower(statement))
        and not _says("passing", statement)
    ]


def _safe(found: list[str]) -> list[str]:
    # "My password is weak; it is hunter2": what follows a mention of a credential may be the credential.
    first = next((at for at, statement in enumerate(found) if holds_credential(statement)), len(found))
    return found[:first]


def _confidence(statement: str) -> float:
    if _says("standing", statement):
        return _SURE
    if _says("passing", statement):
        return 0
    if _says("lasting", statement):
        return _LIKELY if _says("hedged", statement) else _SURE
    return _LIKELY if _says("likely", statement) else 0


def _says(name: str, statement: str) -> bool:
    return bool(rules.search("learning", table_language(statement), name, lower(statement)))
