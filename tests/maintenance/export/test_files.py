import re
import shutil
from contextlib import closing
from pathlib import Path

import apsw
import pytest

from aria_cli import Aria
from aria_cli.store import exported
from tests.support.exports import line, write_log

pytestmark = pytest.mark.usefixtures("judge")

COMMANDS = [("export", "out.jsonl"), ("export", "OUT.MD"), ("backup", "out.db")]


def test_markdown_shows_claims_by_status_and_keeps_the_users_markup_in_its_place(aria, tmp_path):
    aria.remember("Use rows[i] and <b>")
    aria.suspend(aria.remember("I keep bees").id)
    aria.import_path(write_log(tmp_path / "log.jsonl", [line("# Plan\n```\nnever closed", name="Ola")]))
    (tmp_path / "boiler.md").write_text("# Boiler\n\nIt is serviced in autumn.")
    aria.import_path(tmp_path / "boiler.md")

    text = aria.export(tmp_path / "all.md").path.read_text(encoding="utf-8")

    assert "### Active\n\n- Use rows\\[i\\] and \\<b\\> (clm_1, " in text
    assert "### Suspended\n\n- I keep bees" in text
    assert "**Ola**, 2026-02-10 09:00\n\n> # Plan\n> ```\n> never closed\n" in text
    assert "## Documents" in text and "> It is serviced in autumn." in text


def test_markdown_holds_no_live_tag_image_or_escape_code(aria, tmp_path):
    from markdown_it import MarkdownIt

    live = "See <img src=x onerror=alert(1)> \\![a](http://127.0.0.1:9/a.png) ![b](b.png) \x1b[31mred"
    aria.remember(live)
    aria.import_bytes(f"# {live}\n\n{live}\n\n<script>\nalert(1)\n</script>".encode(), "a.md")

    text = aria.export(tmp_path / "all.md").path.read_text(encoding="utf-8")

    page = MarkdownIt().render(text)
    assert "\x1b" not in text and not any(tag in page for tag in ("<img", "<script", "<a "))
    assert "See &lt;img src=x onerror=alert(1)&gt;" in page


def test_a_backup_made_during_a_write_is_a_whole_store(cli, aria, tmp_path, clock):
    aria.remember("I keep bees")
    with closing(apsw.Connection(str(aria.path))) as writer:
        writer.execute("BEGIN IMMEDIATE; UPDATE items SET text = 'half done'")
        assert cli("backup", tmp_path / "copy.db").code == 0
    (tmp_path / "new").mkdir()
    shutil.copy(tmp_path / "copy.db", tmp_path / "new" / "aria.db")

    with Aria.open(tmp_path / "new", clock=clock) as restored:
        assert restored._store.vectors.status().embedded == 1
        assert [hit.text for hit in restored.recall("bees")] == ["I keep bees"]


@pytest.mark.parametrize(("command", "name"), COMMANDS)
def test_the_file_is_private_and_replaces_only_its_own_kind(cli, tmp_path, command, name):
    (folder := tmp_path / "out").mkdir()
    (file := folder / name).write_text("My novel")
    assert cli(command, file).code == 2
    assert file.read_text() == "My novel"

    assert cli(command, file, "--force", "--json").json["path"] == str(file)
    assert cli(command, file).code == 0
    assert file.stat().st_mode & 0o777 == 0o600
    assert list(folder.iterdir()) == [file]


@pytest.mark.parametrize(("command", "name"), COMMANDS)
def test_a_place_that_cannot_take_the_file_is_refused_by_name(cli, aria, tmp_path, command, name):
    aria.remember("I keep bees")
    (tmp_path / name).symlink_to(aria.path)
    (tmp_path / "folders" / name).mkdir(parents=True)

    assert "aria is using" in cli(command, tmp_path / name, "--force").err
    assert "not a file" in cli(command, tmp_path / "folders" / name, "--force").err
    assert "folder exists" in cli(command, tmp_path / "missing" / name).err
    assert len(aria.claims()) == 1


def test_a_calendar_replaces_only_one_that_holds_nothing_but_arias_entries(cli, tmp_path):
    cli("todo", "add", "Call the vet on Friday")
    dinner = b"BEGIN:VEVENT\r\nUID:1@example.org\r\nSUMMARY:Dinner\r\nEND:VEVENT\r\nEND:VCALENDAR"
    ours = cli("agenda", "--ics").out.encode()
    file = tmp_path / "family.ics"
    for theirs in b"BEGIN:VCALENDAR\r\n" + dinner, ours.replace(b"END:VCALENDAR", dinner), ours[:90]:
        file.write_bytes(theirs)
        refused = cli("agenda", "--ics", file)
        assert refused.code == 2 and "--force" in refused.err and file.read_bytes() == theirs

    assert cli("agenda", "--ics", file, "--force").code == 0
    assert cli("agenda", "--ics", file).code == 0
    assert file.read_bytes() == ours and file.stat().st_mode & 0o777 == 0o600


def test_a_note_that_only_has_an_exports_title_is_not_replaced(cli, aria, tmp_path):
    file = aria.export(tmp_path / "all.md").path
    file.write_text(file.read_text().splitlines()[0] + "\n\nMy own thoughts on it.")

    assert cli("export", file).code == 2


def test_a_backup_does_not_replace_another_open_store(cli, other):
    other.remember("I keep bees")

    assert "in use" in cli("backup", other.path, "--force").err


def test_an_unknown_ending_is_wrong_usage(cli, tmp_path):
    result = cli("export", tmp_path / "all.csv")

    assert result.code == 2 and ".jsonl" in result.err


def test_the_docs_name_every_table_and_column_of_an_export(aria):
    page = (Path(__file__).parents[3] / "docs" / "chats-and-export.md").read_text(encoding="utf-8")
    documented = [re.findall(r"`(\w+)`", row) for row in page.splitlines() if row.startswith("| `")]

    for table in exported.exported(aria._store).values():
        assert [table.name, *table.columns] in documented
