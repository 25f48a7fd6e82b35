"""People as they really type: changes, fragments, follow-ups, slips of the finger."""

from datetime import date, datetime

import pytest


def texts(claims):
    return [claim.text for claim in claims]


def leads_with(turn, words):
    return turn.answered and words in turn.sources[0].text and words in turn.answer.split("—")[0]


@pytest.fixture
def chat(aria):
    return aria.chat()


def test_a_new_password_in_other_words_leads(aria):
    aria.remember("wifi password is tulip-4471")
    aria.remember("new wifi pw is Otter99")
    assert leads_with(aria.ask("whats the wifi password"), "Otter99")


def test_a_correction_in_chat_replaces_visibly_and_can_be_undone(aria, chat):
    aria.remember("i work at Brightwell as a data engineer")
    turn = chat.send("no thats wrong, i work at northwind now")
    assert "Brightwell" in turn.notices[0]
    assert leads_with(aria.ask("where do i work"), "northwind")
    chat.undo()
    assert "northwind" not in aria.ask("where do i work").answer


def test_a_fragment_keeps_what_it_corrects(aria, chat):
    chat.send("remember the garage code is 4417")
    chat.send("actually it's 4471")
    [claim] = aria.claims()
    assert ("garage code" in claim.text, "4471" in claim.text, "4417" in claim.text) == (True, True, False)
    assert leads_with(aria.ask("what's the garage code?"), "4471")


def test_a_change_that_never_became_a_claim_still_leads(aria, chat):
    chat.send("the shed lock code is 4417")
    chat.send("oops no, 4471")
    assert aria.claims() == []  # a credential is not learned in passing
    turn = aria.ask("whats the code for the shed")
    assert leads_with(turn, "4471")
    assert "4417" in turn.answer.split("4471")[-1] and "earlier" in turn.answer


def test_a_second_allergy_is_noted_and_both_are_answered(aria, chat):
    aria.remember("theo is allergic to peanuts")
    turn = chat.send("turns out theo's also allergic to sesame")
    assert (turn.answer, turn.answered, "Noted" in turn.notices[0]) == ("Got it.", True, True)
    answer = aria.ask("what is theo allergic to").answer
    assert ("peanuts" in answer, "sesame" in answer, "earlier" in answer) == (True, True, False)


@pytest.mark.parametrize(
    ("message", "question", "answer"),
    [
        ("hi, I'm Jonas. I work as a nurse", "what's my name?", "Jonas"),
        ("parkrun pb today 31:40", "whats my parkrun pb", "31:40"),
        ("passport expires nov 2027", "when does my pasport run out", "2027"),
        ("hab jetzt nen neuen zahnarzt, Dr. Albers", "wie heißt mein zahnarzt", "Albers"),
    ],
)
def test_what_is_said_in_passing_is_learned_and_found(aria, message, question, answer):
    aria.ask(message)
    assert answer in " ".join(texts(aria.claims()))
    assert leads_with(aria.ask(question), answer)


def test_recall_finds_a_misspelt_word_but_does_not_respell_a_real_one(aria):
    aria.remember("passport expires nov 2027")
    aria.remember("the plant by the window needs little water")
    assert texts(aria.recall("pasport")) == ["passport expires nov 2027"]
    assert aria.recall("planet") == []


@pytest.mark.parametrize(
    ("message", "facts"),
    [
        (
            "i dont eat pork and i really cant stand coriander",
            ["i dont eat pork", "i really cant stand coriander"],
        ),
        (
            "I take vitamin D. The spare key is with Noor.",
            ["I take vitamin D.", "The spare key is with Noor."],
        ),
    ],
)
def test_each_fact_becomes_its_own_claim(aria, message, facts):
    aria.ask(message)
    assert texts(aria.claims()) == facts


def test_a_change_retires_only_its_part_of_a_claim(aria):
    whole = aria.remember("I live in Bristol and I work at Tern Media")
    assert texts(aria.remember("I moved to Cardiff").replaced) == ["I live in Bristol"]
    assert texts(aria.claims()) == ["I work at Tern Media", "I moved to Cardiff"]
    assert aria.claim(whole.id).status == "active"


def test_a_follow_up_keeps_its_subject(aria, chat):
    aria.remember("i work at Brightwell")
    aria.remember("my sister Imogen is a nurse at the royal infirmary")
    chat.send("who is my sister")
    assert leads_with(chat.send("and where does she work?"), "infirmary")


def test_follow_ups_keep_their_subject_over_several_turns_and_commands(cli, ask, shelve):
    for car, base in (("Golf", 100), ("Clio", 200), ("Panda", 300)):
        goods = ("Tyres cost", "A service costs", "A windscreen costs")
        prices = "\n\n".join(f"{good} {base + at} euros." for at, good in enumerate(goods))
        shelve(f"{car}.md", f"# {car}\n\n{prices}\n")
    turns = [ask("How much are tyres for the Clio?")]
    turns += [ask("-c", question) for question in ("What about a service?", "And a windscreen?")]
    assert [turn["sources"][0]["citation"].split(".")[0] for turn in turns] == ["Clio"] * 3


def test_what_it_was_before_goes_the_other_way(aria, chat, clock):
    aria.remember("rent is 950 a month")
    clock.advance(days=60)
    aria.remember("landlord put the rent up to 1020")
    assert leads_with(chat.send("how much is my rent"), "1020")
    assert leads_with(chat.send("what was it before?"), "950")


def test_a_list_gathers_everything_on_the_subject_with_dates(aria, clock):
    for fact in ("my sister Imogen lives in glasgow", "i work at Brightwell", "imogen's bday is 3 may"):
        aria.remember(fact)
        clock.advance(days=1)
    lines = aria.ask("tell me about imogen").answer.splitlines()
    assert [("glasgow" in line, "2026-03-0" in line) for line in lines] == [(True, True), (False, True)]


def test_what_held_before_ends_a_list(aria, clock):
    aria.remember("my brother Piet lives in Ghent")
    clock.advance(days=40)
    aria.remember("Piet has moved to Lille")
    now, before = aria.ask("tell me about Piet").answer.splitlines()
    assert ("Lille" in now, "Ghent" in before, "not current" in before) == (True, True, True)


def test_a_question_takes_its_subject_from_the_statement_in_its_sentence(aria):
    aria.remember("i cant stand celery")
    aria.remember("Wanda is allergic to walnuts")
    assert "walnuts" in aria.ask("Wanda is staying with us now, is there anything she cant eat?").answer


@pytest.mark.parametrize(
    ("filler", "fact", "question"),
    [
        ("bus {} runs out to the {}", "warranty expires nov 2027", "when does my warrenty run out"),
        ("bei Bank {} ist die {} nah", "Sparkonto läuft über die Ökobank", "Wo habe ich mein Konto?"),
    ],
)
def test_a_slip_or_the_end_of_a_compound_is_found_among_many(aria, model, filler, fact, question):
    aria.remember(fact)
    for number, place in enumerate(6 * ["Marina", "Arena", "Plaza", "Oper"]):
        aria.chat(memory=False).send(filler.format(number, place))
    aria.ask(question)
    assert fact in model.requests[-1]["messages"][-1]["content"]


def test_a_model_is_given_what_was_said_just_after_the_best_match(aria, model, judge):
    judge.accepts("who did i book", "booked the van")
    chat = aria.chat(memory=False)
    chat.send("booked the van for the move")
    chat.send("Halloran, 85 a day")
    for number in range(20):
        aria.chat(memory=False).send(f"move: box {number} goes in the van")
    aria.ask("who did i book the van for the move with")
    assert "Halloran" in model.requests[-1]["messages"][-1]["content"]


def test_a_near_miss_is_declined_and_the_turn_says_so(cli, ask):
    cli("remember", "mums birthday is 14 july")
    assert ask("when is mums birthday")["answered"]
    turn = ask("when is dads birthday")
    assert (turn["answered"], turn["answer"].startswith("I have nothing")) == (False, True)


def test_a_finer_detail_replaces_nothing(aria):
    aria.remember("I live in Paris")
    aria.remember("I live in Apartment 4B")
    assert len(aria.claims()) == 2


@pytest.mark.parametrize(
    "text", ["I'm allergic to penicillin according to today's test", "I quit smoking today"]
)
def test_what_began_today_lasts(aria, clock, text):
    aria.remember(text)
    clock.advance(days=30)
    assert texts(aria.claims()) == [text]


def test_a_chinese_name_does_not_make_the_question_chinese(aria):
    assert aria.ask("Who is 王伟?").answer == "I have nothing on that."


def test_a_credential_enters_a_prompt_only_when_asked_for(cli, ask, model):
    cli("remember", "bike lock code 8812")
    assert ask("what's wrong with my code?", stdin="print(1")["sources"] == []
    assert "8812" not in model.sent
    ask("whats my bike lock code")
    assert "8812" in model.sent


def test_a_model_gets_weak_matches_and_both_versions_in_date_order(aria, model, clock):
    aria.remember("plumber is Dario")
    aria.chat(memory=False).send("i live in Leeds")  # logged, but never learned
    clock.advance(days=30)
    aria.chat(memory=False).send("finally moved, im in York now")
    aria.ask("where do i live")
    prompt = model.requests[-1]["messages"][-1]["content"]
    assert prompt.index("Leeds") < prompt.index("York") < prompt.index("newer one holds")
    assert "Dario" in prompt


def test_what_happened_in_a_month_gives_its_main_events(aria, clock):
    aria.remember("passed my driving test today")
    clock.advance(days=9)
    aria.ask("went to lisbon for the weekend, loved it")
    aria.ask("ugh so tired")
    clock.set("2026-04-06T10:00")
    aria.remember("sold the piano")
    aria.dream(monthly=True)
    answer = aria.ask("what happened in march?").answer
    assert [word in answer for word in ("driving test", "lisbon", "tired", "piano")] == [
        True,
        True,
        False,
        False,
    ]


class TestTheAgendaFollows:
    @pytest.fixture(autouse=True)
    def on_a_friday(self, clock):
        clock.set("2026-12-25T10:00")

    @pytest.mark.parametrize("question", ["whats coming up", "whats on wednesday"])
    def test_what_is_booked_is_coming_up(self, aria, question):
        aria.ask("MOT booked for 30 dec")
        assert "MOT" in aria.ask(question).answer

    @pytest.mark.parametrize(
        "words",
        ["renewed the car insurance", "mark the car insurance as done", "mark it done", "that's done"],
    )
    def test_a_task_is_ticked_off_with_a_notice_and_undo(self, aria, chat, words):
        aria.ask("need to ring the vet")
        chat.send("remind me to renew the car insurance")
        assert "car insurance" in aria.ask("whats on my todo list").answer
        assert any(notice.startswith("Ticked off") for notice in chat.send(words).notices)
        assert [entry.text for entry in aria.todo()] == ["need to ring the vet"]
        chat.undo()
        assert len(aria.todo()) == 2

    @pytest.mark.parametrize(
        "words", ["tick off the car insurance", "tick the car insurance off", "cross the car insurance off"]
    )
    def test_an_order_to_tick_off_is_no_new_task(self, aria, chat, words):
        aria.remember("remind me to renew the car insurance")
        chat.send(words)
        assert aria.todo() == []

    def test_words_that_fit_either_task_do_not_tick_off_the_older(self, aria, chat):
        aria.ask("need to ring the vet")
        chat.send("remind me to renew the car insurance")
        chat.send("tick it off")
        assert "need to ring the vet" in [entry.text for entry in aria.todo()]

    @pytest.mark.parametrize("words", ["renewed the car insurance", "cross the car insurance off"])
    def test_remember_ticks_off_too(self, aria, words):
        aria.remember("remind me to renew the car insurance")
        assert "Ticked off" in aria.remember(words).notices()[0]
        assert aria.todo() == []

    @pytest.mark.parametrize("words", ["The dentist appointment was cancelled", "that was cancelled"])
    def test_what_is_cancelled_leaves_the_agenda(self, aria, chat, words):
        chat.send("The dentist appointment is tomorrow")
        assert [entry.due for entry in aria.agenda()] == [date(2026, 12, 26)]
        chat.send(words)
        assert aria.agenda() == []

    def test_what_is_moved_stands_at_the_new_time_only(self, aria, chat):
        aria.remember("physio appt 30 dec 2pm")
        assert (
            "Thu 2026-12-31 at 11:00" in chat.send("physio rang, moved my appt to thursday at 11").notices[0]
        )
        assert [entry.due for entry in aria.agenda()] == [datetime.fromisoformat("2026-12-31T11:00Z")]
        chat.undo()
        assert [entry.due for entry in aria.agenda()] == [datetime.fromisoformat("2026-12-30T14:00Z")]

    def test_a_terse_move_takes_only_the_entry_that_it_names(self, aria, chat):
        aria.remember("optician thurs 4.15")
        aria.remember("dentist tues 3pm")
        chat.send("optician moved to sat at 9")
        assert [entry.text for entry in aria.agenda()] == ["optician moved to sat at 9", "dentist tues 3pm"]

    def test_word_of_a_move_to_another_month_is_in_effect_at_once(self, aria):
        aria.remember("Our wedding is in June")
        aria.remember("We postponed the wedding until October")
        assert texts(aria.claims()) == ["We postponed the wedding until October"]

    def test_a_task_is_ticked_off_whole(self, aria, chat):
        chat.send("remind me to chase the pulley order weds 10am")
        chat.send("chased the pulley order")
        assert (aria.todo(), aria.agenda()) == ([], [])

    @pytest.mark.parametrize("words", ["take the rice off in 20 mins", "in 20 Minuten Wäsche aufhängen"])
    def test_a_task_with_a_delay_is_an_entry(self, judge, aria, words):
        judge.reads(words, "task")
        aria.ask(words)
        assert [entry.due for entry in aria.agenda()] == [datetime.fromisoformat("2026-12-25T10:20Z")]

    def test_a_list_in_chat_makes_a_task_of_each_item(self, aria):
        aria.ask("todo: sort out council tax, change address on licence, book the booster")
        assert len(aria.todo()) == 3

    @pytest.mark.parametrize(
        "question",
        [
            "do i need to renew my passport",
            "should i call the dentist tomorrow?",
            "is tomorrow the 5th",
            "schafft man 5 km in 20 minuten",
        ],
    )
    def test_a_question_is_no_task(self, aria, question):
        aria.ask(question)
        assert aria.claims() == []
