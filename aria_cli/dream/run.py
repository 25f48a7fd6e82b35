"""One dream. Each step commits as it goes and finds its own work, so the next dream resumes a killed one."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from aria_cli import importing
from aria_cli.claims import queries
from aria_cli.conversations import own_words, topics, unread
from aria_cli.conversations.periods import MONTH, WEEK
from aria_cli.dream import findings, lock, mending, newest, retention, rollups
from aria_cli.dream.report import DreamReport
from aria_cli.journal import entries
from aria_cli.learning import catching_up, proposals
from aria_cli.privacy import marking
from aria_cli.store import index, items
from aria_cli.store.store import Store
from aria_cli.understanding.judging import judge_loader, judge_of

if TYPE_CHECKING:
    from aria_cli.models.chat import ChatModel, ModelError

# Each holds the key up to which a step has done its work.
_COMPARED, _READ, _OPTIMISED = (f"dream_{step}" for step in ("compared", "read", "optimised"))
_MESSAGES_PER_DREAM = 10_000  # about ten minutes of the judge's time

_CONVERSATIONS_PER_DREAM = 200  # a model takes seconds for each, and an import can bring thousands


def dream(store: Store, *, weekly: bool = False, monthly: bool = False, dry_run: bool = False) -> DreamReport:
    """The light pass, and with `weekly` or `monthly` the deep one. A dry run calls no model."""
    kinds = [WEEK, MONTH] if monthly else [WEEK] if weekly else []
    if dry_run:
        return _Dream(store, kinds, dry_run=True).run()
    with lock.alone(store) as is_alone:
        if not is_alone:
            return DreamReport(skipped=True)
        report = _Dream(store, kinds, dry_run=False).run()
        lock.note_dream(store)
    return report


class _RehearsalOverError(Exception):
    pass


class _Dream:
    def __init__(self, store: Store, kinds: list[str], *, dry_run: bool) -> None:
        self._store = store
        self._kinds = kinds
        self._dry_run = dry_run
        self._model: ChatModel | None = None

    def run(self) -> DreamReport:
        store = self._store
        waited = {proposal.id for proposal in proposals.waiting(store)}
        unembedded = store.vectors.status().missing
        synced = importing.sync(store, dry_run=self._dry_run)
        if not self._dry_run:
            marking.read_all(store)
            store.vectors.fill(backlog=True)
            unembedded = max(0, unembedded - store.vectors.status().missing)
        expiring = (
            retention.expiring(store) if self._kinds else []
        )  # what comes in later is not rolled up yet
        with self._connected() as model:
            periods = self._roll_up()
            self._read_conversations()
        self._catch_up()
        found = [*self._mend_claims(), *self._compare_claims(), *findings.quiet_goals(store)]
        with self._undone() if self._dry_run else nullcontext():
            self._propose(found)
            waiting = proposals.waiting(store)
            with store.write():
                journal, asked = entries.expire(store), topics.expire(store)
            refreshed = newest.refresh(store)
        proposed = tuple(proposal.question() for proposal in waiting if proposal.id not in waited)
        report = DreamReport(
            rollups=len(periods),
            proposals=len(proposed),
            periods=periods,
            proposed=proposed,
            waiting=len(waiting),
            synced=synced,
            refreshed=refreshed,
            expired_journal=journal,
            expired_topics=asked,
            expired_messages=len(expiring),
            embedded=unembedded,
            model=model,
            failed=synced.failed,
            dry_run=self._dry_run,
        )
        return report if self._dry_run else replace(report, expired_messages=self._tidy(expiring))

    @contextmanager
    def _connected(self) -> Iterator[str | None]:
        """The deep pass has the chat model, if there is one. Gives its name."""
        with ExitStack() as stack:
            if self._kinds and not self._dry_run:
                from aria_cli.models.chat import connect

                if model := connect(self._store.settings.chat, self._store.listener, self._store):
                    self._model = stack.enter_context(closing(model))
            yield self._model.name if self._model else None

    def _go_on_without_model(self, error: "ModelError") -> None:
        self._model = None
        self._store.listener.notice(f"{error} This dream goes on without it, and the next one tries again.")

    def _roll_up(self) -> tuple[str, ...]:
        if not self._kinds:
            return ()
        store = self._store
        plan = rollups.plan(store, self._kinds)
        if plan.emptied and not self._dry_run:
            with store.write():
                items.delete(store, plan.emptied)
        jobs = [job for job in plan.jobs if self._model or not job.only_for_model]
        written = []
        for done, job in enumerate(jobs):
            store.listener.progress("Rolling up", done, len(jobs))
            if self._dry_run or self._write(job):
                project = "" if job.slot.scope == items.GLOBAL else f" ({job.slot.scope})"
                written.append(job.slot.period.label + project)
        store.listener.progress("Rolling up", len(jobs), len(jobs))
        return tuple(written)

    def _write(self, job: rollups.Job) -> bool:
        if self._model:
            from aria_cli.dream.summaries import Summariser
            from aria_cli.models.chat import ModelError

            try:
                return rollups.write(self._store, job, Summariser(self._store, self._model))
            except ModelError as error:
                self._go_on_without_model(error)
        return rollups.write(self._store, job, None)

    def _read_conversations(self) -> None:
        """Let the model propose facts from the conversations that have grown."""
        if not self._model or self._store.settings.learning.mode == "off":
            return
        from aria_cli.learning.model_extraction import learn_conversation
        from aria_cli.models.chat import ModelError

        store, task = self._store, "Reading conversations"
        ends = {
            str(message.thread): message.key
            for message in own_words.messages(store, after=self._marked(_READ))
        }
        due = sorted(ends, key=ends.__getitem__)[:_CONVERSATIONS_PER_DREAM]
        try:
            for done, conversation in enumerate(due):
                store.listener.progress(task, done, len(due))
                learn_conversation(store, conversation, self._model, propose_only=True)
                self._mark(_READ, ends[conversation])
        except ModelError as error:
            self._go_on_without_model(error)
        store.listener.progress(task, len(due), len(due))
        if len(ends) > len(due):
            store.listener.notice(
                f"The model reads {len(ends) - len(due):,} more conversations in later dreams."
            )

    def _catch_up(self) -> None:
        store = self._store
        if self._dry_run:
            if left := len(unread.waiting(store, "message")):
                store.listener.notice(f"A real dream would also look for facts in {left:,} messages.")
            return
        catching_up.classify_claims(store)
        _, left = catching_up.read_messages(store, _MESSAGES_PER_DREAM)
        if left and judge_loader(store).loaded:
            store.listener.notice(f"{left:,} more messages are looked through in later dreams.")

    def _mend_claims(self) -> list[findings.Finding]:
        """Look once at each claim of an earlier format, and return the findings that are not yet proposed."""
        store, task = self._store, "Telling events from facts"
        keys = queries.unsorted(store)
        judge = judge_of(store) if keys else None
        unproposed: list[findings.Finding] = []
        for done, claim in enumerate(queries.by_keys(store, keys).values() if judge else (), 1):
            is_event = mending.is_event(store, claim)
            found = list(mending.faults(store, claim, as_event=is_event))
            if self._dry_run:
                unproposed += found
            else:
                with store.write():
                    self._propose(found)
                    mending.sort(store, claim, is_event)
            store.listener.progress(task, done, len(keys))
        return unproposed

    def _compare_claims(self) -> list[findings.Finding]:
        """Compare each new claim with its neighbours, and return the findings that are not yet proposed.

        The mark moves with each claim, so a killed dream resumes.
        """
        store, task = self._store, "Comparing claims"
        keys = queries.keys_after(store, self._marked(_COMPARED))
        is_thorough = bool(keys and judge_of(store) and not store.vectors.status().missing)
        found: list[findings.Finding] = []
        for done, key in enumerate(keys):
            store.listener.progress(task, done, len(keys))
            for claim in queries.by_keys(store, [key]).values():
                found += findings.clashes(store, claim)
            if not self._dry_run:
                with store.write():
                    self._propose(found)
                    self._mark(_COMPARED, key if is_thorough else 0)  # else the next dream looks again
                found = []
        store.listener.progress(task, len(keys), len(keys))
        return found

    def _propose(self, found: Iterable[findings.Finding]) -> None:
        for action, text, reason, claim, other in found:
            proposals.propose(self._store, text, reason, action=action, claim=claim, other=other)

    def _tidy(self, expiring: list[int]) -> int:
        """Expire messages and count them, then bring the index up to date."""
        store = self._store
        expired = retention.expire(store, expiring)
        store.vectors.fill()
        newest = store.value("SELECT coalesce(max(key), 0) FROM items")
        if self._kinds and (expired or newest > self._marked(_OPTIMISED)):
            with store.write():
                index.optimise(store)
                self._mark(_OPTIMISED, newest)
        return expired

    def _marked(self, name: str) -> int:
        return int(self._store.get_meta(name) or 0)

    def _mark(self, name: str, key: int) -> None:
        if key > self._marked(name):
            self._store.set_meta(name, key)

    @contextmanager
    def _undone(self) -> Iterator[None]:
        """A transaction that is rolled back, so that a dry run reports what the real steps do."""
        with suppress(_RehearsalOverError), self._store.write():
            yield
            raise _RehearsalOverError
