import pytest

from aria_cli import UsageError
from aria_cli.importing.formats import readers
from tests.support.files import held, tally, write

LATVIAN = "Atslēga ir zem zilā puķu poda."
DOS_BALTIC = "cp775"  # not among the encodings that aria lets chardet choose from, so never guessed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_needs_no_guess(aria, encoding):
    text = "BMW-Grüße aus Köln\nund 北京"
    assert not aria.import_bytes(text.replace("\n", "\r\n").encode(encoding), "a.txt").warnings
    assert held(aria) == [text]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Crème brûlée costs €7 at the harbour kiosk."),
        ("cp1251", "Ключ от сарая лежит под синим горшком у двери."),
        ("cp1257", "Raktas yra po mėlynu vazonu prie durų, ačiū."),
        ("cp874", "กุญแจอยู่ใต้กระถางสีน้ำเงิน"),
        ("gb18030", "钥匙在门口的蓝色花盆下面。"),
        ("iso2022_jp", "鍵は青い植木鉢の下にあります。"),
    ],
)
def test_an_old_encoding_is_guessed_and_named(cli, aria, tmp_path, encoding, text):
    result = cli("import", write(tmp_path / "in", {"a.txt": text.encode(encoding)}), "--json")
    (warning,) = result.json["warnings"]
    guess = warning["reason"].partition("guessed to be ")[2].partition(".")[0]
    assert warning["source"].endswith("a.txt") and text.encode(encoding).decode(guess) == text
    assert warning["reason"] in result.err and held(aria) == [text]


def test_a_named_encoding_corrects_the_guess_and_is_kept_for_sync(cli, aria, tmp_path):
    folder = write(tmp_path / "in", {"key.txt": LATVIAN.encode(DOS_BALTIC), "new.txt": "Zoë’s café"})
    aria.import_path(folder)
    assert LATVIAN not in held(aria)
    assert not cli("import", folder, "--encoding", "IBM775", "--json").json["warnings"]
    assert held(aria) == [LATVIAN, "Zoë’s café"]
    assert tally(aria.sync()) == {"unchanged": 2}

    write(folder, {"key.txt": f"{LATVIAN} Jā.".encode(DOS_BALTIC)})
    assert not aria.sync().warnings and held(aria)[0] == f"{LATVIAN} Jā."
    assert aria.import_path(folder, encoding="").warnings


def test_piped_text_lists_and_contacts_take_an_encoding_too(aria):
    data = LATVIAN.encode(DOS_BALTIC)
    aria.import_bytes(data, "key.txt")
    assert tally(aria.import_bytes(data, "key.txt", encoding=DOS_BALTIC)) == {"updated": 1}
    assert held(aria) == [LATVIAN]
    aria.import_bytes(data, claims=True, encoding=DOS_BALTIC)
    assert aria.claims()[0].text == LATVIAN
    card = b"BEGIN:VCARD\nVERSION:3.0\nFN:Ola\nNOTE:" + data + b"\nEND:VCARD\n"
    assert aria.import_bytes(card, "ola.vcf").warnings
    aria.import_bytes(card, "ola.vcf", encoding=DOS_BALTIC)
    assert LATVIAN in held(aria)[1]


def test_an_encoding_may_be_named_as_windows_names_it(aria):
    aria.import_bytes("กุญแจ".encode("cp874"), "a.txt", encoding="Windows-874")
    assert held(aria) == ["กุญแจ"]


def test_an_encoding_that_does_not_fit_or_exist_is_named(aria):
    (warning,) = aria.import_bytes(b"The caf\xe9 is shut.", "a.txt", encoding="utf-8").warnings
    assert "not valid utf-8" in warning.reason
    for name in "klingon", "base64":
        with pytest.raises(UsageError, match=name):
            aria.import_bytes(b"Text", encoding=name)


def test_a_file_is_judged_by_all_its_bytes():
    assert readers.read(("word " * 50_000 + "café").encode(), "a.txt").text.endswith("café")
