import json
from datetime import UTC, datetime

import pytest

from aria_cli import limits
from tests.support.exports import everything_said, line, write_json, write_log

KILN = [line("The kiln is fired on Mondays."), line("Noted.", id="2", role="assistant")]


def test_a_hit_carries_the_id_time_and_speaker_from_the_log(aria, tmp_path):
    aria.import_path(
        write_log(tmp_path / "log.jsonl", [line("I glaze with celadon.", id="D1:7", name="Ola")])
    )

    [hit] = aria.recall("celadon", kinds=["message"])
    assert (hit.source_id, hit.time) == ("D1:7", datetime(2026, 2, 10, 9, tzinfo=UTC))
    assert aria.messages(aria.conversations()[0].id)[0].name == "Ola"


def test_two_logs_that_reuse_ids_keep_their_own_messages_and_conversations(aria, tmp_path):
    aria.import_path(write_log(tmp_path / "log.jsonl", KILN))
    aria.import_path(write_log(tmp_path / "log.jsonl", [line("The ferry leaves at nine.")]))

    assert sorted(conversation.messages for conversation in aria.conversations()) == [1, 2]


def test_a_log_that_was_moved_saved_again_and_grown_adds_only_what_is_new(aria, tmp_path):
    aria.import_path(write_log(tmp_path / "log.jsonl", KILN))
    saved = [dict(reversed(one.items())) | {"time": 1770714000, "id": int(one["id"])} for one in KILN]

    report = aria.import_path(
        write_log(tmp_path / "NEW.JSONL", [*saved, line("And Fridays.", id="3")], "utf-16")
    )

    assert (report.added, report.unchanged) == (1, 2)
    assert [conversation.messages for conversation in aria.conversations()] == [3]


def test_times_without_a_zone_are_local_and_stay_known_after_travelling(aria, tmp_path, zone):
    log = write_log(tmp_path / "log.jsonl", [line("Packed.", time="2026-02-10 09:00")])
    zone("Pacific/Auckland")
    aria.import_path(log)
    zone("America/Denver")
    aria.import_path(log)

    assert [c.started for c in aria.conversations()] == [datetime(2026, 2, 9, 20, tzinfo=UTC)]


def test_equal_messages_without_ids_are_all_kept_once(aria, tmp_path):
    log = write_log(tmp_path / "log.jsonl", [{"role": "user", "content": "Again."}] * 2)
    aria.import_path(log)
    aria.import_path(log)

    assert everything_said(aria) == [("user", "Again.")] * 2


def test_what_forgetting_cut_or_deleted_stays_so(aria, tmp_path):
    lines = [line("The safe code is 4417. The kiln is hot."), line("Remember 4417!", id="2")]
    aria.import_path(write_log(tmp_path / "log.jsonl", lines))
    aria.forget(aria.plan_forget("4417"))

    assert aria.import_path(write_log(tmp_path / "moved.jsonl", lines)).added == 0
    assert everything_said(aria) == [("user", "The kiln is hot.")]


def test_a_forgotten_conversation_stays_out_but_not_another_logs_with_its_id(aria, tmp_path):
    aria.import_path(write_log(tmp_path / "a.jsonl", KILN))
    aria.forget(aria.plan_forget(conversation=aria.conversations()[0].id))

    aria.import_path(tmp_path / "a.jsonl")
    aria.import_path(write_log(tmp_path / "b.jsonl", [line("The ferry leaves at nine.")]))

    assert everything_said(aria) == [("user", "The ferry leaves at nine.")]


@pytest.mark.parametrize(
    "written",
    [
        "2026-02-13T10:30:00+01:00",
        "2026-02-13 09:30:00.000Z",
        "2026/02/13 09:30",
        "13.02.2026 09:30",
        "02/13/2026 9:30 AM",
        "13/2/26 09:30",
        "Feb 13, 2026 4:30 AM EST",
        "Fri, 13 Feb 2026 09:30:00 GMT",
        "Fri Feb 13 2026 10:30:00 GMT+0100 (Central European Standard Time)",
        1770975000,
        "1770975000000",
    ],
)
def test_other_spellings_of_a_time_are_read(aria, tmp_path, written):
    aria.import_path(write_log(tmp_path / "log.jsonl", [line("Fired.", time=written)]))

    assert aria.conversations()[0].started == datetime(2026, 2, 13, 9, 30, tzinfo=UTC)


def test_an_ambiguous_date_follows_the_rest_of_the_log_or_is_refused(aria, tmp_path):
    unclear = line("Fired.", time="01/02/2026")
    [failure] = aria.import_path(write_log(tmp_path / "a.jsonl", [unclear])).failed
    assert "Line 1" in failure.reason and "day or the month first" in failure.reason

    aria.import_path(write_log(tmp_path / "b.jsonl", [unclear, line("Cooled.", id="2", time="13/02/2026")]))
    assert aria.conversations()[0].started.date().isoformat() == "2026-02-01"


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        ('{"role": "user", "content": "cut', "not valid JSON"),
        ("42", "not a JSON object"),
        (json.dumps(line("Hm.", role="narrator")), "role"),
        (json.dumps(line("Hm.", time="soon")), "not a time"),
        (json.dumps(line("Hm.", time="March")), "not a time"),
        (json.dumps(line("Hm.", time="9999-12-31T23:59:59Z")), "not a time"),
        ('{"content": ' + "[" * 100_000, "nested"),
        ('{"id": ' + "1" * 10_000 + "}", "digits"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_fails_alone_and_is_named(cli, aria, tmp_path, bad, reason):
    log = tmp_path / "log.jsonl"
    log.write_text("\n".join([json.dumps(KILN[0]), "", bad, json.dumps(KILN[1])]))

    result = cli("import", log, "--json")

    [failure] = json.loads(result.out)["failed"]
    assert result.code == 1
    assert "Line 3" in failure["reason"] and reason in failure["reason"]
    assert len(everything_said(aria)) == 2


def test_a_message_past_the_limit_fails_alone(aria, tmp_path):
    lines = [line("x" * (limits.MESSAGE_CHARS + 1), id="big"), *KILN]
    report = aria.import_path(write_log(tmp_path / "log.jsonl", lines))

    assert report.added == 2
    assert "limit" in report.failed[0].reason


def test_a_log_may_be_an_array_in_windows_1252(aria, tmp_path):
    log = tmp_path / "log.json"
    log.write_bytes(
        json.dumps([line("Crème brûlée costs €7.")], ensure_ascii=False, indent=2).encode("cp1252")
    )
    aria.import_path(log)

    assert everything_said(aria) == [("user", "Crème brûlée costs €7.")]


def test_system_and_tool_lines_are_no_dialogue(aria, tmp_path):
    lines = [
        line("Be brief.", role="system"),
        line("{}", role="tool"),
        line([{"type": "text", "text": "Hi."}]),
    ]
    report = aria.import_path(write_json(tmp_path / "log.json", lines))

    assert not report.failed
    assert everything_said(aria) == [("user", "Hi.")]


def test_facts_become_proposals_and_only_the_users_own(aria, tmp_path):
    lines = [line("I am allergic to kiwi."), line("I am a surgeon.", id="2", role="assistant")]
    aria.import_path(write_log(tmp_path / "log.jsonl", lines))

    assert ["kiwi" in proposal.text for proposal in aria.proposals()] == [True]
    assert aria.claims() == []


def test_a_log_with_several_speakers_yields_no_proposal_then_or_later(aria, tmp_path):
    lines = [line("I am allergic to kiwi.", id=n, conversation=n, name="Ola") for n in range(3)]
    aria.import_path(write_log(tmp_path / "log.jsonl", [*lines, line("I live in Ghent.", name="Ines")]))
    aria.import_path(write_log(tmp_path / "other.jsonl", KILN[1:]))
    aria.dream(weekly=True)

    assert aria.proposals() == []


def test_comments_fences_and_the_case_of_a_role_do_not_matter(aria, tmp_path):
    log = tmp_path / "log.jsonl"
    log.write_text(f"```json\n// my chats\n{json.dumps(line('Fired.', role=' Human'))}\n```\n")

    assert not aria.import_path(log).failed
    assert everything_said(aria) == [("user", "Fired.")]
