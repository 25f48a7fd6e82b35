"""On stores of near-identical texts: the target is in no byte, and all that the preview omits is unchanged.

Each fact is a sentence that differs from others in one digit, sign, symbol or accent. The test keeps its own
record of where each stands, so it does not depend on aria's idea of which are the same.
"""

import random
from datetime import date

import pytest

from aria_cli import Aria
from aria_cli.claims import writing
from aria_cli.store import index, items
from tests.support.files import write
from tests.support.logs import write_log

pytestmark = pytest.mark.usefixtures("judge")

FRAMES = ("The locker holds {} now", "Our parcel shows {} today")
VALUES = ("zq15", "zq1.5", "zq-15", "zq15%", "zq15++", "zq15#", "zq151", "zé15", "ze15")
FACTS = [frame.format(value) for frame in FRAMES for value in VALUES]
LAYOUTS = ("{}. {}. {}.", "- {}\n- {}\n- {}", "{}.\n\n{}.\n\n{}.")
DAYS = ("2020-05-01", "2022-05-01", "2025-05-01")
LIMIT = date(2024, 1, 1)


def fill(aria, clock, folder, dice):
    """Three conversations, three notes in two collections, and four claims, all of the same few facts."""
    facts = dice.sample(FACTS, 9)
    for number, day in enumerate(DAYS):
        lines = [dice.choice(LAYOUTS).format(*dice.sample(facts, 3)), "I see.", dice.choice(facts), "Go on."]
        write_log(folder / "log.jsonl", *lines, conversation=f"c{number}-", day=day)
        note = write(folder / "notes", {f"{number}.md": dice.choice(LAYOUTS).format(*dice.sample(facts, 3))})
        aria.import_path(note / f"{number}.md", collection="tax" if number else "home")
    aria.import_path(folder / "log.jsonl")
    for fact in dice.sample(facts, 4):
        clock.set(dice.choice(DAYS))
        with aria._store.write():  # `remember` would take one for a correction of another
            writing.add(aria._store, writing.Draft(fact, "fact", "normal", "explicit", "global", clock()))
    clock.set("2026-03-04")
    aria.dream(weekly=True)


def choose(kind, aria, held, dice):
    """A request, and a test of whether a fact in an item is its target."""

    def pick(item_kind):
        return dice.choice([i for i in held.values() if i.kind == item_kind and facts_of(i)])

    one = pick(kind if kind in ("claim", "message", "chunk") else "message")
    note, fact = pick("chunk"), dice.choice(facts_of(one))
    taxes = {document.id for document in aria.documents() if document.collection == "tax"}
    return {
        "claim": ({"target": one.id}, lambda _, found: found == fact),
        "words": ({"target": fact.upper()}, lambda _, found: found == fact),
        "message": ({"target": one.id}, lambda item, _: item.id == one.id),
        "chunk": ({"target": one.id}, lambda item, _: item.id == one.id),
        "document": ({"target": note.thread}, lambda item, _: item.thread == note.thread),
        "collection": ({"collection": "tax"}, lambda item, _: item.thread in taxes),
        "conversation": ({"conversation": one.thread}, lambda item, _: item.thread == one.thread),
        "before": ({"before": LIMIT}, lambda item, _: item.kind != "chunk" and item.time.date() < LIMIT),
        "words in a conversation": (
            {"target": fact, "conversation": one.thread},
            lambda item, found: found == fact and item.thread == one.thread,
        ),
    }[kind]


def facts_of(item):
    return [fact for fact in FACTS if fact in item.text]


def everything(aria):
    return {item.id: item for item in items.select(aria._store, "1")}


def places(held, but=lambda *_: False):
    """Where each fact stands in what the user wrote."""
    written = [item for item in held.values() if item.kind in ("claim", "message", "chunk")]
    return {
        (item.thread or item.id, item.position, fact)
        for item in written
        for fact in facts_of(item)
        if not but(item, fact)
    }


KINDS = ["claim", "words", "message", "chunk", "document", "collection", "conversation", "before"]


@pytest.mark.parametrize("kind", [*KINDS, "words in a conversation"])
@pytest.mark.parametrize("seed", range(2))
def test_the_target_goes_and_nothing_else_changes(cli, home, clock, tmp_path, on_disk, kind, seed):
    dice = random.Random(f"{kind} {seed}")
    cli("config", "set", "learning.mode", "off")
    with Aria.open(home, clock=clock) as aria:
        fill(aria, clock, tmp_path, dice)
        before = everything(aria)
        request, is_target = choose(kind, aria, before, dice)

        plan = aria.plan_forget(**request)
        assert everything(aria) == before
        assert aria.forget(plan) == plan

        after, previewed = everything(aria), {entry.id: entry.action for entry in plan.entries}
        for name, item in before.items():
            assert (after.get(name) == item) == (name not in previewed), item
            assert (name in after) == (previewed.get(name) != "erase"), item
        assert all(item.kind in ("rollup", "digest") for name, item in after.items() if name not in before)
        expected = places(before, but=is_target)
        assert places(after) == expected != places(before)

        for path in sorted((tmp_path / "notes").iterdir()):  # nothing returns, and nothing more is lost
            path.write_text(path.read_text() + "\n")
        aria.sync()
        aria.import_path(tmp_path / "log.jsonl")
        assert places(everything(aria)) == expected
        for fact in {place[2] for place in places(before)} - {place[2] for place in expected}:
            assert not on_disk(fact)
        assert aria._store.damage() == index.check(aria._store) == []
