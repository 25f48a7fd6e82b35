"""Requests to remember and to forget. "Saved" and "forgotten" are said only after the commit."""

from aria_cli.assistant import cues
from aria_cli.assistant.replies import say
from aria_cli.assistant.routing import Decision, command_in
from aria_cli.assistant.situation import Situation
from aria_cli.assistant.turn import Offer
from aria_cli.language.lines import one_line
from aria_cli.learning import noticing, remembering
from aria_cli.learning.outcomes import Proposal, Saved, replacement_notice
from aria_cli.store import items
from aria_cli.store.items import Item


def remember(situation: Situation, decision: Decision) -> str:
    """Save what the message asks to have saved, and return the answer."""
    if situation.private:
        return say("not_saved_private", situation.text)
    text, message = decision.subject, situation.message
    if decision.cue == "remember_last":
        last = next((said for said in reversed(situation.window) if said.role == "user"), None)
        if last is None or last.key is None or cues.asks(last.text) or command_in(last.text):
            return say("save_what", situation.text)
        text, message = last.text, items.by_keys(situation.store, [last.key]).get(last.key)
    saved = save(situation, text, message, "goal" if decision.cue == "remind" else None)
    news = "reactivated" if saved.reactivated else "known" if saved.known else "saved"
    line = say(news, situation.text, text=one_line(saved.text, 300))
    return f"{line} ({'; '.join(filter(None, [saved.id, saved.standing()]))})"


def save(situation: Situation, text: str, message: Item | None, type: str | None = None) -> Saved:
    """Store words of the user's as a claim, and note what that replaced or raised."""
    saved = remembering.remember(situation.store, text, type=type, scope=situation.scope, message=message)
    situation.saved.extend([saved.id] * (not saved.known))
    situation.notices.extend(map(replacement_notice, saved.replaced))
    situation.offers.extend(map(_offer, saved.offers))
    return saved


def learn(situation: Situation) -> None:
    """Learn from what the user states in passing."""
    if situation.message is None or not situation.memory:
        return
    for learned in noticing.learn(situation.store, situation.message):
        if learned.kind == "saved":
            situation.saved.append(learned.id)
            situation.notices.append(f"{learned.notice} In chat, /undo takes it back.")
        else:
            situation.offers.append(Offer(learned.id, learned.text, learned.notice))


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
