"""Gaps that the norms allow to be written either spaced or joined."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter

from toego.morphology.lexicon import load_lexicon
from toego.morphology.token import Token


def _words(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())


_START = attrgetter("start")
_NOUNS = ("NNG", "NNP")
_INSIDE_A_TERM = (*_NOUNS, "XPN", "XSN", "SL", "SN")
_AFTER_A_TERM = ("J", "E", "XS", "VCP", "S")

# 제47항: a bound noun with 하다 or 싶다 is an auxiliary, as in 올듯하다 and 올성싶다.
_AUXILIARY_NOUNS = frozenset(("듯", "만", "법", "성", "척", "체", "뻔", "양", "직"))
_ALWAYS_JOINED_AUXILIARIES = ("지", "하")
# Nouns that make a phrase with their neighbour, never a term.
_RELATIONAL_NOUNS = _words("전 후 때 중 안 밖 내 외 간 시 등 속 앞 뒤 옆 밑 위 동안 이후 이전 이상 이하 정도")
_ADVERBIAL_NOUNS = _words("오늘 내일 어제 모레 지금 이번 다음 요즘 올해 작년 내년 매일 방금 아까 진짜 정말")
# 제43항: order and dates may be joined in words too (삼학년, 두시 삼십분).
_ORDINAL_UNITS = _words("년 월 일 시 분 초 학년 층 과 장 호 동 회 차 편 항 조 대대")

# One word or two, by meaning: 공부가 안된다 and 가면 안 된다. The rules decide the clear cases.
_BOTH_BY_MEANING = frozenset((("안", "되"), ("못", "하"), ("잘", "하"), ("잘", "되"), ("한", "번"), ("한", "잔")))

_MONOSYLLABLE_BEFORE = re.compile(r"(?<!\w)\w $")
_MONOSYLLABLE_AFTER = re.compile(r" \w(?!\w)")
_TWO_SYLLABLES = re.compile(r"(?<!\w)\w\w(?!\w)")


def permitted(text: str, tokens: Sequence[Token], position: int) -> bool:
    """Whether the gap before `text[position]`, or the space at it, is right both spaced and joined."""
    index = bisect_left(tokens, position, key=_START)
    if not 0 < index < len(tokens) or text[position : tokens[index].start].strip():
        return False
    left, right = tokens[index - 1], tokens[index]
    if left.end > right.start:
        return False
    return (
        (left.form, right.form) in _BOTH_BY_MEANING
        or _precedes_auxiliary(tokens, index)
        or _precedes_unit(left, right)
        or _is_inside_term(tokens, index)
        or joins_monosyllables(text, tokens, position)
    )


def joins_monosyllables(text: str, tokens: Sequence[Token], position: int) -> bool:
    """제46항: of three or more one-syllable words in a row, two that belong together may be joined (물 한병)."""
    start, end = position - 1, position + 1
    if start < 0 or not _TWO_SYLLABLES.match(text, start):
        return False
    if text[start:end] != "좀더" and not _is_modifier_and_noun(tokens, bisect_left(tokens, position, key=_START)):
        return False
    if _MONOSYLLABLE_BEFORE.search(text, max(start - 2, 0), start) or _MONOSYLLABLE_AFTER.match(text, end):
        return True
    # Pairs side by side: 내것 네것, 한잎 두잎, 좀더 큰것.
    echoes = text[max(start - 2, 0) : start] == f"{text[position]} " or text[end + 2 : end + 3] == text[position]
    return echoes or "좀더 큰것" in text[max(start - 3, 0) : end + 3]


def _is_modifier_and_noun(tokens: Sequence[Token], index: int) -> bool:
    """Not 할수 or 갈때, where the verb belongs with what it governs, nor 큰게, which holds a particle."""
    if not 0 < index < len(tokens) or tokens[index].tag[0] != "N":
        return False
    if index + 1 < len(tokens) and tokens[index + 1].start < tokens[index].end:
        return False
    left = tokens[index - 1]
    return left.tag in ("MM", "NP", "JKG") or (left.tag == "ETM" and tokens[index - 2].tag == "VA")


def _precedes_auxiliary(tokens: Sequence[Token], index: int) -> bool:
    left, right = tokens[index - 1], tokens[index]
    if left.tag == "ETM":
        following = tokens[index + 1].form if index + 1 < len(tokens) else ""
        is_whole = right.form[0] in _AUXILIARY_NOUNS and right.form[1:] in ("하", "싶")
        return is_whole or (right.form in _AUXILIARY_NOUNS and following in ("하", "싶"))
    if left.tag != "EC" or left.form not in ("아", "어", "여") or right.form in _ALWAYS_JOINED_AUXILIARIES:
        return False
    return right.tag == "VX"


def _precedes_unit(left: Token, right: Token) -> bool:
    if left.tag == "SN":
        return right.tag in ("NNB", "NNG", "SL")
    return left.tag in ("NR", "MM") and right.form in _ORDINAL_UNITS and left.form[0] not in "몇수첫그저매전"


def _is_inside_term(tokens: Sequence[Token], index: int) -> bool:
    """제49항, 제50항: nouns that may be a name or a technical term. Not within words that are run together."""
    left, right = tokens[index - 1], tokens[index]
    if left.tag not in _NOUNS or right.tag not in _NOUNS:
        return False
    if left.form in _ADVERBIAL_NOUNS or right.form in _RELATIONAL_NOUNS or right.form in _ADVERBIAL_NOUNS:
        return False
    if left.end < right.start:
        return True
    if load_lexicon().is_standard(left.form + right.form):
        return False
    first, last = index - 1, index
    while first > 0 and tokens[first - 1].end >= tokens[first].start and index - first < 12:
        first -= 1
    while last + 1 < len(tokens) and tokens[last].end >= tokens[last + 1].start and last - index < 12:
        last += 1
    return all(token.tag.startswith((*_INSIDE_A_TERM, "S")) for token in tokens[first:index]) and all(
        token.tag.startswith(_INSIDE_A_TERM + _AFTER_A_TERM) for token in tokens[index : last + 1]
    )
