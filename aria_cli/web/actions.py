"""The page's actions that take more than one call of `Aria`."""

import hashlib
from collections.abc import Callable

from aria_cli.app import Aria
from aria_cli.errors import AriaError, UsageError
from aria_cli.forgetting.erasure import BEYOND_REACH, Erasure
from aria_cli.importing.report import ImportFailure
from aria_cli.learning.outcomes import Proposal
from aria_cli.plain import plain
from aria_cli.web.arguments import Arguments
from aria_cli.web.failures import in_page_words

_STEPS = {
    step.__name__: step
    for step in (Aria.suspend, Aria.reactivate, Aria.pause, Aria.resume, Aria.complete, Aria.reopen)
}


def take_step(aria: Aria, given: Arguments) -> object:
    step = given.text("step")
    if step not in _STEPS:
        raise UsageError(f"There is no step called {step!r}.", f"Use one of: {', '.join(_STEPS)}.")
    return _STEPS[step](aria, given.text("id"))


def set_level(aria: Aria, given: Arguments) -> object:
    aria.set_level(given.text("id"), given.text("level"))
    claim = aria.claim(given.text("id"))
    return {"level": aria.levels([claim])[claim.id]}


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


class Rejections:
    """The proposals rejected in this run, so that it can be undone. The store keeps none of their words."""

    def __init__(self) -> None:
        self._by_id: dict[str, Proposal] = {}

    def reject(self, aria: Aria, given: Arguments) -> object:
        rejected = aria.reject(given.text("id"))
        self._by_id[rejected.id] = rejected
        return rejected

    def undo(self, aria: Aria, given: Arguments) -> object:
        rejected = self._by_id.pop(given.text("id"), None)
        if rejected is None:
            raise AriaError("That rejection can no longer be undone.", "Reload the page.")
        return aria.undo_rejection(rejected)


def upload(data: bytes, given: Arguments) -> Callable[[Aria], object]:
    """The work of importing one file. What the form leaves empty stays as the document has it."""
    name, collection, password = given.text("name"), given.optional("collection"), given.optional("password")
    same_name = given.optional("same_name") or "replace"

    def work(aria: Aria) -> object:
        report = aria.import_bytes(
            data,
            name,
            collection=collection,
            catalogue=given.flag("catalogue") or None,
            again=given.flag("again"),
            password=password,
            same_name=same_name,
            encoding=given.optional("encoding"),
        )
        return {**plain(report), "failed": [_failed(one) for one in report.failed]}

    return work


def dream(aria: Aria) -> object:
    report = aria.dream(weekly=True, monthly=True)
    failed = [_failed(one) for one in report.failed]
    return {**plain(report), "failed": failed, "embedder": aria.check_embedder()}


def _failed(file: ImportFailure) -> object:
    failure = in_page_words(file.reason.removesuffix(file.remedy).strip(), file.remedy)
    reason = f"{failure.cause} {failure.remedy}".strip()
    return {"source": file.source, "reason": reason, "control": failure.control}


def _plan(aria: Aria, given: Arguments) -> Erasure:
    if collection := given.optional("collection"):
        return aria.plan_forget(collection=collection)
    return aria.plan_forget(given.text("id"))


def _digest(plan: Erasure) -> str:
    return hashlib.sha256(ascii(plan.entries).encode()).hexdigest()
