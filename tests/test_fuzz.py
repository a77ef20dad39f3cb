"""Any string goes through every kernel. CI also runs this on a build with bounds checks; TOEGO_FUZZ lengthens it."""

import os
from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import toego
from toego.morphology.matches import WINDOW
from toego.morphology.user_words import USER_TAGS

# A bounds check that fails without the GIL is reported as an unraisable exception.
pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
fuzz = settings(max_examples=int(os.environ.get("TOEGO_FUZZ", "150")))

WORDS = "할수 있다 했읍니다 가 이 는 을 어케 되 돼 어쩔수없이 ㅂ ㅋㅋ ㅏ"
SIGNS = "1,000 3.1 a@b.co http:// www. … . “ ( 漢 👩 🇰"
PIECES = f"{WORDS} {SIGNS}".split()
ODD = " \t\n\r\0\ud800\u200b\u200d\ufeff\ufffc\u1100\u1161\u11a8\u0301\u3000\U0010ffff"
SYLLABLES = st.characters(min_codepoint=0xAC00, max_codepoint=0xD7A3)
TEXT = st.lists(st.sampled_from([*PIECES, *ODD, " ", " "]) | SYLLABLES | st.characters(), max_size=40).map("".join)


def assert_covers(text, tokens):
    assert all(0 <= token.start <= token.end <= len(text) for token in tokens)
    assert all(first.start <= second.start for first, second in pairwise(tokens))
    covered = {i for token in tokens for i in range(token.start, token.end)}
    assert all(character.isspace() or i in covered for i, character in enumerate(text))


def assert_checks(text, checker=toego):
    findings = checker.check(text)
    assert all(text[f.start : f.end] == f.original != f.suggestions[0] for f in findings)
    assert all(first.end <= second.start for first, second in pairwise(findings))
    for reset in (False, True):
        assert "".join(checker.space(text, reset).split()) == "".join(text.split())


@fuzz
@given(TEXT)
def test_any_text_is_analysed(text):
    assert_covers(text, toego.analyze(text))
    for tokens, _ in toego.Analyzer().analyze_top(text, 3):
        assert_covers(text, tokens)


@fuzz
@given(TEXT)
def test_any_text_is_checked(text):
    assert_checks(text)


@pytest.mark.parametrize("piece", ["이", "가나", "ㅋ", "하ㅂ", "1", "a@", ".", "😀", "\u1100\u1161", "할수 "])
def test_repeats_fill_every_buffer(piece):
    text = piece * (WINDOW // len(piece) + 3) + "다"
    assert_covers(text, toego.analyze(text))
    assert_checks(text)


@fuzz
@given(st.lists(st.tuples(TEXT | SYLLABLES, st.sampled_from(USER_TAGS)), max_size=3), TEXT)
def test_any_user_word_works_or_is_refused(words, text):
    with suppress(toego.ToegoError):
        text = "".join(f"{form}{text}" for form, _ in words)
        assert_covers(text, toego.Analyzer(words).analyze(text))


@fuzz
@given(st.lists(st.sampled_from(["\t", "\n", "NNG", "VV", "/", "+", "#", "-1", "nan"]) | TEXT).map("".join))
def test_any_dictionary_is_read_or_refused(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "fuzz.dict"
    path.write_bytes(content.encode(errors="surrogatepass"))
    try:
        assert_covers(content, toego.Analyzer(dictionaries=[path]).analyze(content))
    except toego.ToegoError as error:
        assert "fuzz.dict" in str(error) or "cannot inflect" in str(error)
