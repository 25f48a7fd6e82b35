"""Carries out requests to remember, forget and undo, and learns from what is said in passing.

"Saved" and "forgotten" are said only after the commit.
"""

from collections.abc import Sequence
from datetime import timedelta

from aria_cli.agenda import remarks
from aria_cli.agenda.reminding import SET_UP_HINT, needs_set_up_hint
from aria_cli.assistant import agenda_orders
from aria_cli.assistant.deciding.commands import Decision, command_in
from aria_cli.assistant.replies import say
from aria_cli.assistant.situation import Situation
from aria_cli.assistant.transcript import TranscriptMessage
from aria_cli.assistant.turn import Offer
from aria_cli.claims import queries
from aria_cli.claims.claim import Claim
from aria_cli.conversations import log
from aria_cli.errors import AriaError
from aria_cli.language.guessing import table_language
from aria_cli.language.lines import one_line
from aria_cli.language.task_orders import tasks_in
from aria_cli.learning import noticing, remembering, undoing
from aria_cli.learning.outcomes import Proposal, Saved, completion_notice, replacement_notice
from aria_cli.store import hints, items
from aria_cli.store.items import Item
from aria_cli.store.store import Store
from aria_cli.understanding import stored
from aria_cli.understanding.reader import read
from aria_cli.understanding.reading import Reading

_UNDO_HINT = "If that is wrong, say so, or use /undo in chat."
_JUST_NOW = timedelta(minutes=10)


def remember(situation: Situation, decision: Decision) -> str:
    """Save what the message asks to have saved, and return the answer."""
    if situation.private:
        return say("not_saved_private", situation.text)
    if decision.reason == agenda_orders.REASON:
        return agenda_orders.carry_out(situation, decision.subject)
    text, message = decision.subject, situation.message
    if decision.reason == "remember_last":
        last = next((said for said in reversed(situation.window) if said.role == "user"), None)
        if (
            last is None
            or last.key is None
            or command_in(last.text)
            or reading_of(situation.store, last).questions
        ):
            return say("save_what", situation.text)
        text, message = last.text, items.by_keys(situation.store, [last.key]).get(last.key)
    tasks = tasks_in(text)
    kind = "task" if tasks or decision.reason == "remind" else None
    return "\n".join(
        _confirmed(situation, save(situation, words, message, kind)) for words in tasks or [text]
    )


def _confirmed(situation: Situation, saved: Saved) -> str:
    news = "reactivated" if saved.reactivated else "known" if saved.known else "saved"
    line = say(news, situation.text, text=one_line(saved.text, 300))
    return f"{line} ({'; '.join(filter(None, [saved.id, saved.status_label()]))})"


def save(situation: Situation, text: str, message: Item | None, kind: str | None = None) -> Saved:
    """Store words of the user's as a claim, and note what that replaced or raised."""
    earlier = [said for said in situation.window if not message or said.key != message.key]
    context = context_in(situation.store, earlier)
    saved = remembering.remember(
        situation.store, text, kind=kind, scope=situation.scope, message=message, context=context
    )
    situation.completed.extend(claim.id for claim in saved.completed)
    situation.notices.extend(map(completion_notice, saved.completed))
    if not saved.known:
        situation.saved.append(saved.id)
    _hint_at_reminders(situation, saved)
    situation.notices.extend(map(replacement_notice, saved.replaced))
    situation.offers.extend(map(_offer, saved.offers))
    return saved


def learn(situation: Situation) -> None:
    """Learn from what the user states in passing."""
    if situation.message is None or not situation.memory:
        return
    for learned in noticing.learn(situation.store, situation.message, situation.reading):
        if learned.kind != "offer":
            (situation.saved if learned.kind == "saved" else situation.completed).append(learned.id)
            hinted = any(_UNDO_HINT in notice for notice in situation.notices)
            hint = not hinted and hints.is_due(situation.store, "undo")
            situation.notices.append(f"{learned.notice} {_UNDO_HINT}" if hint else learned.notice)
            _hint_at_reminders(situation, queries.get(situation.store, learned.id))
        else:
            situation.offers.append(Offer(learned.id, learned.text, learned.notice))


def context_in(store: Store, window: Sequence[TranscriptMessage]) -> str:
    """What a fragment may lean on: the last thing that the user told or asked in the conversation."""
    own = [said for said in window if said.role == "user"][-stored.REMEMBERED_TURNS :]
    return next(filter(None, (reading_of(store, said).context for said in reversed(own))), "")


def reading_of(store: Store, said: TranscriptMessage) -> Reading:
    """The reading of one of the user's messages in the window."""
    if said.reading:
        return said.reading
    return stored.of_keys(store, [said.key or 0]).get(said.key or 0) or read(store, said.text)


def _hint_at_reminders(situation: Situation, claim: Claim) -> None:
    situation.notices.extend(remarks.about(situation.store, claim))
    if SET_UP_HINT not in situation.notices and needs_set_up_hint(situation.store, claim):
        situation.notices.append(SET_UP_HINT)


def _offer(proposal: Proposal) -> Offer:
    return Offer(proposal.id, proposal.text, proposal.question())


def forget(situation: Situation, decision: Decision) -> str:
    """Show what would go, ask, erase it, and return the answer."""
    from aria_cli import forgetting

    store, text = situation.store, situation.text
    erasure = forgetting.plan_request(store, decision.subject)
    if not erasure:
        forgetting.erase(store, erasure)  # a deleted item may have left the words in the file's bytes
        return "\n".join([say("forget_nothing", text), *erasure.kept])
    if situation.confirm is None:
        claims = " ".join(entry.id for entry in erasure.entries if entry.kind == "claim")
        command = f"aria forget {claims or 'WORDS'}"
        return f"{say('forget_unasked', text, command=command)}\n\n{erasure.describe()}"
    if not situation.confirm(f"{erasure.describe()}\n{say('forget_question', text)}"):
        return say("forget_declined", text)
    situation.notices.extend(forgetting.erase(store, erasure).kept)
    return say("forgotten", text)


def undo(situation: Situation) -> str:
    """Take back all that the last message did, and return the answer."""
    key = _last_message(situation)
    try:
        undone = undoing.undo_message(situation.store, key) if key else None
    except AriaError as error:
        return str(error)
    if undone is None:
        return say("nothing_to_undo", situation.text)
    return "\n".join(undone.notices(table_language(situation.text)))


def objects_to_the_model(store: Store, conversation: str | None) -> bool:
    """Whether "that's wrong" can only mean a model's answer, since the last message changed nothing."""
    message = log.last_typed(store, conversation) if conversation else None
    if not (conversation and message) or undoing.changed_anything(store, message.key):
        return False
    return any(last.model and not last.hidden for last in log.messages(store, conversation, last=1))


def _last_message(situation: Situation) -> int | None:
    """Each `aria ask` is a conversation of its own, so a first message means what was said just now."""
    if situation.private and any(said.key is None for said in situation.window):
        return None
    message = log.last_typed(situation.store, situation.conversation)
    if message and (situation.conversation or situation.store.now() - message.time < _JUST_NOW):
        return message.key
    return None
