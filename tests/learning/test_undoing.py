"""Taking back all that a message did."""

import pytest

from aria_cli import Aria, AriaError, UsageError
from aria_cli.assistant.deciding.commands import command_in
from aria_cli.store import hints

WRONG = "No, that's wrong"


def state(aria):
    claims = aria.claims(status="all")
    return claims, [aria.claim_history(claim.id) for claim in claims], aria.proposals(), aria.agenda(60)


def active(aria):
    return [claim.text for claim in aria.claims()]


@pytest.fixture
def chat(judge, aria):
    judge.bears("I live in", "I moved to", "replaces")
    judge.bears("I moved to Lisbon", "I moved to Faro", "replaces")
    return aria.chat()


@pytest.mark.parametrize(
    "remark",
    [
        "No, that's wrong", "no thats wrong", "That’s not right.", "nope, wrong!", "wait, undo that please",
        "oops, that's not what I meant", "you got that wrong, take it back", "undo", "can you undo that?",
        "Nein, das ist falsch", "das stimmt so nicht", "Mach das bitte rückgängig",
        "不对", "不，你记错了。", "撤销",
    ],
)  # fmt: skip
def test_an_objection_is_a_command(remark):
    assert command_in(remark).route == "undo"


@pytest.mark.parametrize(
    "message",
    [
        "no", "no, that's wrong, it's 4471", "that's wrong: Tuesday", "is that wrong?", "that's wrong?",
        "that's not wrong", "no, that's right", "the invoice is wrong", "how do i undo the last git commit",
        "Nein, das ist falsch, ich wohne in Kiel", "das ist nicht falsch", "不对，是周三", "不是错的", "不错",
    ],
)  # fmt: skip
def test_a_correction_with_a_new_value_is_not_one(message):
    assert (decision := command_in(message)) is None or decision.route != "undo"


def test_all_that_a_message_did_is_taken_back_and_named(aria, chat, judge, doubtful):
    judge.parts_at("I work")
    judge.reads("waxed the skis", "progress")
    judge.bears("wax the skis", "waxed the skis", "completes")
    doubtful("I drive a Skoda", "I drive a Volvo")
    for fact in ("I live in Bristol and I work at Tern", "I drive a Skoda", "My cat is Miso"):
        aria.remember(fact)
    aria.add_tasks("wax the skis")
    before = state(aria)

    turn = chat.send("I moved to Cardiff. I drive a Volvo. My cat is Miso. waxed the skis.")
    assert turn.offers and not aria.todo() and "I work at Tern" in active(aria)
    lines = chat.send(WRONG).answer.splitlines()

    assert state(aria) == before
    assert [line.partition(" (")[0] for line in lines] == [
        "Undone: I moved to Cardiff.",
        "Undone: I drive a Volvo.",
        "Back as it was: I live in Bristol and I work at Tern",
        "Back as it was: wax the skis",
        'I no longer ask about "I drive a Skoda".',
    ]
    assert aria.recall("Bristol")[0].text == "I live in Bristol and I work at Tern"
    assert WRONG not in [message.text for message in aria.messages(chat.id)]
    assert aria._store.damage() == []


def test_a_list_of_tasks_goes_as_one(aria, chat):
    chat.send("todo: return the ladder, wax the skis, email the roofer")
    assert len(chat.take_back().removed) == 3
    assert aria.todo() == []


def test_the_message_no_longer_answers_nor_do_the_replies_that_quoted_it(aria, chat, judge):
    judge.reads("swam", "passing")
    judge.accepts("how far", "swam")
    chat.send("swam 40 lengths at the lido")
    assert "40" in chat.send("how far did I swim at the lido?").answer

    assert chat.take_back().notices() == ["Undone: swam 40 lengths at the lido"]

    assert "40" not in aria.ask("how far did I swim at the lido?").answer
    assert not any("40" in hit.text for hit in aria.recall("swam 40 lengths at the lido"))


def test_it_stays_taken_back_through_an_export_and_a_suspension(aria, chat, tmp_path):
    chat.send("I moved to Lisbon")
    chat.send(WRONG)
    aria.reactivate(aria.suspend(aria.remember("My cat is Miso").id).id)
    aria.export(tmp_path / "all.jsonl")
    with Aria.open(tmp_path / "other") as other:
        other.import_path(tmp_path / "all.jsonl")
        assert active(other) == ["My cat is Miso"]
        assert not any("Lisbon" in hit.text for one in (aria, other) for hit in one.recall("moved to Lisbon"))


def test_an_objection_never_reaches_past_the_last_message(aria, chat):
    chat.send("My cat is Miso")
    chat.send("I moved to Lisbon")
    assert "Lisbon" in chat.send(WRONG).answer
    assert "nothing to take back" in chat.send(WRONG).answer
    chat.send("where is my bike?")
    assert "nothing to take back" in chat.send(WRONG).answer
    assert active(aria) == ["My cat is Miso"]


def test_undo_goes_back_step_by_step(aria, chat):
    for message in ("I live in Berlin", "I moved to Lisbon", "I moved to Faro", "where do I live?"):
        chat.send(message)
    chat.new()
    assert [chat.undo().text, chat.undo().text] == ["I moved to Faro", "I moved to Lisbon"]
    assert active(aria) == ["I live in Berlin"]
    chat.undo()
    with pytest.raises(UsageError, match="nothing to undo"):
        chat.undo()


def test_it_works_from_one_command_to_the_next_but_not_much_later(cli, chat, aria, clock):
    cli("ask", "I live in Berlin")
    cli("ask", "I moved to Lisbon")
    assert "Wieder wie zuvor: I live in Berlin" in cli("ask", "Nein, das ist falsch").out
    cli("ask", "My cat is Miso")
    clock.advance(hours=5)
    cli("ask", WRONG)
    assert active(aria) == ["I live in Berlin", "My cat is Miso"]


def test_an_accepted_offer_is_a_step_of_its_own(cli, chat, aria, doubtful):
    doubtful("Skoda", "Volvo")
    said = cli("chat", stdin="I drive a Skoda\nI drive a Volvo\n/yes\n/undo\n")
    assert "Back as it was: I drive a Skoda" in said.out and "waits for review again" in said.out
    assert active(aria) == ["I drive a Skoda", "I drive a Volvo"]
    assert aria.accept(aria.proposals()[0].id).replaced


def test_what_was_done_since_is_not_lost(aria, chat):
    chat.send("I moved to Lisbon")
    aria.remember("I moved to Faro")
    before = state(aria)
    assert "has replaced" in chat.send(WRONG).answer
    assert state(aria) == before


@pytest.mark.parametrize("target", ["Bristol", "the replaced part"])
def test_undoing_never_brings_back_what_was_forgotten(aria, chat, judge, on_disk, target):
    judge.parts_at("I work")
    aria.remember("I live in Bristol and I work at Tern")
    chat.send("I moved to Cardiff")
    aria.forget(target if target == "Bristol" else aria.claims(status="replaced")[0].id)
    assert not on_disk("Bristol")
    with pytest.raises(AriaError):
        chat.undo()
    assert not on_disk("Bristol")


def test_an_errand_that_was_taken_back_can_be_given_again(aria, chat, judge):
    judge.reads("ring the vet", "task")
    chat.send("need to ring the vet")
    chat.undo()
    chat.send("need to ring the vet")
    assert len(aria.todo()) == 1


def test_an_event_that_was_taken_back_does_not_count_and_can_happen_again(aria, chat, judge, clock):
    judge.reads("ran 6k", "event")
    judge.reads("how many times", "ask", operation="count")
    judge.accepts("how many times", "ran 6k")
    for wrong in (False, True, False):
        chat.send("ran 6k")
        if wrong:
            chat.send(WRONG)
        clock.advance(days=2)
    assert aria.ask("how many times did i run").answer.startswith("2 times")


@pytest.mark.parametrize("order", ["skip the bins next week", "push the expenses to monday"])
def test_an_order_to_skip_or_move_is_taken_back(aria, chat, order):
    aria.add_tasks("bins out every tuesday night")
    aria.add_tasks("submit expenses by friday")
    before = state(aria)
    chat.send(order)
    assert state(aria) != before
    assert "Back as it was" in chat.send(WRONG).answer
    assert state(aria) == before


def test_a_snooze_a_skip_and_a_done_come_back_exactly(aria, judge):
    [task] = aria.add_tasks("water the plants every monday at 9")
    aria.snooze(task.id, "tuesday")
    before = state(aria)
    for act in (aria.done, aria.skip, lambda id: aria.edit_entry(id, text="water the ferns", due="friday")):
        with aria.undoable() as change:
            act(task.id)
        assert state(aria) != before
        assert [claim.id for claim in aria.undo(change.number).restored] == [task.id]
        assert state(aria) == before


def test_an_objection_to_a_models_answer_goes_to_the_model(model, aria, chat, judge):
    judge.reads("capital of", "request")
    chat.send("What is the capital of Australia?")
    assert chat.send(WRONG).answer == "Hello."
    assert aria.claims() == []
    chat.send("I moved to Lisbon")
    assert chat.send(WRONG).route == "undo"


def test_hints_stop_after_a_few_showings(cli, judge):
    judge.reads("Ring", "task")
    rounds = range(hints.SHOWINGS + 2)
    shown = [cli("ask", f"Ring client {n} tomorrow at 1{n}:00").err for n in rounds]
    shown += [cli("todo", "done", f"client {n}").err for n in rounds]
    for hint in ("/undo", "remind --setup", "memories reopen"):
        assert sum(hint in text for text in shown) == hints.SHOWINGS
    assert sum("Noted" in text for text in shown) == len(rounds)
