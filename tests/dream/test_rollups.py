from datetime import date

import pytest

from aria_cli.conversations import log
from aria_cli.store import links
from aria_cli.store.ids import key_of

KILN = "I ordered a new kiln from Bruges yesterday."
ROOF = "The roofer replaced twelve tiles on the shed."
PIANO = "My daughter passed her piano exam on Monday."


def texts(aria):
    return "\n".join(rollup.text for rollup in aria.rollups())


def test_each_finished_week_with_messages_gets_one_rollup_linked_to_them(aria, say):
    say("2026-01-06", KILN, ROOF)
    say("2026-02-24", PIANO)
    say("2026-03-03", "This week is not over.")

    assert aria.dream().rollups == 0
    assert aria.dream(weekly=True).periods == (
        "Week of 5 to 11 January 2026",
        "Week of 23 February to 1 March 2026",
    )

    new, old = aria.rollups()
    assert (new.text, old.text) == (f"Tue 24 Feb: {PIANO}", f"Tue 6 Jan: {KILN} {ROOF}")
    assert len(links.sources_of(aria._store, key_of(old.id), "derived")) == old.messages == 2
    assert sum(conversation.messages for conversation in aria.conversations()) == 4


def test_monthly_adds_finished_months_which_answer_a_question_about_them(aria, say, clock):
    say("2026-02-10", PIANO)
    say("2026-03-10", KILN)
    say("2026-04-01", ROOF)
    clock.set("2026-04-20")
    aria.dream(monthly=True)

    assert [r.label for r in aria.rollups() if r.period == "month"] == ["March 2026", "February 2026"]
    assert KILN in aria.recall("What was I working on in March?", kinds=["rollup"])[0].text


@pytest.mark.parametrize(
    ("name", "time", "monday"),
    [
        ("UTC", "2025-12-28T23:59:59Z", date(2025, 12, 22)),
        ("UTC", "2025-12-29T00:00:00Z", date(2025, 12, 29)),
        ("UTC", "2021-01-03T12:00:00Z", date(2020, 12, 28)),
        ("Pacific/Auckland", "2026-01-04T11:30:00Z", date(2026, 1, 5)),
        ("America/Denver", "2026-01-05T06:30:00Z", date(2025, 12, 29)),
        ("Europe/Berlin", "2025-10-26T22:30:00Z", date(2025, 10, 20)),  # a week with an extra hour
        ("Europe/Berlin", "2025-03-30T22:30:00Z", date(2025, 3, 31)),
    ],
)
def test_weeks_begin_on_monday_in_the_users_zone(aria, say, zone, name, time, monday):
    zone(name)
    say(time, KILN)
    aria.dream(weekly=True)

    assert [rollup.first_day for rollup in aria.rollups()] == [monday]


def test_the_week_across_new_year_is_one_and_ends_at_local_midnight(aria, say, zone, clock):
    zone("America/Denver")
    say("2025-12-30", KILN)
    say("2026-01-02", ROOF)
    clock.set("2026-01-05T06:59Z")
    assert aria.dream(weekly=True).rollups == 0

    clock.advance(minutes=1)
    assert aria.dream(weekly=True).periods == ("Week of 29 December 2025 to 4 January 2026",)


def test_a_period_is_redone_in_place_when_its_messages_change_and_only_then(aria, say, commits, zone):
    say("2026-01-06", KILN)
    say("2026-02-10", PIANO)
    aria.dream(monthly=True)
    ids, before = [rollup.id for rollup in aria.rollups()], commits()
    zone("Europe/Berlin")
    assert (aria.dream(monthly=True).rollups, commits()) == (0, before)

    say("2026-01-07", ROOF)
    assert aria.dream(monthly=True).periods == ("Week of 5 to 11 January 2026", "January 2026")
    assert [rollup.id for rollup in aria.rollups()] == ids
    assert texts(aria).count(ROOF) == 2


def test_a_project_gets_a_rollup_of_its_own(aria, say, clock):
    say("2026-03-03", PIANO)
    with aria._store.write():
        log.append(aria._store, log.start(aria._store), "user", KILN, scope="project:pottery")
    clock.advance(days=7)
    aria.dream(weekly=True)

    found = {rollup.scope: (KILN in rollup.text, PIANO in rollup.text) for rollup in aria.rollups()}
    assert found == {"global": (True, True), "project:pottery": (True, False)}


def test_small_talk_replies_code_and_passwords_are_not_quoted(aria, say):
    say(
        "2026-01-06",
        "Hi! Thanks, that is great.",
        KILN,
        "```\nrows = load(path)\n```",
        "My password is tr0ub4dor.",
    )
    say("2026-01-06", "As a surgeon you moved to Oslo last week.", role="assistant")
    aria.dream(weekly=True)

    assert texts(aria) == f"Tue 6 Jan: {KILN}"


def test_a_long_conversation_leaves_room_for_the_other_topics(aria, say):
    parts = ["gearbox", "clutch", "radiator", "exhaust", "starter", "axle", "bonnet", "carburettor"]
    say(
        "2026-01-05",
        *[f"I {did} the {p} of the tractor." for p in parts for did in ("oiled", "painted", "fixed")] * 5,
    )
    say("2026-01-06", PIANO)
    say("2026-01-07", "How do I renew a Belgian passport?")
    aria.dream(weekly=True)

    assert all(word in texts(aria) for word in ("tractor", "piano", "passport"))
    assert len(texts(aria)) < 1_500


def test_german_and_chinese_weeks_are_told_too(aria, say):
    say("2026-01-06", "Hallo, danke, alles gut!", "Gestern habe ich ein Klavier gekauft.")
    say("2026-01-07", "你好！", "我昨天去了游泳馆。")
    aria.dream(weekly=True)

    assert texts(aria) == "Tue 6 Jan: Gestern habe ich ein Klavier gekauft.\nWed 7 Jan: 我昨天去了游泳馆。"


def test_forgotten_text_is_in_no_rollup_old_or_new(aria, say, on_disk):
    say("2026-01-06", f"{KILN} {ROOF}")
    aria.dream(monthly=True)

    aria.forget(aria.plan_forget("Bruges"))
    assert [rollup.text for rollup in aria.rollups()] == [f"Tue 6 Jan: {ROOF}"] * 2

    say("2026-01-07", KILN, PIANO)
    assert aria.dream(monthly=True).rollups == 2
    assert PIANO in texts(aria) and not on_disk("Bruges")


def test_a_rollup_that_was_itself_forgotten_stays_away(aria, say):
    say("2026-01-06", KILN)
    aria.dream(weekly=True)
    aria.forget(aria.plan_forget(aria.rollups()[0].id))

    assert (aria.dream(weekly=True).rollups, aria.rollups()) == (0, [])


def test_a_suspended_claim_reaches_no_rollup_until_it_is_reactivated(aria, say):
    say("2026-01-06", "I am allergic to kiwi.", ROOF)
    claim = aria.accept(aria.proposals()[0].id)
    aria.dream(weekly=True)

    aria.suspend(claim.id)
    assert aria.rollups() == []
    aria.dream(weekly=True)
    assert texts(aria) == f"Tue 6 Jan: {ROOF}"

    aria.reactivate(claim.id)
    aria.dream(weekly=True)
    assert texts(aria).count("kiwi") == 1
