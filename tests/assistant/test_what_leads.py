"""Of the statements that answer, which one leads. The judge is scripted."""

import pytest

from aria_cli.understanding.decisions import decision


@pytest.fixture
def tell(aria, judge, clock):
    """Says something in a chat of its own, and lets a week pass."""

    def say(text, kind="fact", **options):
        judge.reads(text, kind)
        aria.chat(**options).send(text)
        clock.advance(days=7)

    return say


def quotes(turn):
    assert turn.answered, turn.answer
    return turn.answer.split("\n\n")


def test_an_event_does_not_outdate_a_state(aria, judge, tell):
    tell("i drive a 2017 skoda octavia, reg YD17 KLM")
    tell("car passed its MOT, needed two tyres, £212 all in", "event")
    judge.accepts("car reg", "YD17", "MOT")
    lead = quotes(aria.ask("whats my car reg"))[0]
    assert ("YD17" in lead, "earlier" in lead, "out of date" in lead) == (True, False, False)


def test_the_latest_of_many_measurements_answers(aria, judge, tell):
    tell("my weight is 90 kg")
    for at in range(25):
        tell(f"{'my weight' if at < 24 else 'before breakfast, in socks, weight'} {89 - at} kg", "event")
    judge.accepts("my weight", "weight")
    turn = aria.ask("what is my weight?")
    assert "65 kg" in quotes(turn)[0]
    assert "earlier" not in turn.answer


def test_a_state_that_begins_later_follows_the_one_that_holds(aria, judge, tell):
    tell("Tom's a teacher at Roundhay high", "relationship")
    judge.bears("Roundhay", "Allerton", "replaces")
    tell("Tom's got a new job at Allerton Grange starting 1 September", "relationship")
    judge.accepts("Tom work", "Roundhay", "Allerton")
    now, coming = quotes(aria.ask("where does Tom work"))
    assert ("Roundhay" in now, "Allerton" in coming, "2026-09-01" in coming) == (True, True, True)


def test_a_successor_leads_though_it_shares_no_word_with_the_question(aria, judge, tell):
    tell("started reading Piranesi")
    tell("finished Piranesi, loved it, 5/5", "event")
    judge.bears("started reading Piranesi", "Hail Mary", "replaces")
    tell("started Project Hail Mary")
    judge.accepts("reading", "started reading Piranesi")
    new, old = quotes(aria.ask("what am i reading at the moment"))
    assert ("Hail Mary" in new, "Piranesi" in old, "not current" in old) == (True, True, True)


def test_what_ended_a_state_leads(aria, judge, tell):
    tell("i go to the gym on Mill Road", "routine")
    judge.bears("Mill Road", "quit", "ends")
    tell("quit the gym, never go anyway", "event")
    tell("ran 10k in 58:30", "event")
    judge.accepts("gym", "Mill Road")
    assert "quit" in quotes(aria.ask("which gym do i go to"))[0]


def test_a_new_dose_leads_without_other_words(aria, judge, tell):
    tell("mum takes 5mg amlodipine for her blood pressure", "health")
    judge.reads("tooth", "event")
    judge.bears("5mg", "10mg", "replaces")
    chat = aria.chat()
    for text in ("Leo lost his first tooth today", "mum's gone up to 10mg"):
        chat.send(text)
    judge.accepts("amlodipine", "5mg amlodipine")
    assert quotes(aria.ask("how much amlodipine is mum on?"))[0].startswith("> mum's gone up to 10mg\n")


def test_what_may_replace_a_claim_leads_if_it_comes_near_to_answering(aria, judge, tell, doubtful):
    tell("the cleaner comes on Mondays", "routine")
    doubtful("Mondays", "Thursdays")
    tell("Thursdays suit Ola better", "routine")
    assert [claim.status for claim in aria.claims()] == ["active", "active"]
    judge.accepts("cleaner", "Mondays")
    old, new = quotes(aria.ask("when does the cleaner come?"))
    assert ("Mondays" in old, "out of date" in old, "Thursdays" in new) == (True, True, True)
    judge.accepts("cleaner", "Thursdays", chance=0.4)
    new, old = quotes(aria.ask("when does the cleaner come?"))
    assert ("Thursdays" in new, "Mondays" in old, "out of date" in old) == (True, True, True)


def test_two_claims_that_were_both_kept_are_not_judged_again(aria, judge, tell):
    tell("theo is allergic to peanuts")
    tell("theo is allergic to sesame")
    judge.bears("peanuts", "sesame", "replaces")
    judge.accepts("theo", "allergic")
    turn = aria.ask("what is theo allergic to")
    assert (len(quotes(turn)), "earlier" in turn.answer) == (2, False)


def test_a_change_that_never_became_a_claim_leads(aria, judge, tell):
    tell("I live in Berlin", "identity")
    tell("I moved to Lisbon last weekend", "identity", memory=False)
    judge.accepts("live", "Berlin", "Lisbon")
    judge.bears("Berlin", "Lisbon", "replaces")
    new, old = quotes(aria.ask("where do I live?"))
    assert ("Lisbon" in new, "Berlin" in old, "earlier" in old) == (True, True, True)


def test_a_bare_correction_leads(aria, judge):
    judge.borrows("4471", "shed lock code")
    judge.bears("4417", "4471", "corrects")
    chat = aria.chat(memory=False)
    for text in ("the shed lock code is 4417", "oops no, it is 4471 in fact"):
        chat.send(text)
    judge.accepts("shed", "4417")
    new, old = quotes(aria.ask("whats the code for the shed"))
    assert ("4471" in new, "4417" in old, "earlier" in old) == (True, True, True)


def test_what_held_before_or_in_a_named_period_leads_when_that_is_asked(aria, judge, tell, clock):
    tell("rent is 950 a month")
    clock.set("2026-06-01T10:00")
    judge.bears("950", "1020", "replaces")
    tell("rent went up to 1020")
    judge.accepts("rent", "950", "1020")
    judge.reads("before", "ask-before")
    questions = ("how much is the rent?", "what was the rent before?", "what was the rent in April?")
    assert ["950" in quotes(aria.ask(question))[0] for question in questions] == [False, True, True]


def test_a_value_is_read_with_the_part_of_its_message_that_names_the_subject(aria, judge, tell):
    judge.parts_at("its now")
    tell("Ilya rang, its now 1,900 with the gutters")
    judge.accepts("Ilya", "Ilya rang … its now")
    assert "1,900" in quotes(aria.ask("what are we paying Ilya?"))[0]


def test_news_of_which_no_part_answers_alone_leads_as_a_whole(aria, judge, tell):
    tell("piano is a Welmar upright")
    judge.accepts("piano", "is a Welmar")
    judge.accepts("piano", "sold. collected a Kawai")
    judge.bears("is a Welmar", "sold. collected a Kawai", "replaces")
    tell("Welmar cracked. sold. collected a Kawai")
    new, old = quotes(aria.ask("what piano do i have"))
    assert new.startswith("> … sold. collected a Kawai\n")
    assert ("is a Welmar" in old, "earlier" in old) == (True, True)


def test_a_message_is_not_read_whole_once_a_claim_of_it_is_suspended(aria, judge, tell):
    tell("tuner rang. now 11 july")
    judge.accepts("tuner", "rang. now 11")
    assert "11 july" in quotes(aria.ask("when is the tuner coming"))[0]
    aria.suspend(aria.claims()[-1].id)
    assert "11 july" not in aria.ask("when is the tuner coming").answer


def test_a_new_value_told_as_an_event_leads_over_word_that_the_old_one_has_ended(aria, judge, tell):
    tell("our hen is called Dot")
    judge.bears("called Dot", "fox", "ends")
    tell("lost Dot to the fox")
    tell("fetched a new hen, Pearl", "event")
    judge.accepts("hen called", "called Dot", "Pearl")
    assert "Pearl" in quotes(aria.ask("whats the hen called"))[0]


@pytest.mark.parametrize(("bearing", "leader"), [("both_hold", "Quay"), ("replaces", "Mill")])
def test_a_less_sure_newer_answer_leads_only_if_it_may_outdate_the_sure_one(
    aria, judge, tell, monkeypatch, bearing, leader
):
    monkeypatch.setitem(decision("answers").thresholds, "sure", 0.999)
    tell("Ida lives in Quay Street")
    tell("Ina lives in Mill Lane")
    judge.accepts("Ida live", "Quay")
    judge.accepts("Ida live", "Mill", chance=0.995)
    judge.bears("Quay", "Mill", bearing)
    answers = quotes(aria.ask("where does Ida live"))
    assert (len(answers), leader in answers[0]) == (2, True)


def test_borrowed_words_go_out_of_date_with_the_claim_that_they_are(aria, judge, tell):
    judge.borrows("must visit", "Ida lives in Quay Street")
    chat = aria.chat()
    for text in ("Ida lives in Quay Street", "must visit"):
        chat.send(text)
    judge.bears("Quay", "Mill", "replaces")
    judge.bears("must visit", "Mill", "both_hold")
    tell("Ida has a flat in Mill Lane")
    judge.accepts("visit Ida", "Quay")
    assert "Mill" in quotes(aria.ask("where do i visit Ida"))[0]


def test_a_near_miss_is_declined(aria, judge, tell):
    tell("Maya's best friend is Isla, her mum is Kirsty 07700 900123", "relationship")
    judge.accepts("Maya's mum", "Kirsty", chance=0.02)
    assert not aria.ask("who is Maya's mum?").answered


def test_the_judge_reads_few_pairs_and_no_stored_text(aria, judge, tell, monkeypatch):
    for number in range(40):
        tell(f"crate {number} is in the loft", memory=bool(number % 2))
    judge.accepts("crate 7", "crate 7 ")
    pairs, answers = [], judge.answers
    monkeypatch.setattr(judge, "answers", lambda asked: pairs.extend(asked) or answers(asked))
    judge.read.clear()
    assert "crate 7" in quotes(aria.ask("where is crate 7?"))[0]
    assert (len(pairs) <= 14, judge.read) == (True, ["where is crate 7?"])


@pytest.mark.parametrize(
    ("news", "answering", "quote"),
    [
        ("Ros has retired so its Dev doing my back now", "Dev", "> … its Dev doing my back now"),
        ("swapped Ros for Dev, so much nearer", "Dev", "> swapped Ros for Dev, so much nearer"),
    ],
)
def test_news_is_quoted_from_its_new_value_on(aria, judge, tell, news, answering, quote):
    tell("my osteopath is Ros")
    judge.bears("osteopath is Ros", news, "replaces")
    tell(news)
    judge.accepts("osteopath", "osteopath is Ros", answering)
    assert quotes(aria.ask("who is my osteopath"))[0].splitlines()[0] == quote
