"""After an upgrade, sync reads every file again."""

import shutil

import apsw
import pytest

from aria_cli import Aria
from aria_cli.documents import storing
from aria_cli.documents.content import Content, Passage
from aria_cli.importing.formats import readers
from tests.support.files import held, pdf, tally, write
from tests.support.formats import FOLDER


@pytest.fixture
def read_earlier(aria, tmp_path, monkeypatch):
    """Imports a file as an older reader did, which made `text` of it."""

    def take(name, content, text):
        with monkeypatch.context() as patch:
            patch.setattr(storing, "READER_VERSION", 1)
            patch.setattr(readers, "read", lambda *_: Content([Passage(text)]))
            return aria.import_path(write(tmp_path / "in", {name: content}))

    return take


def test_sync_reads_an_unchanged_file_again_once(aria, read_earlier):
    read_earlier("well.html", "<p>It had 10<sup>3</sup> germs.", "It had 103 germs.")
    assert tally(aria.sync()) == {"updated": 1}
    assert held(aria) == ["It had 10³ germs."]
    assert tally(aria.sync()) == {"unchanged": 1}


def test_what_was_forgotten_stays_out_though_it_now_reads_differently(aria, read_earlier, on_disk):
    page = (
        "<p>Quokka owes 10<sup>3</sup> euros.<p>The well had 10<sup>6</sup> germs.<p>2.1 Rent is due in May."
    )
    read_earlier("a.html", page, "Quokka owes 103 euros.\n\nThe well had 106 germs.\n\nRent is due in May.")
    aria.forget("Quokka")
    assert aria.sync().withheld
    assert held(aria) == ["The well had 10⁶ germs.\n\n2.1 Rent is due in May."] and not on_disk("Quokka")


def test_a_forgotten_word_does_not_return_in_text_that_the_older_reader_dropped(aria, read_earlier, on_disk):
    page = '<p>Quokka mends the roof.<p>It takes two days.<p>Signed: <input value="Quokka">'
    read_earlier("a.html", page, "Quokka mends the roof.\n\nIt takes two days.\n\nSigned:")
    aria.forget("Quokka")
    assert aria.sync().withheld
    assert held(aria) == ["It takes two days."] and not on_disk("Quokka")


def test_a_locked_pdf_keeps_its_text_and_fails_no_sync(aria, read_earlier, tmp_path):
    read_earlier("a.pdf", pdf("As it looks", password="sesame"), "As it was read")
    report = aria.sync()
    assert tally(report) == {"unchanged": 1} and "password" in report.warnings[0].reason
    assert tally(aria.import_path(tmp_path / "in", password="sesame")) == {"updated": 1}
    assert held(aria) == ["As it looks"]


def test_an_older_store_gets_todays_keywords_when_it_opens(home):
    home.mkdir()
    shutil.copyfile(FOLDER / "1.db", home / "aria.db")
    (home / "aria.db").chmod(0o600)
    old = apsw.Connection(str(home / "aria.db"))
    old.execute("UPDATE keywords SET terms = 'outdated'")
    old.close()
    with Aria.open(home) as aria:
        assert aria.recall("游泳")[0].kind == "claim" and aria.doctor().ok
