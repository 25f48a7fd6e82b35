"""Cuts a text into the passages that get a vector each."""

from aria_cli.language.sentences import sentence_spans

MAX_CHARS = 800  # what fits the default model's 256 tokens, with room for rare words


def passages(text: str, min_chars: int) -> list[str]:
    """The text's sentences, joined until each passage has about `min_chars`. There is always one."""
    spans = passage_spans(text, min_chars, MAX_CHARS)
    return [text[start:stop].strip() for start, stop in spans] or [text[:MAX_CHARS]]


def passage_spans(text: str, min_chars: int, max_chars: int) -> list[tuple[int, int]]:
    """Where the passages start and stop. A sentence that is too long is cut between words."""
    spans: list[tuple[int, int]] = []
    for start, stop in sentence_spans(text):
        if spans and spans[-1][1] - spans[-1][0] < min_chars and stop - spans[-1][0] <= max_chars:
            start = spans.pop()[0]
        while stop - start > max_chars:
            cut = text.rfind(" ", start + max_chars // 2, start + max_chars) + 1 or start + max_chars
            spans.append((start, cut))
            start = cut
        spans.append((start, stop))
    return spans
