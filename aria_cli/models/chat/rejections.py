"""Works out from a server's refusal what to send differently."""

import re
from collections.abc import Sequence
from dataclasses import replace

from aria_cli.models.chat.traits import Traits

_LIMITS = ("max_tokens", "max_completion_tokens")
# The words by which a refusal names a parameter, where they are more than its own name.
_NAMES = {"response_format": "response.format|json.schema|structured output", "think": "think(?:ing)?"}
_LOWEST_CEILING = 1_000  # a smaller number in a refusal is a status code or the like


def adapted(traits: Traits, refusal: str, sent: Sequence[str], max_tokens: int) -> Traits | None:
    """The traits with what the refusal teaches; None if it names none of the optional parameters `sent`."""
    named = [name for name in sent if re.search(rf"\b(?:{_NAMES.get(name, name)})\b", refusal, re.IGNORECASE)]
    if not named:
        return None
    numbers = [int(digits) for digits in re.findall(r"\b\d{1,9}\b", refusal)]
    ceilings = [number for number in numbers if _LOWEST_CEILING <= number < max_tokens]
    if named[0] in _LIMITS and ceilings:  # the parameter is fine, and its value too high
        return replace(traits, reply_tokens=max(ceilings))
    return replace(traits, rejected=[*traits.rejected, named[0]])
