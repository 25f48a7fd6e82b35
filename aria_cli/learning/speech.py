"""Separates what the user asserts from what they ask, suppose, quote or paste."""

import re
from collections.abc import Iterator
from itertools import pairwise

from aria_cli.language.dates import lower
from aria_cli.language.guessing import table_language
from aria_cli.language.sentences import sentences
from aria_cli.learning import rules

# Beyond these a message is taken for pasted material, and only its opening line can be the user's own.
_TYPED_CHARS = 1_200
_TYPED_LINES = 8
_STATEMENT_CHARS = 400
_QUOTED = re.compile(
    r'"[^"]*"?|“[^”]*”?|„[^“”]*[“”]?|«[^»]*»?|「[^」]*」?|`[^`]*`?|(?<!\w)[\'‘](?:[^\'‘’]|(?<=\w)[\'’](?=\w))*+[\'’]'
)
_FOREIGN_LINE = re.compile(
    r"\s*(?:>|\||#|//|\[?\d\d?:\d\d|(?:[A-Z][\w.]*(?: [A-Z]\w*)?|\w{1,4})[:：])|    |\t"
)
_GAP = "\0"  # stands where a quotation was


def assertions(text: str) -> list[str]:
    """The parts of a message that the user states as true, each exactly as written."""
    found = []
    for sentence in sentences(_own_part(text)):
        language = table_language(sentence)
        if _says(language, "fiction", sentence):
            break  # what follows belongs to the story
        if len(sentence) <= _STATEMENT_CHARS:
            parts = [part for part in _asserted(sentence, language) if _GAP not in part]
            if parts and not any(_says(language, name, sentence) for name in ("reported", "unreal")):
                found += parts
    return found


def _own_part(text: str) -> str:
    """The message up to where pasted material begins, without quotations."""
    text = text[: _TYPED_CHARS + 1].partition("```")[0].strip()
    if len(text) > _TYPED_CHARS or text.count("\n") >= _TYPED_LINES:
        first, _, rest = text.partition("\n")
        asks = rest and _says(table_language(first), "about_material", first)
        text = first if asks else ""
    language = table_language(text)
    if _says(language, "not_theirs", text):
        return ""
    if found := rules.search("speech", language, "material_follows", lower(text)):
        text = text[: found.start()]
    lines = [
        line
        for line in text.splitlines()
        if not _FOREIGN_LINE.match(line) or _says(language, "own_label", line)
    ]
    # A few quoted words are a title or a name. More, or words about "I", are someone's speech.
    return _QUOTED.sub(
        lambda q: _GAP if len(q[0].split()) > 5 or _says(language, "first_person", q[0]) else q[0],
        "\n".join(lines),
    )


def _asserted(sentence: str, language: str) -> Iterator[str]:
    lowered = lower(sentence)
    joints = [joint.span() for joint in rules.rule("speech", language, "joint").finditer(lowered)]
    edges = [(0, 0), *joints, (len(sentence), len(sentence))]
    parts = [sentence[start:stop].strip() for (_, start), (stop, _) in pairwise(edges)]
    asking = False
    for at, part in enumerate(parts):
        given = bool(rules.search("speech", language, "given", lowered[slice(*edges[at])]))
        while opener := rules.search("speech", language, "opener", lower(part)):
            part = part[opener.end() :].lstrip(" ,，:")
        is_question = _says(language, "question", part)
        # After a question only a reason is asserted: "what can I cook, given that I'm vegan?"
        open_ended = part.endswith(("?", "？")) and not (asking and given)
        asking = asking or is_question
        if _says(language, "supposed", part):
            return
        if part and not is_question and not open_ended:
            yield part.rstrip(" ,;，；?？")


def _says(language: str, name: str, text: str) -> bool:
    return bool(rules.search("speech", language, name, lower(text)))
