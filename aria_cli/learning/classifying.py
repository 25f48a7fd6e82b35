"""The type and importance of a statement."""

from aria_cli.language.aliases import alias_pair
from aria_cli.language.dates import lower
from aria_cli.language.guessing import table_language
from aria_cli.learning import rules

# The first that fits is taken.
_TYPES = ("instruction", "goal", "project", "identity", "routine", "relationship", "preference")
_READ_CHARS = 500


def classify(text: str, *, temporary: bool = False) -> tuple[str, str]:
    """The type and importance. The user's name, standing instructions and allergies are critical."""
    language, lowered = table_language(text), lower(text[:_READ_CHARS])

    def says(name: str) -> bool:
        return bool(rules.search("types", language, name, lowered))

    if says("own_name"):
        return "identity", "critical"
    if says("allergy") and not says("no_allergy"):
        return "fact", "critical"
    if alias_pair(text):
        return "alias", "medium"
    type = next((type for type in _TYPES if says(type)), "fact")
    if type == "instruction":
        return type, "critical"
    if temporary and type not in ("goal", "project"):
        return "context", "medium"
    return type, "high" if type in ("identity", "relationship") or says("health") else "medium"


def holds_credential(text: str) -> bool:
    """Whether the text seems to give a password, key, PIN or account number."""
    lowered = lower(text)
    return any(
        rules.search("types", language, "credential", lowered) for language in {"en", table_language(text)}
    )
