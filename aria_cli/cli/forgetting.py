"""The preview, the question and the last word of forgetting, for `aria forget` and `/forget`."""

from typing import TYPE_CHECKING

from aria_cli.cli.terminal import interactive, note, require_yes, say

if TYPE_CHECKING:
    from aria_cli.app import Aria
    from aria_cli.forgetting import Erasure


def ask_and_forget(aria: "Aria", erasure: "Erasure", *, yes: bool = False) -> "Erasure":
    """Preview, ask and erase. Gives what went, which is empty after a no."""
    from dataclasses import replace

    if not erasure and (yes or interactive()):
        note((nothing(erasure), ""))
        return aria.forget(erasure)  # a deleted item may have left the words in the file's bytes
    return aria.forget(erasure) if agrees(erasure, yes=yes) else replace(erasure, entries=())


def agrees(erasure: "Erasure", *, yes: bool) -> bool:
    """Whether the user wants it erased, after a preview."""
    if erasure and not yes:
        note((f"This will be erased:\n{erasure.describe()}", ""))
    if not (agreed := require_yes("Erase it for good?", yes)):
        note("Nothing was erased.")
    return agreed


def show_forgotten(erased: "Erasure", *, in_full: bool = False) -> None:
    from aria_cli.forgetting.erasure import BEYOND_REACH

    say(("Forgotten" + (":\n" if in_full else "."), "green"), erased.describe() if in_full else "")
    note(BEYOND_REACH)


def nothing(erasure: "Erasure") -> str:
    if erasure.kept:
        return "\n".join(["There is nothing to erase.", *erasure.kept])
    return "Nothing matches, so there is nothing to erase."
