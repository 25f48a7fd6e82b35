import apsw


def test_a_new_store_gets_advice_and_no_fault(cli):
    health = cli("doctor", "--json").json
    advice = {
        finding["check"]: finding["remedy"] for finding in health["findings"] if finding["level"] != "ok"
    }
    assert health["ok"]
    assert "ollama pull" in advice["chat model"]
    assert advice["dream"] == "aria dream --weekly"


def test_the_remedy_that_doctor_gives_mends_a_broken_index(cli, home):
    cli("remember", "My bicycle is orange")
    db = apsw.Connection(str(home / "aria.db"))
    db.execute("DELETE FROM keywords")
    db.close()

    broken = cli("doctor")
    cli("reindex")

    assert broken.code == 1 and "aria reindex" in broken.out
    assert cli("doctor").code == 0


def test_a_configured_model_that_is_missing_is_a_fault(cli, model):
    cli("config", "set", "chat.model", "absent")
    result = cli("doctor")
    assert result.code == 1 and "ollama pull absent" in result.out


def test_stats_count_and_rank_by_use(judge, cli):
    judge.accepts("where does my sister live", "Porto")
    used = cli("remember", "My sister Ana lives in Porto", "--json").json
    unused = cli("remember", "The ladder is in the attic", "--json").json
    cli("ask", "where does my sister live?")

    stats = cli("stats", "--json").json

    assert (stats["claims"], stats["messages"], stats["conversations"]) == (2, 2, 1)
    assert [claim["id"] for claim in stats["most_used"]] == [used["id"]]
    assert [claim["id"] for claim in stats["least_used"]] == [unused["id"]]
    assert "Most used" in cli("stats").out
