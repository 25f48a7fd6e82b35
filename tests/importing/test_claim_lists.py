import json

import pytest

from tests.support.files import tally, write

FACTS = ["I keep bees", "My sister Ana lives in Porto"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.txt", "I keep bees\r\n\r\nMy sister Ana lives in Porto\r\n".encode("utf-16")),
        (
            "list.md",
            "---\ntitle: Me\n---\n# About\n- I keep bees\n---\nFamily:\n2. My sister Ana lives in Porto",
        ),
        ("list.txt", "```text\n**About me**\n• I keep bees\n  * [x] My sister Ana lives in Porto\n```"),
        ("list.json", json.dumps(FACTS)),
        ("list.json", json.dumps({"results": [{"id": 1, "memory": fact} for fact in FACTS]}, indent=1)),
        ("list.jsonl", "\n".join(json.dumps({"text": fact}) for fact in FACTS)),
    ],
)
def test_each_entry_becomes_a_claim(aria, tmp_path, name, content):
    report = aria.import_path(write(tmp_path, {name: content}) / name, claims=True)
    assert (report.added, report.claims) == (2, 2)
    assert sorted(claim.text for claim in aria.claims()) == FACTS
    assert aria.documents() == []


def test_without_the_flag_a_list_makes_no_claims(aria, tmp_path):
    aria.import_path(write(tmp_path / "notes", {"list.txt": "\n".join(FACTS)}))
    assert aria.claims() == []


def test_importing_the_list_again_undoes_no_correction(aria, clock):
    aria.import_bytes(b"I live in Porto", claims=True)
    clock.advance(days=1)
    aria.correct(aria.claims()[0].id, "I live in Ghent")
    assert tally(aria.import_bytes(b"I live in Porto", claims=True)) == {"unchanged": 1}
    assert [claim.text for claim in aria.claims()] == ["I live in Ghent"]


def test_a_folder_or_a_chat_log_is_not_a_list(aria, tmp_path):
    line = json.dumps({"role": "assistant", "content": "You are a surgeon"})
    folder = write(tmp_path / "notes", {"list.txt": "I keep bees", "log.jsonl": line})
    assert tally(aria.import_path(folder, folder / "log.jsonl", claims=True)) == {"failed": 2}
    assert aria.claims() == []


def test_an_overlong_entry_fails_alone(cli):
    result = cli("import", "--claims", "-", stdin="word " * 3000 + "\nI keep bees")
    assert (result.code, result.out) == (1, "1 added (1 claim), 1 failed.\n")
    assert "entry 1" in result.err
