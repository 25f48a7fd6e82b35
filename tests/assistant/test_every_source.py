"""One answer from claims, messages, mail, notes, calendars and contacts. The judge is scripted."""

import json

import pytest

CARDS = """BEGIN:VCARD
VERSION:3.0
FN:Farah Aziz
TITLE:Vet
TEL;TYPE=CELL:07700 900111
EMAIL:farah@example.org
END:VCARD
BEGIN:VCARD
VERSION:3.0
FN:Mick Dolan
TITLE:Tiler
TEL:07700 900222
EMAIL:mick@example.org
END:VCARD
"""


@pytest.fixture(autouse=True)
def scripted(judge):
    return judge


@pytest.fixture
def file(aria, tmp_path):
    def write(name, text, **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        aria.import_path(tmp_path / name, **options)

    return write


@pytest.fixture
def mail(file, clock):
    """Imports a mail that was sent now, and lets a day pass."""

    def receive(sender, subject, body):
        address = f"{sender.split()[0].lower()}@example.org"
        head = f"From: {sender} <{address}>\nTo: me@example.org\nSubject: {subject}"
        file(f"{clock.now:%m%d}.eml", f"{head}\nDate: {clock.now:%a, %d %b %Y %H:%M} +0000\n\n{body}\n")
        clock.advance(days=1)

    return receive


def calendar(*events):
    body = "".join(f"BEGIN:VEVENT\nUID:{at}\n{event}\nEND:VEVENT\n" for at, event in enumerate(events))
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{body}END:VCALENDAR\n"


def quotes(turn):
    assert turn.answered, turn.answer
    return turn.answer.split("\n\n")


def test_a_later_mail_leads_and_the_one_that_it_corrects_is_earlier(aria, judge, mail):
    mail(
        "Skyways", "Your booking", "Hello,\n\nYour flight to Faro leaves at 07:15. Bags cost extra on board."
    )
    mail("Skyways", "Schedule change", "Your flight now leaves at 09:40.")
    judge.accepts("our flight", "07:15", "09:40")
    judge.bears("07:15", "09:40", "replaces")
    new, old = quotes(aria.ask("what time is our flight"))
    assert new == "> Your flight now leaves at 09:40.\n>\n> — 0305.eml, Schedule change, Skyways, 2026-03-05"
    assert ("07:15" in old, "earlier" in old, "Bags" in old) == (True, True, False)


@pytest.mark.parametrize("operation", ["value", "when"])
def test_a_mail_leads_over_a_claim_and_does_not_change_it(aria, judge, mail, clock, operation):
    judge.reads("when does", "ask", operation=operation)
    claim = aria.remember("going with Mick for the bathroom, he starts 11 jan")
    clock.advance(days=2)
    mail("Mick Dolan", "Bathroom", "Sorry, I can only start on the 18th.")
    judge.accepts("Mick start", "11 jan", "18th")
    judge.bears("11 jan", "18th", "replaces")
    before = aria.claim(claim.id).status_label()
    new, old = quotes(aria.ask("when does Mick start"))
    assert ("18th" in new, "11 jan" in old, "earlier" in old) == (True, True, True)
    assert aria.claim(claim.id).status_label() == before


def test_what_the_user_says_later_leads_over_a_mail(aria, judge, mail):
    mail("Mick Dolan", "Quote", "The tiling comes to £900 all in.")
    aria.remember("agreed 820 with Mick for the tiling")
    judge.accepts("tiling", "£900", "820")
    assert "820" in quotes(aria.ask("how much is the tiling"))[0]


class TestMailByItsFields:
    @pytest.fixture(autouse=True)
    def inbox(self, mail):
        mail("Mick Dolan", "Grout", "Hi,\n\nThe grey grout is out of stock.\n\nMick")
        mail("Mick Dolan", "Skip", "Hi,\n\nThe skip goes on Friday. Please move your car by then.\n\nMick")
        mail("Farah Aziz", "Jabs", "Mick says that the dog is due his booster.")

    @pytest.mark.parametrize(
        ("question", "words"),
        [
            ("what did Mick say in his last email", "skip goes on Friday.\n> Please move"),
            ("what was in Mick's first mail?", "grey grout"),
            ("what did mick write about the grout", "grey grout"),
            ("what did Mick email me on 4 March?", "grey grout"),
            ("what was the latest email about the booster?", "booster"),
            ("Was hat Mick zuletzt geschrieben?", "skip goes"),
        ],
    )
    def test_one_is_picked_out(self, aria, question, words):
        [quote] = quotes(aria.ask(question))
        assert (words in quote, "From:" in quote, "Hi," in quote) == (True, False, False)

    def test_the_sender_may_be_named_by_trade(self, aria, file):
        file("people.vcf", CARDS)
        assert "skip goes" in aria.ask("what did the tiler say in his last email?").answer

    def test_they_are_counted_and_listed(self, aria):
        lines = aria.ask("how many emails from Mick do I have?").answer.splitlines()
        assert (lines[0], "Skip" in lines[2], "Grout" in lines[3]) == ("Mails: 2", True, True)

    @pytest.mark.parametrize(
        "question", ["what did Olga say in her last email", "what did Mick write in January?"]
    )
    def test_no_other_stands_in(self, aria, question):
        assert not aria.ask(question).answered


@pytest.mark.parametrize("question", ["whats Farah's number", "whats the vets number"])
def test_a_contact_gives_the_one_field(aria, judge, file, question):
    file("people.vcf", CARDS)
    judge.accepts("number", "Farah Aziz, Vet: Phone")
    [quote] = quotes(aria.ask(question))
    assert ("900111" in quote, "farah@" in quote, "Farah Aziz" in quote) == (True, False, True)


def test_a_contact_who_lacks_the_field_is_not_given_another_ones(aria, judge, file):
    file("people.vcf", CARDS.replace("TEL:07700 900222\n", ""))
    judge.accepts("number", "Phone")
    assert not aria.ask("whats Mick's number").answered


def test_a_note_answers_though_something_like_it_was_typed(aria, judge, file):
    file("boiler.md", "# Boiler\n\n- Serviced on 12 November by Hale\n- Pressure should be 1.5 bar\n")
    judge.reads("filter", "event")
    aria.ask("changed the boiler filter today")
    judge.reads("serviced", "ask", operation="when")
    judge.accepts("serviced", "12 November")
    answer = aria.ask("when was the boiler last serviced").answer
    assert ("12 November" in answer, "filter" in answer, "Pressure" in answer) == (True, False, False)


@pytest.mark.parametrize(
    ("question", "day"),
    [
        ("When is my next cello lesson?", "2026-03-17 17:00"),
        ("When was my last cello lesson?", "2026-02-24 17:00"),
        ("When is my cello lesson in April?", "2026-04-07 17:00"),
    ],
)
def test_a_series_gives_the_occurrence_asked_for(aria, judge, file, question, day):
    file("c.ics", calendar("SUMMARY:Cello lesson\nDTSTART:20250909T170000\nRRULE:FREQ=WEEKLY;INTERVAL=3"))
    judge.accepts("cello", "Calendar: Cello")
    [quote] = quotes(aria.ask(question))
    assert (day in quote, "2025" in quote) == (True, False)


def test_of_several_entries_the_nearest_on_the_side_asked_for_leads(aria, judge, file):
    days = ("20250901", "20260220", "20260420", "20261020")
    file("c.ics", calendar(*(f"SUMMARY:Dentist\nDTSTART:{day}T090000" for day in days)))
    judge.accepts("dentist", "Calendar: Dentist")
    assert "2026-04-20" in quotes(aria.ask("when is the dentist?"))[0]
    assert "2026-02-20" in quotes(aria.ask("when was the dentist?"))[0]


def test_follow_ups_stay_with_their_note(aria, judge, file):
    for at, hotel in enumerate(("Alpina", "Bellevue", "Corso")):
        lines = [
            f"{what} opens at {at + 6}:{minute}." for what, minute in (("Breakfast", 10), ("Parking", 20))
        ]
        file(f"{hotel}.md", "\n\n".join([f"# {hotel}", *lines, f"The sauna opens at {at + 6}:30."]))
    judge.reads("parking?", "request")
    judge.reads("Sauna?", "request")
    for what in ("breakfast", "parking", "sauna"):
        judge.borrows(what, "Bellevue")
        judge.accepts(
            f"Bellevue … {'What about ' * (what == 'parking')}{what}",
            f"Bellevue: {what}",
            f"Bellevue: The {what}",
        )
    judge.accepts("breakfast at the Bellevue", "Bellevue: Breakfast")
    chat = aria.chat()
    turns = [
        chat.send(text) for text in ("When is breakfast at the Bellevue?", "What about parking?", "Sauna?")
    ]
    assert [quotes(turn)[0].partition("\n")[0][-5:] for turn in turns] == ["7:10.", "7:20.", "7:30."]


@pytest.mark.parametrize(
    "holder",
    [
        "Your policy number is HX-40917.",
        "| Item | Value |\n|---|---|\n| Excess | £250 |\n| Policy number | HX-40917 |",
        "7. REFERENCE. In every letter that you send about a claim, give the\n   policy number HX-40917.",
    ],
)
def test_a_long_document_gives_only_the_sentence_or_row(aria, judge, file, holder):
    clauses = [f"Clause {number} of this policy covers damage to item {number}." for number in range(60)]
    file("policy.md", "\n\n".join(["# Home cover", *clauses[:20], holder, *clauses[20:]]))
    judge.accepts("policy number", "HX-40917")
    [quote] = quotes(aria.ask("what is my policy number?"))
    assert ("HX-40917" in quote, len(quote.splitlines()), "policy.md" in quote) == (True, 3, True)


def test_a_catalogue_never_answers_for_the_user(aria, judge, file):
    file("shop.md", "The Vitesse bicycle has a 54 cm frame.", catalogue=True)
    judge.accepts("frame", "54 cm")
    assert aria.ask("what size is my bicycle frame?").sources == []
    judge.reads("Vitesse", "documents")
    assert "54 cm" in aria.ask("what frame does the Vitesse have?").answer


def test_what_another_writes_of_themselves_is_not_about_the_user(aria, judge, mail):
    mail("Farah Aziz", "Dinner", "Remember that I am allergic to celery.")
    judge.accepts("allergic", "celery")
    assert not aria.ask("what am I allergic to?").answered
    assert aria.ask("what is Farah allergic to?").answered


def test_an_earlier_reply_is_found_only_when_it_is_asked_for(aria, judge, file):
    turns = [
        ("user", "How do I store quinces?"),
        (
            "assistant",
            "Some tips:\n\n1. Keep them at about 4 degrees, in the dark.\n2. Lay them apart on newspaper.",
        ),
    ]
    rows = [
        {"conversation": "c", "role": r, "content": text, "time": "2026-02-01T10:00:00Z"} for r, text in turns
    ]
    file("chats.jsonl", "\n".join(map(json.dumps, rows)))
    judge.accepts("temperature", "4 degrees")
    assert not aria.ask("what temperature are my quinces at?").answered
    judge.reads("did you", "history")
    detail = aria.ask("what temperature did you suggest for quinces?").answer
    assert ("4 degrees" in detail, "newspaper" in detail, "the assistant" in detail) == (True, False, True)
    assert "newspaper" in aria.ask("what did you tell me about quinces?").answer
    assert not aria.ask("which wrapping paper brand did you suggest for quinces?").answered


def test_a_list_item_is_read_under_the_line_that_leads_into_it(aria, judge, file):
    file(
        "trip.md",
        "After a long talk, these are the places where we would happily stay again:\n\n- Casa Lume\n",
    )
    judge.accepts("stay", "stay again")
    assert quotes(aria.ask("where would we stay again?"))[0].startswith("> Casa Lume\n>\n")


def test_a_model_is_given_the_whole_chunk(aria, judge, file, model):
    file("lease.md", "The rent is 1,150 euros a month. It is due on the third working day.")
    judge.accepts("rent", "1,150")
    aria.ask("how much is my rent?")
    assert "third working day" in model.sent


def test_a_reply_in_the_same_thread_leads_though_it_does_not_name_the_subject_again(aria, judge, mail):
    mail("Mick Dolan", "Hall floor", "I will lay the slate tiles on 3 April.")
    mail("Mick Dolan", "Re: Hall floor", "I can now only come on 9 April.")
    judge.accepts("slate tiles", "3 April", "9 April")
    assert "9 April" in quotes(aria.ask("when are the slate tiles being laid"))[0]


def test_the_most_recent_mail_is_quoted_whole(aria, mail):
    mail("Mick Dolan", "Grout", "The grout is in.")
    mail("Mick Dolan", "Trim", "The trim is late. I will ring the yard about it.")
    answer = aria.ask("what did mick say in his most recent mail").answer
    assert ("trim is late" in answer, "ring the yard" in answer, "grout" in answer) == (True, True, False)
