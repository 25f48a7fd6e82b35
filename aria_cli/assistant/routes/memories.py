"""Questions about the claims themselves: how many there are, and all of one type."""

from aria_cli.assistant.replies import say
from aria_cli.assistant.routes.bullets import bulleted
from aria_cli.assistant.routes.focus import focus_of
from aria_cli.assistant.routes.searching import LISTED
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.claims import queries
from aria_cli.claims.claim import IMPORTANCES, Claim
from aria_cli.language.lines import one_line
from aria_cli.language.phrases import LANGUAGES, table
from aria_cli.language.tokens import terms, words
from aria_cli.search.hits import hits_of
from aria_cli.search.search import search

ROUTE = "personal"


def count(situation: Situation) -> Evidence:
    """How many claims there are, counted over the whole store."""
    return Evidence(ROUTE, answer=say("claims", situation.text, count=len(_asked_for(situation))))


def everything(situation: Situation) -> Evidence:
    """All the claims that are asked for, the most important first."""
    claims = sorted(_asked_for(situation), key=lambda claim: IMPORTANCES.index(claim.importance))
    subject = words(focus_of(situation).subject)
    if subject and not (claims and _type_names().keys() & set(subject)):  # it asks about something else
        return Evidence(ROUTE)
    heading = say("claims", situation.text, count=len(claims))
    shown = claims[:LISTED]
    lines = [one_line(c.text, 300) + (f" ({c.status_label()})" if c.status_label() else "") for c in shown]
    answer = bulleted(situation, heading, lines, len(claims), "aria memories list")
    return Evidence(ROUTE, hits_of(situation.store, [claim.key for claim in shown]), answer)


def _type_names() -> dict[str, str]:
    return {
        name: type_
        for language in LANGUAGES
        for type_, listed in table("commands", language)["claim_types"].items()
        for name in listed.split()
    }


def _asked_for(situation: Situation) -> list[Claim]:
    """The claims in effect, narrowed by the type, dates and subject that the question names."""
    store, focus = situation.store, focus_of(situation)
    names = _type_names()
    said = words(focus.subject)
    types = {names[word] for word in said if word in names}
    claims = [
        claim
        for claim in queries.in_effect(store, project=situation.project, conversation=situation.conversation)
        if (not types or claim.type in types) and focus.covers(claim.time.date())
    ]
    subject = " ".join(word for word in said if word not in names)
    if claims and terms(subject):
        hits = search(
            store,
            subject,
            limit=len(claims) + LISTED,
            kinds=["claim"],
            project=situation.project,
            conversation=situation.conversation,
        )
        found = {hit.id for hit in hits}
        claims = [claim for claim in claims if claim.id in found]
    return claims
