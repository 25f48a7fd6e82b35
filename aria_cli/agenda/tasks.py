"""Adds tasks, completes them and puts them off."""

from aria_cli.agenda import listing
from aria_cli.agenda.entry import Entry, entry_of
from aria_cli.claims import lifecycle, queries, schedules, writing
from aria_cli.claims.claim import Claim
from aria_cli.claims.schedule import Schedule
from aria_cli.errors import AriaError, NotFoundError, UsageError
from aria_cli.language.lines import one_line
from aria_cli.language.moments import Moment, has_passed, written
from aria_cli.language.sameness import same
from aria_cli.language.task_orders import tasks_in, without_order
from aria_cli.language.tokens import terms, words
from aria_cli.store.ids import parse_id
from aria_cli.store.store import Store

_CANDIDATES_SHOWN = 5


def add(store: Store, text: str, scope: str | None = None) -> list[Entry]:
    """Note the words as a task, or as several if they are a list under "todo:"."""
    from aria_cli.agenda.reminding import announce
    from aria_cli.learning.remembering import remember
    from aria_cli.learning.scheduling import schedule_of

    if not text.strip():
        raise UsageError(
            "The task is empty.", 'Say what there is to do, such as "renew passport by 1 March".'
        )
    entries = []
    for task in tasks_in(text) or [text]:
        saved = remember(store, task, scope=scope, kind="task")
        if not (saved.schedule and saved.schedule.kind == "task"):  # the words were known, but not as a task
            with store.write():
                schedules.put(store, saved.key, schedule_of(task, store.now(), "task"))
        for notice in saved.notices():
            store.listener.notice(notice)
        announce(store, saved)
        entries.append(_entry(store, saved.id))
    return entries


def done(store: Store, id_or_words: str) -> Entry:
    """Complete an entry. Of one that repeats, the current occurrence is done and the next is returned."""
    claim = lifecycle.take(store, find(store, id_or_words).id, "complete")
    return entry_of(claim, store.now())


def snooze(store: Store, id_or_words: str, when: str) -> Entry:
    """Put an entry off. It keeps its time of day unless `when` gives one, and reminds again."""
    found = find(store, id_or_words)
    until = _until(store, entry_of(found, store.now()), when)
    with store.write():
        claim = queries.get(store, found.id)
        if not (claim.schedule and claim.status in ("active", "future")):
            raise AriaError(
                f"Cannot snooze {claim.id}: it is {claim.status}.", "Only an open entry can wait."
            )
        schedules.snooze(store, claim.key, claim.schedule, until)
        writing.record(store, claim.key, "snoozed")
    return _entry(store, claim.id)


def find(store: Store, id_or_words: str) -> Claim:
    """The entry with this id, or the one open entry that has all of these words. Tasks come first."""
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
    matching = [claim for claim in claims if _has_all(claim.text, id_or_words)]
    exact = [claim for claim in matching if same(without_order(claim.text), without_order(id_or_words))]
    tasks = [claim for claim in matching if claim.schedule and claim.schedule.kind == "task"]
    best = exact or tasks or matching
    if not best:
        raise NotFoundError(f"No open task matches {id_or_words!r}.", "See the tasks with: aria todo")
    if len(best) > 1:
        shown = "".join(f"\n  {claim.id}  {one_line(claim.text, 80)}" for claim in best[:_CANDIDATES_SHOWN])
        raise UsageError(f"{len(best)} entries match {id_or_words!r}:{shown}", "Give the id, or more words.")
    return best[0]


def _has_all(text: str, wanted: str) -> bool:
    """Whether each wanted word, or its stem, begins a word of the text."""
    held = {*terms(text), *words(text)}
    needed = terms(wanted) or words(wanted)
    return bool(needed) and all(
        word in held or (word.isalpha() and any(one.startswith(word) for one in held)) for word in needed
    )


def _until(store: Store, entry: Entry, when: str) -> Moment:
    from aria_cli.learning.rescheduling import moved_schedule

    now = store.now()
    # Without its repeat, since only one occurrence moves.
    old = Schedule("task", entry.due)
    for wording in (f"in {when}", when, f"at {when}"):
        new = moved_schedule(old, wording, now)
        if new and new is not old and new.due and not new.repeats:
            if has_passed(new.due, now):
                raise UsageError(f"{written(new.due)} has passed.", "Give a later time.")
            return new.due
    raise UsageError(f"{when!r} is not a day or a time.", 'Write it like 2h, tomorrow or "fri 9am".')


def _entry(store: Store, claim_id: str) -> Entry:
    return entry_of(queries.get(store, claim_id), store.now())
