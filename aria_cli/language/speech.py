"""The form of a message: what in it is pasted or quoted, and whether it looks like a question.

What a sentence means is for the judge to say. These rules only keep other people's words from it.
"""

import re

from aria_cli.language import rules
from aria_cli.language.dates import lower
from aria_cli.language.guessing import table_language
from aria_cli.language.phrases import LANGUAGES

Span = tuple[int, int]

# Beyond these a message is taken for pasted material, and only its opening line can be the user's own.
TYPED_CHARS = 1_200
_TYPED_LINES = 8
_QUOTED = re.compile(
    r'"[^"]*"?|“[^”]*”?|„[^“”]*[“”]?|«[^»]*»?|「[^」]*」?|`[^`]*`?|(?<!\w)[\'‘](?:[^\'‘’]|(?<=\w)[\'’](?=\w))*+[\'’]'
)
_SET_OFF = re.compile(r"^(?:[ \t]*(?:>|\||#|//|\[?\d\d?:\d\d)|    |\t).*", re.MULTILINE)
_SPEAKER = re.compile(r"^[ \t]*(?:[A-Z][\w.]*(?: [A-Z]\w*)?|\w{1,4})[:：].*", re.MULTILINE)
_TITLE_WORDS = 5


def foreign_spans(text: str) -> list[Span]:
    """The stretches that may not be the user's own words."""
    typed = text[: TYPED_CHARS + 1].partition("```")[0].rstrip()
    if len(typed) > TYPED_CHARS or typed.count("\n") >= _TYPED_LINES:
        first, _, rest = typed.partition("\n")
        typed = first if rest and _says("about_material", first, table_language(first)) else ""
    language = table_language(typed)
    if _says("not_theirs", typed, language):
        typed = ""
    if found := rules.search("speech", language, "material_follows", lower(typed)):
        typed = typed[: found.start()]
    lines = [*_SET_OFF.finditer(typed), *(_SPEAKER.finditer(typed) if "\n" in typed else ())]
    # A few quoted words are a title or a name. More, or words about "I", are someone's speech.
    quotations = [
        quoted
        for quoted in _QUOTED.finditer(typed)
        if len(quoted[0].split()) > _TITLE_WORDS or _says("first_person", quoted[0], language)
    ]
    return [*(found.span() for found in (*lines, *quotations)), (len(typed), len(text) + 1)]


def looks_like_question(sentence: str) -> bool:
    """By its mark or its first words. It stands in where the judge is absent, or would take too long."""
    if sentence.rstrip(" \"'”)!").endswith(("?", "？")):
        return True
    return _says("question", sentence[:200], table_language(sentence[:200]))


def opens_a_question(sentence: str) -> bool:
    """Whether its first words are ones that no note of a task begins with."""
    return any(_says("only_asks", sentence[:200], language) for language in LANGUAGES)


def is_first_person(text: str) -> bool:
    return _says("first_person", text, table_language(text))


def refers_back(text: str) -> bool:
    """Whether a pronoun or a word of correction points at something that was said before."""
    return any(_says("refers_back", text, language) for language in LANGUAGES)


def tells_a_change(text: str) -> bool:
    return any(_says("change", text, language) for language in LANGUAGES)


def taken_back(text: str) -> str | None:
    """What follows the words with which people put themselves right. None if it has none."""
    found = rules.find("speech", "takes_back", text := lower(text).lstrip(" ,.!"))
    if found is None:
        return None
    return taken_back(text[found.end() :]) or text[found.end() :]


def bare(text: str, start: int, stop: int) -> Span:
    """A part of a message without what only joins it to its neighbours."""
    language = table_language(text[start:stop])
    while found := rules.search("speech", language, "opener", lower(text[start:stop])):
        start += found.end()
    words = text[start:stop]
    return stop - len(words.lstrip(" ,，:")), start + len(words.rstrip(" ,;，；、/+&-–—"))


def _says(name: str, text: str, language: str) -> bool:
    return bool(rules.search("speech", language, name, lower(text)))
