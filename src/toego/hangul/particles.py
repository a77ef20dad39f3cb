"""Which form of a particle follows a word: 책을 but 나무를, 3이 but 2가, URL로 but JSON으로."""

import re
from functools import lru_cache
from string import ascii_letters

from toego.hangul.jamo import final_of, is_syllable

VOWEL, RIEUL, CONSONANT = "vowel", "ㄹ", "consonant"

# (after a consonant, after a vowel). These are whole particles: 이다 does not begin with the particle 이.
_WHOLE_PAIRS = (("이", "가"), ("은", "는"), ("을", "를"), ("아", "야"), ("이여", "여"), ("이며", "며"))
# These may begin a longer string, as in 으로부터, 과는 and 이라고.
_LEADING_PAIRS = (
    ("으로", "로"),
    ("과", "와"),
    ("은커녕", "는커녕"),
    ("이에요", "예요"),
    ("이었", "였"),
    *(("이" + rest, rest) for rest in ("나", "라", "란", "랑", "든", "야", "래", "냐")),
)

_CLOSERS = "\"'”’」』》〉>*_`"
# Not a fraction, nor a version that may be read in English (MP3, Windows 10).
_NUMBER = re.compile(
    r"(?<![\w/.:^,+-])(?:(?<![A-Za-z] )|(?=\d+-))[-+]?\d[\d,.-]*(?<=\d)$|(?<=[^\x00-\x7f])\d+$", re.ASCII
)
_LATIN = re.compile(r"[A-Z]?[a-z]+$|[A-Z]+$")
_LOOK_BACK = 80  # characters; enough for a word and its gloss in brackets
_LONGEST_NUMBER, _LONGEST_UNIT = 24, 5

# Symbols and the units written after digits, which are not read as they are spelt.
_UNIT = re.compile(r"(?:(?P<gram>\d ?[km]?g)|\d ?(?:[kcm]?m|m[lL]|[KMGT]B|[kMG]?Hz)|[%℃])$")

# How English spellings end in Korean, the first match deciding. Left out, as they go both ways:
# most stops after a vowel (set 셋, 세트), -pe (type 타입, pipe 파이프), -que and -gue.
_ENGLISH_ENDS = (
    (r"(?:l|[^aeiou]le|[aiou]le)$", RIEUL),
    (r"(?:[aeiou]r?[mn]|[aiou][mn]e|ng|ck|[aeiou]gn|mn|thm|sm|[a-z]{2}[io]c|ook|[^aeiou][aeiou]pp?)$", CONSONANT),
    (r"(?:ood|[mnlp]e|[qg]ue|ah|oh)$", None),
    (r"(?:[aeiouywrsxzfvhd]|[^aeiou][tk]|[lmrs]p|(?:ai|ee|ea|roo)t|(?:fi|lo|ta|la|bu)g)$", VOWEL),
)


def final_sound(word: str) -> str | None:
    """How `word` ends when read aloud: VOWEL, RIEUL, CONSONANT, or None where readers differ.

    Closing quotes are silent, and so is a gloss in brackets: 사과(과일)를.
    """
    word = word[-_LOOK_BACK:].rstrip(_CLOSERS)
    if word.endswith(")"):
        word, opener, gloss = word[:-1].rpartition("(")
        # f(x) is a call, not a gloss; 1) and (가) are labels.
        is_gloss = opener and ")" not in gloss and is_syllable(word.rstrip(_CLOSERS)[-1:])
        return final_sound(word) if is_gloss else None
    if is_syllable(word[-1:]):
        return {"": VOWEL, "ㄹ": RIEUL}.get(final_of(word), CONSONANT)
    if word[-1:].isdigit():
        number = _NUMBER.search(word, max(len(word) - _LONGEST_NUMBER, 0))
        return _number_sound(number[0]) if number else None
    if unit := _UNIT.search(word[-_LONGEST_UNIT:]):
        return CONSONANT if unit["gram"] else VOWEL
    before = word.rstrip(ascii_letters)
    return None if before == word or before[-1:].isdigit() else _latin_sound(word[len(before) :])


def fit_particle(word: str, particle: str) -> str | None:
    """The form of `particle` that follows `word`, or None where the reading of `word` is uncertain.

    A particle with one form comes back as it is.

    >>> fit_particle("서울", "으로는"), fit_particle("3", "가"), fit_particle("set", "을")
    ('로는', '이', None)
    """
    forms = _forms(particle)
    if forms is None:
        return particle
    sound = final_sound(word)
    if sound is None:
        return None
    after_consonant, after_vowel = forms
    takes_vowel_form = sound == VOWEL or (sound == RIEUL and after_vowel.startswith("로"))
    return after_vowel if takes_vowel_form else after_consonant


@lru_cache(256)
def _forms(particle: str) -> tuple[str, str] | None:
    for pair in _LEADING_PAIRS:
        for form in pair:
            if particle.startswith(form):
                rest = particle[len(form) :]
                return pair[0] + rest, pair[1] + rest
    return next((pair for pair in _WHOLE_PAIRS if particle in pair), None)


def _number_sound(number: str) -> str | None:
    digits = number.replace(",", "")
    if digits.endswith("0" * 12):  # 조 and above
        return None
    return RIEUL if digits[-1] in "178" else VOWEL if digits[-1] in "2459" else CONSONANT


@lru_cache(4096)
def _latin_sound(letters: str) -> str | None:
    """Capitals may be read letter by letter or as a word (URL, JSON), so both readings must agree."""
    word = _LATIN.findall(letters)[0]  # the last part of useState
    lower = word.lower()
    as_letters = {"l": RIEUL, "m": CONSONANT, "n": CONSONANT, "r": None}.get(lower[-1], VOWEL)
    as_word = next((sound for pattern, sound in _ENGLISH_ENDS if re.search(pattern, lower)), None)
    pronounceable = re.search("[aeiouy]", lower) is not None
    is_spelt_out = not pronounceable or (as_word is None and not re.search("[aeiouy]", lower[1:]))  # HTTP, USB
    if len(word) == 1 or (word.isupper() and is_spelt_out):
        return as_letters
    if pronounceable and len(word) > 3 and not word.isupper():
        return as_word
    return as_word if as_word == as_letters else None
