import contextlib
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aria_cli import AriaError
from aria_cli.assistant.calculator import calculate, sum_in


@pytest.mark.parametrize(
    ("question", "result"),
    [
        ("what is 17% of 2,340?", "397.8"),
        ("What's 12 times 14", "168"),
        ("(2 + 3) x 4", "20"),
        ("0.1 + 0.2", "0.3"),
        ("-2^2 + 2^3^2", "508"),
        ("$80 + 15%", "92"),
        ("20% off 50", "40"),
        ("what is 10 % 3", "1"),
        ("what is the square root of 144?", "12"),
        ("what is 1/3", "0.333333333333"),
        ("2**100", "1267650600228229401496703205376"),
        ("Wie viel sind 17 % von 2.340?", "397.8"),
        ("was ist 2,5 mal 4", "10"),
        ("2340的17%是多少？", "397.8"),
    ],
)
def test_sums_need_no_model(aria, model, question, result):
    turn = aria.ask(question)
    assert turn.answer.endswith(f"= {result}")
    assert (turn.route, [step.tool for step in turn.steps], model.requests) == ("general", ["calculator"], [])


@pytest.mark.parametrize(
    "text", ["2026-03-04", "24/7", "555-0134", "42", "what is 42?", "what is web-01", "100%"]
)
def test_a_date_or_a_number_is_no_sum(text):
    assert sum_in(text, "en") is None


@pytest.mark.parametrize(
    "expression", ["9^9^9^9", "10**10**10", "1e99999999999999999999", "exp(99999999)", "1/0"]
)
def test_what_has_no_result_is_said_so(aria, expression):
    assert "result" in aria.ask(f"what is {expression} + 1").answer


def test_code_is_not_run():
    with pytest.raises(AriaError, match="not arithmetic"):
        calculate("len('abc')")


numbers = st.integers(-999, 999).map(lambda n: (f"({n})", Fraction(n)))


def joined(parts):
    (left, a), sign, (right, b) = parts
    return f"({left} {sign} {right})", {"+": a + b, "-": a - b, "*": a * b}[sign]


@given(
    st.recursive(
        numbers, lambda inner: st.tuples(inner, st.sampled_from("+-*"), inner).map(joined), max_leaves=8
    )
)
def test_whole_number_arithmetic_is_exact(case):
    assert Fraction(calculate(case[0])) == case[1]


@given(
    st.lists(st.integers(-(10**30), 10**30) | st.floats(0, 10).map("{:.3f}".format), min_size=2, max_size=12)
)
def test_a_tower_of_powers_gives_a_short_result_or_a_refusal(tower):
    with contextlib.suppress(AriaError):
        assert len(calculate("^".join(map(str, tower)))) < 70


@given(
    st.lists(
        st.sampled_from([*"()+-*/^%.,e 0 9", "sqrt", "ln", "mod", "of", "round", "exp", "٣", "²"]),
        max_size=300,
    )
)
def test_any_text_gives_a_result_or_a_refusal(pieces):
    with contextlib.suppress(AriaError):
        assert len(calculate("".join(pieces))) < 70
