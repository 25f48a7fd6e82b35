"""Cuts a text into the passages that get a vector each."""

from aria_cli.language.sentences import sentence_spans

MAX_CHARS = 800  # what fits the default model's 256 tokens, with room for rare words


def passages(text: str, min_chars: int) -> list[str]:
    """The text's sentences, joined until each passage has about `min_chars`. There is always one."""
    spans: list[tuple[int, int]] = []
    for start, stop in sentence_spans(text):
        if spans and spans[-1][1] - spans[-1][0] < min_chars and stop - spans[-1][0] <= MAX_CHARS:
            start = spans.pop()[0]
        while stop - start > MAX_CHARS:
            space = text.rfind(" ", start + MAX_CHARS // 2, start + MAX_CHARS)
            cut = space if space > 0 else start + MAX_CHARS
            spans.append((start, cut))
            start = cut
        spans.append((start, stop))
    return [text[start:stop].strip() for start, stop in spans] or [text[:MAX_CHARS]]
