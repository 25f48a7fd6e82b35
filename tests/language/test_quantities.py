from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aria_cli.language.happened import days_named, likeliest_day
from aria_cli.language.measures import written
from aria_cli.language.quantities import find_quantities

MONDAY = date(2026, 3, 9)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("filled up the car, £62.40", [(62.4, "GBP")]),
        ("boiler man took 85 quid and a tenner for parking", [(85, "GBP"), (10, "GBP")]),
        ("stamps 95p, card $4, parcel 7€", [(0.95, "GBP"), (4, "USD"), (7, "EUR")]),
        ("the roof was £4.5k, the house £1.2m", [(4500, "GBP"), (1_200_000, "GBP")]),
        ("sofa EUR 1,299.99", [(1299.99, "EUR")]),
        ("das Sofa hat 1.299,99 € gekostet", [(1299.99, "EUR")]),
        ("Miete 1.200 Euro, Strom 80,- €, Brot 3 euro 50", [(1200, "EUR"), (80, "EUR"), (3.5, "EUR")]),
        ("bin 7,5 km gelaufen", [(7.5, "km")]),
        ("bought 3 £20 vouchers", [(3, ""), (20, "GBP")]),
        ("ran 10k in 58:30", [(10, "km"), (3510, "m:s")]),
        ("marathon in 3:58:07", [(14287, "m:s")]),
        ("saved 10k, walked 12k steps", [(10_000, ""), (12_000, "")]),
        ("rowed 2000m, then 1h30 on the bike", [(2000, "m"), (1.5, "h")]),
        ("drove 2 hours and 15 minutes", [(2.25, "h")]),
        ("it took a week and a half, plus half an hour", [(1.5, "week"), (0.5, "h")]),
        ("anderthalb Stunden geübt, zweimal", [(1.5, "h"), (2, "times")]),
        ("lost 3 pounds", [(3, "lb")]),
        ("lunch was 9 pounds", [(9, "GBP")]),
        ("down to 12 stone 7", [(12.5, "st")]),
        ("a 5-day trek with twenty-two others", [(5, "day"), (22, "")]),
        ("spent 40 on petrol on 3 March", [(40, "")]),
        ("up at 6:30, bed by 11pm", [(390, "clock"), (1380, "clock")]),
        ("gym is £30 a month", [(30, "GBP")]),
        ("it was -4 degrees two weeks ago", [(-4, "°")]),
        ("my 10th go, reg YD17 KLM, 07700900123, python 3.11.2, covid-19, 5/5", []),
    ],
)
def test_quantities_are_read_as_people_type_them(text, expected):
    assert [(round(one.value, 2), one.unit) for one in find_quantities(text)] == expected


@given(
    st.lists(st.sampled_from([*"0159.,:-£€kmhp ", "a ", "one", " and a half", "İ", "pm", "'"])).map("".join)
)
def test_any_text_gives_spans_in_order(text):
    edges = [edge for one in find_quantities(text) for edge in (one.start, one.stop)]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)


def test_values_are_written_for_the_language():
    assert [written(1187.4, "GBP"), written(7.5, "km"), written(3510, "m:s")] == [
        "£1,187.40",
        "7.5 km",
        "58:30",
    ]
    assert written(1187.4, "EUR", "de") == "1187,40 €"


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("swam yesterday", "2026-03-08"),
        ("power cut saturday, 40 min", "2026-03-07"),
        ("saw Ines on monday", "2026-03-02"),
        ("sat: 40 lengths", "2026-03-07"),
        ("painted the shed last week", "2026-03-05"),
        ("got the jab two weeks ago", "2026-02-23"),
        ("moved in two months ago", "2026-01-09"),
        ("paid it on the 3rd", "2026-03-03"),
        ("got it last month, ordered it on the 12th of February", "2026-02-12"),
        ("went to the Good Friday concert today", "2026-03-09"),
        ("I sang at the fair on May 1st", "2025-05-01"),
        ("vorgestern beim Friseur gewesen", "2026-03-07"),
        ("seit gestern ist das Bad fertig", "2026-03-08"),
        ("entered the regatta, Sunday 22 March", None),
        ("entered the regatta, Sunday 6 December", None),
        ("booked the ferry on 2 April", None),
        ("went to the dentist, need a filling, booked for 17 nov 2pm", None),
        ("bought a cake for saturday", None),
        ("first swim since January", None),
        ("Karten für den 3. Mai gekauft", None),
    ],
)
def test_an_event_gets_the_day_it_happened_and_not_one_that_it_mentions(text, day):
    days = days_named(text, MONDAY)
    assert (days and likeliest_day(days).isoformat()) == day


def test_what_is_yet_to_come_gets_the_day_ahead():
    assert days_named("booked today: ferry on 2 April", MONDAY, ahead=True) == (date(2026, 4, 2),) * 2
