"""Mail in the forms that programs write: one message, an mbox file and a Maildir."""

import base64
import mailbox
from datetime import UTC, datetime

import pytest

from aria_cli import limits
from aria_cli.importing import bundles
from tests.support.files import held, tally, write


def message(number, body="Hello.", subject=None, headers=""):
    return (
        f"From: Ann Lee <ann@example.org>\nTo: me@example.org\nSubject: {subject or f'Letter {number}'}\n"
        f"Date: Tue, 3 Mar 2026 10:00:00 +0100\nMessage-ID: <{number}@example.org>\n{headers}\n{body}\n"
    )


def mbox(*messages):
    return "".join(f"From ann@example.org Tue Mar  3 10:00:00 2026\n{each}\n" for each in messages)


def body_of(aria, raw):
    assert tally(aria.import_bytes(raw if isinstance(raw, bytes) else raw.encode(), "a.eml")) == {"added": 1}
    return "\n".join(held(aria)).partition("\n\n")[2]


def test_a_message_has_its_sender_date_and_subject_and_makes_no_claim(aria, tmp_path):
    raw = (
        "From: =?ISO-8859-1?Q?M=FCller=2C_J=F6rg?= <jm@example.org>\r\n"
        "Subject: =?UTF-8?B?R3LDvMOfZSA=?=\r\n =?UTF-8?Q?aus_K=C3=B6ln?=\r\n"
        "Date: Tue, 3 Mar 2026 10:00:00 +0100\r\n"
        "Content-Type: text/plain; charset=iso-8859-15\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
        "I live in Cologne. The deposit is 900 =A4 and is re=\r\nturned in May.\r\n"
    )
    aria.import_path(write(tmp_path / "mail", {"a.eml": raw}))

    [document] = aria.documents()
    assert (document.title, document.author) == ("Grüße aus Köln", "Müller, Jörg <jm@example.org>")
    assert (document.date, document.kind) == (datetime(2026, 3, 3, 9, tzinfo=UTC), "mail")
    assert "900 € and is returned in May" in aria.recall("when is the deposit returned")[0].text
    assert not aria.claims() and not aria.proposals()


@pytest.mark.parametrize(
    ("charset", "text"), [("koi8-r", "Привет"), ("iso-2022-jp", "会議は明日"), ("gb2312", "你好")]
)
def test_base64_in_other_charsets(aria, charset, text):
    headers = f"Content-Type: text/plain; charset={charset}\nContent-Transfer-Encoding: base64\n"
    assert body_of(aria, message(1, base64.b64encode(text.encode(charset)).decode(), None, headers)) == text


@pytest.mark.parametrize(
    "reply",
    [
        "Yes.\n\nOn Mon, 2 Mar 2026 at 09:00, Bo <\nbo@example.org> wrote:\n\n> Earlier?\n>> Much earlier",
        "Am 02.03.2026 um 09:00 schrieb Bo:\n> Earlier?\n\nYes.",
        "Yes.\n\n-----Original Message-----\nFrom: Bo\n\nEarlier?",
        "Yes.\n\n________________________________\nFrom: Bo <bo@example.org>\nSent: Monday\n\nEarlier?",
        '<div>Yes.</div><div class="gmail_quote"><div class="gmail_attr">On Monday Bo wrote:</div>'
        '<blockquote class="gmail_quote">Earlier?</blockquote></div>',
        '<p>Yes.</p><div id="divRplyFwdMsg"><b>From:</b> Bo</div><div>Earlier?</div>',
    ],
)
def test_quoted_replies_are_left_out(aria, reply):
    headers = "Content-Type: text/html\n" if reply.startswith("<") else ""
    assert body_of(aria, message(1, reply, "Re: Question", headers)) == "Yes."


def test_a_forwarded_message_is_kept_and_flowed_lines_are_joined(aria):
    text = "See be \nlow.\n\n-----Original Message-----\nThe gate code is 7741."
    headers = "Content-Type: text/plain; format=flowed; delsp=yes\n"
    assert body_of(aria, message(1, text, "Fwd: Gate", headers)) == text.replace(" \n", "")


def test_one_version_of_the_text_is_read_and_attachments_are_named(cli, aria):
    parts = (
        "--outer\nContent-Type: multipart/alternative; boundary=inner\n\n"
        "--inner\nContent-Type: text/plain\n\nThe bill is due.\n"
        "--inner\nContent-Type: text/html\n\n<p>The bill is due.</p>\n--inner--\n"
        "--outer\nContent-Type: application/pdf\nContent-Transfer-Encoding: base64\n"
        "Content-Disposition: attachment; filename*=UTF-8''Geb%C3%BChr.pdf\n\nJVBERi0=\n--outer--"
    )
    result = cli("import", stdin=message(1, parts, None, "Content-Type: multipart/mixed; boundary=outer\n"))

    [text] = held(aria)
    assert text.count("The bill is due.") == 1 and "Attached: Gebühr.pdf" in text
    assert "named but not read (1)" in result.err


def test_a_bad_message_fails_alone(aria, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAIL_BYTES", 1_000)
    good = message(1, ">From here on, use the side door.\nFrom now on it is locked.")
    cut = message(2, "QUJDR", None, "Content-Transfer-Encoding: base64\n")
    folder = write(
        tmp_path / "mail", {"Inbox": mbox(good, "\0\1junk", cut, message(3, "x" * 2_000), message(4))}
    )

    report = aria.import_path(folder)

    assert tally(report) == {"added": 2, "failed": 3}
    assert [failure.reason[:9] for failure in report.failed] == ["Message 2", "Message 3", "Message 4"]
    assert "limit of 1,000 bytes" in report.failed[2].reason
    assert "\nFrom here on, use the side door.\nFrom now on" in held(aria)[0]


def test_a_mailbox_follows_its_file(aria, tmp_path):
    folder = write(tmp_path / "mail", {"in.mbox": mbox(message(1), message(2)), "keep.md": "Hi."})
    aria.import_path(folder)
    kept = aria.document("Letter 2").id

    write(folder, {"in.mbox": mbox(message(2), message(3))})
    assert tally(aria.sync(dry_run=True)) == tally(aria.sync()) == {"added": 1, "unchanged": 2, "removed": 1}
    assert tally(aria.sync()) == {"unchanged": 3}
    (folder / "in.mbox").rename(folder / "old.mbox")
    assert tally(aria.sync()) == {"updated": 2, "moved": 2, "unchanged": 1}
    assert (aria.document(kept).title, aria.document(kept).source) == ("Letter 2", str(folder / "old.mbox"))
    assert tally(aria.import_path(folder, collection="post")) == {"updated": 3}
    assert "Documents: 2" in aria.ask("how many documents do I have in old.mbox?").answer
    (folder / "old.mbox").unlink()
    assert tally(aria.sync()) == {"unchanged": 1, "removed": 2}


def test_a_removed_or_forgotten_message_stays_out(aria, tmp_path, on_disk):
    letters = [message(1, "The safe opens with marzipan."), message(2), message(3)]
    box = write(tmp_path / "mail", {"in.mbox": mbox(*letters)}) / "in.mbox"
    aria.import_path(box)
    aria.forget(aria.document("Letter 1").id)
    aria.remove_document("Letter 2")

    box.write_text(mbox(*letters, message(4)))
    aria.sync()

    assert [document.title for document in aria.documents()] == ["Letter 3", "Letter 4"]
    assert not on_disk("marzipan")
    assert aria.import_path(box, again=True).added == 2
    assert len(aria.remove_document(box)) == 4 and tally(aria.sync()) == {}


def test_a_maildir_is_read_with_its_folders_and_a_new_flag_is_no_new_message(aria, tmp_path):
    box = mailbox.Maildir(tmp_path / "Maildir")
    box.add(message(1))
    box.add_folder("Sent").add(message(2))
    box.add_folder("Trash").add(message(3))
    write(tmp_path / "Maildir", {"tmp/17.M1.host": message(4), "new/18.M2.example.org": message(5)})
    aria.import_path(tmp_path / "Maildir")
    before = {document.id: document.title for document in aria.documents()}
    assert sorted(before.values()) == ["Letter 1", "Letter 2", "Letter 5"]

    (tmp_path / "Maildir/new/18.M2.example.org").rename(tmp_path / "Maildir/cur/18.M2.example.org:2,S")

    assert aria.sync().moved == 1
    assert {document.id: document.title for document in aria.documents()} == before


def test_a_sync_finishes_an_import_that_stopped_halfway(aria, tmp_path, monkeypatch):
    box = write(tmp_path / "mail", {"in.mbox": mbox(*map(message, range(3)))}) / "in.mbox"
    monkeypatch.setattr(bundles, "_BATCH_DOCUMENTS", 1)
    monkeypatch.setattr(limits, "MAILBOX_MESSAGES", 2)
    assert "limit of 2 messages" in aria.import_path(box).failed[0].reason

    monkeypatch.setattr(limits, "MAILBOX_MESSAGES", 3)
    assert tally(aria.sync()) == {"added": 1, "unchanged": 2}
