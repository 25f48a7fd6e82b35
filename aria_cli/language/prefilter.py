"""What a text must hold for a regular expression to match. Checking that is far quicker than compiling."""

import re
from collections.abc import Callable, Iterator

DIGIT = r"\d"
_TOKEN = re.compile(
    r"(?P<token>\(\?<?[=!]|\(\?P<\w+>|\(\?[-a-z]*:|\{[_a-z]+2?\}|\\x\w\w|\\u\w{4}|\\.|\[(?:\\.|[^\]])+\]"
    r"|[^\W\d](?:[^\W\d](?![?*{]))*|.)(?P<optional>[?*]|\{0?,\d*\})?(?:\+|\{[\d,]+\})?[?+]?",
    re.DOTALL,
)

# Alternatives, of which one must be met. Each needs all its members: letters, a `{name}`, a digit or a group.
Needs = list[list["str | Needs"]]


def needs_of(pattern: str) -> Needs:
    """What the pattern needs at least. It must match case, and may hold placeholders such as `{month}`."""
    return _group(_TOKEN.finditer(pattern))[0]


def are_met(needs: Needs, holds: Callable[[str], bool]) -> bool:
    for alternative in needs:  # plain loops, since every text meets hundreds of these
        for need in alternative:
            if not (holds(need) if isinstance(need, str) else are_met(need, holds)):
                break
        else:
            return True
    return False


def _group(tokens: Iterator[re.Match[str]]) -> tuple[Needs, bool]:
    """The needs up to the closing bracket, and whether the group is optional."""
    needs: Needs = [[]]
    for found in tokens:
        token = found["token"]
        if token == ")":
            return needs, bool(found["optional"])
        if token == "|":
            needs.append([])
        elif token.startswith("("):
            inner, optional = _group(tokens)
            if not optional and not token.endswith("!"):
                needs[-1].append(inner)
        elif not found["optional"] and (token.isalpha() or token == DIGIT or token.endswith("}")):
            needs[-1].append(token)
    return needs, False
