import pytest
from hypothesis import given
from hypothesis import strategies as st

from toego.hangul.particles import fit_particle

PARTICLES = ["이", "가", "은", "는", "을", "를", "과", "와는", "으로", "로부터", "이라고", "나", "예요", "에서"]
SYLLABLES = st.text(st.characters(min_codepoint=0xAC00, max_codepoint=0xD7A3), min_size=1, max_size=4)


@pytest.mark.parametrize(
    ("word", "given_form", "fitted"),
    [
        ("책", "를", "을"),
        ("나무", "이", "가"),
        ("서울", "으로는", "로는"),
        ("부산", "로", "으로"),
        ("학생", "예요", "이에요"),
        ("나무", "이다", "이다"),
        ("3", "가", "이"),
        ("1,000", "와", "과"),
        ("그림 4-7", "으로", "로"),
        ("30%", "을", "를"),
        ("5kg", "를", "을"),
        ("3km", "을", "를"),
        ("HTML", "를", "을"),
        ("JSON", "로", "으로"),
        ("API", "을", "를"),
        ("USB", "을", "를"),
        ("React", "은", "는"),
        ("Python", "가", "이"),
        ("useState", "을", "를"),
        ("‘사랑’", "가", "이"),
        ("사과(과일)", "을", "를"),
    ],
)
def test_the_form_follows_the_reading(word, given_form, fitted):
    assert fit_particle(word, given_form) == fitted


@pytest.mark.parametrize(
    "word", ["", "set", "type", "MP3", "Windows 10", "1/2", "f(x)", "VR", "漢字", "\ufffc", "(가)"]
)
def test_an_uncertain_reading_gives_no_form(word):
    assert fit_particle(word, "을") is None


@given(SYLLABLES, SYLLABLES, st.sampled_from(PARTICLES))
def test_fitting_does_not_depend_on_the_form_given(word, other, particle):
    assert fit_particle(word, fit_particle(other, particle)) == fit_particle(word, particle)


@given(st.text(), st.sampled_from(PARTICLES))
def test_any_word_gives_a_form_or_none(word, particle):
    assert fit_particle(word, particle) in (None, fit_particle("책", particle), fit_particle("나무", particle))
