"""What of a message the rules in `language/data/*/commands.toml` see."""

import re

from aria_cli.language import rules
from aria_cli.language.phrases import table, word_set
from aria_cli.language.tokens import UNSPACED

# Cues see only a message's start and end, so that their time does not grow with its length.
EDGE_CHARS = 300


def find(cue: str, text: str) -> re.Match[str] | None:
    """Where the cue fits the text, unless one of its exceptions fits too."""
    return rules.find("commands", cue, edges(text).replace("’", "'"))


def edges(text: str) -> str:
    """A short text as it is; of a long one, the start and the end."""
    return text if len(text) <= 2 * EDGE_CHARS else f"{text[:EDGE_CHARS]}\n{text[-EDGE_CHARS:]}"


def without_frame(text: str) -> str:
    """The text without the words that merely frame a question, as "ask", "discuss" and "list" do."""
    frame = word_set("commands", "frame", ("en", "de"))
    if rules.has_chinese(text):
        chinese = table("commands", "zh")["frame"].split()
        text = re.sub("|".join(sorted(chinese, key=len, reverse=True)), " ", text)
    return re.sub(rf"[^\W{UNSPACED}]+", lambda word: "" if word[0].lower() in frame else word[0], text)
