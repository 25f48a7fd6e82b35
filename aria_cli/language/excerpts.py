"""The part of a long text that a question is about."""

from aria_cli.language.keywords import asked_words, keywords
from aria_cli.language.passages import passage_spans


def excerpt(text: str, question: str, chars: int) -> str:
    """The text, or if it is longer the stretch around the sentence with the most of the question's words."""
    if len(text) <= chars:
        return text
    wanted = {term for word in asked_words(question) for term in word.terms}
    spans = passage_spans(text, 0, max(chars // 2, 20)) or [(0, len(text))]
    first, last = max(spans, key=lambda span: len(wanted.intersection(keywords(text[slice(*span)]))))
    room = max(chars - 4, 1)
    earliest = min(first, max(first - room // 3, last - room)) if last > room else 0
    start = next(begin for begin, _ in spans if begin >= earliest)
    kept = text[start : start + room]
    if start + room < len(text):
        kept = (kept.rpartition(" ")[0] if " " in kept[-30:] else kept) + " …"
    return "… " * (start > spans[0][0]) + kept
