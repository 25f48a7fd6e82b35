"""Tells work that takes a chat model from a question that memory has answered, or has nothing on."""

from aria_cli.assistant import cues
from aria_cli.assistant.situation import Evidence, Situation


def needs_model(situation: Situation, evidence: Evidence, *, quoted: bool) -> bool:
    """Whether the answer without a model only stands in for the real one.

    `quoted` says that memory or the material gave something to quote. A question about the user that finds
    nothing needs no model: "I have nothing on that" is its answer.
    """
    text = situation.text
    if cues.find("writing", text) or (situation.material and cues.find("summing_up", text)):
        return True
    general_request = evidence.route == "general" and situation.reading.kind == "request"
    return not quoted and (general_request or bool(situation.material))
