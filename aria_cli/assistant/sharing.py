"""Keeps the user's credentials from other tools, unless one is asked for."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from aria_cli.language.tokens import terms
from aria_cli.learning.classifying import holds_credential
from aria_cli.store.store import Store

if TYPE_CHECKING:
    from aria_cli.recall.hit import Hit


def is_shareable(text: str) -> bool:
    """Whether the text may go to a tool that did not ask for it in particular."""
    return not holds_credential(text)


def shareable_hits(store: Store, question: str, hits: "Sequence[Hit]") -> "list[Hit]":
    """The hits without the user's credentials, unless the question asks for that very one."""
    secrets = [hit for hit in hits if hit.kind != "chunk" and holds_credential(hit.text)]
    asked = set(terms(question)) if holds_credential(question) else set()
    named = [hit for hit in secrets if asked and asked <= set(terms(hit.text))]
    wanted = named if len(asked) > 1 or len(named) == 1 else []  # "my password" may be any of several
    return [hit for hit in hits if hit not in secrets or hit in wanted]
