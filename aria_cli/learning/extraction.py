"""The parts of a message that are worth keeping."""

from aria_cli.language.credentials import holds_credential, names_credential, secret_spans
from aria_cli.learning.drafting import classify
from aria_cli.learning.outcomes import Candidate
from aria_cli.models.judge.labels import WORTH_KEEPING
from aria_cli.privacy.levels import SECRET
from aria_cli.store.store import Store
from aria_cli.understanding.reading import Part, Reading

_LONGEST_CHARS = 400


def candidates(store: Store, reading: Reading) -> list[Candidate]:
    """What a chat would save of a message."""
    threshold = store.settings.learning.threshold
    return [
        candidate(part) for part in without_credentials(reading) if part.chance(WORTH_KEEPING) >= threshold
    ]


def candidate(part: Part) -> Candidate:
    classified = classify(part.text, part.label)
    return Candidate(part.text, *classified, round(part.chance(WORTH_KEEPING), 3))


def own_statements(reading: Reading) -> list[Part]:
    """What the user states in their own words, whether or not it is worth keeping."""
    return [part for part in reading.statements if part.own and len(part.words) <= _LONGEST_CHARS]


def without_credentials(reading: Reading) -> list[Part]:
    """Their own statements up to the first that gives a secret, or leads up to one."""
    parts, spans = own_statements(reading), secret_spans(reading.text)
    for at, part in enumerate(parts):
        is_ruled = any(start < part.stop and part.start < stop for start, stop in spans)
        if part.level == SECRET or is_ruled or holds_credential(part.text):
            return parts[: at - 1 if at and names_credential(parts[at - 1].words) else at]
    return parts
