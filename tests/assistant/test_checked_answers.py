"""A model's answer about the user stands only as far as its sources bear it out."""

import pytest

from aria_cli.language.specifics import lacking
from tests.support.model_server import CUT

SISTER, WHERE = "My sister Ana lives in Porto", "where does my sister live?"


@pytest.fixture
def supports(judge):
    """Scripts that a source supports a sentence."""
    return lambda sentence, source, **how: judge.accepts(sentence, source, stance="yes", **how)


@pytest.fixture
def sister(aria, judge, supports):
    aria.remember(SISTER)
    judge.accepts(WHERE, "lives in")
    supports("lives in", SISTER)  # wherever the sentence says that she lives


def turn_of(aria, question):
    """The turn, which must have streamed and stored just its answer."""
    chat, pieces = aria.chat(), []
    turn = chat.send(question, on_text=pieces.append)
    assert "".join(pieces) == aria.messages(chat.id)[-1].text == turn.answer
    return turn


@pytest.mark.parametrize(
    ("reply", "stands"),
    [
        ("Your sister lives in Porto [1].", None),
        ("Ana lives in **Porto**. [1]", None),
        (["Your sister lives in Porto. ", "She is a vet."], "Your sister lives in Porto."),
        ("Hm.</think>Your sister lives in Porto.", "Your sister lives in Porto."),
    ],
)
def test_what_a_source_supports_stands(aria, sister, model, reply, stands):
    model.reply = reply
    turn = turn_of(aria, WHERE)
    assert (turn.answer, turn.model, turn.answered) == (stands or reply, "stub:latest", True)


@pytest.mark.parametrize(
    "reply",
    [
        "Your sister lives in Braga.",
        "Your sister lives in Porto, at number 12.",
        "Beatriz lives in Porto.",
        "Your sister has left Porto.",
        "I don't know where she lives in Porto.",
        SISTER,
        f"[1] (the user said on 2026-03-04) {SISTER}",
        ["Your sister lives in Br", CUT],
    ],
)
def test_otherwise_arias_own_answer_stands(aria, sister, model, reply):
    model.reply = reply
    turn = turn_of(aria, WHERE)
    assert f"> {SISTER}" in turn.answer and "Br" not in turn.answer
    assert (turn.model, turn.answered, [hit.text for hit in turn.sources]) == (None, True, [SISTER])


def test_a_true_sentence_that_does_not_answer_is_no_answer(aria, sister, supports, model):
    model.reply = "Your sister is called Ana."
    supports("is called Ana", SISTER)
    assert turn_of(aria, WHERE).answer.startswith(f"> {SISTER}")


def test_a_sales_target_is_not_a_salary(aria, judge, model):
    aria.remember("Priya's sales target is 80k")
    judge.accepts("salary?", "salary is")
    model.reply = "Priya's salary is 80,000 [1]."
    turn = turn_of(aria, "what is Priya's salary?")
    assert (turn.answered, turn.model) == (False, None)
    assert (
        turn.answer.startswith("I have nothing on exactly that") and "> Priya's sales target" in turn.answer
    )
    assert "salary is" not in turn.answer + str(turn.notices) and "left out" in turn.notices[-1]


def test_a_bank_that_is_in_no_note_is_not_named_whatever_the_judge_says(aria, judge, supports, model):
    aria.remember("went to the bank about the loan")
    judge.accepts("which bank", "You bank")
    supports("You bank", "loan")
    model.reply = "You bank with Barclays."
    turn = turn_of(aria, "which bank do I have?")
    assert not turn.answered and "Barclays" not in turn.answer


def test_aria_does_the_arithmetic(aria, judge, model, clock):
    judge.reads("paid the vet", "event")
    judge.reads("how much", "ask", operation="total")
    judge.accepts("how much", "paid the vet")
    for amount in (40, 55, 12):
        aria.remember(f"paid the vet £{amount}")
        clock.advance(days=1)
    model.reply = "You paid the vet £97."
    assert turn_of(aria, "how much have I paid the vet?").answer.startswith("£107")


@pytest.mark.parametrize(("chance", "answered"), [(0.9999, True), (0.02, False)])
def test_what_aria_declines_a_model_can_answer_if_the_check_passes(
    aria, judge, supports, model, chance, answered
):
    aria.remember("Dario came and fixed the leaking tap")
    judge.accepts("my plumber?", "plumber is")
    supports("plumber is Dario", "Dario came", chance=chance)
    model.reply = "Your plumber is Dario."
    turn = turn_of(aria, "who is my plumber?")
    assert (turn.answered, turn.answer == model.reply) == (answered, answered)


def test_an_outdated_note_supports_nothing_by_itself(aria, judge, supports, model, clock):
    judge.bears("Leeds", "York", "replaces")
    judge.accepts("where do I live", "live in", "moved")
    supports("You live in Leeds", "Leeds")
    supports("You moved from Leeds to York", "Leeds. I live in York")
    aria.remember("I live in Leeds")
    clock.advance(days=9)
    aria.remember("I live in York")
    model.reply = "You live in Leeds."
    assert turn_of(aria, "where do I live?").answer.startswith("> I live in York")
    model.reply = "You moved from Leeds to York."
    assert turn_of(aria, "where do I live?").answer == model.reply


def test_an_outdated_name_cannot_borrow_the_words_of_the_new_note(aria, judge, supports, model, clock):
    judge.bears("Rex", "Milo", "replaces")
    judge.accepts("my dog", "dog", "terrier")
    supports("is Rex", "Rex. new dog")
    aria.remember("We have a terrier, Rex")
    clock.advance(days=9)
    aria.remember("new dog, name of Milo")
    model.reply = "Your dog's name is Rex."
    assert turn_of(aria, "what is my dog called?").answer.startswith("> new dog, name of Milo")


def test_a_note_that_may_still_hold_is_shown_below_the_answer(aria, judge, doubtful, supports, model, clock):
    doubtful("Leeds", "York")
    judge.accepts("where do I live", "live in")
    supports("You live in York", "York")
    aria.remember("I live in Leeds")
    clock.advance(days=9)
    aria.remember("I live in York")
    model.reply = "You live in York."
    answer = turn_of(aria, "where do I live?").answer
    assert answer.startswith("You live in York.\n\n> I live in Leeds") and "may be out of date" in answer


def test_a_list_that_loses_a_member_gives_way(aria, judge, supports, model):
    judge.reads("which instruments", "ask-all")
    judge.accepts("which instruments", "play")
    supports("You play", "I play")
    for instrument in ("oboe", "banjo"):
        aria.remember(f"I play the {instrument}")
    model.reply = "You play the oboe."
    assert "banjo" in turn_of(aria, "which instruments do I play?").answer
    model.reply = "You play the oboe and the banjo."
    assert turn_of(aria, "which instruments do I play?").answer == model.reply


def test_a_yes_stays_only_if_the_source_says_yes(aria, judge, supports, model):
    aria.remember("I quit the gym")
    supports("quit the gym", "I quit")
    judge.accepts("still go", "quit", stance="no")
    for reply, answer in (("Yes, you quit the gym.", "You quit the gym."), ("No, you quit the gym.", None)):
        model.reply = reply
        assert turn_of(aria, "do I still go to the gym?").answer == (answer or reply)


def test_a_summary_loses_the_sentences_with_names_or_numbers_from_nowhere(aria, judge, model):
    aria.import_bytes(b"The rent is 900 a month. The lease ends in August.", "lease.md")
    judge.reads("summarise", "documents")
    model.reply = "It covers rent of 900 until August. The deposit is 1,500."
    turn = turn_of(aria, "summarise lease.md")
    assert turn.answer == "It covers rent of 900 until August." and "left out" in turn.notices[-1]


def test_with_no_source_the_model_is_not_asked(aria, judge, model):
    assert (turn_of(aria, WHERE).answered, model.requests) == (False, [])


@pytest.mark.parametrize("text", ["who wrote Emma?", "write a card for my sister", "what does this say?"])
def test_general_knowledge_writing_and_material_stream_as_they_come(aria, sister, judge, model, text):
    judge.reads("Emma", "request")
    model.reply = ["Jane ", "Austen, ", "1815."]
    chat, pieces = aria.chat(), []
    if "this" in text:
        chat.attach("stdin", "Some text.")
    chat.send(text, on_text=pieces.append)
    assert pieces == model.reply


def test_a_follow_up_is_general_knowledge_only_after_general_knowledge(aria, sister, judge, model):
    judge.reads("Emma", "request")
    judge.borrows("was she born", "wrote Emma")
    judge.borrows("did she study", "my sister")
    model.reply = "In Steventon."
    chat = aria.chat()
    chat.send("who wrote Emma?")
    assert chat.send("where was she born?").answer == model.reply
    chat.send(WHERE)
    assert not chat.send("where did she study?").answered


@pytest.mark.parametrize(
    ("sentence", "source", "is_there"),
    [
        ("It is on February 3rd at 2:00 PM.", "party 3 feb 14:00", True),
        ("You earn £52,000.", "salary 52k", True),
        ("It cost £62.40 on Thursday.", "thurs: fuel 62.4", True),
        ("According to Dr. Patel, you have three fillings.", "patel says 3 fillings", True),
        ("Kirsty's number is 07700 900123.", "kirsty 07700 900123", True),
        ("It leaves at 7:30 am.", "train 7.30am", True),
        ("It leaves at 7:45.", "train 7:30, platform 45", False),
        ("You have four fillings.", "3 fillings", False),
        ("It is on Friday.", "party thurs", False),
        ("Barclays is your bank.", "met at the bar by the bank", False),
    ],
)
def test_a_name_or_number_is_known_however_it_is_written(sentence, source, is_there):
    assert (not lacking(sentence, source)) == is_there
