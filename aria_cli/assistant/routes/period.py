"""What happened in some period: its main events, whether told in chat or by `remember`."""

from datetime import timedelta

from aria_cli.assistant.replies import say
from aria_cli.assistant.routes import history
from aria_cli.assistant.routes.bullets import bulleted
from aria_cli.assistant.routes.focus import focus_of
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.claims import queries
from aria_cli.claims.claim import IMPORTANCES, Claim
from aria_cli.language.credentials import holds_credential
from aria_cli.language.lines import one_line
from aria_cli.search.hits import hits_of
from aria_cli.understanding import stored

MAIN_EVENTS = 10
_READ = 40
_USUAL_DAYS = 14  # "what have I been up to?"
_HAPPENINGS = ("event", "progress", "appointment")


def find(situation: Situation) -> Evidence:
    store, focus = situation.store, focus_of(situation)
    if not focus.since:
        focus = focus._replace(since=store.today() - timedelta(days=_USUAL_DAYS))
    every = queries.listed(store, status=None)
    changes = {claim.replaced_by for claim in every}
    claims = [
        claim
        for claim in every
        if focus.covers(claim.day or claim.time.date()) and (claim.day or store.today()) <= store.today()
        if claim.status != "suspended" and queries.applies(claim, situation.project, situation.conversation)
        if not (claim.schedule and claim.status == "replaced") and not holds_credential(claim.text)
    ]

    def standing_out(claim: Claim) -> float:
        return (claim.id in changes) + (claim.day is not None) / 2 - IMPORTANCES.index(claim.importance) / 4

    def eventful(claim: Claim) -> float:
        return standing_out(claim) + max(
            (p.chance(_HAPPENINGS) for p in stored.of_claim(store, claim).parts), default=0
        )

    main = sorted(sorted(claims, key=standing_out)[-_READ:], key=eventful)[-MAIN_EVENTS:]
    if not main:
        return Evidence(history.ROUTE)
    main.sort(key=lambda claim: claim.day or claim.time.date())
    lines = [f"{claim.day or claim.time.date()}: {one_line(claim.text, 160)}" for claim in main]
    shown = hits_of(store, [claim.key for claim in main])
    answer = bulleted(situation, say("happened", situation.text), lines)
    return Evidence(
        history.ROUTE, [*shown, *history.rollups_of(situation, focus)], otherwise=answer, quoted=shown
    )
