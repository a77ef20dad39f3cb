"""The trainers' own logic, on data small enough to check by other means."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from toego import ToegoError
from toego.correction.decoder import Change
from toego.proofreading.forest import Forest
from toego.training import pipeline
from toego.training.forests import fit_forest
from toego.training.judge import is_right
from toego.training.keyboard import slip_weight
from toego.training.syllables import count_ngrams


def test_an_unknown_part_or_topic_is_named(tmp_path):
    with pytest.raises(ToegoError, match=r"unknown part 'gap'.*gaps"):
        pipeline.train(tmp_path, tmp_path, tmp_path, ["gap"])
    with pytest.raises(ToegoError, match="unknown topic 'all'"):
        pipeline.evaluate(tmp_path, tmp_path, ["all"])


def test_a_stored_forest_has_learnt_its_table():
    features = np.random.default_rng(0).random((2000, 3))
    labels = (features[:, 0] > 0.3) & (features[:, 2] < 0.6)
    arrays = fit_forest(np.column_stack([labels, np.ones(2000), features]), trees=30, prior=0)
    forest = Forest({f"f.{key}": value.ravel() for key, value in arrays.items()}, "f")
    assert np.mean([forest.probability(row) > 0.5 for row in features.tolist()] == labels) > 0.99


@given(st.lists(st.integers(1, 4), min_size=3, max_size=40))
def test_ngrams_are_counted(symbols):
    *_, (keys, counts) = count_ngrams(np.array(symbols, np.uint16), np.ones(len(symbols), np.uint8), 3)
    expected = Counter(a << 24 | b << 12 | c for a, b, c in zip(symbols, symbols[1:], symbols[2:], strict=False))
    assert dict(zip(keys.tolist(), counts.tolist(), strict=True)) == expected


@pytest.mark.parametrize(
    ("change", "right"),
    [((2, 3, "이", 3), True), ((2, 3, "", 7), False), ((3, 3, " ", 0), True), ((1, 1, " ", 0), False)],
)
def test_a_change_is_right_only_if_it_is_the_one_meant(change, right):
    assert is_right("질문잉있다", "질문이 있다", Change(*change, 0)) == right


def test_a_missed_shift_is_likelier_than_a_neighbour_and_a_far_key_is_not_a_slip():
    assert slip_weight("ㅆ", "ㅅ") > slip_weight("ㅏ", "ㅓ") > slip_weight("ㅂ", "ㅎ") == 0
