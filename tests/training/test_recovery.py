from collections import Counter
from math import exp, log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toego.morphology.codes import CODES, decode_split_jamo
from toego.morphology.recovery import SHIPPED_CODE, LanguageModel, Rule, build_recoverer
from toego.storage.arrays import read_arrays, write_arrays
from toego.training.recovery import (
    VARIANTS,
    count_parts,
    count_rules,
    cross_validate,
    extract_rules,
    pack_model,
    weigh_grams,
    weigh_rules,
)
from toego.training.recovery_words import spell_base

PAIRS = [("도왔다", "돕았다"), ("했다", "하였다"), ("가서", "가아서"), ("학교", "학교"), ("돕고", "돕고")]
spellings = st.text("abc", min_size=1, max_size=7)


def test_an_empty_span_takes_in_its_left_neighbour():
    assert extract_rules("가", "가아", 0) == (Rule("", "가아", "가", ""),)


def test_jamo_rules_see_one_unit_on_each_side():
    assert extract_rules("abcdef", "aXcdYf", 1) == (Rule("a", "X", "b", "c"), Rule("d", "Y", "e", "f"))


@given(spellings, spellings, st.sampled_from([0, 1]))
def test_no_rule_is_empty_and_together_they_explain_the_change(surface, base, context):
    rules = extract_rules(surface, base, context)
    assert all(rule.base and rule.surface for rule in rules)
    letters = Counter(surface)
    for rule in rules:
        letters.subtract(rule.surface)
        letters.update(rule.base)
    assert letters == Counter(base)


def test_negative_examples_and_the_global_probability_change_a_rule_as_documented():
    # x becomes y once between a and b, stays there once, and occurs twice more elsewhere.
    [counts] = count_parts([[("ayb", "axb"), ("axb", "axb"), ("xx", "xx")]], CODES["T"])
    costs = {
        variant: weigh_rules(counts, variant)[Rule("a", "x", "y", "b")] for variant in ("APT", "ANT", "BPT", "BNT")
    }
    assert costs == pytest.approx({"APT": 0, "ANT": log(2), "BPT": log(4), "BNT": log(8)})
    assert (count_rules(counts, "APT"), count_rules(counts, "ANT")) == (1, 2)


@given(st.lists(st.text("abc", min_size=3, max_size=3), min_size=1), st.text("abc", min_size=2, max_size=2))
def test_the_language_model_never_gives_out_more_than_all_its_mass(grams, history):
    language = LanguageModel(*(costs.get for costs in weigh_grams(Counter(grams))))
    assert 0 < sum(exp(-language.cost(history + unit)) for unit in "abc") <= 1


def test_a_packed_model_recovers_what_it_was_taught(tmp_path):
    write_arrays(tmp_path / "part", pack_model(PAIRS))
    recoverer = build_recoverer(read_arrays(tmp_path / "part"))
    for word, base in PAIRS:
        assert decode_split_jamo(next(iter(recoverer.decode(SHIPPED_CODE.encode(word), 1)))) == base


def test_cross_validation_never_trains_on_the_fold_that_it_tests():
    scores = cross_validate(PAIRS * 9 + [("몰라", "모르아")] * 5, [])
    assert tuple(scores) == VARIANTS
    assert [score.top_ten for score in scores.values()] == pytest.approx([0.9] * 10)


@pytest.mark.parametrize(
    ("word", "morphemes", "base"),
    [
        ("했다", [("하", "pvg"), ("었", "ep"), ("다", "ef")], "하였다"),
        ("갔다", [("가", "pvg"), ("ㅆ", "ep"), ("다", "ef")], "가았다"),
        ("들은", [("듣", "pvg"), ("ㄴ", "etm")], "듣은"),
        ("도운", [("돕", "VV"), ("ㄴ", "ETM")], "돕ㄴ"),
        ("먹습니다", [("먹", "pvg"), ("ㅂ니다", "ef")], "먹습니다"),
    ],
)
def test_corpora_are_brought_to_one_convention(word, morphemes, base):
    assert spell_base(word, morphemes) == base
