"""Changes made on the page: each comes back with its side effects, and a number by which to undo it."""

import re
from collections.abc import Callable

from aria_cli.app import Aria
from aria_cli.learning.outcomes import Saved
from aria_cli.plain import plain
from aria_cli.web.arguments import Arguments

Handler = Callable[[Aria, Arguments], object]

# A notice may end with a command, for which the page has a control.
_COMMAND = re.compile(r' [A-Z][a-z ]+: aria (?P<name>review|todo|memories) \w+ \w+_\d+[^"]*$')
_CONTROLS = {
    "review": " Answer under Review.",
    "todo": " To change it, choose Edit in the Agenda.",
    "memories": "",
}
_ID = re.compile(r" \([a-z]{3}_\d+\)(?=\.$)|(?<=\()[a-z]{3}_\d+, (?=[^()]*\)\.$)")


def undoable(handler: Handler) -> Handler:
    """The handler, with `notices`, `added` and `undo` beside the fields of its result."""

    def handle(aria: Aria, given: Arguments) -> object:
        with aria.undoable() as change:
            result = handler(aria, given)
        saved = (result, *result.also) if isinstance(result, Saved) else ()
        notices = [*(line for one in saved for line in one.notices()), *change.notices]
        # That a correction replaces its own claim is no news.
        own = f"aria memories reactivate {given.get('id')}"
        shown = [_without_commands(line) for line in notices if not line.endswith(own)]
        return {**plain(result), "notices": shown, "added": change.added, "undo": change.number}

    return handle


def undo(aria: Aria, given: Arguments) -> object:
    return {"notices": aria.undo(given.count("number")).notices(ids=False)}


def _without_commands(notice: str) -> str:
    return _ID.sub("", _COMMAND.sub(lambda found: _CONTROLS[found["name"]], notice))
