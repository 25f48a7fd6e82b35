"""What looks like a password, a code or an identity number."""

import re
from collections.abc import Iterator

from aria_cli.language import rules
from aria_cli.language.phrases import LANGUAGES
from aria_cli.language.units import Span, unit_spans

_CODE = "§"  # stands for a code in the text that the rules read
_TOKEN = re.compile(r"(?<![!#-&*+0-9?-Z^-z£€¥])\d+(?:[ -]\d+)+(?![\w:.,]\w|\w)|[!#-&*-.0-9:?-Z^-~£€¥]+")
_DIGIT = re.compile(r"\d")
_NO_CODE = re.compile(
    r"[$£€¥][\d.,]+\w?|[\d.,]+[%£€]|v?\d+(?:[.,:]\d+)+(?:[ap]m)?|\d{4}-\d\d-\d\d|\S+@[\w-]+(?:\.[\w-]+)+"
)
# These need no word beside them.
_KEY = re.compile(
    r"(?<![\w-])(?:(?:sk|pk|rk|gh[opsu]|github_pat|glpat|xox[a-z]|hf)[-_](?=[\w-]*\d)[\w-]{8,}|AKIA\w{12}|eyJ[\w-]{10,}\.)"
    r"|://[^\s:/]{1,60}:[^\s@/]{1,80}@|[?&]\w*(?:sig|signature|token|key|secret|auth|password)=[^\s&]"
    r"|-----BEGIN [A-Z ]*PRIVATE KEY|(?<![\d-])(?:\d{4}[ -]?){3}\d{4}(?![ -]?\d)"
)
_LONG_RUN = re.compile(r"(?<![\w/=.+-])(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z\d]{24,}")
_SCRAMBLED = re.compile(r"(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.+[!#$&*?@^]\w)[\w!#$%&*?@^-]{8,64}")
_ADDRESS = re.compile(r"://\S+")
_SOCIAL_SECURITY = re.compile(r"(?<![\d-])\d{3}-\d\d-\d{4}(?![\d-])")
_LABEL = re.compile(r"\s*(?:#{1,6} .*|.*[:：][*_]*)")
_STATES = re.compile(r"\b(?:is|are|was|ist)\b|[:=是]")
_LONGEST_CHARS = 2_000  # a longer unit is read in stretches, which keeps the rules linear
_LISTED_WORDS = 3  # under a label, so few words are the secret itself


def holds_credential(text: str) -> bool:
    """Whether the text seems to give something that opens something."""
    return bool(secret_spans(text))


def secret_spans(text: str, after: str = "") -> list[Span]:
    """The sentences, rows and list items that give one. `after` is the message or heading before the text."""
    if "PRIVATE KEY-----" in text:
        return [(0, len(text))]
    spans: list[Span] = []
    before, label, done = after, after if _LABEL.fullmatch(after) else "", 0
    for start, stop in unit_spans(text):
        unit = text[start:stop]
        if "\n\n" in text[done:start] and not label.startswith("#") and before != label:
            label = ""
        is_listed = _says("heads", label) and (codes(unit) or len(unit.split()) <= _LISTED_WORDS)
        is_label = _LABEL.fullmatch(unit) or (unit.startswith("|") and not before.startswith("|"))
        if _gives(unit) or _goes_on(before, unit) or (is_listed and not is_label):
            spans.append((start, stop))
        before, label, done = unit, unit if is_label else label, stop
    return spans


def holds_identity_number(text: str) -> bool:
    """Whether it seems to give the number of a passport, an account or the like."""
    return bool(codes(text) and (_SOCIAL_SECURITY.search(text) or _says("identifies", _shapes(text))))


def names_credential(text: str) -> bool:
    """Whether it speaks of a password, code or key, whether or not it gives one."""
    return _says("credential", text)


def is_about_access(text: str) -> bool:
    """Whether it speaks of a credential, of what one opens, or of getting in."""
    return _says("subject", text)


def without_credential_words(text: str) -> str:
    """What is left to say which one is meant: "the wifi" of "the wifi password"."""
    for language in LANGUAGES:
        text = rules.rule("credentials", language, "credential").sub(" ", text.lower())
    return text


def codes(text: str) -> list[str]:
    """The words that have the shape of a code: digits that are no date or amount, or letters with digits."""
    return [text[start:stop] for start, stop in _code_spans(text)]


def harmless_start(secret: str) -> str:
    """The words that only say which secret it is, as "the wifi key" does. Empty if they may give it."""
    first_code = next(_code_spans(secret), (0, 0))[0]
    found = rules.find("credentials", "subject", secret[:first_code])
    start = secret[: found.end()] if found else ""
    return "" if _STATES.search(start) or _KEY.search(start) else start


def _gives(unit: str) -> bool:
    for start in range(0, len(unit), _LONGEST_CHARS // 2):
        stretch = unit[start : start + _LONGEST_CHARS]
        if _KEY.search(stretch) or any(map(_SCRAMBLED.fullmatch, codes(_ADDRESS.sub(" ", stretch)))):
            return True
        if _LONG_RUN.search(stretch) and not _says("checksum", stretch):
            return True
        # The long rule is slow to compile, so it is tried only where a short one leaves it a chance.
        cue = "subject" if codes(stretch) else "password"
        for language in LANGUAGES:
            if rules.search("credentials", language, cue, stretch) and rules.search(
                "credentials", language, "gives", _shapes(stretch)
            ):
                return True
    return False


def _goes_on(before: str, unit: str) -> bool:
    """Whether it gives the code that the words before were about: "no wait, 4471"."""
    found, before = codes(unit), before[-_LONGEST_CHARS:]
    if not (found and _says("subject", before)):
        return False
    rest = _shapes(unit)
    for language in LANGUAGES:
        rest = rules.rule("credentials", language, "filler").sub(" ", rest)
    is_a_word = any(re.search(r"[A-Za-z]{3}", code) for code in found)
    return not any(map(str.isalpha, rest)) or (is_a_word and _says("password", before))


def _code_spans(text: str) -> Iterator[Span]:
    for found in _TOKEN.finditer(text) if _DIGIT.search(text) else ():
        token = found[0]
        if not _DIGIT.search(token):
            continue
        start = found.start() + (name.end() if (name := re.match(r"[A-Za-z_]*:+|[`*(-]+", token)) else 0)
        token = text[start : found.end()].rstrip(".,:!?`*")
        stop, digits = start + len(token), re.sub(r"\D", "", token)
        if _NO_CODE.fullmatch(token):
            continue
        if any(map(str.isalpha, token)):
            is_code = len(token) >= 5 and not _whole("unit", token.lstrip("0123456789.").lower())
        else:
            word_before = "".join(text[max(start - 12, 0) : start].lower().split()[-1:])
            unit = rules.rule("credentials", "en", "unit").match(text[stop : stop + 16].lower().lstrip())
            is_code = len(digits) >= 3 and not (unit or _whole("before_number", word_before))
        if is_code:
            yield start, stop


def _shapes(text: str) -> str:
    pieces, done = [], 0
    for start, stop in _code_spans(text):
        pieces += [text[done:start].replace(_CODE, " "), _CODE]
        done = stop
    marked = "".join([*pieces, text[done:].replace(_CODE, " ")]).replace("’", "'")
    plain = " ".join(re.sub(r"[*`]", "", marked).lower().split())
    return rules.rule("credentials", "en", "opens_nothing").sub("_", plain)


def _says(name: str, text: str) -> bool:
    return bool(text and rules.find("credentials", name, text))


def _whole(name: str, word: str) -> bool:
    return bool(rules.rule("credentials", "en", name).fullmatch(word))
