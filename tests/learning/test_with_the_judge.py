"""The real judge from end to end, on plain cases only. Harder wordings are scored in the quality suites."""

import pytest


def test_a_move_said_in_passing_replaces_the_old_home_and_nothing_else(aria):
    for text in ("I live in Berlin", "I play the oboe"):
        aria.remember(text)
    aria.chat().send("I moved to Lisbon")
    assert [claim.text for claim in aria.claims()] == ["I play the oboe", "I moved to Lisbon"]


def test_a_fact_is_learned_without_the_question_beside_it(aria):
    assert [one.text for one in aria.extract("I'm vegan, what can I cook?")] == ["I'm vegan"]


def test_two_runs_are_two_events(aria, clock):
    for text in ("I ran 5 km this morning", "I ran 8 km this morning"):
        aria.chat().send(text)
        clock.advance(days=2)
    assert [claim.day.day for claim in aria.claims(type="event")] == [4, 6]


def test_an_appointment_is_on_the_agenda(aria):
    aria.chat().send("I have a dentist appointment tomorrow at 3pm")
    assert [(entry.kind, entry.due.hour) for entry in aria.agenda()] == [("appointment", 15)]


@pytest.mark.parametrize(
    "text",
    ["My name is Ines", "Always answer in metric units", "Antworte immer auf Deutsch", "我对花生过敏"],
)
def test_a_name_an_instruction_and_an_allergy_are_critical(aria, text):
    assert aria.remember(text).importance == "critical"
