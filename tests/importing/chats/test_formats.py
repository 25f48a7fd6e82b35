import io
import json
import tracemalloc
from contextlib import closing
from datetime import UTC, datetime

import apsw
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aria_cli import limits
from aria_cli.importing.chats import chatgpt as chatgpt_format
from aria_cli.importing.chats import claude, detecting, json_stream, message_log, open_webui
from aria_cli.importing.chats.records import BadRecordError
from tests.support.exports import chatgpt, everything_said, node, write_json, write_zip

RYE = chatgpt(node("a", "root", "user", "Proof how long?"), node("b", "a", "assistant", "Two hours."))
RYE_SAID = [("user", "Proof how long?"), ("assistant", "Two hours.")]


def test_chatgpt_gives_the_branch_that_ends_at_the_current_node(aria, tmp_path):
    chat = chatgpt(
        node("edit", "root", "user", "My cat is called Pretzel", time=1_750_000_010),
        node("reply", "edit", "assistant", "A fine name.", time=1_750_000_020),
        node("first", "root", "user", "My cat is called Biscuit", time=1_750_000_030),
        current="reply",
    )
    aria.import_path(write_json(tmp_path / "conversations.json", [chat]))

    [conversation] = aria.conversations()
    assert conversation.title == "Cats"
    assert [(m.role, m.text, m.time.timestamp()) for m in aria.messages(conversation.id)] == [
        ("user", "My cat is called Pretzel", 1_750_000_010),
        ("assistant", "A fine name.", 1_750_000_020),
    ]
    assert aria.recall("cat", kinds=["message", "chunk"])[0].text == "My cat is called Pretzel"
    assert aria.documents() == []


def test_chatgpt_starts_from_the_newest_leaf_when_the_current_node_dangles(aria, tmp_path):
    chat = chatgpt(
        node("new", "root", "user", "Newer.", time=1_750_000_030),
        node("old", "root", "user", "Older.", time=1_750_000_010),
        current="gone",
    )
    aria.import_path(write_json(tmp_path / "conversations.json", [chat]))

    assert everything_said(aria) == [("user", "Newer.")]


def test_chatgpt_keeps_dialogue_only(aria, tmp_path):
    voice = {"content_type": "audio_transcription", "text": "Where is that?"}
    picture = {"content_type": "image_asset_pointer", "asset_pointer": "file-1"}
    marked = (
        'In \ue200entity\ue202["city","Ghent"]\ue201\ue200cite\ue202turn0search4\ue201, says '
        "\ue200url\ue202the guide\ue202https://example.org\ue201【3†source】."
    )
    chat = chatgpt(
        node("a", "root", "system", "Be brief."),
        node("b", "a", "user", "Hidden.", metadata={"is_visually_hidden_from_conversation": True}),
        node("c", "b", "user", picture, voice, content_type="multimodal_text"),
        node("d", "c", "assistant", "Likes towers.", recipient="bio"),
        node("e", "d", "tool", "Saved."),
        node("f", "e", "assistant", "Thinking.", content_type="thoughts"),
        node("g", "f", "assistant", marked, recipient="all"),
    )
    aria.import_path(write_json(tmp_path / "conversations.json", [chat]))

    assert everything_said(aria) == [("user", "Where is that?"), ("assistant", "In Ghent, says the guide.")]
    assert aria.conversations()[0].updated.timestamp() == 1_750_000_000


def test_custom_instructions_are_proposed_once_and_never_logged(aria, tmp_path):
    hidden = node("p", "root", "user", metadata={"is_visually_hidden_from_conversation": True})
    profile = "The user provided the following information.\nUser profile:\n```I am allergic to kiwi.```"
    hidden["p"]["message"]["content"] = {"content_type": "user_editable_context", "user_profile": profile}
    chats = [chatgpt(hidden, node("a", "p", "user", f"Hello {n}?"), id=n) for n in (1, 2)]
    export = write_json(tmp_path / "conversations.json", chats)
    aria.import_path(export)

    [proposal] = aria.proposals()
    assert "allergic to kiwi" in proposal.text and len(everything_said(aria)) == 2
    aria.forget(aria.plan_forget("kiwi"))
    aria.import_path(export)
    assert aria.proposals() == []


def test_a_newer_export_and_a_branched_chat_add_only_what_is_new(aria, tmp_path):
    aria.import_path(write_json(tmp_path / "conversations.json", [RYE]))
    grown = RYE | {"mapping": RYE["mapping"] | node("c", "b", "user", "And spelt?"), "current_node": "c"}
    branched = RYE | {
        "id": "c2",
        "mapping": RYE["mapping"] | node("d", "b", "user", "Oats?"),
        "current_node": "d",
    }

    report = aria.import_path(write_zip(tmp_path / "newer.zip", {"conversations.json": [grown, branched]}))

    assert report.added == 2
    assert everything_said(aria) == [*RYE_SAID, ("user", "And spelt?"), ("user", "Oats?")]


def test_shards_in_folders_and_inner_zips_are_found_and_account_details_are_not(aria, tmp_path, on_disk):
    other = chatgpt(node("x", "root", "user", "A lone \ud83d half."), id="c2")
    inner = write_zip(tmp_path / "inner.zip", {"conversations-000.json": [RYE]}).read_bytes()
    members = {
        "User Online Activity/Conversations__1.zip": inner,
        "export/conversations-001.json": [other],
        "__MACOSX/._conversations.json": b"\0\5\26",
        "user.json": {"email": "ola@example.org"},
    }
    report = aria.import_path(write_zip(tmp_path / "export.zip", members))

    assert not report.failed
    assert everything_said(aria) == [*RYE_SAID, ("user", "A lone ? half.")]
    assert not on_disk("ola@example.org")


def test_an_unzipped_export_is_imported_without_its_clutter(aria, tmp_path):
    folder = tmp_path / "export"
    folder.mkdir()
    write_json(folder / "conversations.json", [RYE])
    write_json(folder / "user.json", {"email": "ola@example.org"})
    (folder / "chat.html").write_text("<p>Proof how long?</p>")

    assert not aria.import_path(folder).failed
    assert everything_said(aria) == RYE_SAID
    assert aria.documents() == []


def claude_message(uuid, sender, *blocks, second=0, **more):
    time = f"2026-03-01T09:00:{second:02}.000000Z"
    return {"uuid": uuid, "sender": sender, "created_at": time, "content": list(blocks), **more}


def test_claude_gives_the_newest_branch_and_only_its_text(aria, tmp_path):
    def text(words):
        return {"type": "text", "text": words}

    root = "00000000-0000-4000-8000-000000000000"
    injected = {"type": "injected_prompt_block", "text": "The user is a surgeon."}
    flat = "```\nThis block is not supported on your current device yet.\n```\nEleven speed."
    messages = [
        claude_message("a", "human", injected, text("Which chain?"), text="flat", parent_message_uuid=root),
        claude_message("retry", "assistant", second=9, text=flat, parent_message_uuid="a"),
        claude_message("first", "assistant", text("Nine speed."), second=5, parent_message_uuid="a"),
    ]
    chats = [
        {"uuid": "e", "name": None, "chat_messages": []},
        {"uuid": "c", "name": "", "chat_messages": messages},
    ]
    aria.import_path(write_zip(tmp_path / "claude.zip", {"conversations.json": chats, "users.json": []}))

    assert everything_said(aria) == [("user", "Which chain?"), ("assistant", "Eleven speed.")]
    assert aria.conversations()[0].started == datetime(2026, 3, 1, 9, tzinfo=UTC)


def test_open_webui_gives_the_current_branch_without_reasoning(aria, tmp_path):
    output = [
        {"type": "reasoning", "content": [{"type": "output_text", "text": "Hmm."}]},
        {"type": "message", "content": [{"type": "output_text", "text": "Daily."}]},
    ]
    turns = [
        ("a", None, "user", "Shade?"),
        ("b", "a", "assistant", '<details type="reasoning" done="true">Hmm.</details>\nYes.'),
        ("x", "a", "assistant", "No."),
        ("c", "b", "assistant", '<details type="reasoning" done="false">Never closed'),
        ("d", "c", "assistant", ""),
    ]
    messages = {key: {"parentId": up, "role": role, "content": said} for key, up, role, said in turns}
    messages["d"]["output"] = output
    legacy = {
        "title": "Moss",
        "timestamp": 1_760_000_000_000,
        "history": {"currentId": "d", "messages": messages},
    }
    aria.import_path(write_json(tmp_path / "legacy.json", [legacy]))
    aria.import_path(write_json(tmp_path / "wrapped.json", [{"created_at": 1_760_000_000, "chat": legacy}]))

    assert everything_said(aria) == [("user", "Shade?"), ("assistant", "Yes."), ("assistant", "Daily.")]
    assert aria.conversations()[0].started.timestamp() == 1_760_000_000


def test_llm_gives_both_generations_once_and_its_folder_is_left_alone(aria, tmp_path, zone):
    zone("America/Denver")
    (folder := tmp_path / "llm #1").mkdir()
    with closing(apsw.Connection(str(folder / "logs.db"))) as db:
        db.execute("""
            PRAGMA journal_mode = wal;
            CREATE TABLE conversations (id, name, model);
            CREATE TABLE responses (id, conversation_id, model, datetime_utc, prompt, system, response);
            CREATE TABLE turns (id, thread_id, model, datetime_utc);
            CREATE TABLE turn_search (turn_id, prompt, response);
            INSERT INTO conversations VALUES ('t', 'Ferns', 'tiny');
            INSERT INTO responses
                VALUES ('01a', 't', 'tiny', '2026-01-02T08:00:00', 'A fern?', '', 'Bracken');
            INSERT INTO turns VALUES ('01a', 't', 'tiny', '2026-01-02T08:00:00+00:00'),
                ('01b', 't', 'tiny', '2026-01-02T08:01:00+00:00');
            INSERT INTO turn_search VALUES ('01a', 'A fern?', 'Bracken'), ('01b', NULL, 'Polypody');
        """).fetchall()
    aria.import_path(folder / "logs.db")

    assert everything_said(aria) == [("user", "A fern?"), ("assistant", "Bracken"), ("assistant", "Polypody")]
    [conversation] = aria.conversations()
    assert (conversation.title, conversation.started) == ("Ferns", datetime(2026, 1, 2, 8, tzinfo=UTC))
    assert [file.name for file in folder.iterdir()] == ["logs.db"]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("conversations.json", b"[]", "no messages"),
        ("conversations.json", b'[{"turns": []}]', "not a conversation"),
        ("conversations.json", b'[{"mapping": ', "cut off"),
        ("manifest-1.json", b'{"data_files": []}', "download links"),
        ("memories.json", b'[{"conversations_memory": "**Work**"}]', "not your own words"),
        ("export.zip", b"PK\3\4 and no more", "damaged"),
    ],
)
def test_an_export_that_gives_nothing_says_why(aria, tmp_path, name, content, reason):
    (tmp_path / name).write_bytes(content)
    report = aria.import_path(tmp_path / name)

    assert report.added == 0
    assert reason in report.failed[0].reason


def test_a_bad_conversation_fails_alone_and_a_cut_file_keeps_its_start(aria, tmp_path):
    export = tmp_path / "conversations.json"
    export.write_text(json.dumps([{"mapping": None, "current_node": "a"}, RYE, RYE])[:-40])
    report = aria.import_path(export)

    assert [failure.reason[:8] for failure in report.failed] == ["Record 1", "Record 3"]
    assert everything_said(aria) == RYE_SAID


def test_an_archive_that_expands_too_far_or_nests_too_deep_is_refused(aria, tmp_path):
    bomb = write_zip(tmp_path / "bomb.zip", {"conversations.json": b" " * 11 * limits.MB})
    doll = write_zip(tmp_path / "doll.zip", {"conversations.json": [RYE]})
    for _ in range(3):
        write_zip(doll, {"inner.zip": doll.read_bytes()})

    assert "times its size" in aria.import_path(bomb).failed[0].reason
    assert "within each other" in aria.import_path(doll).failed[0].reason


def test_one_endless_record_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_CHARS", 100_000)
    [record] = json_stream.records(io.StringIO('[{"title": "' + "x" * 1_000_000 + '"}]'))

    assert "limit" in record.fault


def test_reading_holds_one_conversation_at_a_time(tmp_path):
    chat = chatgpt(node("a", "root", "user", "word " * 4_000))
    export = write_json(tmp_path / "conversations.json", [chat] * 500)
    next(detecting.read(export))  # so that imports are not counted
    tracemalloc.start()
    count = sum(1 for _ in detecting.read(export))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert count == 500
    assert peak < export.stat().st_size / 3


NAMES = (
    "a b id uuid parent parentId message author role sender content content_type parts text type output time "
    "create_time created_at timestamp metadata parent_message_uuid name title"
)
FIELDS = st.sampled_from(NAMES.split())
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | FIELDS | st.just("user")
ANY_JSON = st.recursive(
    SCALARS, lambda inner: st.lists(inner) | st.dictionaries(FIELDS, inner), max_leaves=30
)
OBJECTS = st.dictionaries(FIELDS, ANY_JSON, max_size=5)


@given(values=st.lists(OBJECTS, max_size=5), indent=st.sampled_from([None, 1]), size=st.integers(1, 40))
def test_any_records_come_through_the_stream_whole_wherever_it_is_cut(values, indent, size):
    class Trickle(io.StringIO):
        def read(self, _):
            return super().read(size)

    for text in (
        json.dumps(values, indent=indent),
        "\r\n".join(json.dumps(v, indent=indent) for v in values),
    ):
        assert json.dumps([record.value for record in json_stream.records(Trickle(text))]) == json.dumps(
            values
        )


@given(top=OBJECTS, a=OBJECTS, b=OBJECTS)
def test_any_values_in_the_fields_give_messages_or_a_named_fault(top, a, b):
    a, b = (
        {"role": "user", "sender": "human", "author": {"role": "user"}, "content": "Hi"} | a,
        b | {"parent": "a"},
    )
    attempts = [
        (chatgpt_format.read, top | {"mapping": {"a": {"message": a, "parent": "b"}, "b": b}}),
        (claude.read, top | {"chat_messages": [a, b]}),
        (open_webui.read, top | {"history": {"messages": {"a": a, "b": b}}}),
        (message_log.MessageLog(lambda: None).read, a),
    ]
    for read, record in attempts:
        try:
            found = read(record)
        except BadRecordError as error:
            assert str(error)
        else:
            assert all(said.text.strip() and said.role in ("user", "assistant") for said in found)
            assert all(said.time is None or said.time.tzinfo for said in found)


@given(parents=st.lists(st.integers(0, 30), min_size=1, max_size=20), data=st.data())
def test_any_tree_gives_exactly_the_path_to_the_current_node(parents, data):
    above = {n: parent % n for n, parent in enumerate(parents, 1)}
    nodes = [node(str(n), str(up or "root"), "user", f"Message {n}") for n, up in above.items()]
    current = at = data.draw(st.sampled_from(list(above)))
    path = []
    while at:
        path, at = [f"Message {at}", *path], above[at]

    chat = chatgpt(*data.draw(st.permutations(nodes)), current=str(current))
    assert [said.text for said in chatgpt_format.read(chat)] == path
