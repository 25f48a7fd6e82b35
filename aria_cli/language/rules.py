"""The one matcher of the phrase tables. A rule is a named regular expression, matched whole-word in any case.

A rule is a list of alternatives, or a string with one on each line. It fails where its `not_` rule matches.
`{name}` in it stands for the entry of that name. Rules and entries stand at the top of a table, unless it
has a section for them: `[cues]` and `[pieces]`.
"""

import re
from functools import cache

from aria_cli.language.phrases import LANGUAGES, table

_LETTER = "(?-i:[0-9A-Za-zÀ-ÖØ-öø-ÿ_])"  # not `\w`, so that a word may stand right beside Chinese characters
_EDGE = f"(?!(?<={_LETTER}){_LETTER})"
_NEVER = "(?!)"
_REFERENCE = re.compile(r"\{([a-z_]+)\}")
_PREAMBLE = re.compile(r"\^\{[a-z_]+\}(?![?*+])")


def find(topic: str, name: str, text: str, *, at_start: bool = False) -> re.Match[str] | None:
    """The rule's first match in any language."""
    languages = [language for language in LANGUAGES if language != "zh" or has_chinese(text)]
    found = (search(topic, language, name, text, at_start=at_start) for language in languages)
    return min(filter(None, found), key=re.Match.start, default=None)


def search(
    topic: str, language: str, name: str, text: str, *, at_start: bool = False
) -> re.Match[str] | None:
    """The rule's first match in one language. A rule that the language lacks matches nothing."""
    for source in _sources(topic, language, name):
        if _may_match(topic, language, source, text):
            pattern = _compiled(topic, language, source)
            if found := pattern.match(text) if at_start else pattern.search(text):
                return None if search(topic, language, f"not_{name}", text, at_start=at_start) else found
    return None


def rule(topic: str, language: str, name: str) -> re.Pattern[str]:
    """The rule as one pattern, without its exceptions: to find every match, or to replace them."""
    return _compiled(topic, language, "|".join(_sources(topic, language, name)) or _NEVER)


def expanded(topic: str, language: str, source: str, reference: re.Pattern[str] = _REFERENCE) -> str:
    """A pattern with each reference replaced by its entry, as a group. An entry may refer to others."""

    def group(found: re.Match[str]) -> str:
        entry = "|".join(_alternatives(topic, language, "pieces", found[1])) or _NEVER
        return f"(?:{expanded(topic, language, entry, reference)})"

    return reference.sub(group, source)


def whole(name: str) -> str:
    """A pattern for these very words, where they stand as words of their own."""
    return f"{_EDGE}{re.escape(name)}{_EDGE}"


def has_chinese(text: str) -> bool:
    return not text.isascii() and any("\u4e00" <= character <= "\u9fff" for character in text)


def _alternatives(topic: str, language: str, section: str, name: str) -> list[str]:
    data = table(topic, language)
    entry = data.get(section, data).get(name, ())
    return ["|".join(entry.splitlines())] if isinstance(entry, str) else list(entry)


@cache
def _sources(topic: str, language: str, name: str) -> list[str]:
    """The rule's patterns. Alternatives that capture, or have a preamble, are tried one by one in order."""
    alternatives = _alternatives(topic, language, "cues", name)
    apart = any("(?P<" in source or _PREAMBLE.match(source) for source in alternatives)
    return alternatives if apart or not alternatives else ["|".join(alternatives)]


def _may_match(topic: str, language: str, source: str, text: str) -> bool:
    """Whether the text has what follows the preamble ("could you please"), which is slow to compile."""
    preamble = _PREAMBLE.match(source)
    return not preamble or bool(
        _compiled(topic, language, source[preamble.end() :], whole=False).search(text)
    )


@cache
def _compiled(topic: str, language: str, source: str, *, whole: bool = True) -> re.Pattern[str]:
    edge = _EDGE if whole and language != "zh" else ""
    return re.compile(f"{edge}(?:{expanded(topic, language, source)}){edge}", re.IGNORECASE | re.DOTALL)
