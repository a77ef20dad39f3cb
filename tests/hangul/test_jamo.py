from unicodedata import normalize

from hypothesis import given
from hypothesis import strategies as st

from toego.hangul.jamo import final_of, from_jamo, make_syllable, split_syllable, to_jamo
from toego.hangul.normal import normalise, respace

SYLLABLES = st.characters(min_codepoint=0xAC00, max_codepoint=0xD7A3)
PROSE = st.text(SYLLABLES | st.sampled_from(" .é1\n"), max_size=30)


@given(SYLLABLES)
def test_a_syllable_is_its_jamo(syllable):
    assert make_syllable(*split_syllable(syllable)) == from_jamo(to_jamo(syllable)) == syllable


def test_a_bare_consonant_is_a_final():
    assert from_jamo(to_jamo("하ㅂ니다")) == "합니다"
    assert [final_of(word) for word in ("책", "바다", "abc", "")] == ["ㄱ", "", "", ""]


@given(PROSE)
def test_composed_text_is_left_alone(text):
    assert normalise(text) is None


@given(PROSE)
def test_each_normal_character_maps_to_its_decomposed_letters(text):
    given_text = normalize("NFD", text) + "\u1100\u1161"
    normal = normalise(given_text)
    assert normal.text == text + "가"
    for i, character in enumerate(normal.text):
        assert normalize("NFC", given_text[slice(*normal.span(i, i + 1))]) == character


def test_respacing_keeps_invisible_and_decomposed_characters():
    text = normalize("NFD", "나눌\u200b수있 다")
    respaced = respace(text, normalise(text, drop_invisible=True), "나눌 수 있다")
    assert normalize("NFC", respaced) == "나눌 \u200b수 있다"
    assert respaced.replace(" ", "") == text.replace(" ", "")
