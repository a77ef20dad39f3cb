from hypothesis import given
from hypothesis import strategies as st

from toego.morphology.automaton import Automaton, build_automaton

UNITS = st.lists(st.integers(1, 3), min_size=1, max_size=5).map(bytes)


@given(st.sets(UNITS, max_size=20), st.lists(UNITS, max_size=6).map(b"".join))
def test_every_match_is_found_and_nested_ones_too(keys, text):
    values = {key: number for number, key in enumerate(sorted(keys), 1)}
    expected = {(end, values[key]) for key in keys for end in range(len(text) + 1) if text[:end].endswith(key)}
    assert sorted(Automaton(build_automaton(values)).matches(text)) == sorted(expected)
