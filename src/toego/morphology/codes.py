"""The three spellings of Hangul that the recovery model can work in."""

import re
from collections.abc import Callable
from typing import NamedTuple
from unicodedata import normalize

from toego.hangul.jamo import from_jamo

_SYLLABLES = re.compile("[가-힣]+")
_JAMO = re.compile("[ᄀ-ᇿ]+")
_SILENT_INITIAL = "ᄋ"
_BARE_VOWEL = re.compile("(?<![ᄀ-ᄒ])(?=[ᅡ-ᅵ])")

# Diphthongs as a glide and a vowel, and final clusters as two finals. The glides are noncharacters,
# not vowels, so that 와 (w + ㅏ) stays apart from 오아.
GLIDES = _Y, _W, _U = "\ufdd0", "\ufdd1", "\ufdd2"
_PARTS = {
    "ᅣ": _Y + "ᅡ", "ᅤ": _Y + "ᅢ", "ᅧ": _Y + "ᅥ", "ᅨ": _Y + "ᅦ", "ᅭ": _Y + "ᅩ", "ᅲ": _Y + "ᅮ",
    "ᅪ": _W + "ᅡ", "ᅫ": _W + "ᅢ", "ᅬ": _W + "ᅩ", "ᅯ": _W + "ᅥ", "ᅰ": _W + "ᅦ", "ᅱ": _W + "ᅵ", "ᅴ": _U + "ᅵ",
    "ᆪ": "ᆨᆺ", "ᆬ": "ᆫᆽ", "ᆭ": "ᆫᇂ", "ᆰ": "ᆯᆨ", "ᆱ": "ᆯᆷ", "ᆲ": "ᆯᆸ", "ᆳ": "ᆯᆺ", "ᆴ": "ᆯᇀ", "ᆵ": "ᆯᇁ", "ᆶ": "ᆯᇂ", "ᆹ": "ᆸᆺ",
}  # fmt: skip
_SPLIT = str.maketrans(_PARTS)
_WHOLES = {parts: whole for whole, parts in _PARTS.items()} | {_Y: "ᅵ", _W: "ᅮ", _U: "ᅳ"}
_SPLIT_JAMO = re.compile("|".join(_WHOLES))


class Code(NamedTuple):
    encode: Callable[[str], str]
    context: int  # the units that a rule sees on each side
    order: int  # of the n-gram model over its units


def encode_jamo(text: str) -> str:
    """Initial, medial and final, without the silent ㅇ. Letters that stand alone (ㅋㅋ) stay as they are."""
    return _SYLLABLES.sub(lambda run: normalize("NFD", run[0]), text).replace(_SILENT_INITIAL, "")


def encode_split_jamo(text: str) -> str:
    return encode_jamo(text).translate(_SPLIT)


def decode_split_jamo(units: str) -> str:
    jamo = _SPLIT_JAMO.sub(lambda parts: _WHOLES[parts[0]], units)
    return _JAMO.sub(lambda run: from_jamo(_BARE_VOWEL.sub(_SILENT_INITIAL, run[0])), jamo)


CODES = {
    "S": Code(str, context=0, order=2),
    "T": Code(encode_jamo, context=1, order=5),
    "V": Code(encode_split_jamo, context=1, order=5),
}
