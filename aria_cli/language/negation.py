"""Whether a text denies something."""

import re

from aria_cli.language.phrases import LANGUAGES, table
from aria_cli.language.tokens import words


def is_negated(text: str) -> bool:
    negations = words(" ".join(table("rollups", language).get("negations", "") for language in LANGUAGES))
    return bool(set(negations).intersection(words(text)) or re.search("[不没沒]", text))
