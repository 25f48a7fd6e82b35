"""A scope is never exceeded, and the preview says what stays outside it."""

from datetime import date

import pytest

from aria_cli.claims import writing
from tests.support.files import chunks, held, write
from tests.support.logs import said, write_log

pytestmark = pytest.mark.usefixtures("judge")

FACT = "I am allergic to kiwi."


@pytest.mark.parametrize("scope", ["before", "conversation"])
@pytest.mark.parametrize("words", [None, "kiwi"])
@pytest.mark.parametrize("again", ["chat", "remember"])
def test_what_was_also_said_outside_stays(aria, clock, tmp_path, scope, words, again):
    clock.set("2020-05-01")
    old = aria.ask(f"Remember that {FACT}").conversation
    clock.set("2026-03-04")
    (claim,) = aria.claims()
    if again == "chat":
        aria.ask(f"Remember that {claim.text}")
    else:
        aria.remember(claim.text)
    aria.import_path(write(tmp_path / "in", {"a.md": f"{FACT} The hose is green."}))
    outside = [m for c in aria.conversations() if c.id != old for m in aria.messages(c.id)]

    plan = aria.plan_forget(words, **{scope: date(2024, 1, 1) if scope == "before" else old})
    aria.forget(plan)

    assert f"{claim.id} stays, since it was also said outside" in plan.describe()
    assert [one.id for one in aria.claims()] == [claim.id]
    assert [m for c in aria.conversations() for m in aria.messages(c.id) if "kiwi" in m.text] == outside
    write(tmp_path / "in", {"a.md": f"{FACT} The hose is red.", "b.md": FACT})
    assert aria.sync().withheld == ()
    assert held(aria) == [f"{FACT} The hose is red.", FACT]


def test_a_claim_said_only_inside_goes_and_its_copies_outside_are_named(aria, judge, clock, tmp_path):
    judge.accepts("allergic", "kiwi")
    clock.set("2020-05-01")
    aria.remember(FACT)
    clock.set("2026-03-04")
    aria.import_bytes(FACT.encode(), "a.md")
    aria.ask("What am I allergic to?")
    before = said(aria)

    erased = aria.forget(aria.plan_forget(before="2024-01-01"))

    assert aria.claims() == [] and held(aria) == [FACT] and said(aria) == before
    reply = aria.messages(aria.conversations()[0].id)[-1]
    assert chunks(aria)[0].id in erased.kept[0] and reply.id in erased.kept[0]


def test_words_in_a_collection_stay_in_every_other(aria, tmp_path):
    for name in ("tax", "home"):
        aria.import_path(write(tmp_path / name, {"a.md": f"{FACT} In {name} now."}), collection=name)

    aria.forget(aria.plan_forget("kiwi", collection="tax"))
    for name in ("tax", "home"):
        write(tmp_path / name, {"a.md": f"{FACT} In {name} still."})
    aria.sync()

    assert held(aria) == [f"{FACT} In home still.", "In tax still."]


def test_a_reply_that_quotes_a_collection_stays_and_is_named(aria, judge, tmp_path):
    judge.accepts("refund", "4812")
    aria.import_path(write(tmp_path / "tax", {"a.md": "The refund was 4812 euros."}), collection="tax")
    reply = aria.messages(aria.ask("How big was the refund?").conversation)[-1]
    assert "4812" in reply.text

    erased = aria.forget(aria.plan_forget(collection="tax"))

    assert reply.id in erased.kept[0] and reply.text in said(aria)


def test_a_version_erased_from_the_middle_leaves_the_first_one_replaced(aria):
    first = aria.remember("My locker code is quokka")
    turn = aria.ask("Remember that I keep a wombat")
    second = aria.claims()[-1]
    with aria._store.write():
        writing.replace(aria._store, first, second)
    assert f"{first.id} is no longer replaced" in aria.plan_forget(turn.conversation).describe()
    third = aria.correct(second.id, "I keep a numbat")

    aria.forget(turn.conversation)

    assert [(c.id, c.replaced_by) for c in aria.claims(status="all")] == [
        (first.id, third.id),
        (third.id, None),
    ]


def test_an_export_does_not_undo_forgetting_within_a_scope(aria, tmp_path, on_disk):
    aria.import_path(write_log(tmp_path / "log.jsonl", f"Hello there. {FACT}"))
    chat = aria.ask("What is a quokka? And a wombat?").conversation
    export = aria.export(tmp_path / "old.jsonl").path

    aria.forget(aria.plan_forget("quokka", conversation=chat))
    aria.forget(aria.plan_forget("kiwi", before="2026-02-01"))
    aria.import_path(export)

    assert not on_disk("quokka") and not on_disk("kiwi")
