"""Recall from messages: dates, speakers, order and the turns around."""

from datetime import date

import pytest

from aria_cli.search import candidates

pytestmark = pytest.mark.usefixtures("judge")


def texts(hits):
    return [hit.text for hit in hits]


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("which parcel came last March?", "lamp"),
        ("which parcel came two weeks ago?", "kettle"),
        ("which parcel came yesterday?", "rug"),
        ("parcel gestern", "rug"),
        ("上周 parcel", "chair"),
        ("the last thing I told you about the parcel", "rug"),
        ("the first thing I told you about the parcel", "lamp"),
    ],
)
def test_a_date_or_an_order_in_the_question_picks_among_equal_matches(aria, said, question, wanted):
    for day, thing in {
        "2025-03-12": "lamp",
        "2026-02-18": "kettle",
        "2026-02-25": "chair",
        "2026-03-03": "rug",
    }.items():
        said(day, f"A parcel came with the {thing}")
    said("2026-03-04", "The tomatoes need water")
    assert wanted in aria.recall(question, kinds=["message"])[0].text


def test_the_newest_match_wins_over_a_better_worded_older_one(aria, said):
    said("2026-01-05", "Deliveries: all deliveries go to the side door")
    said("2026-02-20", "From now on the courier should leave any delivery with the neighbour at number 9")
    said("2026-03-01", "I watched a film about whales")
    found = texts(aria.recall("the last thing I told you about deliveries"))
    assert "neighbour" in found[0]
    assert len(found) == 2


def test_a_date_alone_makes_nothing_relevant_to_another_subject(aria, said):
    said("2026-02-10", "I repotted the ferns")
    assert aria.recall("what did I say about my mortgage in February?") == []


def test_since_and_before_go_by_the_users_day(cli, said, zone):
    said("2026-02-10", "The ferry was late")
    said("2026-02-20", "The ferry was full")

    def found(*options):
        return [hit["text"] for hit in cli("recall", "ferry", "--json", *options).json]

    assert found("--since", "2026-02-20") == ["The ferry was full"]
    assert found("--before", "2026-02-20") == found("--as-of", "2026-02-10") == ["The ferry was late"]
    zone("Pacific/Honolulu")  # 09:00 UTC is the evening before
    assert found("--since", "2026-02-20") == []


def test_a_relative_day_is_resolved_against_when_it_was_said(judge, aria, said, clock):
    judge.reads("piano tuner", "appointment")
    aria.remember("The piano tuner comes tomorrow")
    said("2024-06-10", "I sold the canoe yesterday")
    clock.set("2026-04-20T10:00")
    aria.reindex()

    assert aria.recall("piano tuner")[0].day == date(2026, 3, 5)
    assert aria.recall("canoe")[0].day == date(2024, 6, 9)


def test_a_message_dated_after_the_clock_is_found(aria, said):
    said("2031-01-01", "The lighthouse is for sale")
    [hit] = aria.recall("lighthouse")
    assert (hit.source_id, hit.role) == ("0:0", "user")


def test_an_answer_is_found_through_the_question_before_it(aria, said):
    said("2026-01-10", ("Ida", "Which novel are you reading these days?"), ("Tom", "Middlemarch, slowly."))
    said("2026-01-12", ("Ida", "The bus was late."), ("Tom", "Mine too, by an hour."))
    found = texts(aria.recall("Which novel is Tom reading?"))
    assert found[0] == "Middlemarch, slowly."
    assert "Mine too, by an hour." not in found


def test_a_named_speaker_comes_first(aria, said):
    said("2026-01-10", ("Ida", "I play the oboe"), ("Tom", "Nice weather"), ("Tom", "I play the drums"))
    assert aria.recall("What does Ida play?")[0].text == "I play the oboe"
    assert aria.recall("what does tom play?")[0].text == "I play the drums"


def test_a_reply_comes_first_only_when_it_is_asked_for(aria, said):
    said(
        "2026-01-10",
        "My sourdough starter smells of acetone",
        ("assistant", "Feed the sourdough starter twice a day."),
    )
    assert aria.recall("how is my sourdough starter?")[0].role == "user"
    assert aria.recall("what did you suggest for my sourdough starter?")[0].role == "assistant"


def test_a_question_that_is_only_a_date_finds_that_periods_rollups(aria, said):
    said(
        "2026-01-13",
        "I spent the week rewiring the greenhouse lights.",
        "The greenhouse timer now works well.",
    )
    said("2026-02-10", "I am writing the grant application for the choir.")
    assert all("greenhouse" in text for text in texts(aria.recall("what was I working on in January?")))
    aria.dream(weekly=True, monthly=True)

    for question in (
        "what was I working on in January?",
        "Was habe ich im Januar gemacht?",
        "我一月在忙什么？",
    ):
        hits = aria.recall(question)
        assert hits[0].kind == "rollup", question
        assert all("greenhouse" in hit.text for hit in hits)
    assert aria.recall("what was I working on in August?") == []


def test_a_store_too_large_to_list_is_searched_within_the_filters(aria, said, monkeypatch):
    monkeypatch.setattr(candidates, "FEW", 45)
    for day in range(1, 7):
        said(f"2026-02-0{day}", *(f"My dog fetched ball {day}{number}." for number in range(50)))
    said(
        "2025-06-01", "We took the puppy to the vet.", *(f"Invoice {number} is paid." for number in range(55))
    )
    aria.remember("My dog is called Juno")

    assert "My dog is called Juno" in texts(aria.recall("my dog"))
    assert aria.recall("how is my dog?", before="2026-01-01")[0].text == "We took the puppy to the vet."
    assert len(aria.recall("dog", limit=200)) == 200


def test_a_date_in_a_request_for_advice_does_not_favour_that_days_messages(aria, said):
    said("2026-03-04", "I cooked pasta for dinner")
    assert "date" in aria.recall("what did I cook for dinner today?")[0].signals
    assert "date" not in aria.recall("what should I cook for dinner today?")[0].signals
