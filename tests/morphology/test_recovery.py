from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toego.errors import ToegoError
from toego.morphology.codes import decode_split_jamo, encode_split_jamo
from toego.morphology.recovery import recover

hangul = st.text(st.characters(min_codepoint=ord("가"), max_codepoint=ord("힣")), max_size=8)


@pytest.mark.parametrize(
    ("word", "base"),
    [
        ("도왔다", "돕았다"),
        ("했다.", "하였다."),
        ("몰랐어요", "모르았어요"),
        ("예뻐요", "예쁘어요"),
        ("지었다", "짓었다"),
        ("만든", "만들ㄴ"),
        ("간다", "간다"),
        ("학교에서", "학교에서"),
        ("ㅋㅋ", "ㅋㅋ"),
        ("", ""),
    ],
)
def test_the_likeliest_base_form_comes_first(word, base):
    assert recover(word)[0][0] == base
    assert recover(normalize("NFD", word)) == recover(word)


def test_an_ambiguous_word_gives_both_readings():
    assert {"걷어서", "걸어서"} <= dict(recover("걸어서")).keys()


@given(st.one_of(hangul, st.text(max_size=8)), st.integers(1, 15))
def test_any_string_gives_distinct_forms_in_order_of_probability(word, k):
    forms, probabilities = zip(*recover(word, k), strict=True)
    assert len(set(forms)) == len(forms) <= k
    assert list(probabilities) == sorted(probabilities, reverse=True)
    assert 0 < sum(probabilities) <= 1 + 1e-9


def test_a_long_string_neither_overflows_nor_underflows():
    [(form, probability)] = recover("도왔다 " * 1000, 1)
    assert form == "돕았다 " * 1000
    assert probability > 0


def test_k_must_be_positive():
    with pytest.raises(ToegoError, match="at least 1"):
        recover("도왔다", 0)


@given(hangul)
def test_the_split_jamo_code_loses_nothing(word):
    assert decode_split_jamo(encode_split_jamo(word)) == word
