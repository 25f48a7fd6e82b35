"""Only what holds is given as current, whichever text it would come through."""

import pytest

from aria_cli.conversations import log
from aria_cli.learning.remembering import remember
from aria_cli.search.search import search


def texts(hits):
    return [hit.text for hit in hits]


@pytest.fixture(autouse=True)
def script(judge):
    judge.bears("I live in Berlin", "I moved to Lisbon", "replaces")
    judge.accepts("where do I live", "I moved to Lisbon")


@pytest.fixture
def told(aria):
    """The user says a message in chat, and part of it becomes a claim."""

    def tell(message, claim, reply=None, **options):
        store = aria._store
        with store.write():
            conversation = log.start(store)
            item = log.append(store, conversation, "user", message)
            if reply:
                log.append(store, conversation, "assistant", reply, model="scripted")
        return remember(store, claim, message=item, conversation=conversation, **options)

    return tell


def test_a_claim_and_its_message_are_one_hit(aria, told):
    claim = told("Remember that my sister Ana lives in Porto", "my sister Ana lives in Porto")
    assert [hit.id for hit in aria.recall("where does my sister live?")] == [claim.id]
    assert [hit.kind for hit in aria.recall("where does my sister live?", kinds=["message"])] == ["message"]


def test_the_rest_of_that_message_is_still_found(aria, told):
    told("I am vegan. The gate code for the allotment is 4417.", "I am vegan")
    assert "4417" in aria.recall("what is the gate code?")[0].text


def test_a_replaced_claim_comes_back_through_no_message_reply_or_rollup(aria, told, clock):
    told("I live in Berlin. The gate code is 4417.", "I live in Berlin", reply="Noted: you live in Berlin.")
    clock.advance(days=14)
    aria.dream(weekly=True)
    assert "Berlin" in aria.rollups()[0].text
    aria.remember("I moved to Lisbon")

    for question in ("where do I live?", "where do I live now?", "Berlin", "gate code"):
        assert not any("Berlin" in text for text in texts(aria.recall(question))), question
    assert texts(aria.recall("where do I live?")) == ["I moved to Lisbon"]
    assert "4417" in aria.recall("gate code")[0].text


def test_a_replaced_claim_answers_about_the_past_with_its_label(cli, clock):
    cli("remember", "I live in Berlin")
    clock.set("2026-06-10T10:00")
    cli("remember", "I moved to Lisbon")

    for question in ("where did I live before?", "where did I use to live?", "where did I live in April?"):
        first = cli("recall", question, "--json").json[0]
        assert (first["text"], first["status"]) == ("I live in Berlin", "replaced"), question
    assert "replaced on 2026-06-10" in cli("recall", "where did I live before?").out
    assert cli("recall", "what did I say about where I live?", "--json").json[0]["status"] == "active"
    [then] = cli("recall", "where do I live?", "--as-of", "2026-04-01", "--json").json
    assert (then["text"], then["status"]) == ("I live in Berlin", "active")


def test_a_negation_is_the_current_one(judge, aria):
    judge.bears("I eat shellfish", "I do not eat shellfish", "replaces")
    aria.remember("I eat shellfish")
    aria.remember("I do not eat shellfish")
    assert texts(aria.recall("shellfish")) == ["I do not eat shellfish"]


def test_a_lapsed_claim_answers_only_about_its_time(judge, aria, told, clock):
    judge.reads("staying in Rome", "temporary")
    told("I am staying in Rome until Friday", "I am staying in Rome until Friday")
    assert aria.recall("where am I staying?")
    clock.set("2026-04-10T10:00")

    assert aria.recall("where am I staying?") == []
    assert aria.recall("where am I staying today?") == []
    assert [hit.status for hit in aria.recall("where was I staying in March?")] == ["lapsed"]


def test_a_future_claim_answers_only_about_the_future(judge, aria):
    judge.bears("at the bakery", "at the library", "replaces")
    aria.remember("I work at the bakery")
    aria.remember("From April I work at the library")

    assert texts(aria.recall("where do I work?")) == ["I work at the bakery"]
    for question in ("where will I work in May?", "when do I start at the library?"):
        first = aria.recall(question)[0]
        assert (first.text, first.status) == ("From April I work at the library", "future")


def test_a_completed_goal_is_not_current(aria):
    goal = aria.remember("I want to run a marathon", type="goal")
    aria.complete(goal.id)
    assert aria.recall("marathon") == []
    assert [hit.status for hit in aria.recall("did I run a marathon?")] == ["completed"]


def test_a_suspended_claim_reaches_nothing(aria, told):
    claim = told("I take lithium", "I take lithium", reply="Noted: you take lithium.")
    aria.suspend(claim.id)
    for question in ("lithium", "did I take lithium before?", "what did we talk about today?"):
        assert aria.recall(question) == []
    aria.reactivate(claim.id)
    assert aria.recall("lithium")[0].id == claim.id


def test_a_scope_keeps_a_claim_and_its_message_in(aria, told):
    told("The deadline is tight", "The deadline is tight", scope="project:Atlas")
    here = told("Answer in haiku", "Answer in haiku", scope="conversation")

    assert aria.recall("deadline") == aria.recall("deadline", project="other") == aria.recall("haiku") == []
    assert texts(aria.recall("deadline", project="atlas")) == ["The deadline is tight"]
    assert texts(search(aria._store, "haiku", conversation=here.conversation)) == ["Answer in haiku"]


def test_what_aria_quoted_without_a_model_is_no_hit_of_its_own(judge, aria):
    judge.accepts("where does my sister live", "Porto")
    claim = aria.remember("My sister Ana lives in Porto")
    assert "Porto" in aria.ask("where does my sister live?").answer
    assert [hit.id for hit in aria.recall("Porto")] == [claim.id]


def test_what_was_merely_true_on_a_day_is_not_what_happened_on_it(aria, said):
    aria.remember("I live in Berlin")
    aria.remember("I moved to Lisbon")
    said("2026-03-03", "I sold the canoe")
    assert texts(aria.recall("what did I do yesterday?")) == ["I sold the canoe"]


def test_a_replaced_claim_is_cut_from_an_imported_message_that_holds_its_words(aria, said):
    said("2025-02-05", "I live in Berlin and need a dentist.")
    aria.remember("I live in Berlin")
    aria.remember("I moved to Lisbon")
    assert texts(aria.recall("where do I live?")) == ["I moved to Lisbon"]
    assert texts(aria.recall("dentist")) == ["and need a dentist."]


def test_a_claim_comes_before_every_earlier_asking(aria):
    aria.remember("I moved to Lisbon")
    for question in ("where do I live?", "where do I live", "Where do I live?"):
        aria.ask(question)
        assert aria.recall("where do I live")[0].text == "I moved to Lisbon"
