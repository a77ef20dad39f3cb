"""Hangul syllables and their jamo."""

from unicodedata import normalize

INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
MEDIALS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
FINALS = ("", *"ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ")
FIRST_SYLLABLE = 0xAC00
SYLLABLE_COUNT = 11172
# The jamo that are typed as two.
_KEYS = "ㅘㅗㅏ ㅙㅗㅐ ㅚㅗㅣ ㅝㅜㅓ ㅞㅜㅔ ㅟㅜㅣ ㅢㅡㅣ ㄳㄱㅅ ㄵㄴㅈ ㄶㄴㅎ ㅄㅂㅅ "
_KEYS += "ㄺㄹㄱ ㄻㄹㅁ ㄼㄹㅂ ㄽㄹㅅ ㄾㄹㅌ ㄿㄹㅍ ㅀㄹㅎ"
TWO_KEYS = {each[0]: each[1:] for each in _KEYS.split()}

_TO_FINAL = {ord(letter): 0x11A7 + i for i, letter in enumerate(FINALS) if letter}
_TO_LETTER = (
    {0x1100 + i: letter for i, letter in enumerate(INITIALS)}
    | {0x1161 + i: letter for i, letter in enumerate(MEDIALS)}
    | {final: chr(letter) for letter, final in _TO_FINAL.items()}
)


def is_syllable(character: str) -> bool:
    return "가" <= character <= "힣"


def split_syllable(syllable: str) -> tuple[str, str, str]:
    """각 -> (ㄱ, ㅏ, ㄱ). The final is empty where there is none."""
    code = ord(syllable) - FIRST_SYLLABLE
    return INITIALS[code // 588], MEDIALS[code // 28 % 21], FINALS[code % 28]


def make_syllable(initial: str, medial: str, final: str = "") -> str:
    return chr(FIRST_SYLLABLE + INITIALS.index(initial) * 588 + MEDIALS.index(medial) * 28 + FINALS.index(final))


def final_of(text: str) -> str:
    """The final consonant of the last syllable; empty after a vowel or another script."""
    return split_syllable(text[-1])[2] if is_syllable(text[-1:]) else ""


def to_jamo(form: str) -> str:
    """Conjoining jamo. A bare consonant, as in the ending ㅂ니다, is a final."""
    return "".join(normalize("NFD", c) if is_syllable(c) else c for c in form).translate(_TO_FINAL)


def from_jamo(jamo: str) -> str:
    """Syllables again; jamo left over become the letters that people type."""
    return to_letters(normalize("NFC", jamo))


def to_letters(text: str) -> str:
    """Conjoining jamo as compatibility letters: ᆫ -> ㄴ."""
    return text.translate(_TO_LETTER)
