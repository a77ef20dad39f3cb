"""Particles whose form does not fit the sound before them: 책를, 버스으로, 3가, API을."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter

from toego.hangul.jamo import FIRST_SYLLABLE, is_syllable
from toego.hangul.particles import fit_particle
from toego.morphology.lexicon import load_lexicon
from toego.morphology.token import Token

# The copula's 이 may stay after a vowel (나무이라고, 나무이었다), so only its absence after a consonant is listed.
_PARTICLE = re.compile(
    r"(?:[을를은는이가]|[과와](?:는|도|의|만)?|으?로(?:는|도|의|만|서|써|부터|서의|서는|부터의)?"
    r"|이?(?:나|랑|든지)|라(?:고|는|면|도|서)|예요|였[가-힣]+)\b"
)
_AFTER_CONSONANT = "을은이과으"
# These also end nouns and names (건축가, 소아과, 종로, 영철이), so they count only when analysed as particles.
_ALSO_SUFFIXES = "이가과로나라랑든"
_NOMINALS = ("N", "XSN", "ETN")
_LONGEST_WORD = 80
_END = attrgetter("end")


def find_misfit_particles(text: str, tokens: Sequence[Token]) -> Iterator[tuple[str, int, int, str, str]]:
    """(rule name, start, end, the fitting form, confidence level)."""
    for match in _PARTICLE.finditer(text, 1):
        start, particle = match.start(), match[0]
        last = text[start - 1]
        if "가" <= last <= "힣":
            final = (ord(last) - FIRST_SYLLABLE) % 28
            if (final != 0) == (particle[0] in _AFTER_CONSONANT) and particle[0] != "으":
                continue
            name, level = "particle-form", _judge_after_hangul(text, tokens, start, particle)
        elif last == " ":
            continue
        else:
            name, level = "particle-after-symbol", _judge_after_symbol(text, tokens, start, particle)
        fitted = level and fit_particle(text[max(start - _LONGEST_WORD, 0) : start], particle)
        if fitted and fitted != particle:
            yield name, start, match.end(), fitted, level


def _judge_after_hangul(text: str, tokens: Sequence[Token], start: int, particle: str) -> str:
    """How sure it is that these letters are a particle: a confidence level, or nothing."""
    index = bisect_right(tokens, start, key=_END)
    if index == len(tokens):
        return ""
    token = tokens[index]
    if token.tag[0] == "E":
        return ""
    lexicon = load_lexicon()
    is_distinct = particle[0] not in _ALSO_SUFFIXES
    if token.start < start:
        noun = text[token.start : start].removesuffix("들")
        is_guess = token.tag in ("NNG", "NNP") and is_distinct and not lexicon.is_known(token.form)
        return "likely" if is_guess and len(noun) > 1 and lexicon.is_standard(noun, "NNG") else ""
    if index == 0:
        return ""
    before = tokens[index - 1]
    if not before.tag.startswith(_NOMINALS) or lexicon.is_known(before.form + particle):
        return ""
    if not (token.tag[0] == "J" or token.tag == "VCP" or is_distinct):
        return ""
    if before.tag[0] != "N" or lexicon.is_standard(before.form):
        return "safe" if is_distinct and len(before.form) > 1 else "likely"
    return "likely" if is_distinct else ""


def _judge_after_symbol(text: str, tokens: Sequence[Token], start: int, particle: str) -> str:
    last = text[start - 1]
    if last.isdigit() and particle in ("가", "과", "로"):
        index = bisect_right(tokens, start, key=_END)
        is_particle = index < len(tokens) and tokens[index].tag[0] == "J"
        is_address = is_syllable(text[max(start - 2, 0)]) or text[max(start - 3, 0)] in "로동길"  # 종로3가, 수사1과
        return "likely" if is_particle and not is_address else ""
    if last in "\"'”’" and particle.startswith("라"):  # a direct quotation, where 라고 and 이라고 are both met
        return ""
    return "likely"
