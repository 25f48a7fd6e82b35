"""Counts and totals over imported tables are exact."""

import pytest

SPENDING = """date,shop,item,category,amount
2026-01-10,Seed Barn,Trowel,tools,8.10
2026-01-17,Hobbs,Bean seeds,seeds,2.20
2026-02-03,Seed Barn,Leek seeds,seeds,3.35
2026-02-03,Seed Barn,Leek seeds,seeds,3.35
2026-02-20,Hobbs,Seed trays,tools,"1,204.00"
2026-02-21,Hobbs,Hen pellets,feed,14.00
,,,Total,1235.00
"""


@pytest.fixture
def asked(aria, judge):
    def ask(question, operation="total"):
        judge.reads(question, "ask", operation=operation)
        return aria.ask(question)

    return ask


@pytest.mark.parametrize(
    ("question", "operation", "first_line", "rows"),
    [
        ("how much did I spend on seeds in February?", "total", "6.70 in all.", 2),
        ("what have I spent at Seed Barn?", "total", "14.80 in all.", 3),
        ("how much went on tools at Hobbs", "total", "1,204 in all.", 1),
        ("what did I spend on tools and feed?", "total", "1,226.10 in all.", 3),
        ("what did I spend on feed in February?", "total", "14 in all.", 1),
        ("what did I spend on leeks?", "total", "6.70 in all.", 2),
        ("what did last month's expenses add up to?", "total", "1,224.70 in all.", 4),
        ("what have I paid out in Seed Barn fees?", "total", "14.80 in all.", 3),
        ("how much did I spend last month?", "total", "1,224.70 in all.", 4),
        ("what did I spend on seeds in January and February?", "total", "8.90 in all.", 3),
        ("how many orders have I put in with Hobbs this year?", "count", "3 in all.", 3),
        ("how many payments to Hobbs", "value", "3 in all.", 3),
        ("how many days did I buy at Seed Barn?", "count", "2 in all.", 3),
        ("how many purchases at Hobbs did I log an amount for?", "count", "3 in all.", 3),
        ("what is the average amount for tools?", "average", "606.05 on average.", 2),
        ("how much did I spend, not counting tools?", "total", "22.90 in all.", 4),
        ("what did I spend at Hobbs apart from feed and tools?", "total", "2.20 in all.", 1),
        ("what did I spend on seeds before February?", "total", "2.20 in all.", 1),
        ("what have I spent at Hobbs since 20 February?", "total", "1,218 in all.", 2),
        ("how many orders over 10 did I put in with Hobbs?", "count", "2 in all.", 2),
        ("which shop did I spend the least at?", "least", "14.80: Seed Barn", 3),
        ("which category did I spend most on in January?", "most", "8.10: tools", 1),
        (
            "what was my dearest purchase at Seed Barn?",
            "most",
            "8.10: date: 2026-01-10; shop: Seed Barn; item: Trowel; category: tools; amount: 8.10",
            1,
        ),
    ],
)
def test_the_value_comes_first_and_the_rows_follow(asked, shelve, question, operation, first_line, rows):
    shelve("garden.csv", SPENDING)
    value, _, *shown = asked(question, operation).answer.splitlines()
    assert (value, len(shown)) == (first_line, rows)
    assert all("(garden.csv)" in line for line in shown)


@pytest.mark.parametrize(
    "question",
    [
        "how much did I spend on dog feed?",
        "how much did I spend on petrol in February?",
        "how much did I spend on seeds in December?",
        "how much did I spend, not counting petrol?",
        "how much did I spend on seeds per month?",
        "how far did I run in February?",
        "how much did I pay in fees?",
    ],
)
def test_rows_that_were_not_asked_for_give_no_value(asked, shelve, question):
    shelve("garden.csv", SPENDING)
    assert not asked(question).answered


def test_a_catalogue_is_not_what_the_user_spent(asked, shelve):
    shelve("garden.csv", SPENDING, "--catalogue")
    assert not asked("how much did I spend on seeds?").answered


def test_every_chunk_and_file_counts_and_an_overlap_counts_once(asked, shelve):
    rows = [f"2026-02-{day % 28 + 1:02},Ferry trip {day},travel,£1.10" for day in range(300)]
    for name, own in (("a.csv", rows[:200]), ("b.csv", rows[150:])):
        shelve(name, "\n".join(["Date,What,Kind,Cost", *own]))
    answer = asked("what did travel cost in February?").answer
    assert (answer.partition("\n")[0], "200 more" in answer) == ("£330 in all.", True)


def test_german_numbers_and_days(asked, shelve):
    rows = "03.02.2026;Diesel;1.062,40 €\n13.02.2026;Diesel;20,10 €\n02.03.2026;Diesel;9,00 €"
    shelve("auto.csv", f"Datum;Art;Betrag\n{rows}")
    assert asked("Wie viel habe ich im Februar für Diesel ausgegeben?").answer.startswith(
        "1082,50 € insgesamt."
    )


def test_currencies_are_summed_apart_and_a_named_column_is_the_one_summed(asked, shelve):
    rows = ["| Taxi | 12 | €30 |", "| Taxi | 5 | £9.50 |", "| Bus | 40 | €4 |"]
    shelve("trip.md", "\n".join(["# Trip", "", "| By | Miles | Fare |", "|---|---|---|", *rows]))
    assert asked("what did I spend on taxis?").answer.startswith("€30 + £9.50 in all.")
    assert asked("how many miles did I go by taxi?", "count").answer.startswith("17")
