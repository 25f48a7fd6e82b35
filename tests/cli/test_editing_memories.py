"""`memories edit`, `memories list --search`, and steps for several claims."""

import re
import shlex
import sys
import tempfile
from pathlib import Path

import pytest

from aria_cli.cli import terminal

FACTS = (
    "My cat is Miso",
    "I rent a flat in Ghent",
    "Packing list:\nboots\nC:\\new map",
    "I keep 3 cats' toys",
)


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture
def ids(judge, aria):
    return [aria.remember(text).id for text in FACTS]


@pytest.fixture
def editor(monkeypatch):
    """Sets an editor that saves what a Python expression makes of the `text`."""

    def use(expression, code=0):
        script = (
            "import pathlib, re, sys; file = pathlib.Path(sys.argv[1]); text = file.read_text('utf-8');"
            f"file.write_text({expression}, 'utf-8'); sys.exit({code})"
        )
        monkeypatch.setenv("VISUAL", shlex.join([sys.executable, "-S", "-c", script]))

    return use


def texts(aria, status="active"):
    return [claim.text for claim in aria.claims(status=status)]


def test_a_changed_line_corrects_and_a_deleted_one_forgets(cli, aria, ids, editor, on_disk, scratch):
    editor("re.sub('.*Miso\\n', '', text).replace('Ghent', 'Graz').replace('boots', 'socks')")
    edited = cli("memories", "edit", "--yes", "--json").json
    assert edited["forgotten"] == ids[:1]
    assert [saved["authority"] for saved in edited["corrected"]] == ["correction"] * 2
    assert texts(aria) == [FACTS[3], "I rent a flat in Graz", "Packing list:\nsocks\nC:\\new map"]
    assert texts(aria, "replaced") == list(FACTS[1:3])
    assert not on_disk("Miso") and not any(scratch.iterdir())


def test_saving_unchanged_or_reordered_lines_changes_nothing(cli, aria, ids, editor):
    editor("'\\ufeff' + '\\r\\n\\r\\n'.join(reversed(text.splitlines()))")
    assert "Nothing was changed" in cli("memories", "edit").err
    assert texts(aria, "all") == list(FACTS)


def test_search_narrows_the_list_and_the_edit(cli, aria, ids, editor):
    aria.remember("Oscar wears a scarf for the education fair")
    for words, found in {
        "cat": [ids[0], ids[3]],
        "GHENT flats": [ids[1]],
        "my": [ids[0]],
        '" OR *': [],
    }.items():
        assert [claim["id"] for claim in cli("memories", "list", "--search", words, "--json").json] == found
    editor("re.sub('clm.*', '', text)")
    cli("memories", "edit", "--search", "cat", "--yes")
    assert texts(aria)[:2] == list(FACTS[1:3]) and len(texts(aria)) == 3


@pytest.mark.parametrize(
    ("expression", "code", "complaint"),
    [
        ("text", 3, "ended with code 3"),
        ("text + 'I have a dog'", 0, "Line 7 does not start with the id"),
        ("text + 'clm_999 I have a dog'", 0, "Line 7 does not start with the id"),
        ("text + text.splitlines()[2]", 0, "Line 7 repeats"),
        ("text.replace('My cat is Miso', '')", 0, "Line 3 has no words"),
        ("text.replace('Miso', 'o' * 100_000)", 0, "Line 3"),
        ("re.sub('.*Miso\\n', '', text)", 0, "Add --yes"),
    ],
)
def test_a_failure_changes_nothing_and_keeps_the_edits(cli, aria, ids, editor, expression, code, complaint):
    editor(f"({expression}).replace('Ghent', 'Graz')", code)
    result = cli("memories", "edit")
    assert result.code and complaint in result.err
    assert texts(aria, "all") == list(FACTS)
    assert "Graz" in Path(re.search(r"kept in (\S+)", result.err)[1]).read_text()


def test_an_emptied_file_or_a_missing_editor_forgets_nothing(cli, aria, ids, editor, monkeypatch, scratch):
    editor("''")
    assert "came back empty" in cli("memories", "edit", "--yes").err
    monkeypatch.setenv("VISUAL", "no-such-editor")
    assert "Cannot start the editor" in cli("memories", "edit", "--yes").err
    assert texts(aria) == list(FACTS) and not any(scratch.iterdir())


def test_on_a_terminal_a_bad_line_is_edited_again_and_a_no_keeps_the_claim(
    cli, aria, ids, editor, monkeypatch
):
    monkeypatch.setattr(terminal, "interactive", lambda: True)
    editor(
        "text.replace('oops', '') if 'oops' in text else re.sub('.*Miso', 'oops', text).replace('3 c', '4 c')"
    )
    result = cli("memories", "edit", stdin="y\nn\n")
    assert "This will be erased" in result.err
    assert texts(aria) == [*FACTS[:3], "I keep 4 cats' toys"]


def test_words_that_move_to_another_line_survive_the_deletion_of_theirs(cli, aria, ids, editor):
    editor("re.sub('.*Miso\\n', '', text).replace('Ghent', 'Ghent. My cat is Miso')")
    cli("memories", "edit", "--yes")
    assert "I rent a flat in Ghent. My cat is Miso" in texts(aria)


@pytest.mark.parametrize("way", ["edit", "undo"])
def test_wrongly_borrowed_words_are_mended_with_no_loss(cli, judge, aria, editor, way):
    said = ["Leo lost his first tooth today", "mum's gone up to 10mg"]
    judge.borrows("gone up", "first tooth")
    chat = aria.chat()
    for message in said:
        chat.send(message)
    assert texts(aria)[1] == "first tooth … mum's gone up to 10mg"

    if way == "edit":
        editor("text.replace('first tooth … ', '')")
        cli("memories", "edit")
    else:
        chat.send("no, that's wrong")

    assert texts(aria, "all") == (said if way == "edit" else said[:1])
    assert [message.text for message in aria.messages(chat.id) if message.role == "user"] == said


def test_a_corrected_event_keeps_its_day(cli, judge, aria, editor, clock):
    judge.reads("ran", "event")
    day = aria.remember("ran 5k yesterday").day
    clock.advance(days=9)
    editor("text.replace('5k', '6k')")
    cli("memories", "edit")
    assert [(claim.text, claim.day) for claim in aria.claims()] == [("ran 6k yesterday", day)]


def test_a_step_takes_several_claims_or_none(cli, aria, ids):
    assert cli("memories", "suspend", ids[0], "clm_999").code == 1
    assert texts(aria, "suspended") == []
    assert [claim["id"] for claim in cli("memories", "suspend", *ids[:3], ids[0], "--json").json] == ids[:3]
    assert cli("memories", "reactivate", ids[0], "--json").json["status"] == "active"
    assert cli("memories", "reactivate", *ids[1:3]).out.count("Reactivated") == 2
