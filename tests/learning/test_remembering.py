import json
import subprocess
from datetime import date

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st


@pytest.fixture(autouse=True)
def verdicts(judge):
    for home in ("I live in", "I moved to"):
        for move in ("I live in", "I moved to", "I'm moving to"):
            judge.bears(home, move, "replaces")


def texts(claims):
    return [claim.text for claim in claims]


def test_a_move_replaces_only_the_old_home(aria):
    said = ["I live in Porto", "I work at a bakery in Porto", "I like walking in Porto"]
    for text in [*said, "I moved to Ghent and live there now"]:
        new = aria.remember(text)

    assert texts(aria.claims()) == [*said[1:], new.text]
    [old] = aria.claims(status="replaced")
    assert (old.text, old.replaced_by) == ("I live in Porto", new.id)
    assert old.text in texts(aria.claims(status="all"))


def test_a_denial_is_no_duplicate(aria, judge):
    judge.bears("I eat", "I do not eat", "replaces")
    aria.remember("I eat shellfish")
    aria.remember("I do not eat shellfish")

    assert texts(aria.claims()) == ["I do not eat shellfish"]
    assert aria.recall("shellfish")[0].text == "I do not eat shellfish"


def test_a_replacement_is_shown_and_can_be_undone(cli):
    cli("remember", "I live in Berlin")
    shown = cli("remember", "I moved to Lisbon").out
    assert 'Replaced "I live in Berlin"' in shown

    assert cli(*shown.split("aria ")[-1].split()).code == 0
    cli("remember", "I moved to Lisbon")

    assert len(cli("memories", "list", "--json").json) == 2


def test_a_doubtful_replacement_waits_for_a_yes(cli, doubtful):
    doubtful("Corolla", "Volvo")
    cli("remember", "I drive a Corolla")
    assert "aria review accept" in cli("remember", "I drive a Volvo").err
    assert len(cli("memories", "list", "--json").json) == 2

    [offer] = cli("review", "--json").json
    cli("review", "accept", offer["id"])

    assert [claim["text"] for claim in cli("memories", "list", "--json").json] == ["I drive a Volvo"]
    assert cli("review", "--json").json == []
    assert cli("review", "accept", offer["id"]).code == 1


def test_the_same_fact_twice_is_one_claim_and_flags_amend_it(aria, judge):
    judge.bears("sushi", "sushi", "repeats")
    first = aria.remember("I love sushi")
    again = aria.remember("i really love sushi!", importance="high")

    assert (again.id, again.known, again.importance) == (first.id, True, "high")
    assert texts(aria.claims(status="all")) == ["I love sushi"]


def test_moving_back_is_a_new_claim(aria):
    for city in ("Oslo", "Rome", "Oslo"):
        aria.remember(f"I live in {city}")
    assert [claim.status for claim in aria.claims(status="all")] == ["replaced", "replaced", "active"]


@pytest.mark.parametrize(
    ("first", "second", "is_repeat"),
    [
        ("I keep three hens", "I keep 3 hens", True),
        ("The bakery opens at 7:30am", "the bakery opens at 7.30 am", True),
        ("My budget is 12,000 a year", "my budget is 12000 a year", True),
        ('The canoe is called "Tern"', "the canoe is called Tern", True),
        ("I keep three hens", "I keep 4 hens", False),
        ("I keep 3 hens and 2 ducks", "I keep 2 hens and 3 ducks", False),
        ("The dose is 1.50 mg", "The dose is 150 mg", False),
        ("The lens is -2.00", "The lens is +2.00", False),
        ("The gate code is 0412", "The gate code is 412", False),
    ],
)
def test_a_number_is_the_same_however_it_is_written(aria, judge, first, second, is_repeat):
    judge.bears(first, second, "repeats")
    aria.remember(first)
    assert aria.remember(second).known == is_repeat


def test_a_temporary_claim_lapses_and_replaces_nothing(aria, clock):
    aria.remember("I live in Berlin")
    away = aria.remember("I live in Lisbon until Friday")
    assert (away.valid_until, len(aria.claims())) == (date(2026, 3, 6), 2)

    clock.set("2026-03-07T00:01")

    assert texts(aria.claims()) == ["I live in Berlin"]
    assert aria.claim(away.id).status == "lapsed"


def test_a_future_claim_replaces_from_its_start_even_what_is_said_later(aria, clock):
    aria.remember("I live in Berlin")
    aria.remember("From April I live in Lisbon")
    assert texts(aria.claims()) == ["I live in Berlin"]
    aria.remember("I moved to Hamburg")
    assert texts(aria.claims()) == ["I moved to Hamburg"]

    clock.set("2026-04-01T08:00")

    assert texts(aria.claims()) == ["From April I live in Lisbon"]


def test_a_planned_move_replaces_from_its_date(aria):
    aria.remember("I live in Berlin")
    assert aria.remember("I'm moving to Graz next month").replaced[0].replaced_on == date(2026, 4, 1)


def test_every_kind_of_dated_change_finds_what_it_replaces(aria, judge):
    for old, new in [
        ("I work at Hexley", "I start at Tern Media on 13 April"),
        ("Ich wohne in Kiel", "Im Mai ziehe ich nach Bonn"),
        ("My rent is 800", "Starting next Monday my rent is 900"),
    ]:
        judge.bears(old, new, "replaces")
        aria.remember(old)
        assert texts(aria.remember(new).replaced) == [old]


def test_a_lasting_fact_does_not_lapse_with_its_neighbour(aria, judge):
    judge.parts_at("and I'm in")
    judge.reads("Lisbon", "temporary")
    assert aria.remember("I'm vegan and I'm in Lisbon until Friday").valid_until is None


def test_as_of_gives_what_was_recorded_and_valid_then(cli, clock):
    cli("remember", "I live in Berlin")
    clock.set("2026-05-10T12:00")
    cli("remember", "I moved to Lisbon")

    def on(day):
        return [claim["text"] for claim in cli("memories", "list", "--as-of", day, "--json").json]

    assert (on("2026-03-03"), on("yesterday"), on("today")) == (
        [],
        ["I live in Berlin"],
        ["I moved to Lisbon"],
    )


def test_a_relative_day_is_resolved_when_it_is_said(aria, judge, clock):
    judge.reads("tuner", "appointment")
    aria.remember("The piano tuner comes tomorrow")
    clock.set("2026-04-20T10:00")
    aria.reindex()
    assert [claim.day for claim in aria.claims()] == [date(2026, 3, 5)]


@pytest.mark.parametrize(
    ("name", "moment", "day"),
    [
        ("Pacific/Auckland", "2026-03-04T19:30Z", "2026-03-05"),
        ("America/Denver", "2026-03-05T03:00Z", "2026-03-04"),
    ],
)
def test_today_is_the_users_day(cli, judge, clock, zone, name, moment, day):
    judge.reads("renewed", "event")
    zone(name)
    clock.set(moment)
    assert cli("remember", "I renewed my passport today", "--json").json["day"] == day
    assert day in cli("memories", "list").out


def test_what_is_coming_up(aria, judge, clock):
    judge.reads("plumber", "task")
    for words in ("birthday", "boiler"):
        judge.reads(words, "appointment")
    task = aria.remember("Don't forget to call the plumber on Friday")
    aria.remember("Mum's birthday is on 9 March")
    aria.remember("The boiler service is due on 2 May")
    assert task.type == "goal"
    assert [entry.due.day for entry in aria.agenda()] == [6, 9]

    aria.complete(task.id)
    clock.set("2027-03-04T10:00")

    assert [entry.due for entry in aria.agenda()] == [date(2027, 3, 9)]


@pytest.mark.parametrize(
    ("text", "kind", "type", "importance"),
    [
        ("My name is Ines", "name", "identity", "critical"),
        ("Always answer in metric units", "instruction", "instruction", "critical"),
        ("Antworte immer auf Deutsch", "instruction", "instruction", "critical"),
        ("我对花生过敏", "allergy", "fact", "critical"),
        ("Robert = Bob", "fact", "alias", "medium"),
        ("My sister Ana lives in Porto", "relationship", "relationship", "high"),
        ("I swim every Tuesday", "routine", "routine", "medium"),
        ("I'm working on a garden planner", "project", "project", "medium"),
        ("Ich mag Lakritz", "preference", "preference", "medium"),
        ("I'm in Lisbon until Friday", "temporary", "context", "medium"),
    ],
)
def test_type_and_importance_are_worked_out(aria, judge, text, kind, type, importance):
    judge.reads(text, kind)
    claim = aria.remember(text)
    assert (claim.type, claim.importance) == (type, importance)


def test_projects_do_not_replace_each_others_claims(cli, judge):
    judge.bears("main", "trunk", "replaces")
    cli("remember", "The default branch is main", "--project", "kiln")
    cli("remember", "The default branch is trunk", "--scope", "project:loom")

    assert len(cli("memories", "list", "--json").json) == 2
    [claim] = cli("memories", "list", "--scope", "project:Kiln", "--json").json
    assert claim["text"].endswith("main")


def test_a_correction_keeps_the_history(cli):
    old = cli("remember", "My sister Ana lives in Porto", "--until", "2026-12-31", "--json").json
    new = cli("memories", "correct", old["id"], "My sister Anna lives in Porto", "--json").json
    assert (new["authority"], new["valid_until"]) == ("correction", "2026-12-31")

    shown = cli("memories", "show", new["id"], "--json").json

    assert [step["event"] for step in shown["history"]] == ["saved", "saved", f"replaced by {new['id']}"]
    assert new["id"] in cli("memories", "correct", old["id"], "again").err


def test_a_goal_goes_through_its_steps_and_impossible_ones_are_refused(cli, judge):
    judge.reads("marathon", "goal")
    goal = cli("remember", "I want to run a marathon", "--json").json["id"]
    fact = cli("remember", "The fuse box is in the hall", "--json").json["id"]
    steps = {"pause": "paused", "resume": "active", "complete": "completed", "suspend": "suspended"}
    for step, status in (steps | {"reactivate": "completed", "reopen": "active"}).items():
        assert cli("memories", step, goal, "--json").json["status"] == status

    refused = cli("memories", "resume", goal)
    assert (refused.code, f"Cannot resume {goal}: it is active" in refused.err) == (1, True)
    assert "not goal or project" in cli("memories", "pause", fact).err


@pytest.mark.parametrize(
    "arguments",
    [
        ("remember", "  "),
        ("remember", "x", "--type", "rumour"),
        ("remember", "x", "--scope", "project:"),
        ("remember", "x", "--scope", "conversation"),
        ("remember", "x", "--from", "2026-05-02", "--until", "2026-05-01"),
        ("remember", "x", "--until", "whenever"),
        ("memories", "list", "--all", "--suspended"),
        ("review", "accept"),
    ],
)
def test_wrong_usage_is_named_and_stores_nothing(cli, arguments):
    assert cli(*arguments).code == 2
    assert cli("memories", "list", "--all", "--json").json == []


def test_markup_is_shown_literally(cli):
    text = "Use rows[i] and [bold] but never [/end]"
    assert text in cli("remember", text).out
    assert text in cli("memories", "list").out


def test_an_old_claim_is_found_among_many_like_it(aria, judge):
    judge.bears("Locker 0 ", "9999 now", "replaces")
    aria.remember("Locker 0 has the code 1111")
    for number in range(1, 80):
        aria.remember(f"Locker {number} has the code {number + 2000}")

    assert aria.remember("locker 0 has the code 1111").known
    changed = aria.remember("Locker 0 has the code 9999 now")
    assert "Locker 0 has the code 1111" in texts([*changed.replaced, *changed.offers])
    assert len(aria.claims()) >= 80


def test_eight_at_once_are_each_stored_once(command, process):
    facts = [f"I collect {thing}" for thing in ["maps", "coins", "ferns", "clocks", "kites", "bells", "hats"]]
    running = [
        subprocess.Popen([*command, "remember", fact], stdout=subprocess.DEVNULL)
        for fact in [*facts, facts[0]]
    ]
    assert [one.wait() for one in running] == [0] * 8

    listed = json.loads(process("memories", "list", "--all", "--json").out)

    assert sorted(claim["text"] for claim in listed) == sorted(facts)


PIECES = (
    "I my is not now moved to from and , : 's sold have new the 5 May called as instead of it ich 我 的 在 是"
)
statements = st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=3), max_size=9).map(" ".join)


@settings(max_examples=20)
@given(first=statements, second=statements)
@example(first="\u0301 Ich nicht", second="")
def test_any_two_texts_can_be_said_and_only_their_words_are_kept(aria, first, second):
    chat = aria.chat()
    for text in filter(str.strip, (first.replace("\0", ""), second.replace("\0", ""))):
        chat.send(text)
        assert all(word in text for one in aria.extract(text) for word in one.text.replace("…", "").split())


def test_a_day_may_lie_in_the_far_future(cli):
    cli("remember", "I have a locker", "--until", "9999-12-31")
    assert "locker" in cli("memories", "list", "--as-of", "2999-01-01").out
