from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aria_cli import UsageError
from aria_cli.language.dates import find_periods, parse_period
from aria_cli.learning.validity import window

TODAY = date(2026, 3, 4)  # a Wednesday


@pytest.mark.parametrize(
    ("text", "words", "first", "last"),
    [
        ("what happened last March?", "last March", "2025-03-01", "2025-03-31"),
        ("about two weeks ago", "about two weeks ago", "2026-02-15", "2026-02-21"),
        ("in May 2023", "May 2023", "2023-05-01", "2023-05-31"),
        ("on 3 June, 2023?", "3 June, 2023", "2023-06-03", "2023-06-03"),
        ("on October 13, 2023", "October 13, 2023", "2023-10-13", "2023-10-13"),
        ("in the first week of August 2023", "the first week of August 2023", "2023-08-01", "2023-08-07"),
        ("last summer", "last summer", "2025-06-01", "2025-08-31"),
        ("last winter", "last winter", "2025-12-01", "2026-02-28"),
        ("what did we discuss on Monday?", "Monday", "2026-03-02", "2026-03-02"),
        ("last weekend", "last weekend", "2026-02-28", "2026-03-01"),
        ("in the past 10 days", "the past 10 days", "2026-02-22", "2026-03-04"),
        ("between May and July 2020", "May and July 2020", "2020-05-01", "2020-07-31"),
        ("on 29 February", "29 February", "2024-02-29", "2024-02-29"),
        ("Was war gestern?", "gestern", "2026-03-03", "2026-03-03"),
        ("vor drei Monaten", "vor drei Monaten", "2025-12-01", "2025-12-31"),
        ("am 24.12.2024", "24.12.2024", "2024-12-24", "2024-12-24"),
        ("我上周说了什么", "上周", "2026-02-23", "2026-03-01"),
        ("去年五月", "去年五月", "2025-05-01", "2025-05-31"),
        ("2023年6月3日", "2023年6月3日", "2023-06-03", "2023-06-03"),
    ],
)
def test_a_question_names_a_period(text, words, first, last):
    [period] = find_periods(text, TODAY)
    assert (text[period.start : period.stop], str(period.first), str(period.last)) == (words, first, last)


@pytest.mark.parametrize(
    "text",
    [
        "May I march on?",
        "version 2026.3.1",
        "31 February",
        "Guten Morgen",
        "port 2024",
        "1/2 a cup",
        "晚上天气",
    ],
)
def test_look_alikes_are_no_dates(text):
    assert find_periods(text, TODAY) == []


def test_a_flag_takes_a_whole_day_or_is_refused():
    assert parse_period("2026-01-31", TODAY).first == date(2026, 1, 31)
    assert parse_period("friday", TODAY, prefer="future").first == date(2026, 3, 6)
    for wrong in ("", "2026-02-30", "soon", "Friday or so"):
        with pytest.raises(UsageError):
            parse_period(wrong, TODAY)


PIECES = (
    "from until to last next in ago for 31 0 999 2024 . February May Friday weeks years bis ab 月 日 下 İ"
)


@given(
    st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=3)),
    st.dates(date(1971, 1, 1), date(2200, 1, 1)),
)
def test_any_text_gives_ordered_periods_within_it(pieces, today):
    text = " ".join(pieces)
    position = 0
    for period in find_periods(text, today):
        assert position <= period.start < period.stop <= len(text)
        assert period.first <= period.last
        position = period.stop
    found = window(text, today)
    assert not (found.valid_from and found.valid_until) or found.valid_from <= found.valid_until
