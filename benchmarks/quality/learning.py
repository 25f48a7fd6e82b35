"""The suites that score what aria learns. Every case begins on Wednesday, 4 March 2026."""

from collections.abc import Iterator
from datetime import timedelta

from benchmarks.quality import stores
from benchmarks.quality.figures import Mark
from benchmarks.quality.suite_files import Suite


def extraction(suite: Suite) -> Iterator[Mark]:
    """`caught`: a lasting fact yields a candidate. `ignored`: a passing request yields none.

    The suite has two lists of texts: `durable`, such as PrefEval's preferences, and `passing`, such as
    CLINC150's requests.
    """
    with stores.empty() as (aria, _):
        yield from (Mark("caught", bool(aria.extract(text)), text) for text in suite["durable"])
        yield from (Mark("ignored", not aria.extract(text), text) for text in suite["passing"])


def updates(suite: Suite) -> Iterator[Mark]:
    """What is in effect after two texts were remembered, a day apart.

    The suite has three lists of `[earlier, later]`, each with a figure of its name. Of a pair in `replaced`
    only the later must be left, in `kept` both, and in `merged` either one.
    """
    for earlier, later in suite["replaced"]:
        yield Mark("replaced", _left_of(earlier, later) == [later], f"{earlier} -> {later}")
    for earlier, later in suite["kept"]:
        yield Mark("kept", _left_of(earlier, later) == sorted([earlier, later]), f"{earlier} -> {later}")
    for earlier, later in suite["merged"]:
        yield Mark("merged", _left_of(earlier, later) in ([earlier], [later]), f"{earlier} -> {later}")


def validity(suite: Suite) -> Iterator[Mark]:
    """`right`: a remembered text is in effect at noon on all the days that it should be, and on no other.

    The suite has `cases`, each `[text, [days in effect], [days not in effect]]`.
    """
    for text, days_in, days_out in suite["cases"]:
        with stores.empty() as (aria, clock):
            aria.remember(text)
            wrong_days = []
            for day in sorted([*days_in, *days_out]):
                clock.move_to(f"{day}T12:00Z")
                if bool(aria.claims()) != (day in days_in):
                    wrong_days.append(day)
        yield Mark("right", not wrong_days, f"{text} (on {', '.join(wrong_days)})")


def _left_of(earlier: str, later: str) -> list[str]:
    with stores.empty() as (aria, clock):
        aria.remember(earlier)
        clock.now += timedelta(days=1)
        aria.remember(later)
        return sorted(claim.text for claim in aria.claims())
