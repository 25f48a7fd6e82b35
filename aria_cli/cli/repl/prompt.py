"""Reads a message on a terminal."""

from collections.abc import Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import create_output

from aria_cli.cli.repl import reminders
from aria_cli.cli.repl.session import Session
from aria_cli.cli.repl.slash import COMMANDS
from aria_cli.cli.terminal import note, say


class _SlashCompleter(Completer):
    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        name, space, rest = document.text_before_cursor.partition(" ")
        if name == "/file" and space:
            yield from PathCompleter(expanduser=True).get_completions(Document(rest), complete_event)
        elif name.startswith("/") and not space:
            for known, command in COMMANDS.items():
                if known.startswith(name):
                    yield Completion(known, -len(name), display_meta=command.help)


def typed_messages(session: Session) -> Iterator[str]:
    """Each message until Ctrl-D. A paste is one message, however many lines it has."""
    while True:
        try:
            yield _ask(session)
            say()
        except KeyboardInterrupt:
            note("To leave, press Ctrl-D or send /quit.")
        except EOFError:
            return


def _ask(session: Session) -> str:
    keys = KeyBindings()

    @keys.add("escape", "enter")
    def _new_line(event: KeyPressEvent) -> None:
        event.current_buffer.insert_text("\n")

    # A new prompt each time, with its history read from the store: what was forgotten is gone from it too.
    prompt: PromptSession[str] = PromptSession(
        history=InMemoryHistory(session.aria.typed()[::-1]),
        completer=_SlashCompleter(),
        complete_while_typing=Condition(lambda: prompt.default_buffer.text.startswith("/")),
        reserve_space_for_menu=6,
        key_bindings=keys,
        output=create_output(always_prefer_tty=True),
    )
    state = [session.chat.project, "private" if session.chat.private else None]
    label = "".join(f"{part} " for part in state if part)
    draft, session.draft = session.draft, ""

    def watch_reminders() -> None:
        prompt.app.create_background_task(reminders.watch(session.aria))

    return prompt.prompt(
        [("ansiyellow", label), ("ansicyan bold", "› ")], default=draft, pre_run=watch_reminders
    )
