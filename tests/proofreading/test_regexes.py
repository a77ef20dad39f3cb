"""The context matcher against `re`."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toego.proofreading.regexes import LONGEST_TEXT, matches, search_end
from toego.proofreading.words.entries import load_entries

ATOMS = st.sampled_from(["가", "나", " ", ".", "[가나]", "[^가]", "[가-힣]", "[.?]"])
ASSERTIONS = st.sampled_from(["^", "$", "(?<=가)", "(?<![나 ])", "(?=나|$)", "(?![가-힣] ?)"])
PATTERNS = st.recursive(
    ATOMS | ASSERTIONS,
    lambda inner: (
        st.lists(inner, min_size=2, max_size=3).map("".join)
        | st.builds("({}|{}){}".format, inner, inner, st.sampled_from(["", "?", "*", "+"]))
    ),
    max_leaves=8,
)


@given(PATTERNS, st.text("가나다 .?a", max_size=6))
def test_agrees_with_re(pattern, text):
    assert matches(pattern, text) == bool(re.fullmatch(pattern, text))
    assert (search_end(pattern, text) >= 0) == bool(re.search(pattern, text))


def test_gives_the_furthest_end():
    assert search_end("~(을|을 )?", "책~을 샀다") == 4
    assert search_end("~를", "책~을 샀다") == -1


def test_the_longest_text_matches_and_a_longer_one_is_refused():
    assert matches("가+", "가" * LONGEST_TEXT)
    with pytest.raises(ValueError, match="too long"):
        search_end("가", "가" * (LONGEST_TEXT + 1))


def test_contexts_keep_to_the_subset():
    for context in {entry.context for entry in load_entries()}:
        re.compile(context)
        assert not re.search(r"[\\{]|\(\?(?![=!]|<[=!])|[*+?][*+?](?![^\[]*\])", context), context
