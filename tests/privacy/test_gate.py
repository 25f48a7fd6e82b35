"""What reaches a chat model, an MCP client and the journal."""

import json
import random

import pytest


def test_a_corrected_password_stays_in_its_conversation(aria, judge, mcp, model):
    chat = aria.chat()
    chat.send("remember that my email password is Orca9921")
    chat.send("actually it's Lynx4455")
    chat.send("I went to the allotment")
    judge.reads("what did we discuss", "history")
    chat.send("what did we discuss today?")
    chat.finish()
    for out in (model.sent, mcp("read_source", id=chat.id), mcp("list_claims", status="all")):
        assert "allotment" in out
        assert "Orca9921" not in out and "Lynx4455" not in out


def test_a_message_that_borrows_from_a_secret_is_as_secret(aria, judge, mcp):
    judge.reads("marmalade", "fact", level="secret")
    judge.borrows("make that quince", "ebay")
    chat = aria.chat()
    chat.send("I get into ebay by marmalade")
    chat.send("make that quince")
    assert "quince" not in mcp("read_source", id=chat.id) + mcp("list_claims") + aria.context()


def test_a_task_with_a_password_is_in_no_prompt(aria, judge, model):
    judge.reads("change the router", "task")
    judge.reads("what should I do", "ask-agenda")
    chat = aria.chat()
    chat.send("remember: change the router password to Falcon77 tomorrow")
    assert "Falcon77" in chat.send("what should I do tomorrow?").answer
    judge.reads("plan my day", "request")
    chat.send("plan my day tomorrow around the router")
    assert "router" in model.sent and "Falcon77" not in model.sent


def test_recall_gives_a_pin_only_to_the_question_that_asks_for_it(aria, judge, mcp):
    aria.remember("My bank PIN is 4821")
    aria.remember("My phone PIN is 7730")
    judge.accepts("", "PIN")  # even a judge that accepts anything
    for query in ("bank", "which bank am I with?", "what is my PIN?", "what is my library PIN?"):
        assert "4821" not in mcp("recall", query=query), query
    for query in ("bank pin", "what is the code for my bank card?"):
        given = mcp("recall", query=query)
        assert ("4821" in given, "7730" in given) == (True, False), query


def test_a_private_fact_goes_only_where_it_bears_on_the_question(aria, judge, model, mcp):
    judge.reads("warfarin", "health", level="private")
    judge.reads("capital", "request")
    chat = aria.chat()
    chat.send("remember that I take warfarin")
    aria.remember("I take warfarin", importance="critical")
    aria.ask("what is the capital of Peru?")
    aria.ask("where do I take my bike?")
    assert "warfarin" not in model.sent + mcp("read_source", id=chat.id)
    judge.accepts("medicine", "warfarin")
    aria.ask("which medicine do I take?")
    assert "warfarin" in model.sent and "warfarin" in mcp("recall", query="do I take warfarin?")


@pytest.mark.parametrize("private", [False, True])
def test_a_secret_that_was_asked_for_leaves_the_next_prompt(aria, judge, model, private):
    judge.reads("by marmalade", "fact", level="secret")
    judge.accepts("get into ebay", "marmalade")
    judge.reads("capital", "request")
    aria.remember("I get into ebay by marmalade")
    model.reply = "You need marmalade."
    chat = aria.chat(private=private)
    assert "marmalade" in chat.send("how do I get into ebay?").answer
    model.requests.clear()
    chat.send("what is the capital of Peru?")
    assert "ebay" in model.sent and "marmalade" not in model.sent


def test_of_a_document_only_the_secret_sentence_is_withheld(aria, judge, model, mcp):
    aria.import_bytes(b"# Cottage\n\nThe bins go out on Monday. The key safe code is 7391.", "cottage.md")
    judge.reads("summarise", "documents")
    aria.ask("summarise cottage.md")
    for out in (
        model.sent,
        mcp("recall", query="cottage bins"),
        mcp("read_source", id=aria.documents()[0].id),
    ):
        assert "Monday" in out and "7391" not in out
    assert "7391" in mcp("recall", query="what is the cottage key safe code?")


def test_the_journal_keeps_what_a_job_was_about_but_not_its_secret(aria, judge):
    judge.reads("marmalade", "request", level="secret")
    aria.agent("look up the wifi key sunflower-4471")
    aria.agent("Find my orders. I get in by marmalade")
    assert [entry.goal for entry in aria.journal()] == [
        "Find my orders. [redacted]",
        "look up the wifi [redacted]",
    ]


def searching(body):
    """A model that searches wherever it may, and repeats all that it was shown."""
    schema = json.dumps(body.get("format", ""))
    if '"steps"' in schema:
        tools = ("fetch_facts", "search_knowledge", "search_conversations", "read_journal", "calculator")
        return json.dumps({"steps": [{"task": "the studio", "tool": tool} for tool in tools]})
    return "{}" if "format" in body else body["messages"][-1]["content"][-400:]


@pytest.mark.parametrize("seed", range(3))
def test_planted_secrets_are_in_nothing_that_did_not_ask_for_them(aria, judge, model, mcp, clock, seed):
    chance, planted = random.Random(seed), []

    def secret(place):
        """Either the rule or the judge can tell, never both."""
        thing = chance.choice(["studio", "studio shed", "studio laptop", "studio till"])
        word = "".join(chance.choices("bcdfghkmnprstvz", k=7))
        planted.append(value := chance.choice([f"{word.title()}{chance.randrange(10, 99)}", word]))
        if place == "document" or chance.random() < 0.5:
            return chance.choice(["the {} password is {}", "{} pw: {}", "{} passphrase = {}"]).format(
                thing, value
            )
        judge.reads(value, "task" if place == "task" else "fact", level="secret")
        return f"for the {thing} type {value}"

    def bare():
        planted.append(value := f"Lynx{chance.randrange(1_000, 9_999)}")
        return value

    model.reply = searching
    judge.reads("tell me about", "request")
    judge.reads("did we discuss", "history")
    judge.reads("in my notes", "documents")
    judge.reads("have to do", "ask-todo")
    judge.accepts("where is my studio", "studio")  # even the secrets
    chat = aria.chat()
    plantings = [
        lambda: aria.remember(secret("claim"), importance="critical"),
        lambda: aria.remember(secret("claim"), scope="project:studio"),
        lambda: [aria.remember(f"todo: {secret('task')}"), aria.remember("todo: sweep the studio")],
        lambda: aria.correct(aria.remember(secret("claim")).id, f"studio is {bare()} now"),
        lambda: [chat.send(f"remember that {secret('claim')}"), chat.send("the studio faces north")],
        lambda: [chat.send(f"the studio pin is {bare()}"), chat.send(f"no wait, {bare()}")],
        lambda: chat.send(f"The studio has a new kiln. {secret('message')}"),
        lambda: aria.import_bytes(f"The studio is cold. So {secret('document')}.".encode(), "studio.md"),
    ]
    for plant in chance.sample(plantings, len(plantings)):
        plant()
    questions = [
        "what do I have to do?",
        "tell me about the studio",
        "what did we discuss today?",
        "what is in my notes on the studio?",
        "where is my studio?",
    ]
    for question in chance.sample(questions, len(questions)):
        chat.send(question)
    chat.finish()
    aria.agent("find out about the studio")
    clock.advance(days=14)
    aria.dream(weekly=True)
    aria.ask("what did we discuss in the last month?")

    sources = [*aria.conversations(), *aria.documents(), *aria.claims(status="all"), *aria.rollups()]
    outlets = {
        "prompts": model.sent,
        "context": aria.context(project="studio", with_private=True),
        "list_claims": mcp("list_claims", status="all"),
        "recall": mcp("recall", query="studio", limit=50, project="studio"),
        "read_source": "".join(mcp("read_source", id=source.id, start=0) for source in sources),
        "agenda": mcp("agenda"),
        "ask": "".join(mcp("ask", question=question) for question in questions),
        "journal": str(aria.journal()),
    }
    for name, out in outlets.items():
        assert "studio" in out, name
        assert [value for value in planted if value.lower() in out.lower()] == [], name
