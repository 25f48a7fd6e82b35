"""The page's actions that take more than one call of `Aria`."""

import hashlib
from collections.abc import Callable

from aria_cli.app import Aria
from aria_cli.errors import AriaError, UsageError
from aria_cli.forgetting.erasure import BEYOND_REACH, Erasure
from aria_cli.web.arguments import Arguments

_STEPS = {
    step.__name__: step
    for step in (Aria.suspend, Aria.reactivate, Aria.pause, Aria.resume, Aria.complete, Aria.reopen)
}


def take_step(aria: Aria, given: Arguments) -> object:
    step = given.text("step")
    if step not in _STEPS:
        raise UsageError(f"There is no step called {step!r}.", f"Use one of: {', '.join(_STEPS)}.")
    return _STEPS[step](aria, given.text("id"))


def plan_forget(aria: Aria, given: Arguments) -> object:
    """The preview that `aria forget` shows, and a digest by which to agree to exactly that."""
    plan = _plan(aria, given)
    return {"preview": plan.describe(), "caveat": BEYOND_REACH, "digest": _digest(plan)}


def forget(aria: Aria, given: Arguments) -> object:
    plan = _plan(aria, given)
    if given.text("agreed") != _digest(plan):
        raise AriaError(
            "Nothing was erased: the memory has changed since this preview.", "Cancel, and try again."
        )
    return {"erased": len(aria.forget(plan).entries)}


def upload(data: bytes, given: Arguments) -> Callable[[Aria], object]:
    name, collection, password = given.text("name"), given.optional("collection"), given.optional("password")
    catalogue = given.flag("catalogue") or None
    return lambda aria: aria.import_bytes(
        data, name, collection=collection, catalogue=catalogue, again=given.flag("again"), password=password
    )


def _plan(aria: Aria, given: Arguments) -> Erasure:
    if collection := given.optional("collection"):
        return aria.plan_forget(collection=collection)
    return aria.plan_forget(given.text("id"))


def _digest(plan: Erasure) -> str:
    return hashlib.sha256(ascii(plan.entries).encode()).hexdigest()
