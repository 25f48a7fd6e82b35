"""Tells work that takes a chat model from a question that memory has answered, or has nothing on."""

from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.language.speech import is_first_person

_MAY_BE_GENERAL = 0.03  # "who wrote Emma?" could also be about someone whom the user knows


def needs_model(situation: Situation, evidence: Evidence, *, quoted: bool) -> bool:
    """Whether the answer without a model only stands in for the real one.

    `quoted` says that memory or the material gave something to quote. A question about the user that finds
    nothing needs no model: "I have nothing on that" is its answer.
    """
    text, purpose = situation.text, situation.intent.purpose
    if purpose == "writing" or (situation.material and purpose == "summary"):
        return True
    may_be_general = any(part.chance(["request"]) >= _MAY_BE_GENERAL for part in situation.reading.questions)
    general_request = may_be_general and (evidence.route == "general" or not is_first_person(text))
    return not quoted and (general_request or bool(situation.material))
