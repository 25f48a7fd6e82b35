"""The judge is scripted: these tests are of what the rules make of its picks."""

import json

import pytest

from aria_cli import Aria
from aria_cli.answering.worked.gathering import Gatherer, Members
from aria_cli.listener import Listener
from aria_cli.understanding.decisions import decision


class Diary:
    def __init__(self, aria, judge, clock, folder):
        self.aria, self.judge, self.clock, self.folder = aria, judge, clock, folder

    def tell(self, day, *texts, kind="event"):
        self.clock.set(f"2026-{day}T09:00")
        chat = self.aria.chat()
        for text in texts:
            if kind:
                self.judge.reads(text, kind)
            self.clock.advance(seconds=30)
            chat.send(text)

    def imports(self, *told):
        records = [
            {"conversation": f"c{at}", "role": "user", "content": text, "time": f"2026-{day}T09:00:00Z"}
            for at, (day, text) in enumerate(told)
        ]
        (self.folder / "log.jsonl").write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
        self.aria.import_path(self.folder / "log.jsonl")

    def ask(self, day, question, operation, *members, stance="neither"):
        self.clock.set(f"2026-{day}T18:00")
        self.judge.reads(question, "ask", operation=operation)
        self.judge.accepts("", *members, stance=stance)
        return self.aria.ask(question)

    def lead(self, *arguments, **options):
        turn = self.ask(*arguments, **options)
        assert turn.answered, turn.answer
        return turn.answer.partition("\n")[0]


@pytest.fixture
def diary(judge, aria, clock, tmp_path):
    return Diary(aria, judge, clock, tmp_path)


@pytest.mark.parametrize("then", ["last time", "before", "the previous one"])
def test_a_thing_is_compared_with_the_time_before(diary, then):
    question = f"how much more was the gas bill than {then}"
    diary.tell("01-10", "gas bill came, £80")
    diary.tell("02-10", "paid £95 for gas")
    assert diary.lead("02-12", question, "difference", "gas") == "£15."
    diary.tell("03-10", "gas was £120")
    assert diary.lead("03-12", question, "difference", "gas") == "£25."
    assert not diary.ask("03-12", "how much less was the gas bill than now", "difference", "gas").answered


def test_the_same_words_on_another_day_are_another_event(diary):
    for day, text in (("03-01", "ran 6k"), ("03-03", "ran 8k"), ("03-05", "ran 6k")):
        diary.tell(day, text)
    assert diary.lead("03-09", "when did i last go for a run", "when", "ran") == "2026-03-05, 4 days ago."
    assert diary.lead("03-09", "when did i first go for a run", "when-first") == "2026-03-01, 8 days ago."
    assert diary.ask("03-09", "how often did i run", "count").answer == (
        "3 times.\n\n- 2026-03-01: ran 6k\n- 2026-03-03: ran 8k\n- 2026-03-05: ran 6k"
    )
    assert diary.lead("03-09", "how far did i run", "total") == "20 km in all."
    assert diary.lead("03-09", "how many miles did i run", "count") == "12.43 miles in all."
    assert diary.lead("03-09", "how many runs over 7k", "count") == "1."


@pytest.mark.parametrize("kind", ["routine", "passing"])
def test_what_was_not_kept_as_an_event_still_counts_each_day(diary, kind):
    diary.tell("03-01", "bins out", kind=kind)
    diary.tell("03-08", "bins out", kind=kind)
    assert diary.lead("03-09", "how often did i put the bins out", "count", "bins out") == "2 times."


def test_the_last_of_two_treatments(diary):
    diary.tell("03-01", "Biscuit had flea treatment")
    diary.tell("04-01", "Biscuit flea treatment done")
    assert diary.lead("04-01", "when was the last flea treatment", "when", "flea") == "2026-04-01, today."


def test_bare_numbers_in_a_log_are_totalled(diary):
    diary.tell("03-01", "spent 40 on petrol")
    diary.tell("03-08", "spent 55 on petrol")
    assert diary.lead("03-09", "what have i spent on petrol", "total", "on petrol") == "95 in all."
    assert diary.lead("03-09", "what is my average petrol bill", "average") == "47.5 on average."


def test_currencies_are_totalled_apart_and_what_has_no_amount_is_shown(diary):
    diary.tell("03-01", "diesel 30 litres, £45.50")
    diary.tell("03-02", "diesel 50")
    diary.tell("03-03", "diesel in Calais €60")
    diary.tell("03-04", "diesel again")
    diary.tell("03-05", "diesel £10, pasty £3")
    answer = diary.ask("03-09", "what did diesel cost me", "total", "diesel").answer
    assert answer.startswith("£105.50 and €60 in all.")
    assert answer.endswith("no amount:\n- 2026-03-04: diesel again")


def test_a_correction_takes_the_place_of_its_event(diary, judge):
    diary.tell("03-01", "taxi £20")
    judge.bears("taxi yesterday £54", "sorry, 45", "corrects")
    judge.borrows("sorry, 45", "taxi")
    diary.tell("03-04", "taxi yesterday £54", "sorry, 45")
    answer = diary.ask("03-09", "what did i spend on taxis", "total", "taxi").answer
    assert answer.startswith("£65 in all.")
    assert "- 2026-03-03: " in answer


def test_a_log_caught_up_in_one_sitting_is_not_judged_again(diary, judge):
    diary.tell("03-20", "5 mar ran 10k easy", "ran 8k on 12 mar", "19 mar ran 5k")
    judge.bears("5 mar ran 10k easy", "19 mar ran 5k", "corrects")
    assert diary.lead("03-21", "how far did i run", "total", "ran") == "23 km in all."


def test_the_longest_and_the_quickest(diary):
    diary.tell("03-01", "ran 10k in 58:30")
    diary.tell("03-03", "ran 6k in 35:10")
    assert diary.lead("03-09", "whats my longest run", "most", "ran") == "10 km: ran 10k in 58:30"
    assert diary.lead("03-09", "whats my quickest run", "least") == "35:10: ran 6k in 35:10"
    assert diary.lead("03-09", "have i ever run under 40 minutes", "yesno") == "Yes."
    assert diary.lead("03-09", "have i ever run more than 12 km", "yesno") == "No."


def test_a_period_goes_by_the_day_of_the_event(diary, cli):
    for day, text in (
        ("10-05", "ran 5k"),
        ("11-01", "ran 7k yesterday"),
        ("11-07", "ran 4k"),
        ("11-20", "ran 9k"),
    ):
        diary.tell(day, text)
    answer = diary.ask("12-10", "how many times did i run in november", "count", "ran").answer
    assert answer == "2 times.\n\n- 2026-11-07: ran 4k\n- 2026-11-20: ran 9k"
    assert diary.lead("12-10", "how much more did i run in november than in october", "difference") == "1 km."
    listed = cli("memories", "list", "--type", "event", "--before", "2026-11-01", "--json").json
    assert sorted(claim["text"] for claim in listed) == ["ran 5k", "ran 7k yesterday"]

    nothing = diary.ask("12-10", "how many times did i run in december", "count")
    assert not nothing.answered
    assert nothing.answer.startswith("I have nothing on that from 2026-12-01 to 2026-12-31.")


def test_a_follow_up_asks_the_same_of_another_period(diary, judge):
    diary.tell("02-10", "swam")
    diary.tell("03-02", "swam")
    diary.tell("03-03", "swam")
    judge.reads("in february", "ask")
    judge.reads("how often did i swim", "ask", operation="count")
    judge.borrows("in february", "how often did i swim")
    judge.accepts("swim", "swam")
    chat = diary.aria.chat()
    assert chat.send("how often did i swim in march").answer.startswith("2 times.")
    assert chat.send("and in february?").answer.startswith("1 time.")


def test_an_occasion_bounds_a_count_and_some_can_be_left_out(diary, judge):
    diary.tell("03-01", "swam at the lido")
    diary.tell("03-02", "had the operation")
    diary.tell("03-05", "swam at the lido")
    diary.tell("03-06", "swam in the sea")
    judge.accepts("swim", "swam")
    judge.accepts("operation", "operation")
    assert diary.lead("03-09", "how often did i swim since my operation", "count") == "2 times."
    assert diary.lead("03-09", "apart from the lido, how often did i swim", "count") == "1 time."


def test_nothing_found_is_never_zero(diary):
    diary.tell("03-01", "ran 6k")
    assert not diary.ask("03-09", "how many times did i swim", "count").answered


@pytest.mark.parametrize("operation", ["when", "since"])
def test_a_day_that_rests_on_a_doubtful_statement_is_only_a_guess(diary, monkeypatch, operation):
    diary.tell("03-01", "ran 6k")
    assert diary.ask("03-09", "my last run, how long ago", operation, "ran").answered
    monkeypatch.setitem(decision("belongs").thresholds, "firm", 1.01)
    turn = diary.ask("03-09", "my last run, how long ago", operation, "ran")
    assert not turn.answered and "guess" in turn.answer and "8 days" in turn.answer


def test_how_long_since_in_the_unit_asked_for(diary):
    diary.tell("03-02", "changed the boiler filter today")
    assert diary.lead("03-09", "how long since i changed the boiler filter", "since", "filter") == "7 days."
    assert diary.lead("03-24", "how many weeks ago did i change the filter", "since") == "3 weeks (22 days)."


def test_a_day_that_an_event_mentions_is_counted_down_to(diary):
    diary.tell("02-04", "entered the regatta, Sunday 22 March")
    assert (
        diary.lead("03-02", "how many days until the regatta", "until", "regatta") == "20 days: 2026-03-22."
    )
    assert diary.lead("03-02", "when did i enter the regatta", "when").startswith("2026-02-04")
    assert diary.lead("12-20", "how many days until christmas", "until") == "5 days: 2026-12-25."


def test_two_things_are_compared(diary):
    diary.tell("03-02", "bought a kettle on saturday, £30")
    diary.tell("03-10", "bought a toaster, £42.50")
    question = "how many days between buying the kettle and buying the toaster"
    assert diary.lead("03-12", question, "between", "bought") == "10 days."
    assert (
        diary.lead("03-12", "which came first, the toaster or the kettle", "first")
        == "The kettle, on 2026-02-28."
    )
    assert (
        diary.lead("03-12", "which was dearer, the kettle or the toaster?", "most") == "The toaster: £42.50."
    )
    assert diary.lead("03-12", "how much more was the toaster than the kettle", "difference") == "£12.50."


def test_a_missing_piece_is_named(diary):
    diary.tell("03-02", "bought a kettle")
    turn = diary.ask("03-12", "which came first, the kettle or the piano?", "first", "bought")
    assert not turn.answered
    assert turn.answer.startswith("I cannot work that out: I do not know when this was: the piano.")


def test_things_count_by_their_number_and_occasions_once(diary):
    diary.tell("03-01", "bought 3 ferns")
    diary.tell("03-05", "bought a cactus")
    assert diary.lead("03-09", "how many plants have i bought", "count", "bought") == "4."
    assert diary.lead("03-09", "how many times did i buy plants", "count") == "2 times."


def test_a_later_tally_beats_the_count(diary):
    diary.tell("03-01", "gave blood")
    diary.tell("06-01", "gave blood, that makes 15")
    diary.tell("09-01", "gave blood")
    assert diary.lead("09-09", "how many times have i given blood", "count", "gave blood") == "16 times."


def test_yes_or_no_goes_by_the_newest_word(diary, judge):
    diary.tell("02-01", "joined the gym", kind="routine")
    diary.tell("03-01", "quit the gym, never go anyway")
    diary.tell("03-03", "ran 10k in 58:30")
    judge.accepts("gym", "joined", stance="yes")
    turn = diary.ask("03-09", "am i still a member of the gym", "yesno", "quit", stance="no")
    assert turn.answer.startswith("No.\n\n- 2026-03-01: quit the gym, never go anyway")
    assert "ran 10k" not in turn.answer
    assert diary.lead("03-09", "have i ever been in a gym", "yesno") == "Yes."


def test_a_task_was_done_on_the_day_that_it_was_ticked_off(diary, aria, clock):
    clock.set("2026-03-01T09:00")
    aria.add_tasks("post the parcel")
    before = diary.ask("03-02", "did i post the parcel?", "yesno", "parcel … done", stance="yes")
    assert not before.answer.startswith("Yes")
    aria.done("parcel")
    after = diary.ask("03-09", "did i post the parcel?", "yesno")
    assert after.answer == "Yes.\n\n- 2026-03-02: post the parcel … done"


def test_a_question_that_opens_with_its_verb(diary):
    diary.tell("03-01", "the survey came back fine")
    assert diary.lead("03-02", "did the survey come back ok", "yesno", "came back", stance="yes") == "Yes."
    assert len(diary.aria.claims()) == 1


def test_a_passing_state_is_not_still_so_weeks_later(diary):
    diary.tell("03-01", "Maya's off school", kind="temporary")
    assert not diary.ask("04-12", "is Maya off school", "yesno", "off school", stance="yes").answered


def test_what_has_changed(diary, judge):
    judge.bears("Priya", "Owen", "replaces")
    diary.tell("09-01", "my manager is Priya", kind="relationship")
    diary.tell("11-03", "my new manager is Owen", kind="relationship")
    answer = diary.ask("12-01", "whats changed at work since october", "changes").answer
    assert "- 2026-11-03: my new manager is Owen (before: my manager is Priya)" in answer


def test_a_period_lists_its_events(diary, judge):
    diary.tell("02-20", "painted the gate")
    diary.tell("03-02", "power cut saturday, 40 min", "fixed the tap")
    judge.reads("what did i do", "ask-period")
    assert diary.aria.ask("what did i do last week").answer.endswith(
        "\n\n- 2026-02-28: power cut saturday, 40 min"
    )


def test_in_german(diary):
    diary.tell("03-01", "getankt für 58,40 Euro")
    diary.tell("03-09", "am Samstag 41 € getankt")
    assert (
        diary.lead("03-10", "wie viel hab ich im März fürs Tanken bezahlt", "total", "getankt")
        == "99,40 € insgesamt."
    )
    assert diary.lead("03-10", "wie oft hab ich getankt", "count") == "2 Mal."
    assert diary.lead("03-10", "wann hab ich zuletzt getankt", "when") == "2026-03-07, 3 Tage her."


def test_imported_chats_count_a_retold_occasion_once(diary, judge):
    diary.imports(
        (
            "03-02",
            "Any tips for a rainy day? By the way, I bought a tent for $200 on February 10th. It is green.",
        ),
        ("03-20", "I keep admiring the tent that I bought for $200. Where could I go in May?"),
        ("03-25", "I need a packing list. I bought a stove yesterday. It cost me $45."),
    )
    assert diary.lead("04-01", "How much did I spend on camping gear?", "total", "bought") == "$245 in all."
    question = "How many weeks passed between the day I bought the tent and the day I got the stove?"
    assert diary.lead("04-01", question, "between") == "6 weeks (42 days)."


def test_no_cap_cuts_a_count_short_and_progress_is_shown(judge, home, clock, tmp_path):
    class Watching(Listener):
        def progress(self, task, done, total):
            steps.append((task, done == total))

    steps = []
    with Aria.open(home, clock=clock, listener=Watching()) as aria:
        diary = Diary(aria, judge, clock, tmp_path)
        days = [f"{month:02}-{day:02}" for month in range(1, 8) for day in range(1, 21)]
        diary.imports(*((day, f"I swam {at + 2} lengths today.") for at, day in enumerate(days)))
        assert diary.lead("09-01", "how many times did i swim", "count", "swam") == "140 times."
        assert {("Working it out", False), ("Working it out", True)} <= set(steps)
        assert diary.lead("09-01", "how many times did i swim in february", "count") == "20 times."


def test_a_chat_model_does_not_do_the_arithmetic(model, diary):
    diary.tell("03-01", "swam")
    diary.tell("03-02", "swam")
    assert diary.lead("03-09", "how often did i swim", "count", "swam") == "2 times."


def test_what_is_suspended_does_not_count(diary):
    diary.tell("03-01", "swam at the lido")
    diary.tell("03-02", "swam in the sea")
    diary.tell("03-03", "swam in the lake")
    diary.aria.suspend(diary.aria.claims()[0].id)
    assert "lido" not in (answer := diary.ask("03-09", "how often did i swim", "count", "swam").answer)
    assert answer.startswith("2 times.")


def test_another_tool_gets_the_answer_but_no_secret_and_changes_nothing(diary, judge):
    diary.tell("03-01", "swam at the lido")
    judge.reads("locker", "event", level="secret")
    diary.tell("03-02", "swam, locker code 7731", kind=None)
    judge.reads("how often did i swim", "ask", operation="count")
    judge.accepts("how often", "swam")
    turn = diary.aria.shareable_answer("how often did i swim")
    assert turn.answer.startswith("2 times.")
    assert "7731" not in repr(turn)

    before = diary.aria.claims(), diary.aria.conversations()
    assert not diary.aria.shareable_answer("remember that I own a yacht").answered
    assert (diary.aria.claims(), diary.aria.conversations()) == before


def test_of_two_days_in_a_sentence_the_one_asked_about_counts(diary):
    diary.imports(("03-20", "I placed my order on March 2nd and the sofa was delivered on March 12th."))
    assert (
        diary.lead("03-22", "How long ago was the sofa delivered, in days?", "since", "delivered")
        == "10 days."
    )


def test_a_chat_that_names_no_day_gives_no_span(diary):
    diary.imports(("03-20", "I once flew a glider over the Alps."))
    assert not diary.ask("03-22", "How many months ago did I fly a glider?", "since", "glider").answered


def test_a_total_of_two_named_things_needs_both(diary, judge):
    diary.tell("03-01", "bought the kettle, £30")
    judge.accepts("kettle", "kettle")
    turn = diary.ask("03-09", "what was the total cost of the kettle and the piano", "total")
    assert not turn.answered
    assert "no amount for this: the piano" in turn.answer


def test_a_total_of_two_named_things_counts_one_that_is_doubtful_only_as_a_member(diary, judge, monkeypatch):
    diary.tell("03-01", "kettle £30")
    diary.tell("03-02", "toaster £20")
    members = Gatherer.members

    def doubting_the_toaster(*arguments):
        sure, _, are_clear = members(*arguments)
        return Members(sure[:1], sure[1:], are_clear)

    monkeypatch.setattr(Gatherer, "members", doubting_the_toaster)
    question = "what was the total cost of the kettle and the toaster"
    assert diary.lead("03-09", question, "total", "kettle", "toaster") == "£50 in all."


def test_the_parts_of_a_sentence_are_read_together_unless_each_has_its_amount(diary, judge):
    judge.parts_at("took ages", "parking")
    diary.tell("03-02", "plumber came yesterday, took ages. 80 quid")
    diary.tell("03-05", "plumber £40, parking £3")
    assert diary.ask("03-09", "what did the plumber cost", "total", "plumber").answer == (
        "£120 in all.\n\n- 2026-03-01: plumber came yesterday, took ages. 80 quid\n- 2026-03-05: plumber £40"
    )


def test_a_change_runs_from_the_first_reading_to_the_last(diary):
    for day, text in (("03-01", "weight 82"), ("03-08", "weight 81.5"), ("03-15", "weight 79.5")):
        diary.tell(day, text)
    assert diary.lead("03-16", "by how much has my weight dropped", "difference", "weight") == "2.5."


def test_what_was_told_of_one_by_one_is_counted_and_a_changed_number_only_guessed(diary):
    diary.tell("02-01", "my kayak is a red Dagger", "keep 4 hens", kind="fact")
    diary.tell("03-01", "picked up a folding kayak", "took in a rescue hen", kind="fact")
    assert diary.lead("03-09", "how many kayaks do i own", "count", "kayak") == "2."
    diary.judge.accepts("", "kayak", chance=0.001)
    guess = diary.ask("03-09", "how many hens do i have", "count", "hen")
    assert (guess.answered, guess.answer.partition("\n")[0].endswith("guess: 5.")) == (False, True)


def test_a_thing_came_when_it_was_first_told_of(diary):
    diary.tell("02-01", "the puppy came home")
    diary.tell("03-01", "collected the caravan")
    diary.tell("04-01", "puppy chewed a boot")
    diary.judge.reads("came first", "ask", operation="first")
    diary.judge.accepts("puppy", "puppy")
    diary.judge.accepts("caravan", "caravan")
    answer = diary.aria.ask("which came first, the puppy or the caravan").answer
    assert answer.startswith("The puppy, on 2026-02-01.")


@pytest.mark.parametrize(
    ("told", "answered"), [("i go climbing twice a week", True), ("i go climbing on the usual nights", False)]
)
def test_a_quote_answers_how_often_only_if_it_gives_a_number(diary, told, answered):
    diary.tell("02-01", told, kind="routine")
    turn = diary.ask("03-09", "how many times a week do i climb", "count", "climbing")
    assert (turn.answered, told in turn.answer) == (answered, True)


def test_a_number_taken_back_corrects_the_event_though_the_judge_is_in_doubt(diary):
    diary.tell("02-01", "diesel 48")
    diary.judge.bears("diesel 54", "sorry", "corrects", chance=0.3)
    diary.tell("02-14", "diesel 54", "sorry that diesel was 45")
    assert diary.lead("03-09", "what did i spend on diesel", "total", "diesel") == "93 in all."


def test_periods_in_a_list_all_count_and_what_lies_between_does_not(diary):
    for day, text in (("01-10", "rowed 2k"), ("02-10", "rowed 3k"), ("03-10", "rowed 7k")):
        diary.tell(day, text)
    assert diary.lead("04-09", "how far did i row in january and march", "total", "rowed") == "9 km in all."
    assert (
        diary.lead("04-09", "how far did i row in january, february and in march", "total") == "12 km in all."
    )
