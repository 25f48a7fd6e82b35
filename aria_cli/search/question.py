"""Reads a question: what it is about, and the dates, people and kind of answer that it names."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from aria_cli import limits
from aria_cli.language import rules
from aria_cli.language.dates import find_periods, lower
from aria_cli.language.guessing import language_of
from aria_cli.language.keywords import Word, asked_words
from aria_cli.language.phrases import LANGUAGES, table, word_set
from aria_cli.language.speech import is_first_person
from aria_cli.store.items import storable
from aria_cli.understanding.intent import Intent, intent_of

MAX_WORDS = 48
_NO_INTENT = Intent()

Days = tuple[date, date]  # both included


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    subject: str  # without the words that name a date or an order
    spoken: str  # the subject as a named speaker would put it
    aliased: str  # the subject with the other name of each alias
    language: str
    words: tuple[Word, ...]
    date_words: frozenset[str] = frozenset()  # the texts of those that name a date
    name_words: frozenset[str] = frozenset()  # the texts of those that name a speaker
    speakers: frozenset[str] = frozenset()
    periods: tuple[Days, ...] = ()
    intent: Intent = _NO_INTENT
    orders: frozenset[str] = frozenset()  # "newest" or "oldest", if it asks for that
    is_personal: bool = False
    terse: bool = False  # it is just a keyword or two
    vague: bool = False  # it names a time but no subject: "what happened in May?"
    asking: bool = True  # it looks for its answers, and not for its like


def read(
    text: str, today: date, speakers: Iterable[str], aliases: Sequence[tuple[str, str]], *, bounded: bool
) -> Question:
    """Understand a question that is asked on `today`, of a span of time if it is `bounded`.

    A very long one is read by its start and end.
    """
    if len(text) > limits.QUERY_CHARS:
        text = f"{text[: limits.QUERY_CHARS // 2]}\n{text[-limits.QUERY_CHARS // 2 :]}"
    text = storable(text).strip()
    intent, orders = intent_of(text), set()
    found = find_periods(text, today)
    if found and not intent.looks_back:  # "on Friday" may then be either side of today
        found += find_periods(text, today, prefer="future")
    subject = _without(text, [(period.start, period.stop) for period in found])
    for order in ("newest", "oldest"):
        patterns = [rules.rule("questions", language, order) for language in LANGUAGES]
        if spans := [match.span() for pattern in patterns for match in pattern.finditer(subject)]:
            orders.add(order)
            subject = _without(subject, spans)

    named = {speaker: name for speaker in speakers if (name := _name_in(subject, speaker))}
    about = _words(subject)
    dated = [
        word
        for word in _words(" ".join(text[period.start : period.stop] for period in found))
        if word not in about
    ]
    about, aliased = _with_aliases(about, subject, aliases)
    name_words = {word.text for name in named.values() for word in asked_words(name)}
    timed = bool(found or orders or (bounded and len(asked_words(text)) != len(text.split())))
    return Question(
        text=text,
        subject=subject,
        spoken=_first_person(subject, named.values()),
        aliased=aliased,
        language=language_of(text),
        words=(*about, *dated),
        date_words=frozenset(word.text for word in dated),
        name_words=frozenset(name_words),
        speakers=frozenset(named),
        periods=tuple(dict.fromkeys(_opened(text, p.start, p.first, p.last, today) for p in found)),
        intent=intent,
        orders=frozenset(orders),
        is_personal=is_first_person(text),
        terse=len(text.split()) <= 2 and len(text) < 40,
        vague=timed and intent.detail not in ("name", "number") and _is_vague(subject, name_words),
    )


def of_statement(text: str, aliases: Sequence[tuple[str, str]]) -> Question:
    """Look for what is like a statement. Its dates, names and wording ask for nothing."""
    text = storable(text[: limits.QUERY_CHARS]).strip()
    words, aliased = _with_aliases(_words(text), text, aliases)
    return Question(text, text, text, aliased, language_of(text), tuple(words), asking=False)


def _words(text: str) -> list[Word]:
    words = asked_words(text)
    return words if len(words) <= MAX_WORDS else words[: MAX_WORDS // 2] + words[-MAX_WORDS // 2 :]


def _without(text: str, spans: list[tuple[int, int]]) -> str:
    for start, stop in spans:
        text = text[:start] + " " * (stop - start) + text[stop:]
    return " ".join(text.split())


def _opened(text: str, start: int, first: date, last: date, today: date) -> Days:
    """ "Since March" runs until today."""
    since = re.search(r"(?:\bsince|\bseit(?: dem)?|自从?) ?$", lower(text[max(start - 10, 0) : start]))
    return first, max(last, today) if since else last


def _is_vague(subject: str, names: set[str]) -> bool:
    vague = word_set("questions", "vague")
    for word in sorted((word for word in vague if not word.isascii()), key=len, reverse=True):
        subject = subject.replace(word, " ")
    return all(word.text in vague or word.text in names for word in asked_words(subject, strictly=True))


def _name_in(text: str, speaker: str) -> str | None:
    """The speaker's full or first name, if the text holds it. "Will" and "me" count only as written."""
    for name in (speaker, *speaker.split()[:1]):
        if len(name) > 1 and name.lower() in text.lower():
            if asked_words(name, strictly=True):
                if re.search(rules.whole(name), text, re.IGNORECASE):
                    return name
            elif name[0].isupper() and re.search(f"(?<=.){rules.whole(name)}", text):
                return name
    return None


def _first_person(text: str, names: Iterable[str]) -> str:
    if not (pattern := "|".join(map(rules.whole, names))):
        return text
    words: dict[str, str] = table("questions", "en")["first_person"]
    text = re.sub(
        f"(?:{pattern})(['’]s)?", lambda m: words["possessive" if m[1] else "name"], text, flags=re.I
    )
    return re.sub(r"\b(?:he|she|his|her|their)\b", lambda match: words[match[0]], text)


def _with_aliases(
    words: list[Word], subject: str, aliases: Sequence[tuple[str, str]]
) -> tuple[list[Word], str]:
    """The words, where each that is part of a name also matches the other name; and the other wording."""
    aliased = subject
    for pair in aliases:
        for name, other in (pair, pair[::-1]):
            if name.lower() in subject.lower() and re.search(rules.whole(name), subject, re.IGNORECASE):
                aliased = other.join(re.split(rules.whole(name), aliased, flags=re.IGNORECASE))
                own = {word.text for word in asked_words(name)}
                also = tuple(word.terms for word in asked_words(other))
                words = [w._replace(aliases=(*w.aliases, also)) if w.text in own else w for w in words]
    return words, aliased
