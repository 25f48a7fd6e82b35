"""What a message is after decides its route and its sources."""

import pytest

from aria_cli.understanding.intent import intent_of


@pytest.mark.parametrize(
    "text",
    [
        "Translate this into French: where do I live? What did you tell me about my rent?",
        "Please rewrite the following text. " + "Where did we park, and who has the keys? " * 20,
    ],
)
def test_an_order_speaks_for_the_material_after_it(text):
    assert intent_of(text).purpose == "writing"


def test_a_question_after_a_long_preamble_is_heard():
    text = "The hall was cold and the bus came late again. " * 20 + "Can you recommend a good warm coat?"
    assert intent_of(text).purpose == "advice"


def test_a_question_on_tastes_is_not_answered_from_a_file(aria, judge, tmp_path):
    (note := tmp_path / "lunch.md").write_text("The best soup is leek and potato.")
    aria.import_path(note)
    judge.accepts("soup", "leek")
    judge.takes_for("soup", "life")
    assert aria.ask("which soup is best?").answered
    judge.takes_for("soup", "taste")
    assert not aria.ask("which soup is best?").answered
