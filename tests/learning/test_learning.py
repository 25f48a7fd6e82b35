import json

import pytest

from aria_cli import Aria
from aria_cli.config.settings import ChatSettings
from aria_cli.conversations import log
from aria_cli.learning import catching_up, noticing
from aria_cli.learning.model_extraction import learn_conversation
from aria_cli.models.chat import ChatModel, connect
from aria_cli.understanding.reader import read


@pytest.fixture(autouse=True)
def verdicts(judge):
    judge.reads("allergic", "allergy")
    judge.bears("I live in Berlin", "Lisbon", "replaces")
    judge.bears("allergic to kiwi", "allergic to kiwi", "repeats")
    judge.bears("allergic to kiwi", "not allergic to kiwi", "ends")


def say(aria, text, role="user", conversation=None):
    """Log a message as a chat does, and return it."""
    store = aria._store
    with store.write():
        return log.append(store, conversation or log.start(store), role, text)


def learn(aria, text, role="user"):
    return noticing.learn(aria._store, say(aria, text, role), read(aria._store, text))


def propose(aria, *texts):
    """Log the messages, and give what a dream would propose from all that waits."""
    for text in texts:
        say(aria, text)
    learned, _ = catching_up.read_messages(aria._store)
    return learned


def with_model(aria, *texts, propose_only=False, settings=None):
    first = say(aria, texts[0])
    for text in texts[1:]:
        say(aria, text, conversation=first.thread)
    model = connect(settings or aria._store.settings.chat, aria._store.listener)
    return learn_conversation(aria._store, first.thread, model, propose_only=propose_only)


def fact(quote, text=None, confidence=0.95, **more):
    fields = {"quote": quote, "text": text or quote, "type": "fact", "importance": "medium"}
    return json.dumps({"facts": [fields | {"confidence": confidence} | more]})


def test_a_fact_beside_a_question_is_saved_with_its_source(aria, judge):
    judge.parts_at("what can")
    [learned] = learn(aria, "I'm vegan, what can I cook?")

    [claim] = aria.claims()
    assert (learned.kind, claim.text, claim.authority) == ("saved", "I'm vegan", "inferred")
    assert claim.source == aria.messages(claim.conversation)[0].id


def test_two_facts_in_a_sentence_are_two_claims(aria, judge):
    judge.parts_at("and I work")
    learn(aria, "I live in Porto and I work at a bakery.")
    assert [claim.text for claim in aria.claims()] == ["I live in Porto", "I work at a bakery."]


@pytest.mark.parametrize(
    "text",
    [
        "Summarise this:\nI am a nurse. I live in Leeds.",
        "Dear Sam,\nI live in Leeds now.\nKind regards",
        "> I live in Leeds\nwhat should I answer?",
        "```\nI live in Leeds\n```",
        "Anna: I live in Leeds\nBen: I live in Hull",
        "I live in Leeds. " * 200,
        "My wifi password is long. I always use tulip99 for it.",
    ],
)
def test_pasted_material_and_credentials_teach_nothing(aria, text):
    assert learn(aria, text) == []


def test_the_assistant_teaches_nothing(aria):
    assert learn(aria, "I live in Leeds", role="assistant") == []


def test_saying_it_again_strengthens_the_claim(aria, judge):
    judge.bears("love jazz", "love jazz", "repeats")
    learn(aria, "I love jazz")
    assert learn(aria, "I really love jazz!") == []
    assert [claim.authority for claim in aria.claims()] == ["repeated"]


def test_an_inferred_claim_becomes_critical_only_with_a_yes(aria):
    saved, offer = learn(aria, "I'm allergic to kiwi")
    assert aria.claim(saved.id).importance == "high"
    assert aria.accept(offer.id).importance == "critical"


def test_a_sure_change_in_passing_replaces_a_stated_claim_but_a_critical_one_only_with_a_yes(aria, judge):
    judge.reads("not allergic", "health")
    home, allergy = aria.remember("I live in Berlin"), aria.remember("I'm allergic to kiwi")
    learn(aria, "I moved to Lisbon")
    offers = [one for one in learn(aria, "I'm not allergic to kiwi any more") if one.text == allergy.text]
    assert (aria.claim(home.id).status, aria.claim(allergy.id).status) == ("replaced", "active")
    aria.accept(offers[0].id)
    assert aria.claim(allergy.id).status == "replaced"


def test_undo_brings_back_what_was_replaced_and_it_is_not_inferred_again(aria):
    learn(aria, "I live in Berlin")
    chat = aria.chat()
    assert "I live in Berlin" in chat.send("I moved to Lisbon").notices[0]

    chat.undo()

    assert learn(aria, "I moved to Lisbon") == []
    assert [claim.text for claim in aria.claims(status="all") if claim.status == "active"] == [
        "I live in Berlin"
    ]


def test_repeating_a_suspended_fact_does_not_bring_it_back(aria):
    aria.suspend(aria.remember("I keep bees").id)
    assert learn(aria, "I keep bees") == []
    assert aria.recall("bees") == []


def test_an_uncertain_fact_is_offered_once_on_its_second_mention(cli, clock):
    cli("config", "set", "learning.threshold", "1")
    text = "I collect old radios"
    with Aria.open(clock=clock) as aria:
        assert learn(aria, text) == []
        [offer] = learn(aria, text)
        assert (offer.kind, learn(aria, text), aria.claims()) == ("offer", [], [])


def test_remembering_a_fact_settles_the_offer_to_save_it(aria):
    assert propose(aria, "I love jazz")
    aria.remember("I love jazz")
    assert aria.proposals() == []


def test_a_rejected_offer_never_returns_even_after_its_words_are_erased(aria, on_disk):
    [offer] = propose(aria, "I love kumquats")
    aria.reject(offer.id)
    aria.forget(aria.plan_forget("kumquats"))
    assert not on_disk("kumquat")

    assert propose(aria, "I love KUMQUATS!") == []
    assert learn(aria, "i love kumquats") == []
    assert aria.remember("I love kumquats").status == "active"


@pytest.mark.parametrize(("mode", "kinds"), [("offer", ["offer"]), ("off", [])])
def test_learning_can_be_turned_down(cli, clock, mode, kinds):
    cli("config", "set", "learning.mode", mode)
    with Aria.open(clock=clock) as aria:
        assert [one.kind for one in learn(aria, "I love jazz")] == kinds
        assert aria.claims() == []


def test_old_words_are_dated_when_said_and_do_not_overrule_newer_ones(aria, judge, clock):
    judge.reads("adopted a cat", "relationship")
    clock.set("2024-06-10T09:00")
    say(aria, "I live in Berlin")
    say(aria, "I adopted a cat yesterday")
    clock.set("2026-03-04T10:00")
    aria.remember("I live in Lisbon")

    [proposal] = propose(aria)

    assert str(aria.accept(proposal.id).day) == "2024-06-09"


def test_a_models_find_is_stored_in_the_users_words(model, aria):
    model.reply = fact("collect old radios", "The user collects old radios", importance="critical")
    with_model(aria, "I collect old radios. What is a good solder?")

    [claim] = aria.claims()
    assert (claim.text, claim.authority, claim.importance) == ("I collect old radios.", "inferred", "high")
    assert "solder" not in model.sent


@pytest.mark.parametrize(
    "reply",
    [
        fact("I am a surgeon"),
        fact("collect old radios", "The user collects old radios"),  # the negation is lost
        fact("I do not collect old radios", "The user does not collect old cars"),
        fact("I do not collect old radios", confidence=7),
        fact(""),
        json.dumps({"facts": [None, 3, {"quote": 1}]}),
        "Sure! Here are the facts.",
    ],
)
def test_what_the_user_did_not_say_is_dropped(model, aria, reply):
    model.reply = reply
    assert with_model(aria, "I do not collect old radios") == []
    assert model.requests


def test_a_replacement_that_a_model_suggests_waits_for_review(model, aria):
    old = aria.remember("I collect old clocks")
    model.reply = fact("I collect old radios", replaces=1)
    with_model(aria, "I collect old radios")
    assert "1. I collect old clocks" in model.sent
    assert [(one.action, one.claim) for one in aria.proposals()] == [("replace", old.id)]
    assert len(aria.claims()) == 2


def test_a_dream_only_proposes(model, aria):
    model.reply = fact("I collect old radios")
    assert [one.kind for one in with_model(aria, "I collect old radios", propose_only=True)] == ["offer"]
    assert aria.claims() == []


def test_a_real_small_model_makes_aria_store_nothing_the_user_did_not_say(real_ollama, aria, monkeypatch):
    stated = ["I collect old radios.", "I do not restore furniture."]
    others = ["If I were a surgeon I would sail.", "Do I own a yacht?", 'My aunt said "I keep bees".']
    replies, complete = [], ChatModel.complete

    def recorded(*arguments, **options):
        replies.append(complete(*arguments, **options))
        return replies[-1]

    monkeypatch.setattr(ChatModel, "complete", recorded)
    for text in stated:
        # Named, or aria may pick the thinking variant, which spends minutes and gives no reply.
        with_model(aria, text, *others, settings=ChatSettings(model="smollm2", timeout=300))

    assert len(replies) == len(stated)
    assert {one.text for one in (*aria.claims(status="all"), *aria.proposals())} <= set(stated), replies


def test_every_imported_wording_of_a_fact_is_forgotten_with_it(aria, judge, on_disk):
    judge.reads("The bus", "passing")
    [proposal] = propose(aria, "I am allergic to kiwi.", "I'm allergic to kiwi. The bus was late.")
    claim = aria.accept(proposal.id)
    assert propose(aria, "Also, I'm really allergic to kiwi!") == []

    aria.forget(aria.plan_forget(claim.id))

    assert not on_disk("kiwi")
    assert on_disk("The bus was late.")


def test_an_imported_repeat_of_a_suspended_claim_is_hidden(aria):
    aria.suspend(aria.remember("I am allergic to kiwi").id)
    propose(aria, "I'm allergic to kiwi.")
    assert aria.recall("kiwi") == []


def test_an_offer_from_old_words_says_when_they_were_said(aria, doubtful, clock):
    doubtful("Fiat", "Kia")
    clock.set("2025-02-05T09:00")
    say(aria, "I drive a Fiat")
    clock.set("2026-03-04T09:00")
    aria.remember("I drive a Kia")
    [proposal] = propose(aria)

    [offer] = aria.accept(proposal.id).offers

    assert offer.reason == 'On 2025-02-05 you said "I drive a Fiat".'


def test_a_long_review_lists_the_important_and_newest_and_counts_the_rest(aria, cli):
    texts = ["I am allergic to kiwi", *(f"I love the band Group{n}" for n in range(40))]
    propose(aria, *texts)

    listing = cli("review")

    lines = listing.out.splitlines()
    assert ("kiwi" in lines[0], "Group39" in lines[1]) == (True, True)
    assert sum("prp_" in line for line in lines) == 30
    assert "11 more" in listing.out + listing.err
    assert "Group0" in cli("review", "--limit", "41").out
    assert len(json.loads(cli("review", "--json").out)) == 41


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("As I said, I'm allergic to kiwi, so what about a smoothie?", "I'm allergic to kiwi"),
        ("I am not allergic to nuts, keep that in mind and save it", "I am not allergic to nuts"),
    ],
)
def test_a_fact_is_learned_without_the_words_around_it(aria, judge, text, fact):
    judge.parts_at("I'm allergic", "so what", "keep that")
    for words in ("As I said", "keep that"):
        judge.reads(words, "talk")
    assert [candidate.text for candidate in aria.extract(text)] == [fact]


def test_remembering_a_waiting_fact_takes_over_its_messages(aria, on_disk):
    propose(aria, "I'm really allergic to kiwi!")
    aria.forget(aria.plan_forget(aria.remember("I am allergic to kiwi").id))
    assert not on_disk("kiwi")
