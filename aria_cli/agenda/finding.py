"""Finds the entry that an id or some words name."""

from aria_cli.agenda import listing
from aria_cli.claims import queries
from aria_cli.claims.claim import Claim
from aria_cli.claims.schedule import Schedule
from aria_cli.errors import AriaError, NotFoundError, UsageError
from aria_cli.language.lines import one_line
from aria_cli.language.sameness import same
from aria_cli.language.task_orders import without_order
from aria_cli.language.tokens import has_all_words
from aria_cli.store.ids import parse_id
from aria_cli.store.store import Store

_CANDIDATES_SHOWN = 5


def find(store: Store, id_or_words: str) -> Claim:
    """The entry with this id, or the one open entry that has all of these words."""
    claims = listing.scheduled(store)
    if (parse_id(id_or_words) or ("",))[0] == "document":
        raise AriaError(
            f"{id_or_words} is imported, so only its file can change it.",
            "Change the event in your calendar, then run: aria sync",
        )
    if parse_id(id_or_words):
        claim = queries.get(store, id_or_words)
        if claim.schedule is None:
            raise AriaError(f"{claim.id} is not a task or an appointment.", "See the tasks with: aria todo")
        return claim
    best = named(claims, id_or_words)
    if not best:
        raise NotFoundError(f"No open task matches {id_or_words!r}.", "See the tasks with: aria todo")
    if len(best) > 1:
        shown = "".join(f"\n  {claim.id}  {one_line(claim.text, 80)}" for claim in best[:_CANDIDATES_SHOWN])
        raise UsageError(f"{len(best)} entries match {id_or_words!r}:{shown}", "Give the id, or more words.")
    return best[0]


def named(claims: list[Claim], words: str) -> list[Claim]:
    """The entries that the words fit best: those with just these words, else tasks, else the rest."""
    matching = [claim for claim in claims if has_all_words(claim.text, words)]
    exact = [claim for claim in matching if same(without_order(claim.text), without_order(words))]
    tasks = [claim for claim in matching if claim.schedule and claim.schedule.kind == "task"]
    others = [claim for claim in matching if claim.schedule and claim.schedule.kind != "reminder"]
    return exact or tasks or others or matching


def still_open(store: Store, claim_id: str, verb: str) -> tuple[Claim, Schedule]:
    """The entry as it is now, with its schedule. Only an open one can be changed."""
    claim = queries.get(store, claim_id)
    if not (claim.schedule and claim.status in ("active", "future")):
        remedy = f"Use {claim.replaced_by}, which replaced it." if claim.replaced_by else "Reopen it first."
        raise AriaError(f"Cannot {verb} {claim.id}: it is {claim.status}.", remedy)
    return claim, claim.schedule
