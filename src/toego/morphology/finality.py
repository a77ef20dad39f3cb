"""How well a morpheme ends a sentence, and whether the next one carries it on.

Without a full stop after it, a final ending is often tagged EC, so forms count for more than tags.
"""

import re
from collections.abc import Sequence
from enum import IntEnum

from toego.morphology.token import Token


class Finality(IntEnum):
    NEVER = 0  # a particle, a modifier or an adverb
    NOUN = 1  # ends a title or a fragment
    CONNECTIVE = 2  # 먹고, 먹으면
    POSSIBLE = 3  # 먹어, 먹지, 먹는데: final or connective
    SURE = 4  # 먹어요, 먹었다, 먹었음


# Endings that are only ever final, with their playful spellings (요 -> 용, 욤, 여; 다 -> 당).
_FINAL = re.compile(
    "(?:.*(?:[요용욤욥염죠죵쥬]|[네세데구게까나]여|니[다당]|[ㅂ습]니까|시[다오]|구[나만먼]|더라|더군|잖아)|[ㄴ는]?당|[네넹군]|[ㄴ는단란]다)"
)
# Endings that close a sentence in plain speech, but also join clauses or embed a question.
_AMBIGUOUS = re.compile("[아어여]라?|[야지자라나냐니오소다]|.*(?:[데까가래걸게든냐]|[다라]고|[다라]니|[ㄴ는]지)")
_NEVER_ALONE = {"게", "다가", "어다가", "아다가", "니까", "으니까"}
_BEFORE_FINAL_DA = {"EP", "VA", "VCP", "VCN", "XSA", "VX"}  # after a bare verb, 다 is short for 다가: 먹다 남은
_NOUNS = {"NNG", "NNP", "NNB", "NR", "NP", "XSN", "XR", "SL", "SH", "SN", "W_URL", "W_EMAIL", "ETN"}
_FINAL_NOUNS = {"듯", "뿐", "것", "거"}  # 좋을 듯, 참고할 것

_BOUND = ("J", "E", "VCP", "XS")
# What follows a quoted or embedded sentence: 가자 하고, 좋다 싶어, 뭐냐 라는.
_QUOTING_VERBS = {"하", "싶", "그러", "이러", "생각하", "말하", "느끼", "여기", "치"}
_THINKING = {"생각", "고민", "걱정", "의심"}  # before 하다
_NOT_QUOTING = {"ㄹ", "기", "지", "면", "다", "다가", "니", "니까"}  # with these they begin a sentence: 할 일, 그러니까
_QUOTING_PARTICLE = re.compile(r"(?:이?라(?:[고는며던]|면서)|[고는며])(?![가-힣])")
_QUOTING_WORDS = {"하고", "하며", "등", "등등", "따위", "및", "정도", "식", "때문"}
_OPENERS = {
    "근데",
    "그런데",
    "그리고",
    "하지만",
    "그러나",
    "그래서",
    "그래도",
    "암튼",
    "아무튼",
    "어쨌든",
    "왜냐하면",
    "그럼",
}


def rate_finality(tokens: Sequence[Token], index: int) -> Finality:
    form, tag = tokens[index].form, tokens[index].tag
    before = tokens[index - 1].tag if index else ""
    if tag == "Z_CODA" and index:  # a playful final consonant: 좋아용
        return rate_finality(tokens, index - 1) if before != tag else Finality.NEVER
    if tag == "JX" and form == "요":
        return Finality.SURE if before[:1] == "E" else Finality.POSSIBLE
    if tag in ("ETN", "EF") and form in ("ㅁ", "음", "슴"):
        return Finality.SURE if tag == "EF" or before in ("EP", "VCP", "VX", "XSV") else Finality.POSSIBLE
    if tag in ("EF", "EC"):
        if _FINAL.fullmatch(form) or (form == "다" and before in _BEFORE_FINAL_DA):
            return Finality.SURE
        if tag == "EF":
            return Finality.POSSIBLE if form in ("다", "고") or form.endswith("데") else Finality.SURE
        return Finality.POSSIBLE if _AMBIGUOUS.fullmatch(form) and form not in _NEVER_ALONE else Finality.CONNECTIVE
    if tag == "NNB" and form in _FINAL_NOUNS and before == "ETM":
        return Finality.POSSIBLE
    return Finality.NOUN if tag in _NOUNS else Finality.NEVER


def quotes_back(text: str, start: int) -> bool:
    """Whether a quoting particle stands here. It is read from the text: after a mark, it is often misanalysed."""
    return bool(_QUOTING_PARTICLE.match(text, start))


def continues(tokens: Sequence[Token], index: int) -> bool:
    """Whether this morpheme leans on the words before it."""
    form, tag = tokens[index].form, tokens[index].tag
    if tag.startswith(_BOUND) or tag == "VX":
        return True
    following = tokens[index + 1].form if index + 1 < len(tokens) else ""
    if tag[0] != "V":
        return form in _QUOTING_WORDS or (form in _THINKING and following == "하")
    return form in _QUOTING_VERBS and following not in _NOT_QUOTING


def starts_afresh(token: Token, after: Finality) -> bool:
    """Whether this is a conjunction that begins a sentence. 그리고 also joins nouns."""
    return token.form in _OPENERS and (
        after >= Finality.POSSIBLE or (after == Finality.NOUN and token.form != "그리고")
    )
