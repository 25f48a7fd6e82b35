from pathlib import Path

CV = "# Skills\n\nWelding, Rust and bookkeeping.\n\n# Education\n\nStudied geology in Leeds.\n"


def test_a_memory_is_quoted_with_its_source(cli):
    cli("remember", "My sister Ana lives in Porto")
    result = cli("ask", "where does my sister live?")
    assert result.out == "> My sister Ana lives in Porto\n>\n> — memory, 2026-03-04\n"
    assert "clm_1" in result.err


def test_each_route_gives_its_answer(cli, ask, shelve, configure, home, clock):
    configure('[profile]\npath = "cv.md"')
    (home / "cv.md").write_text(CV)
    cli("remember", "I love jazz")
    shelve("old.md", "---\ntitle: Winter walks\ndate: 2026-01-02\n---\nSnow on the ridge.")
    shelve("new.md", "---\ntitle: Spring sowing\ndate: 2026-03-01\n---\nPeas go in first.")
    questions = ["what music do I like?", "更新了什么吗", "where did I study, according to my CV?"]
    music, latest, profile = map(ask, questions)
    assert (music["route"], music["model"]) == ("personal", None)
    assert "I love jazz" in music["answer"]
    assert latest["route"] == "latest"
    assert latest["answer"].index("Spring sowing") < latest["answer"].index("Winter walks")
    assert profile["route"] == "profile"
    assert "Leeds" in profile["answer"]
    history = ask("what did I ask before?")
    assert history["route"] == "history"
    assert [hit["text"] for hit in history["sources"]] == questions[::-1]
    assert "jazz" not in history["answer"]


def test_questions_replies_and_unrelated_critical_claims_are_no_answers(aria, cli, ask, model):
    cli("remember", "I am allergic to peanuts")
    model.reply = "The ferry leaves from pier nine, I believe."
    for question in ("where does the ferry leave from?", "tell me where the ferry leaves from", "ferry pier"):
        ask(question)
    model.models = []
    turn = aria.ask("where does the ferry leave from?")
    assert (turn.answer, turn.sources) == ("I have nothing on that.", [])


def test_a_question_asked_often_does_not_crowd_out_its_answer(aria):
    chat = aria.chat()
    chat.send("The plumber told us the stopcock is behind the dryer")
    for _ in range(20):
        assert "behind the dryer" in chat.send("where is the stopcock?").answer


def test_how_to_add_a_model_is_told_once(cli):
    assert [cli("ask", "where do I live?").err.count("ollama pull") for _ in range(2)] == [1, 0]


def test_the_answer_is_in_the_language_of_the_message(aria):
    assert aria.ask("Wo wohnt meine Schwester?").answer == "Dazu habe ich nichts."
    assert aria.ask("我姐姐住在哪里？").answer == "我没有这方面的记录。"


def test_personal_questions_use_pinned_notes_but_no_catalogue_or_topic(cli, ask, shelve):
    shelve("records.md", "Music everyone will like: our best jazz records.", "--catalogue")
    cli("ask", "tell me about heavy metal music")
    assert ask("what music do I like?")["sources"] == []
    shelve("me.md", "The music I like most is fado.", "--pin")
    assert "fado" in ask("what music do I like?")["answer"]


def test_a_personal_question_whose_answer_is_on_paper_goes_to_the_documents(ask, shelve):
    shelve("lease.md", "The lease ends on 31 August 2027. No pets are allowed.")
    for question in ("when does my lease end?", "what does the lease say about pets?", "summarise lease.md"):
        turn = ask(question)
        assert (turn["route"], Path(turn["sources"][0]["source"]).name) == ("documents", "lease.md")
        assert "— lease.md" in turn["answer"]


def test_only_the_last_ten_questions_are_listed(aria, clock):
    for number in range(12):
        aria.ask(f"who was king number {number}?")
        aria.ask("thanks")
        clock.advance(minutes=1)
    aria.ask("remember that I keep bees")
    listed = [hit.text for hit in aria.ask("what did I ask before?").sources]
    assert listed == [f"who was king number {number}?" for number in range(11, 1, -1)]


def test_history_goes_by_day_and_subject_and_never_to_claims(aria, clock):
    clock.set("2026-03-02T10:00")
    aria.remember("My sourdough starter is called Fred")
    aria.ask("how do I feed a sourdough starter?")
    clock.set("2026-03-04T10:00")
    aria.ask("how do I patch a tyre?")
    for question in ("what did we discuss on Monday?", "did we ever talk about sourdough?"):
        turn = aria.ask(question)
        assert "how do I feed a sourdough starter?" in turn.answer
        assert "tyre" not in turn.answer
        assert {hit.kind for hit in turn.sources} == {"message"}


def test_a_past_month_without_claims_is_answered_from_rollups(aria, clock, judge):
    judge.reads("working on in March", "ask-period")
    aria.chat(memory=False).send("Today I rebuilt the greenhouse frame with cedar planks.")
    clock.set("2026-05-05T10:00")
    aria.dream(weekly=True)
    turn = aria.ask("What was I working on in March?")
    assert (turn.route, [hit.kind for hit in turn.sources]) == ("history", ["rollup"])
    assert "greenhouse" in turn.answer


def test_topics_are_listed_and_slide_out(aria, clock):
    aria.ask("how do volcanoes erupt?")
    clock.advance(days=60)
    aria.ask("what is a good sourdough hydration?")
    clock.advance(days=40)
    answer = aria.ask("what topics have I been asking about?").answer
    assert "sourdough" in answer
    assert "volcanoes" not in answer


def test_counts_and_lists_come_from_the_whole_store(aria, shelve):
    for number in range(30):
        aria.remember(f"Crate {number} holds {number + 100} bolts", type="fact")
    aria.remember("I prefer window seats")
    for name in ("ferry", "attic", "boiler"):
        shelve(f"{name}.md", f"A few words on the {name}.")
    assert aria.ask("how many memories do you have?").answer.endswith(": 31")
    assert aria.ask("how many memories do you have about bolts?").answer.endswith(": 30")
    assert len(aria.ask("list all my memories").sources) == 31
    assert [hit.text for hit in aria.ask("list all my preferences").sources] == ["I prefer window seats"]
    assert aria.ask("how many documents do I have?").answer.endswith(": 3")
    assert aria.ask("how many documents mention the ferry?").answer.endswith(": 1")
    assert aria.ask("list all documents").answer.count(".md") == 3


def test_a_question_about_all_of_something_is_not_cut_to_the_best_few(aria, judge):
    judge.reads("list all", "ask-all")
    judge.accepts("crates", "crate")
    for number in range(15):
        aria.remember(f"I own crate {number} of bolts", type="fact")
    assert len(aria.ask("list all my crates").sources) == 15


def test_what_the_user_told_and_asked_is_found_by_subject(aria):
    aria.remember("My dog is called Rex")
    chat = aria.chat()
    for text in ("who am I?", "where is Kyoto?", "The wifi password is on the fridge", "what is 2 + 2?"):
        chat.send(text)
    assert [hit.text for hit in chat.send("what did I ask about Kyoto?").sources] == ["where is Kyoto?"]
    assert len(chat.send("what were my last 2 questions?").sources) == 2
    assert "fridge" not in chat.send("what did I ask before?").answer
    assert [hit.text for hit in chat.send("what did I tell you about my dog?").sources] == [
        "My dog is called Rex"
    ]


def test_a_replaced_claim_is_labelled(aria, clock):
    aria.remember("I live in Berlin")
    clock.advance(days=30)
    aria.remember("I moved to Lisbon")
    assert "Berlin" not in aria.ask("where do I live?").answer
    assert "not current: replaced" in aria.ask("where did I live before?").answer


def test_a_change_that_was_not_learned_leads_and_the_claim_is_marked_as_earlier(aria):
    aria.remember("I live in Berlin")
    aria.chat(memory=False).send("I moved to Lisbon last weekend.")
    answer = aria.ask("where do I live?").answer
    assert answer.index("Lisbon") < answer.index("Berlin") < answer.index("earlier")


def test_a_missing_profile_is_named(ask, configure):
    assert "profile.path" in ask("what is on my CV?")["answer"]
    configure('[profile]\npath = "gone.md"')
    assert "gone.md" in ask("what is on my CV?")["answer"]


def test_conversations_are_counted(aria):
    assert aria.ask("Forget about it, what is 2+2?").answer.endswith("4")
    assert aria.ask("how many conversations have we had?").answer == "Conversations: 2"


def test_an_offer_is_a_bare_question_and_the_command_adds_how_to_agree(aria, cli):
    (offer,) = aria.ask("I am allergic to soy.").offers
    assert offer.notice.startswith('Always keep in mind "I am allergic to soy"?')
    assert "aria review" not in offer.notice
    assert "To agree: aria review accept prp_" in cli("ask", "I am allergic to kiwi.").err


def test_a_question_without_a_verb_is_looked_up(ask):
    ask("The courier lost my delivery again.")
    assert "courier" in ask("the last thing I told you about deliveries")["answer"]
