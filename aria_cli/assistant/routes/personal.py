"""The personal route: claims, pinned notes, and what the user said."""

from aria_cli.assistant import cues
from aria_cli.assistant.asked import taken_apart
from aria_cli.assistant.quoting import label
from aria_cli.assistant.replies import say
from aria_cli.assistant.routes.listing import bulleted
from aria_cli.assistant.routes.searching import LISTED, recalled
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.claims import queries
from aria_cli.claims.claim import IMPORTANCES, Claim
from aria_cli.documents import library
from aria_cli.language.lines import one_line
from aria_cli.language.phrases import LANGUAGES, table
from aria_cli.language.tokens import terms, words
from aria_cli.recall.hits import hits_of
from aria_cli.recall.search import search

ROUTE = "personal"


def find(situation: Situation) -> Evidence:
    store = situation.store
    hits = recalled(
        situation,
        situation.text,
        kinds=("claim", "message", "chunk"),
        roles=("user",),
        exclude_threads=set(library.ids_where(store))
        - set(library.ids_where(store, pinned=True, catalogue=False)),
    )
    if cues.find("all_of", situation.text) and taken_apart(situation).subject:
        every = hits_of(store, [claim.key for claim in _asked_for(situation)[:LISTED]])
        if len(every) > 1:  # "list all my allergies" must not stop at the best few
            listed = bulleted(situation, "", [f"{one_line(hit.text, 300)} ({label(hit)})" for hit in every])
            return Evidence(
                ROUTE, list({h.id: h for h in [*every, *hits]}.values()), otherwise=listed, quoted=every
            )
    return Evidence(ROUTE, hits, instruction="" if hits else "Your memory has nothing else on this.")


def count(situation: Situation) -> Evidence:
    """How many claims there are, counted over the whole store."""
    return Evidence(ROUTE, answer=say("claims", situation.text, count=len(_asked_for(situation))))


def everything(situation: Situation) -> Evidence:
    """All the claims that are asked for, the most important first."""
    claims = sorted(_asked_for(situation), key=lambda claim: IMPORTANCES.index(claim.importance))
    if not claims and taken_apart(situation).subject:  # what is asked for may be in a claim of another type
        return find(situation)
    heading = say("claims", situation.text, count=len(claims))
    shown = claims[:LISTED]
    lines = [one_line(c.text, 300) + (f" ({c.standing()})" if c.standing() else "") for c in shown]
    answer = bulleted(situation, heading, lines, len(claims), "aria memories list")
    return Evidence(ROUTE, hits_of(situation.store, [claim.key for claim in shown]), answer)


def _asked_for(situation: Situation) -> list[Claim]:
    """The claims in effect, narrowed by the type, dates and subject that the question names."""
    store, asked = situation.store, taken_apart(situation)
    names = {
        name: type_
        for language in LANGUAGES
        for type_, listed in table("routes", language)["claim_types"].items()
        for name in listed.split()
    }
    said = words(asked.subject)
    types = {names[word] for word in said if word in names}
    claims = [
        claim
        for claim in queries.in_effect(store, project=situation.project, conversation=situation.conversation)
        if (not types or claim.type in types) and asked.covers(claim.time.date())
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
