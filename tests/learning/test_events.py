"""What happened stays. The judge is scripted, so these hold whatever a retraining does."""

from datetime import date

import pytest


@pytest.fixture
def log(aria, clock, judge):
    """Tells aria of events, each in a new chat a week after the last."""

    def tell(*messages):
        for message in messages:
            clock.advance(days=7)
            judge.reads(message, "event")
            aria.chat().send(message)

    return tell


def in_effect(aria):
    return [claim.text for claim in aria.claims()]


def test_nothing_replaces_an_event_however_sure_the_judge_is(aria, judge, log):
    judge.bears("filled up", "filling", "replaces")
    judge.bears("spent 40", "spent 55", "replaces")
    told = [
        "filled up the car, £62.40",
        "had the filling done, £73.50",
        "spent 40 on petrol",
        "spent 55 on petrol",
    ]
    log(*told)
    aria.dream()
    assert in_effect(aria) == told
    assert aria.proposals() == []


def test_the_same_words_are_one_event_on_one_day_and_two_on_two(aria, log):
    log("ran 6k", "ran 8k", "ran 6k")
    aria.chat().send("Ran 6k.")
    aria.dream()
    assert [(claim.text, claim.day.day) for claim in aria.claims(type="event")] == [
        ("ran 6k", 11),
        ("ran 8k", 18),
        ("ran 6k", 25),
    ]
    assert aria.proposals() == []


def test_an_occasion_told_again_the_next_day_is_one(aria, clock, judge):
    judge.reads("ran 6k", "event")
    judge.bears("ran 6k", "ran 6k yesterday", "repeats")
    aria.remember("ran 6k")
    clock.advance(days=1)
    assert aria.remember("ran 6k yesterday").known


@pytest.mark.parametrize(
    ("words", "day"), [("power cut saturday, 40 min", 7), ("haircut yesterday", 8), ("swam", 9)]
)
def test_an_event_has_the_day_it_happened_and_is_not_on_the_agenda(aria, clock, judge, words, day):
    clock.set("2026-03-09T10:00")  # a Monday
    judge.reads(words, "event")
    saved = aria.remember(words)
    assert (saved.type, saved.day, saved.schedule) == ("event", date(2026, 3, day), None)


def test_a_correction_replaces_its_event_and_keeps_the_day(aria, judge):
    judge.reads("ran 5k yesterday", "event")
    judge.borrows("sorry", "ran")
    judge.bears("ran 5k", "sorry", "corrects")
    chat = aria.chat()
    chat.send("ran 5k yesterday")
    chat.send("sorry, 6k not 5")
    (claim,) = aria.claims()
    assert (claim.text, claim.type, claim.day) == ("ran … sorry, 6k not 5", "event", date(2026, 3, 3))


def test_a_correction_is_of_the_latest_of_the_events_that_it_fits(aria, judge, log):
    log("diesel 52 at the Gulf", "diesel 54")
    judge.bears("diesel", "sorry", "corrects")
    aria.chat().send("sorry that diesel was 45 at the Gulf")
    assert in_effect(aria) == ["diesel 52 at the Gulf", "sorry that diesel was 45 at the Gulf"]


def test_a_corrected_number_takes_the_words_of_its_event(aria, judge):
    judge.reads("ran 5k", "event")
    judge.bears("ran 5k", "sorry", "corrects")
    chat = aria.chat()
    chat.send("ran 5k")
    chat.send("sorry, 6k not 5")
    assert in_effect(aria) == ["ran … sorry, 6k not 5"]


def test_an_event_that_ticks_a_task_off_keeps_its_day(aria, judge, log):
    aria.add_tasks("wax the skis")
    judge.bears("wax the skis", "waxed", "completes")
    log("waxed the skis yesterday")
    assert [(claim.text, claim.day) for claim in aria.claims()] == [
        ("waxed the skis yesterday", date(2026, 3, 10))
    ]


def test_words_that_only_say_when_stay_with_their_fact(aria, judge):
    judge.parts_at("starting after")
    judge.bears("Roundhay", "Allerton", "replaces")
    aria.remember("Tom's a teacher at Roundhay high")
    aria.chat().send("Tom's got a new job at Allerton Grange starting after easter")
    assert [claim.status for claim in aria.claims(status="all")] == ["active", "future"]


@pytest.mark.parametrize(
    ("line", "starts", "day"),
    [
        ("7 feb coffee w/ Priya 6.80", "6.80", 7),
        ("on 23 feb big shop £118.60", "big", 23),
        ("on 1 feb petrol", "-", 1),
    ],
)
def test_a_log_line_with_a_date_just_past_is_one_event_of_that_day(aria, judge, line, starts, day):
    judge.parts_at(starts)
    judge.reads("feb", "appointment")
    aria.chat().send(line)
    assert [(c.text, c.type, c.day) for c in aria.claims()] == [(line, "event", date(2026, 2, day))]


def test_an_allergy_is_the_users_own_unless_its_words_point_at_someone(aria, judge):
    judge.reads("allergic", "allergy")
    judge.borrows("allergic", "sister Meg")
    chat = aria.chat()
    for text in (
        "sister Meg lives in York",
        "allergic to penicillin",
        "sister Meg is 40",
        "she's allergic to cats",
    ):
        chat.send(text)
    assert in_effect(aria)[1::2] == ["allergic to penicillin", "sister Meg … she's allergic to cats"]


def test_new_words_for_an_entry_that_name_no_time_keep_its_schedule(aria, judge):
    (entry,) = aria.add_tasks("pay the gas bill on 20 april")
    assert aria.edit_entry(entry.id, text="pay British Gas").due == entry.due


def test_correcting_an_event_later_keeps_its_day(aria, clock, log):
    log("ran 5k yesterday")
    clock.advance(days=9)
    assert aria.correct(aria.claims()[0].id, "ran 6k yesterday").day == date(2026, 3, 10)


def test_an_event_ends_a_state_however_many_like_events_stand_between(aria, judge, log):
    aria.remember("I have a bike")
    log(*(f"rode the bike {km} km" for km in range(10, 24)))
    judge.bears("have a bike", "sold", "ends")
    log("sold the bike")
    assert "I have a bike" not in in_effect(aria)
    assert len(in_effect(aria)) == 15


def test_a_passing_state_replaces_nothing_and_lapses(aria, clock, judge):
    judge.reads("off school", "temporary")
    judge.bears("teacher", "off school", "replaces")
    aria.remember("Maya's teacher is Mrs Patel")
    aria.chat().send("Maya's off school")
    assert len(aria.claims()) == 2
    clock.advance(days=7)
    assert in_effect(aria) == ["Maya's teacher is Mrs Patel"]


def test_only_the_part_that_changed_is_replaced(aria, judge):
    judge.parts_at("deadline is")
    judge.bears("dec 4", "slipped", "replaces")
    aria.remember("Priya wants me to lead the ledger migration, deadline is dec 4")
    aria.remember("ledger migration deadline slipped to jan 15")
    assert in_effect(aria) == [
        "Priya wants me to lead the ledger migration",
        "ledger migration deadline slipped to jan 15",
    ]


def test_a_typed_message_is_read_whole(aria, judge):
    aria.chat().send(" ".join(f"Shelf {number} holds the {number}0 mm screws." for number in range(1, 21)))
    assert len(aria.claims()) == 20


@pytest.mark.parametrize(
    ("older", "task"), [("I smoke", "Quit smoking"), ("Go to the gym on Monday", "Cancel the gym")]
)
def test_a_task_that_is_not_done_changes_nothing(aria, judge, older, task):
    judge.reads("Go to the gym", "task")
    judge.bears(older, task, "ends")
    aria.remember(older)
    aria.add_tasks(task)
    assert in_effect(aria) == [older, task]
    assert aria.proposals() == []


def test_a_task_in_a_facts_words_leaves_the_fact_a_fact_and_ticks_nothing_off(aria, judge):
    judge.bears("Back up the laptop", "Post the parcel", "completes")
    fact = aria.remember("Back up the laptop")
    assert aria.add_tasks("Back up the laptop")[0].id != fact.id
    aria.add_tasks("Post the parcel")
    assert aria.proposals() == []
    assert [claim.schedule is None for claim in aria.claims()] == [True, False, False]


def test_a_doubt_shows_on_the_older_claim_until_it_is_said_again(aria, judge, doubtful):
    doubtful("I drive a Corolla", "I drive a Volvo")
    aria.remember("I drive a Corolla")
    later = aria.remember("I drive a Volvo")
    assert aria.claims()[0].doubted_by == later.id
    assert "may be out of date" in aria.claims()[0].status_label()
    aria.remember("I drive a Corolla")
    assert aria.claims()[0].doubted_by is None
    assert aria.proposals() == []


def test_stored_text_is_read_once(aria, judge):
    chat = aria.chat()
    for text in ("I live in Berlin", "my sister is called Ana", "where do I live?", "I work at Hexley"):
        chat.send(text)
    aria.remember("My bike is red, and my car is blue")
    aria.dream()
    aria.ask("what colour is my bike?")
    assert len(judge.read) == len(set(judge.read)) == 6
