import pytest

from aria_cli import Aria

CLAIMS = [
    "My sister Ana lives in Porto",
    "My brother Jonas is a nurse",
    "My dog is called Bruno",
    "My mother's name is Helga",
    "My wife's birthday is on 9 May",
    "My manager is Priya Nair",
    "I live in Hamburg",
    "I love jazz",
    "I take my coffee black",
    "I go swimming on Tuesdays",
    "Tom owes me 40 euros",
    "The wifi password at the cabin is birch-2020",
    "Ich spiele donnerstags Schach",
    "我舅舅住在成都",
]
LEASE = """# Lease

## Rent
The rent is 1,150 euros a month. The landlord, Mr Voss, maintains the heating.

## Pets
The tenant may keep one cat or a small dog with written consent.
"""
ANSWERED = {
    "where does my sister live?": "Porto",
    "what is my sister's name?": "Ana",
    "what does my brother do for a living?": "nurse",
    "who is my boss?": "Priya",
    "what music do I like?": "jazz",
    "do I have any pets?": "Bruno",
    "what do I do for exercise?": "swimming",
    "Sorry to bother you, but where does my sister live these days?": "Porto",
    "how much is my rent?": "1,150",
    "who is my landlord?": "Voss",
    "Wann spiele ich Schach?": "donnerstags",
    "我舅舅住在哪里？": "成都",
}
UNANSWERED = [
    "what's my cat's name?",
    "what is my name?",
    "what is my wife's name?",
    "when is my birthday?",
    "how old is Bruno?",
    "where does my brother live?",
    "how do I take my tea?",
    "how much does Lisa owe me?",
    "what's my favourite colour?",
    "what is the capital of Peru?",
    "what does the lease say about parking?",
    "write a haiku about coffee",
    "Wann spiele ich Tennis?",
    "我哥哥住在哪里？",
]


@pytest.fixture
def filled(aria, shelve) -> Aria:
    for claim in CLAIMS:
        aria.remember(claim)
    shelve("lease.md", LEASE)
    return aria


# These two are floors for the real judge.
def test_a_question_is_answered_with_the_text_that_answers_it(filled):
    turns = {question: filled.ask(question) for question in ANSWERED}
    missed = [q for q, turn in turns.items() if not (turn.answered and ANSWERED[q] in turn.sources[0].text)]
    assert len(missed) <= 1, missed


def test_what_is_only_related_is_no_answer(filled):
    answered = [question for question in UNANSWERED if filled.ask(question).answered]
    assert len(answered) <= 0.15 * len(UNANSWERED), answered


def test_another_places_password_is_no_answer_but_other_wording_finds_one(filled):
    assert not filled.ask("what is the wifi password at the office?").answered
    assert "Schach" in filled.ask("Welches Spiel spiele ich?").answer
    assert "成都" in filled.ask("我舅舅住在哪个城市？").answer


def test_a_related_claim_does_not_keep_a_document_from_the_model(filled, model):
    filled.ask("how much is my rent?")
    assert "1,150" in model.sent
