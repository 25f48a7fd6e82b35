"""What is said in a chat or to `todo add`: aria asks, warns, ties entries together and changes them."""

from datetime import date

import pytest


@pytest.fixture(autouse=True)
def labels(judge):
    for words in ("physio", "dentist", "choir", "birthday is"):
        judge.reads(words, "appointment")
    for words in ("bins", "expenses", "need to"):
        judge.reads(words, "task")
    judge.reads("moved", "progress")
    judge.bears("physio", "physio moved", "replaces")


def listed(aria, days=21):
    return [(entry.kind, entry.due.isoformat()[5:16]) for entry in aria.agenda(days)]


@pytest.mark.parametrize(
    ("words", "unread"),
    [
        ("pay on 31 february", "31 february"),
        ("ring Jo at 25:00", "at 25:00"),
        ("drops three times a day", "three times a day"),
        ("gym every tuesday except bank holidays", "except bank holidays"),
        ("ring Jo monday or tuesday", "or"),
        ("cancel 2 days before the renewal", "2 days before"),
        ("water the ferns every so often", "every so often"),
    ],
)
def test_time_words_that_are_not_understood_are_asked_about(cli, words, unread):
    added = cli("todo", "add", words, "--json")
    assert (added.json["text"], added.json["due"]) == (words, None)
    assert f'did not understand "{unread}"' in added.err and "aria todo edit clm_1 --due" in added.err


@pytest.mark.parametrize(
    ("words", "remark"),
    [
        ("ring Jo today at 9am", "has passed"),
        ("send the card 3 days before tomorrow", "has passed"),
        ("vet mon 12 march", 'did not use "mon"'),
    ],
)
def test_a_time_in_the_past_or_in_doubt_is_never_silent(cli, words, remark):
    assert remark in cli("todo", "add", words).err


def test_a_chat_asks_too_and_the_entry_can_be_given_its_time(aria):
    assert any("did not understand" in line for line in aria.chat().send("dentist on 31 april").notices)
    aria.edit_entry("dentist", due="30 april 9am")
    assert listed(aria, 60) == [("appointment", "04-30T09:00")]


def test_a_need_is_a_task(aria):
    aria.chat().send("i need to renew Maya's passport")
    assert [task.text for task in aria.todo()] == ["i need to renew Maya's passport"]


def test_a_task_can_count_from_a_birthday(aria):
    aria.chat().send("Tom's birthday is 3 feb")
    aria.chat().send("remind me 2 days before Tom's birthday to order a cake")
    assert [task.due for task in aria.todo()] == [date(2027, 2, 1)]


def test_a_reminder_ahead_of_an_entry_follows_it(aria, clock):
    chat = aria.chat()
    chat.send("physio thursday at 8am")
    chat.send("remind me an hour before physio")
    assert listed(aria) == [("reminder", "03-05T07:00"), ("appointment", "03-05T08:00")]
    chat.send("physio moved to friday at 11")
    assert listed(aria) == [("reminder", "03-06T10:00"), ("appointment", "03-06T11:00")]
    physio = aria.edit_entry("physio", due="thursday 9am")
    clock.set("2026-03-05T08:00")
    assert [entry.kind for entry in aria.reminders()] == ["reminder"]
    aria.pause(physio.id)
    assert listed(aria) == []


def test_a_reminder_follows_each_occurrence_of_a_repeat(aria):
    chat = aria.chat()
    chat.send("choir every thursday at 7pm")
    chat.send("remind me the evening before choir to learn the words")
    aria.skip("choir every", "next week")
    tasks = [due for kind, due in listed(aria) if kind == "task"]
    assert tasks == ["03-04T18:00", "03-18T18:00", "03-25T18:00"]


def test_an_entry_can_have_its_own_lead(aria, clock):
    aria.remember("dentist friday at 3pm, remind me 2 hours before")
    assert listed(aria) == [("appointment", "03-06T15:00")]
    for time, count in (("12:59", 0), ("13:00", 1), ("15:00", 0)):
        clock.set(f"2026-03-06T{time}")
        assert len(aria.reminders()) == count


@pytest.mark.parametrize(
    "words", ["skip the bins next week", "skip the bins", "no bins on tuesday", "bins are off next week"]
)
def test_one_occurrence_is_skipped_in_words(aria, words):
    chat = aria.chat()
    chat.send("bins out every tuesday night")
    assert chat.send(words).answer.startswith("Skipped")
    assert listed(aria) == [("task", "03-17T20:00"), ("task", "03-24T20:00")]


@pytest.mark.parametrize(
    ("words", "day"),
    [
        ("push the expenses to monday", 9),
        ("move expenses to 12 march", 12),
        ("push the expenses back a week", 13),
    ],
)
def test_a_task_is_moved_in_words(aria, words, day):
    chat = aria.chat()
    chat.send("submit expenses by friday")
    chat.send(words)
    assert [task.due for task in aria.todo()] == [date(2026, 3, day)]


def test_undo_takes_back_a_skip_and_a_move_with_what_followed_it(aria):
    chat = aria.chat()
    for words in ("bins every tuesday", "physio thursday at 8am", "remind me an hour before physio"):
        chat.send(words)
    before = listed(aria)
    for words in ("skip the bins", "move physio to friday", "physio moved to friday at 11"):
        chat.send(words)
        assert listed(aria) != before
        chat.undo()
        assert listed(aria) == before


def test_a_task_with_a_time_of_its_own_follows_nothing(aria):
    aria.remember("physio thursday at 8am")
    for words in ("ring Bo at 3pm, remind me an hour before", "leave 20 minutes before the 3pm physio"):
        assert aria.add_tasks(words)[0].due.date() == date(2026, 3, 4)


def test_what_is_overdue(aria, clock, judge):
    judge.reads("overdue", "ask-todo")
    aria.add_tasks("todo: ring Jo tomorrow; pay Al on 20 march; tidy up")
    assert aria.chat().send("whats overdue").answer == "Nothing is overdue."
    clock.advance(days=3)
    answer = aria.chat().send("whats overdue").answer
    assert "ring Jo" in answer and "pay Al" not in answer and "tidy" not in answer


@pytest.mark.parametrize(
    ("second", "clashes"),
    [("dentist friday 2:45pm", True), ("dentist friday 3pm", False), ("choir every friday at 2pm", True)],
)
def test_a_clash_is_named(cli, second, clashes):
    cli("remember", "physio friday 2-3pm")
    assert ('clashes with "physio friday 2-3pm"' in cli("remember", second).err) == clashes


def test_an_entry_inside_a_remark_names_its_subject(aria, judge):
    judge.parts_at("need a filling", "booked for")
    judge.reads("went to the dentist", "event")
    judge.reads("booked for", "appointment")
    aria.chat().send("went to the dentist, need a filling, booked for 17 nov 2pm")
    assert [entry.title for entry in aria.agenda(300)] == ["need a filling … booked for 17 nov 2pm"]


@pytest.mark.parametrize(
    ("words", "title"),
    [
        (
            "long day, the surgery rang back in the end, dentist is on friday at 3, parking is awful",
            "dentist is on friday at 3",
        ),
        (
            "the boiler has been knocking all week so i need to ring the plumber tomorrow",
            "ring the plumber tomorrow",
        ),
        (
            "need to buy milk, eggs, bread, butter, cheese, jam and flour tomorrow",
            "buy milk, eggs, bread, butter, cheese, jam and flour tomorrow",
        ),
    ],
)
def test_a_long_entry_has_a_short_title(aria, words, title):
    aria.remember(words)
    assert [(entry.text, entry.title) for entry in aria.agenda()] == [(words, title)]
