"""Takes messages from a terminal or a pipe until they end."""

import io
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout

from aria_cli import limits
from aria_cli.assistant.turn import Turn
from aria_cli.cli.repl import slash
from aria_cli.cli.repl.session import Session
from aria_cli.cli.terminal import interactive, note, say_json, show_error, width
from aria_cli.decoding import decode
from aria_cli.errors import AriaError
from aria_cli.language.lines import one_line

_RECAP_MESSAGES = 4


def converse(session: Session) -> bool:
    """Run the chat, and tell whether it went well. On a terminal an error is only something to read."""
    went_well = True
    _greet(session)
    for line in _typed(session) if interactive() else _piped():
        try:
            session.aria.keep_up()
            _handle(session, line)
            session.aria.keep_up(look=False)
        except KeyboardInterrupt:
            if not interactive():
                raise
            note("Stopped.")
        except AriaError as error:
            went_well = interactive()
            show_error(error)
            if session.as_json:
                say_json(Turn("", "command", notices=[str(error)], complete=False))
        if session.over:
            break
    session.over = True
    session.show_learned(session.chat.finish())
    return went_well


def _handle(session: Session, line: str) -> None:
    if not line.strip():
        return
    parsed = slash.parse(line)
    if parsed is None:
        session.turn(lambda on_text: session.chat.send(line, on_text=on_text))
    elif session.as_json and not parsed[0].takes_turn:
        with redirect_stdout(io.StringIO()) as said:
            parsed[0].run(session, parsed[1])
        say_json(Turn(said.getvalue().strip(), "command", conversation=session.chat.id))
    else:
        parsed[0].run(session, parsed[1])


def _greet(session: Session) -> None:
    if interactive():
        note(("aria", "bold"), "  /help lists the commands. Ctrl-D leaves.")
        if session.chat.id:
            messages = [message for message in session.aria.messages(session.chat.id) if not message.hidden]
            note(f"Continuing {session.chat.id}:")
            for message in messages[-_RECAP_MESSAGES:]:
                note(f"{'›' if message.role == 'user' else ' '} {one_line(message.text, width() - 3)}")
    for line in session.chat.opening():
        note((line, "yellow"))


def _typed(session: Session) -> Iterator[str]:
    from aria_cli.cli.repl.prompt import typed_messages

    return typed_messages(session)


def _piped() -> Iterator[str]:
    most = 4 * limits.MESSAGE_CHARS
    while sys.stdin is not None and (line := sys.stdin.buffer.readline(most + 1)):
        limits.check("A line of the input", len(line), most, "bytes", "Put it in a file and import that.")
        yield decode(line)
