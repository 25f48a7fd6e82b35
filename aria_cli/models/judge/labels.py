"""What the judge can say. `training/examples/README.md` defines each label."""

from typing import NamedTuple

TASKS = ("sentence", "change", "answer", "fragment")

LASTING = (
    "name", "identity", "allergy", "health", "preference", "instruction",
    "relationship", "routine", "goal", "project", "fact", "event",
)  # fmt: skip
CRITICAL = ("name", "allergy", "instruction")
ENTRIES = ("task", "appointment")
WORTH_KEEPING = (*LASTING, "temporary", *ENTRIES, "progress")
STATEMENTS = (*WORTH_KEEPING, "passing")
ABOUT_LIFE = ("ask", "ask-before", "ask-all", "ask-period", "ask-agenda", "ask-todo")
ABOUT_HISTORY = ("history", "history-questions", "history-topics", "history-count")
ABOUT_STORE = (
    "memory-list", "memory-count", "documents", "documents-list", "documents-count", "latest", "profile",
)  # fmt: skip
QUESTIONS = ("request", *ABOUT_LIFE, *ABOUT_HISTORY, *ABOUT_STORE)
KINDS = (*STATEMENTS, "talk", *QUESTIONS)

LEVELS = ("ordinary", "private", "secret")  # the strictest last
OPERATIONS = (
    "value", "count", "total", "average", "difference", "when", "when-first", "since", "until", "between",
    "first", "last", "most", "least", "yesno", "changes",
)  # fmt: skip
PART_HEADS = {"kind": KINDS, "level": LEVELS, "operation": OPERATIONS}

# Of a whole message. The first of each stands where no other is likelier than not.
PURPOSES = (
    "life", "self", "taste", "reply", "recap", "advice", "writing", "summary", "explanation", "fact",
    "calculation", "web", "search", "journal", "none",
)  # fmt: skip
INTENT_HEADS = {
    "purpose": PURPOSES,
    "time": ("now", "past", "former", "ahead"),
    "detail": ("other", "time", "number", "name"),
}


class Bearing(NamedTuple):
    """How a later statement bears on an earlier one. The probabilities add up to 1."""

    repeats: float = 0.0
    replaces: float = 0.0
    ends: float = 0.0
    completes: float = 0.0
    both_hold: float = 0.0
    unclear: float = 0.0
    corrects: float = 0.0

    @property
    def outdates(self) -> float:
        """The probability that the earlier statement no longer holds."""
        return self.replaces + self.ends + self.completes + self.corrects


class Stance(NamedTuple):
    """What a text says to a question of yes or no, or to a sentence. The probabilities add up to 1."""

    yes: float = 0.0
    no: float = 0.0
    neither: float = 0.0
