"""The slash commands."""

import re
from collections.abc import Callable
from typing import NamedTuple

from aria_cli.assistant.turn import Turn
from aria_cli.cli import forgetting, turns
from aria_cli.cli.repl.session import Session
from aria_cli.cli.terminal import counted, interactive, say, table
from aria_cli.errors import UsageError


class Slash(NamedTuple):
    run: Callable[[Session, str], None]
    argument: str  # in brackets if it may be left out
    help: str
    takes_turn: bool = False


def parse(line: str) -> tuple[Slash, str] | None:
    """The command and its argument. None for a message, which may begin with a path: /etc/hosts."""
    found = re.fullmatch(r"(/[a-z?]*)(?:\s+(.*))?", line.strip(), re.DOTALL | re.IGNORECASE)
    if found is None:
        return None
    name, argument = _ALIASES.get(found[1].lower(), found[1].lower()), found[2] or ""
    if name not in COMMANDS:
        raise UsageError(f"There is no command {found[1]}.", "See /help. To send it as a message, quote it.")
    command = COMMANDS[name]
    if not argument and command.argument[:1].isalpha():
        raise UsageError(f"{name} needs more.", f"Use it as: {name} {command.argument}")
    return command, argument


def _help(session: Session, _: str) -> None:
    table((f"{name} {command.argument}", command.help) for name, command in COMMANDS.items())
    say(("\nAlt-Enter starts a new line. Ctrl-C stops an answer. Ctrl-R searches what you typed.", "dim"))


def _remember(session: Session, text: str) -> None:
    def take(on_text: Callable[[str], None] | None) -> Turn:
        turn = session.chat.remember(text)
        if on_text:
            on_text(turn.answer)
        return turn

    session.turn(take)


def _forget(session: Session, target: str) -> None:
    erasure = session.aria.plan_forget(target, similar=True)
    if erasure and not interactive():
        raise UsageError(
            "Nothing was erased: there is no terminal to ask on.", "Use: aria forget WORDS --yes"
        )
    if not erasure:
        say(forgetting.nothing(erasure))
    elif erased := forgetting.ask_and_forget(session.aria, erasure):
        forgetting.show_forgotten(erased)


def _undo(session: Session, _: str) -> None:
    for line in session.chat.take_back().notices():
        say(line)
    session.offers = []


def _settle(session: Session, *, accept: bool) -> None:
    offers, session.offers = session.offers, []
    if not offers:
        raise UsageError("There is no offer to answer.", "Those that wait are in: aria review")
    if accept:
        for saved in session.chat.accept(*offers):
            say(("Saved: ", "green"), saved.text)
        return
    for offer in offers:
        session.aria.reject(offer)
        say("Dropped. It will not be offered again.")


def _rate(session: Session, *, good: bool) -> None:
    claims = session.chat.feedback(good)
    say(f"Noted for {counted(len(claims), 'claim')}." if claims else "That answer rested on no claim.")
    if claims and not good:
        table((claim.id, claim.text) for claim in claims)
        if session.aria.hint_is_due("wrong"):
            say(("If one is wrong, use /remember with what is true now, or /forget ID.", "dim"))


def _file(session: Session, path: str) -> None:
    session.chat.attach_file(path.strip("'\""))
    say(f"{path} is attached to this conversation. It is not indexed.")


def _edit(session: Session, text: str) -> None:
    if (last := session.chat.last_message()) is None:
        raise UsageError("There is nothing to edit yet.", "Send a message first.")
    if text:
        session.turn(lambda on_text: session.chat.send(text, on_text=on_text))
    elif interactive():
        session.draft = last
    else:
        raise UsageError("There is no terminal to edit on.", "Use it as: /edit TEXT")


def _model(session: Session, name: str) -> None:
    if name:
        session.chat.model = name
    say(f"The model is {session.chat.model}." if session.chat.model else "No model has answered yet.")


def _project(session: Session, name: str) -> None:
    if name:
        session.chat.project = None if name.lower() in ("none", "off") else name
    say(f"The project is {session.chat.project}." if session.chat.project else "No project is set.")


def _private(session: Session, state: str) -> None:
    if state.lower() not in ("", "on", "off"):
        raise UsageError(
            "/private takes no message, so this one was not sent.", "Send /private on its own first."
        )
    session.chat.private = state.lower() == "on" if state else not session.chat.private
    say("Private: nothing is stored." if session.chat.private else "No longer private.")


def _new(session: Session, _: str) -> None:
    session.show_learned(session.chat.new())
    say("This is a new conversation.")


def _quit(session: Session, _: str) -> None:
    session.over = True


COMMANDS = {
    "/help": Slash(_help, "", "Show this list."),
    "/remember": Slash(_remember, "TEXT", "Save a claim.", takes_turn=True),
    "/forget": Slash(_forget, "ID_OR_WORDS", "Erase something for good, after a preview."),
    "/undo": Slash(_undo, "", "Take back all that your last statement did."),
    "/yes": Slash(lambda session, _: _settle(session, accept=True), "", "Accept the last offer."),
    "/no": Slash(lambda session, _: _settle(session, accept=False), "", "Reject the last offer."),
    "/why": Slash(
        lambda session, _: turns.show_why(session.chat.why()), "", "Show what the last answer used."
    ),
    "/good": Slash(lambda session, _: _rate(session, good=True), "", "The last answer was right."),
    "/wrong": Slash(lambda session, _: _rate(session, good=False), "", "The last answer was wrong."),
    "/retry": Slash(
        lambda session, _: session.turn(session.chat.retry), "", "Answer again.", takes_turn=True
    ),
    "/edit": Slash(_edit, "[TEXT]", "Change your last message and send it again.", takes_turn=True),
    "/file": Slash(_file, "FILE", "Give a file to this conversation only."),
    "/model": Slash(_model, "[NAME]", "Show or switch the chat model."),
    "/project": Slash(_project, "[NAME|none]", "Show or switch the project."),
    "/private": Slash(_private, "[on|off]", "Store nothing, until it is switched off."),
    "/new": Slash(_new, "", "Start a new conversation."),
    "/quit": Slash(_quit, "", "Leave. So does Ctrl-D."),
}
_ALIASES = {"/": "/help", "/?": "/help", "/exit": "/quit", "/bye": "/quit", "/q": "/quit"}
