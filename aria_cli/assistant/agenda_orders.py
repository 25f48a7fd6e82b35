"""Orders to skip or move an entry, such as "skip the bins next week"."""

from aria_cli.assistant.deciding.commands import Decision
from aria_cli.assistant.replies import say
from aria_cli.assistant.situation import Situation
from aria_cli.claims import queries
from aria_cli.errors import AriaError
from aria_cli.language.lines import one_line
from aria_cli.language.task_orders import change_in
from aria_cli.store.store import Store

REASON = "change_entry"


def order_in(store: Store, text: str, project: str | None, conversation: str | None) -> Decision | None:
    """The order that the message is, if it has the form of one and names just one entry that it fits."""
    if not (change := change_in(text, store.today())):
        return None
    from aria_cli.agenda import finding, listing

    entries = [
        claim
        for claim in listing.scheduled(store)
        if claim.schedule and claim.schedule.kind != "state" and queries.applies(claim, project, conversation)
        if claim.schedule.repeats or change.verb != "skip"
    ]
    leaders = [claim for claim in entries if claim.schedule and not claim.schedule.follows]
    named = finding.named(leaders, change.what) or finding.named(entries, change.what)
    return Decision("remember", REASON, named[0].id) if len(named) == 1 else None


def carry_out(situation: Situation, claim_id: str) -> str:
    """Make the change, and return the answer."""
    from aria_cli.agenda import editing

    store, change = situation.store, change_in(situation.text, situation.store.today())
    assert change is not None
    try:
        if change.verb == "skip":
            entry = editing.skip(store, claim_id, change.when or None)
        elif change.verb == "snooze":
            entry = editing.snooze(store, claim_id, change.when)
        else:
            entry = editing.edit(store, claim_id, None, change.when, None)
    except AriaError as error:
        return str(error)
    line = say(
        "skipped" if change.verb == "skip" else "moved", situation.text, text=one_line(entry.title, 300)
    )
    return f"{line} ({entry.id}; {queries.get(store, entry.id).status_label()})"
