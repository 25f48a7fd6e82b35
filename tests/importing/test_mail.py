"""Mail in the forms that programs write: one message, an mbox file and a Maildir."""

import base64
import mailbox
from datetime import UTC, datetime
from itertools import islice

import pytest

from aria_cli import limits
from aria_cli.documents import roots
from aria_cli.importing import bundles
from aria_cli.importing.formats import mailboxes
from tests.support.files import held, tally, write
from tests.support.records import mbox, message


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
    split = mailboxes.split

    def failing(stream):
        yield from islice(split(stream), 2)
        raise OSError("The disk was unplugged")

    with monkeypatch.context() as patch:
        patch.setattr(mailboxes, "split", failing)
        assert "unplugged" in aria.import_path(box).failed[0].reason

    assert tally(aria.sync()) == {"added": 1, "unchanged": 2}


OUTLOOK = "From: Bo <bo@example.org>\nSent: Monday\nSubject: Gate\n\nThe gate code is 7741."
NOT_QUOTES = [
    ("Your ticket", "Your train:\n\nFrom: London\nDate: 3 March\nSeat 41, coach C."),
    ("Re: Your ticket", "Your train:\n\nFrom: London\nDate: 3 March\nTo: Leeds\nSeat 41, coach C."),
    ("[EXTERNAL] FW: Gate", f"For you.\n\n{OUTLOOK}"),
    ("EXT: [list] Fwd: Re: Gate", "For you.\n\nOn 2 March 2026, Bo wrote:\n\n> The gate code is 7741."),
    ("The gate", f"For you.\n\n-----Original Message-----\n{OUTLOOK}"),
    ("Setting up", "Type this:\n> make install\nThen reboot."),
    ("The poem", "As Auden wrote:\n> Stop all the clocks"),
    ("Re: Prices", "The hall costs:\n>50 guests: 900\n<50 guests: 600"),
    ("Re: Gate", f"See my answers below.\n\n{OUTLOOK} No, it is 7742."),
]


@pytest.mark.parametrize(("subject", "body"), NOT_QUOTES)
def test_what_only_looks_like_a_quoted_reply_is_kept(aria, subject, body):
    assert body_of(aria, message(1, body, subject)) == body


@pytest.mark.parametrize(
    ("subject", "headers"), [("[EXTERNAL] RE: FW: Gate", ""), ("Gate", "In-Reply-To: <0@example.org>\n")]
)
def test_a_reply_is_known_by_its_first_prefix_or_its_headers(aria, subject, headers):
    assert body_of(aria, message(1, f"Yes.\n\n{OUTLOOK}", subject, headers)) == "Yes."


@pytest.mark.parametrize(
    "line", ["From Monday 09:00 to 17:00", "From Mon 3 March 10:00", "From Ann", "From 9:00:00"]
)
def test_a_line_that_begins_with_from_does_not_split_a_message(aria, line):
    body = f"We are open.\n\n{line}\nPlace: the hall"
    assert tally(aria.import_bytes(mbox(message(1, body), message(2)).encode(), "a.mbox")) == {"added": 2}
    assert held(aria)[0].endswith(body)


@pytest.mark.parametrize(
    "line",
    [
        "From - Tue Mar 03 10:00:00 2026",
        "From 179@xxx Tue Mar 03 10:00:00 +0000 2026",
        "From a@b.org",
        "From ",
    ],
)
def test_each_programs_separator_is_known(aria, line):
    data = f"{line}\n{message(1)}\n{line}\n{message(2)}".replace("\n", "\r\n")
    assert tally(aria.import_bytes(data.encode(), "a.mbox")) == {"added": 2}


def emlx(text, flags=0):
    properties = (
        f'<?xml version="1.0"?><plist><dict><key>flags</key><integer>{flags}</integer></dict></plist>'
    )
    return f"{len(text.encode()):<10}\n{text}{properties}"


def test_spam_and_deleted_mail_stay_out_and_are_counted(aria, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(roots, "settled_stamp", roots.stamp_of)  # as for files that were written long ago
    marks = [
        "X-Gmail-Labels: Spam",
        "X-Gmail-Labels: Opened,\n Trash",
        "X-Mozilla-Status: 0009",
        "X-Status: D",
    ]
    sound = message(1, headers="X-Gmail-Labels: Inbox,Spam recipes\nX-Mozilla-Status: 0001\n")
    files = {
        "all.mbox": mbox(sound, *(message(10 + at, headers=f"{mark}\n") for at, mark in enumerate(marks))),
        "Trash": mbox(message(20)),
        "Junk.mbox/Messages/1.emlx": emlx(message(21)),
        "INBOX.mbox/Messages/2.emlx": emlx(message(22), flags=3),
        "Deleted Items/3.eml": message(23),
        "box/cur/1.host:2,ST": message(24),
        "box/new/2.host": message(2),
        "box/.INBOX.Junk/cur/3.host:2,": message(25),
        "box/.INBOX.Junk/new/4.host": message(26),
        "Trash notes/Junk/bins.md": "Bins go out on Monday.",
    }
    folder = write(tmp_path / "Spam" / "mail", files)

    assert cli("import", folder).out == "3 added, 11 skipped (11 spam or deleted).\n"
    assert {document.title for document in aria.documents()} == {"Letter 1", "Letter 2", "bins"}
    assert aria.import_path(folder / "Trash").added == 1  # since it was named


def test_a_message_goes_once_it_is_deleted(aria, tmp_path):
    folder = write(
        tmp_path / "mail", {"in.mbox": mbox(message(1)), "cur/2:2,S": message(2), "new/3": message(3)}
    )
    aria.import_path(folder)
    write(folder, {"in.mbox": mbox(message(1, headers="X-Mozilla-Status: 0008\n"))})
    (folder / "cur/2:2,S").rename(folder / "cur/2:2,ST")

    report = aria.sync()

    assert (report.removed, report.junk) == (2, 2) and [one.title for one in aria.documents()] == ["Letter 3"]


@pytest.mark.parametrize("name", ["17.emlx", "17.partial.emlx", None])
def test_apple_mails_own_files_are_mail(aria, name):
    aria.import_bytes(emlx(message(1, "Zoë has the key.")).encode(), name)
    assert aria.documents()[0].kind == "mail" and held(aria)[0].endswith("\n\nZoë has the key.")


@pytest.mark.parametrize(
    ("label", "real", "text"), [("GB2312", "gbk", "朱镕基"), ("iso-8859-1", "cp1252", "Zoë’s €5")]
)
def test_a_header_is_read_in_the_charset_that_its_label_stands_for(aria, label, real, text):
    word = f"=?{label}?B?{base64.b64encode(text.encode(real)).decode()}?="
    aria.import_bytes(message(1, subject=word).replace("Ann Lee", word).encode(), "a.eml")
    bare = message(2, subject=text, headers=f"Content-Type: text/plain; charset={label}\n")
    aria.import_bytes(bare.encode(real), "b.eml")

    assert [one.title for one in aria.documents()] == [text, text] and text in aria.documents()[0].author


def test_a_mailbox_past_the_limit_is_refused_before_any_of_it_is_read(aria, monkeypatch):
    monkeypatch.setattr(bundles, "_BATCH_DOCUMENTS", 1)
    monkeypatch.setattr(limits, "MAILBOX_MESSAGES", 2)
    report = aria.import_bytes(mbox(*map(message, range(3))).encode(), "a.mbox")
    assert "limit of 2 messages" in report.failed[0].reason and not aria.documents()


def test_a_sync_after_an_upgrade_reads_a_mailbox_again_once(aria, tmp_path):
    aria.import_path(write(tmp_path / "mail", {"in.mbox": mbox(message(1))}))
    stamp = roots.stamp_of((tmp_path / "mail/in.mbox").stat())
    with aria._store.write():
        aria._store.run("UPDATE documents SET reader = 2; UPDATE files SET stamp = ?", [stamp])

    assert [tally(aria.sync()) for _ in range(2)] == [{"updated": 1}, {"unchanged": 1}]
