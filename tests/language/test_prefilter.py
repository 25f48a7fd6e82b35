"""The prefilter never turns away a text that the pattern matches."""

import re

from hypothesis import given
from hypothesis import strategies as st

from aria_cli.language import prefilter

QUANTIFIERS = st.sampled_from(["", "", "?", "*", "+", "{2}", "{0,2}", "{1,2}", "??", "+?"])
ATOMS = st.tuples(st.sampled_from(["a", "ab", "bca", r"\d", "[ab)]", r"\(", " ", "."]), QUANTIFIERS).map(
    "".join
)
PATTERNS = st.recursive(
    ATOMS,
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from(["", "|"]), inner).map("".join),
        st.tuples(st.sampled_from(["(?:", "(", "(?=", "(?!"]), inner, st.sampled_from([")", ")?"])).map(
            "".join
        ),
    ),
    max_leaves=6,
)


def passes(pattern, text):
    return prefilter.are_met(prefilter.needs_of(pattern), lambda need: bool(re.search(need, text)))


@given(PATTERNS, st.text("abc1 (", max_size=8))
def test_what_matches_passes(pattern, text):
    assert passes(pattern, text) or not re.search(pattern, text)


def test_a_text_without_the_needed_words_does_not_pass():
    assert passes(r"(?:every|each) \d days?", "each 2 day")
    assert not passes(r"(?:every|each) \d days?", "all 2 days")
    assert not passes(r"(?:every|each) \d days?", "every day")
