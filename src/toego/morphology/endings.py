"""The several spellings of one ending: 았/었/였, 은/ㄴ, 으면/면, 습니다/ㅂ니다."""

import re
from functools import lru_cache

from toego.hangul.jamo import from_jamo, to_jamo

_TO_CANONICAL = [
    (re.compile(to_jamo(pattern)), to_jamo(result))
    for pattern, result in (("^(아|여)", "어"), ("^으(?=.)", ""), ("^스(?=ㅂ)", ""), ("^느(?=ㄴ(다|대))", ""))
]
_TO_LONG = [
    (re.compile(to_jamo(pattern)), to_jamo(added))
    for pattern, added in (
        ("ㅂ(니|디|네|죠|지)", "스"),
        ("ㄴ(다|대)", "느"),
        ("[ㄴㄹㅁㅂ]|며|므|매$|마$|라|랴|러|려|리|래|시|세|셔|소서|오|니(까|만|라)|나마", "으"),
    )
]


@lru_cache(maxsize=4096)
def canonical(form: str, tag: str) -> str:
    """One spelling for all of an ending's: the one after a dark vowel. Other morphemes stay as they are."""
    if tag.startswith("E"):
        jamo = to_jamo(form)
        for pattern, result in _TO_CANONICAL:
            if found := pattern.match(jamo):
                return from_jamo(result + jamo[found.end() :])
    return form


@lru_cache(maxsize=4096)
def long_form(form: str, tag: str) -> str:
    """The spelling after a consonant, which the combining rules start from."""
    short = canonical(form, tag)
    if to_jamo(form).startswith(to_jamo("으")):
        return form
    if (short, tag) == ("니", "EC"):  # 먹으니, but the question 먹니
        return "으니"
    jamo = to_jamo(short)
    return next((from_jamo(added + jamo) for pattern, added in _TO_LONG if pattern.match(jamo)), short)
