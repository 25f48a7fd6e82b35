"""Keeps the user's credentials from a model or a tool that did not ask for them."""

from collections.abc import Sequence

from aria_cli.answering import passages
from aria_cli.language.credentials import holds_credential
from aria_cli.language.tokens import terms
from aria_cli.search.hit import Hit
from aria_cli.store.store import Store
from aria_cli.understanding.judging import judge_of

ASKED_FOR = 0.7  # the probability that it answers the question


def asked_for(store: Store, question: str, hits: Sequence[Hit]) -> list[Hit]:
    """The hits without the user's credentials, unless the question asks for that very one."""
    secrets = [
        hit for hit in hits if hit.kind in ("claim", "message", "rollup") and holds_credential(hit.text)
    ]
    asked = set(terms(question)) if secrets and holds_credential(question) else set()
    named = [hit for hit in secrets if asked and asked <= set(terms(hit.text))]
    if named:
        wanted = named if len(asked) > 1 or len(named) == 1 else []  # "my password" may be any of several
    elif secrets and (judge := judge_of(store)):
        scores = passages.scores(judge, question, secrets)
        wanted = [hit for hit, score in zip(secrets, scores, strict=True) if score >= max(ASKED_FOR, *scores)]
    else:
        wanted = []
    return [hit for hit in hits if hit not in secrets or hit in wanted]
