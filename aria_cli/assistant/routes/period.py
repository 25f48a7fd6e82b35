"""What happened in some period, and what has changed."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta

from aria_cli.answering.worked import changes as changed
from aria_cli.answering.worked import query
from aria_cli.answering.worked.wording import reply
from aria_cli.assistant.replies import say
from aria_cli.assistant.routes import history
from aria_cli.assistant.routes.bullets import bulleted
from aria_cli.assistant.routes.focus import focus_of
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.claims import queries
from aria_cli.claims.claim import Claim
from aria_cli.language.lines import one_line
from aria_cli.language.tokens import terms
from aria_cli.privacy import levels
from aria_cli.search.filters import Filters
from aria_cli.search.hits import hits_of

MAIN_EVENTS = 20
_USUAL_DAYS = 14  # "what have I been up to?"
_LINE_CHARS = 160


def find(situation: Situation) -> Evidence:
    """The period's events and news. Of many, those that stand out from the rest."""
    store, focus, today = situation.store, focus_of(situation), situation.store.today()
    if not focus.since:
        focus = focus._replace(since=today - timedelta(days=_USUAL_DAYS))
    every = queries.listed(store, status=None)
    claims = [
        claim
        for claim in every
        if focus.covers(_day(claim)) and _day(claim) <= today and claim.status != "suspended"
        if queries.applies(claim, situation.project, situation.conversation)
        if not (claim.status == "replaced" and (claim.schedule or claim.type == "event"))
        if not (claim.schedule and claim.schedule.kind == "task" and claim.status != "completed")
    ]
    news = {claim.replaced_by for claim in every}
    spread = Counter(term for claim in claims for term in set(terms(claim.text)))

    def standing_out(claim: Claim) -> tuple[bool, float]:
        rarity = sum(1 / spread[term] for term in set(terms(claim.text)))
        return claim.day is not None or claim.id in news, rarity * (1 + (claim.id in news))

    main = _without_secrets(situation, sorted(claims, key=standing_out)[-MAIN_EVENTS:])
    if not main:
        return Evidence(history.ROUTE)
    main.sort(key=lambda claim: (_day(claim), claim.key))
    lines = [f"{_day(claim)}: {one_line(claim.text, _LINE_CHARS)}" for claim in main]
    shown = hits_of(store, [claim.key for claim in main])
    command = f"aria memories list --since {focus.since}" + (
        f" --before {focus.before}" if focus.before else ""
    )
    answer = bulleted(situation, say("happened", situation.text), lines, len(claims), command)
    return Evidence(
        history.ROUTE, [*shown, *history.rollups_of(situation, focus)], otherwise=answer, quoted=shown
    )


def changes(situation: Situation) -> Evidence | None:
    """Each change with what held before it, newest first. None if no change is on record."""
    store, language = situation.store, situation.reading.language
    asked = query.parse(situation.reading.question, "changes", language, store.today())
    filters = Filters(["claim"], project=situation.project, conversation=situation.conversation)
    every = changed.within(store, asked, filters)
    wanted = changed.on_subject(store, asked, every, filters)
    found = (wanted or every)[::-1][:MAIN_EVENTS]
    open_to_view = _without_secrets(situation, [claim for change in found for claim in change])
    found = [change for change in found if all(claim in open_to_view for claim in change)]
    if not found:
        return None
    lines = [
        f"{old.replaced_on}: {one_line(new.text, _LINE_CHARS)}"
        f" ({reply('before', language, words=one_line(old.text, _LINE_CHARS))})"
        for old, new in found
    ]
    heading = reply("changed" if wanted else "other_changes", language)
    answer = bulleted(situation, heading, lines, len(wanted or every), "aria memories list --status replaced")
    shown = hits_of(store, dict.fromkeys(claim.key for old, new in found for claim in (new, old)))
    return Evidence("personal", shown, answer=answer, quoted=shown)


def _day(claim: Claim) -> date:
    return claim.day or claim.time.date()


def _without_secrets(situation: Situation, claims: Sequence[Claim]) -> list[Claim]:
    found = levels.of_claims(situation.store, claims)
    return [claim for claim in claims if found.get(claim.key) != levels.SECRET]
