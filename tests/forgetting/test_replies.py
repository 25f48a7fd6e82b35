"""Which replies go with a claim: those that repeat it, not all that saw it."""

import json

import pytest

pytestmark = pytest.mark.usefixtures("judge")


def replies(aria):
    return [m.text for c in aria.conversations() for m in aria.messages(c.id) if m.role == "assistant"]


@pytest.mark.parametrize(
    ("claim", "question", "reply", "goes"),
    [
        ("I take lithium daily", "What medicine do I take?", "You are on lithium.", True),
        ("My sister Ana lives in Porto", "Where does my sister live?", "In Porto.", True),
        ("Ich bin allergisch gegen Kiwi", "Was darf ich nicht essen?", "Lass die Kiwi weg.", True),
        ("我对芒果过敏", "我不能吃什么？", "别吃芒果。", True),
        ("I have diabetes", "Diabetes and running?", "Since you have diabetes, go slow.", True),
        ("I live in Porto", "Tell me about Porto.", "Porto is on the coast.", False),
        ("I am allergic to kiwi", "Name one river.", "The Douro.", False),
        ("I am allergic to kiwi", "Any tips for pollen?", "Allergic people should stay in.", False),
        ("My sister Ana lives in Porto", "Where does my sister live?", "I can't say where she lives.", False),
    ],
)
def test_a_reply_goes_if_it_repeats_the_claim(aria, judge, model, claim, question, reply, goes):
    judge.reads(question, "request")
    saved = aria.remember(claim, importance="critical")
    model.reply = reply
    assert saved.id in [hit.id for hit in aria.ask(question).sources]

    aria.forget(saved.id)

    assert replies(aria) == ([] if goes else [reply])


def test_a_follow_up_that_repeats_a_forgotten_document_goes(aria, model, judge, tmp_path, on_disk):
    judge.reads("?", "request")
    judge.reads("Hi", "talk")
    (tmp_path / "tax.md").write_text("The refund was 4812 euros.")
    aria.import_path(tmp_path / "tax.md")
    chat = aria.chat()
    for question, model.reply in (
        ("How big was the refund?", "4812 euros."),
        ("Sure?", "Yes, 4812."),
        ("Hi", "Hey."),
    ):
        chat.send(question)

    aria.forget(aria.documents()[0].id)

    assert replies(aria) == ["Hey."] and not on_disk("4812 euros")


def test_a_title_that_gives_the_claim_away_goes_but_an_unrelated_reply_stays(aria, tmp_path, on_disk):
    lines = [
        ("human", "I have epilepsy, so what about diving?"),
        ("assistant", "Diving needs a doctor's note."),
    ]
    messages = [
        {"uuid": sender, "sender": sender, "text": text, "created_at": "2026-01-05T10:00:00Z"}
        for sender, text in lines
    ]
    export = tmp_path / "conversations.json"
    export.write_text(json.dumps([{"uuid": "c", "name": "Epilepsy at sea", "chat_messages": messages}]))
    aria.import_path(export)

    aria.forget(aria.remember("I have epilepsy").id)

    assert not on_disk("epilep")
    assert replies(aria) == ["Diving needs a doctor's note."]


def test_a_suspended_claim_hides_a_copy_that_is_imported_later(aria, tmp_path):
    claim = aria.suspend(aria.remember("I take sertraline every morning.").id)
    record = {"id": "1", "conversation": "c", "role": "user", "content": claim.text, "time": "2026-01-05"}
    (tmp_path / "log.jsonl").write_text(json.dumps(record))

    aria.import_path(tmp_path / "log.jsonl")
    aria.dream(weekly=True)

    assert aria.recall("sertraline") == [] and aria.proposals() == []


def test_a_wrapped_sentence_goes_whole_and_stays_out_when_wrapped_anew(aria, tmp_path, on_disk):
    note = tmp_path / "note.txt"
    note.write_text("The treasure of the\nquokka island is buried. The hose is green.")
    aria.import_path(note)

    aria.forget("quokka")
    note.write_text("The treasure of the quokka island is buried. The hose is green.")
    aria.sync()

    assert not on_disk("quokka") and not on_disk("treasure") and on_disk("hose")


def test_a_reply_goes_even_when_its_source_has_been_rewritten(aria, judge, model, tmp_path, on_disk):
    judge.reads("Tell me more", "request")
    claim = aria.remember("I take warfarin daily")
    model.reply = "In March the user takes warfarin, as ever."
    aria.chat(memory=False).send("Tell me more.")

    aria.forget(claim.id)

    assert not on_disk("warfarin")


def test_a_rollup_of_expired_messages_loses_only_the_sentence(cli, tmp_path, on_disk):
    lines = ["My cousin Waldemar broke his leg skiing.", "The roofer replaced twelve tiles on the shed."]
    records = [
        {"id": n, "conversation": n, "role": "user", "content": text, "time": f"2025-01-0{7 + n}"}
        for n, text in enumerate(lines)
    ]
    (tmp_path / "log.jsonl").write_text("\n".join(map(json.dumps, records)))
    cli("config", "set", "learning.mode", "off")
    cli("config", "set", "retention.message_days", "50")
    cli("import", tmp_path / "log.jsonl")
    cli("dream", "--weekly")
    assert cli("stats", "--json").json["messages"] == 0

    cli("forget", "Waldemar", "--yes")
    assert not on_disk("Waldemar") and "roofer" in cli("recall", "roofer").out
    cli("forget", "--before", "2026-01-01", "--yes")
    assert not on_disk("roofer")


def test_the_shelf_drops_a_forgotten_document_that_changed_since_the_dream(aria, tmp_path, on_disk):
    (tmp_path / "a.md").write_text("# Trip to Ruritania\n\nPack boots.")
    aria.import_path(tmp_path / "a.md")
    aria.dream()
    (tmp_path / "a.md").write_text("# Trip\n\nPack sandals too.")
    aria.sync()

    aria.forget(aria.documents()[0].id)

    assert not on_disk("Ruritania")


def test_a_reply_that_quoted_an_earlier_version_goes_with_the_document(aria, judge, tmp_path, on_disk):
    judge.accepts("biopsy", "lipoma")
    note = tmp_path / "a.md"
    note.write_text("The biopsy showed a benign lipoma.")
    aria.import_path(note)
    assert "lipoma" in aria.ask("What did the biopsy show?").answer
    for text in ("The scan was clear.", "All is well now."):
        note.write_text(text)
        aria.sync()

    aria.forget(aria.documents()[0].id)

    assert not on_disk("lipoma")


def test_a_claim_that_a_conversation_only_repeated_outlives_it(aria):
    aria.remember("I like jazz")
    aria.forget(aria.ask("I like jazz.").conversation)
    assert [claim.text for claim in aria.claims()] == ["I like jazz"]


def test_the_preview_says_where_the_telling_word_still_stands(aria):
    claim = aria.remember("I have diabetes")
    aria.chat(memory=False).send("Can one fast with diabetes?")
    assert "aria forget diabetes" in aria.plan_forget(claim.id).describe()


def test_a_value_that_only_a_tool_call_held_goes_too(aria, judge, model, on_disk):
    judge.reads("calculate", "request")
    claim = aria.remember("My salary is 85000 euros", importance="critical")
    calls = iter([{"tool": "calculator", "arguments": {"expression": "85000/12"}, "reason": "monthly"}])
    done = {"tool": "reply", "arguments": {}, "reason": "done"}
    model.reply = lambda body: (
        json.dumps(next(calls, done)) if body.get("format") else "About seven thousand."
    )
    turn = aria.ask("Please calculate the monthly pay over 12 months")
    assert "85000" in str(turn.steps)

    aria.forget(claim.id)

    assert not on_disk("85000")
