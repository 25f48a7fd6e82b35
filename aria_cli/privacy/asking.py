"""Whether a question asks for one particular secret."""

from collections.abc import Collection

from aria_cli.language import credentials, speech
from aria_cli.language.tokens import terms
from aria_cli.store.store import Store
from aria_cli.understanding.judging import judge_of

_ASKED_FOR = 0.7  # the probability that it answers the question
_MOST_JUDGED = 8
_READ_CHARS = 300


def asked_for(store: Store, question: str, secrets: Collection[str]) -> list[str]:
    """Those that the question asks for. Their subject alone, as "bank" is of a PIN, asks for none."""
    names_one = credentials.names_credential(question)
    if not secrets or not (names_one or speech.looks_like_question(question)):
        return []
    asked, subject = set(terms(question)), set(terms(credentials.without_credential_words(question)))
    if names_one and (named := [secret for secret in secrets if asked <= set(terms(secret))]):
        return named if subject or len(named) == 1 else []  # "my password" may be any of several
    if not credentials.is_about_access(question):  # then the judge's word alone will not do
        secrets = [secret for secret in secrets if len(asked) > 1 and asked <= set(terms(secret))]
    likely = [
        secret
        for secret in secrets
        if subject.intersection(terms(secret)) and (names_one or not credentials.names_credential(secret))
    ][:_MOST_JUDGED]
    if not likely or (judge := judge_of(store)) is None:
        return []
    scores = judge.answers([(question, secret[-_READ_CHARS:]) for secret in likely])
    return [secret for secret, score in zip(likely, scores, strict=True) if score >= max(_ASKED_FOR, *scores)]
