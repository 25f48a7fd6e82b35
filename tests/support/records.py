"""Makes mail, calendars and contacts."""


def message(number, body="Hello.", subject=None, headers=""):
    return (
        f"From: Ann Lee <ann@example.org>\nTo: me@example.org\nSubject: {subject or f'Letter {number}'}\n"
        f"Date: Tue, 3 Mar 2026 10:00:00 +0100\nMessage-ID: <{number}@example.org>\n{headers}\n{body}\n"
    )


def mbox(*messages):
    return "".join(f"From ann@example.org Tue Mar  3 10:00:00 2026\n{each}\n" for each in messages)


def event(uid, title, *lines):
    return "\n".join(["BEGIN:VEVENT", f"UID:{uid}", f"SUMMARY:{title}", *lines, "END:VEVENT\n"])


def calendar(*parts):
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{''.join(parts)}END:VCALENDAR\n".replace("\n", "\r\n").encode()


def agenda(aria, days=7):
    return [(entry.text, str(entry.due)[:16]) for entry in aria.agenda(days=days)]


def card(*lines):
    return "\r\n".join(["BEGIN:VCARD", "VERSION:3.0", *lines, "END:VCARD\r\n"]).encode()
