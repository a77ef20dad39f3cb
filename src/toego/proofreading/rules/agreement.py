"""Particles whose form does not fit the sound before them: 책를, 버스으로, 3가, API을."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter

import cython

from toego.hangul.jamo import is_syllable
from toego.hangul.particles import fit_particle
from toego.morphology.lexicon import load_lexicon
from toego.morphology.token import Token

# The copula's 이 may stay after a vowel (나무이라고, 나무이었다), so only its absence after a consonant is listed.
_PARTICLE = re.compile(
    r"(?:[을를은는이가]|[과와](?:는|도|의|만)?|으?로(?:는|도|의|만|서|써|부터|서의|서는|부터의)?"
    r"|이?[나랑]|든지|라(?:고|는|면|도|서)|예요|였\w+)\b"
)
# These also end nouns and names (건축가, 총무과, 세종로, 영철이), so they need more evidence.
_ALSO_SUFFIXES = "이가과로나라랑든"
# Misfits that have another reading. The dictionary cannot tell, as they are built freely.
_SURNAMES = "김이박최정강조윤장임한오서신권황안송전홍유고문양손배백허남심노하곽성차주우구민류진석"
_OTHER_READINGS = re.compile(
    r"이나(?! \w+(?:자|까|요)\b)"  # the copula: 단계이나, "it is a stage, but"
    r"|(?<=증)나|(?<=일)랑"  # 짜증나, the particle 일랑
    r"|(?<=[구시])을 (?:당협|지역|후보|선거|국회|의원)"  # a constituency: 서구을
    r"|과[는의]? (?:동물|식물|의사|전문의|교수|학생|과장|직원|사무|경찰)|과(?![ \w])"  # a department or a family
    r"|가(?! )|가 (?:등|및|역할)"  # the suffix of 건축가
    r"|(?<=\b[김박최윤].)은"  # a name: 김하은
    r"|(?<=\b[이정강조장임한오서신송유].)[은을] (?:씨|양|군|님|선생|과장|팀장|대리|기자)"
    r"|(?<=여행|유학|출장|소풍|전학|이민|시집|문병|구경)[와가]"  # 여행 와, without its space
    r"|(?<=[격깍꺽닥덖석묵복낙밋잇갓안])는"  # a misspelt verb: 격는 for 겪는
)
_NOUN_SUFFIXES = ("들", "님")
_NOMINALS = ("N", "XSN", "ETN")
_LONGEST_WORD = 80
_END = attrgetter("end")


def find_misfit_particles(text: str, tokens: Sequence[Token]) -> list[tuple[str, int, int, str, str]]:
    """(rule name, start, end, the fitting form, confidence level)."""
    found = []
    start: cython.Py_ssize_t
    for start in range(1, len(text)):
        if not (_may_misfit(text[start - 1], text[start]) and (match := _PARTICLE.match(text, start))):
            continue
        particle = match[0]
        if is_syllable(text[start - 1]):
            name, level = "particle-form", _judge_after_hangul(text, tokens, start, particle)
        else:
            name, level = "particle-after-symbol", _judge_after_symbol(text, tokens, start, particle)
        if level:
            fitted = fit_particle(text[max(start - _LONGEST_WORD, 0) : start], particle)
            if fitted and fitted != particle:
                found.append((name, start, match.end(), fitted, level))
    return found


@cython.cfunc
@cython.exceptval(check=False)
def _may_misfit(last: cython.Py_UCS4, first: cython.Py_UCS4) -> cython.bint:
    """Whether `first` may begin a particle that cannot follow `last`."""
    if last == " " or first not in "을은이과으를는가와로나랑든라예였":
        return False
    if not "가" <= last <= "힣":
        return True
    final: cython.int = (cython.cast(cython.int, last) - 0xAC00) % 28
    if first in "으로" and final == 8:  # ㄹ
        return first == "으"
    return (final != 0) != (first in "을은이과으")


def _judge_after_hangul(text: str, tokens: Sequence[Token], start: int, particle: str) -> str:
    """How sure it is that these letters are a particle: a confidence level, or nothing.

    The analyser expects particles to fit, so it often reads a misfit as something else. The dictionary decides then.
    """
    index = bisect_right(tokens, start, key=_END)
    if not 0 <= index < len(tokens):
        return ""
    token, before = tokens[index], tokens[max(index - 1, 0)]
    if before.tag == "VCP" and before.start == before.end:  # the copula, read where nothing spells it
        token, before = before, tokens[max(index - 2, 0)]
    elif token.tag[0] == "E" and before.tag.startswith(("V", "EP", "XS")):
        return ""
    lexicon = load_lexicon()
    if token.start < start and lexicon.is_known(token.form, token.tag) and token.form.endswith(particle[0]):
        return ""
    first: cython.Py_ssize_t = start
    while first > max(start - _LONGEST_WORD, 0) and "가" <= text[first - 1] <= "힣":
        first -= 1
    stem = text[first:start]
    verb = {"는": stem, "였": stem + "이", "를": stem + "르"}.get(particle[0], "")  # 덖는, 끼적였다, 들를
    if lexicon.is_known(stem + particle[0]) or lexicon.is_standard(verb, "VV"):
        return ""
    is_given_name = particle == "은" and len(stem) == 2 and stem[1] in "가나다고소서세재채지주하혜예시"  # 석재은
    if _OTHER_READINGS.match(text, start) or (is_given_name and stem[0] in _SURNAMES):
        return ""
    is_distinct = particle[0] not in _ALSO_SUFFIXES
    follows_nominal = token.start >= start and before.tag.startswith(_NOMINALS)
    if follows_nominal and (token.tag == "MM" or (before.tag, particle) == ("NNP", "과")):  # nothing else fits there
        return "likely"
    if follows_nominal and (is_distinct or token.tag.startswith(("J", "VCP"))):
        is_word = before.tag[0] != "N" or lexicon.is_standard(before.form)
        is_sure = is_distinct and particle[0] != "였"  # 활약였다 has lost its 하
        return "safe" if is_sure and is_word and len(before.form) > 1 else "likely" * (is_word or is_distinct)
    noun = stem[: len(stem) - 1] if stem.endswith(_NOUN_SUFFIXES) and len(stem) > 2 else stem
    if token.tag == "NNP" and lexicon.is_known(token.form):
        return ""
    is_long_enough = len(noun) > 1 or particle in ("를", "로", "와")
    return "likely" if is_long_enough and lexicon.is_standard(noun, "NNG") else ""


def _judge_after_symbol(text: str, tokens: Sequence[Token], start: int, particle: str) -> str:
    last = text[start - 1]
    if last.isdigit() and particle in ("가", "과", "로"):
        index = bisect_right(tokens, start, key=_END)
        is_particle = index < len(tokens) and tokens[index].tag[0] == "J"
        is_address = is_syllable(text[max(start - 2, 0)]) or text[max(start - 3, 0)] in "로동길"  # 종로3가, 수사1과
        return "likely" if is_particle and not is_address else ""
    if particle == "이나":  # may be the copula
        return ""
    return "likely"
