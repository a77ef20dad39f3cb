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
# These match morphemes' forms, each followed by a space.
_QUOTING_VERB = re.compile(  # 가자 하고, 좋다 싶어; but 할 일 and 그러니까 begin a sentence
    "하 (?:ㄹ (?:만|정도)|(?!ㄹ |기 |지만? |다가? |니까? |ㄴ |시 겠 ))|(?:그러|이러) (?:ㄴ다|더라|던데|었|네)"
    "|(?:싶|생각하|말하|느끼|여기|치|어쩌|말) "
)
_THINKING = "(?:생각|고민|걱정|의심|판단|이야기|얘기|말씀|말|소리) "
_QUOTING_WORD = re.compile(
    f"(?:하고|하며|등|등등|따위|및|정도|식|때문) |{_THINKING}(?:하|되) |(?:[이그]런|[이그]렇 게) {_THINKING}"
)
_BARE_JOINT = re.compile(
    r"(?:었|았|였) 다 (?:[오가] |(?:\S+ ){1,3}(?:었|았|였) 다 하 )"  # 갔다 왔다, 켜졌다 꺼졌다 한다
    r"|\S+ (?:ㅁ|음) (?:없이|또한|자체|좋 겠|되 ㄹ) "  # 주저함 없이, 봐 줬음 좋겠다
)
_QUOTING_PARTICLE = re.compile(r"(?:이?라(?:[고는며던]|면서)|[고는며])(?![가-힣])")
OPENERS = {"근데", "그런데", "하지만", "그러나", "그래서", "그래도", "암튼", "아무튼", "왜냐하면", "그럼", "그러면"}
_RUNS_ON = ("고", "데")  # before a conjunction, these are connective: 좋다고 하지만, 바쁠 텐데 그래도


def rate_finality(tokens: Sequence[Token], index: int) -> Finality:
    form, tag = tokens[index].form, tokens[index].tag
    before = tokens[index - 1].tag if index else ""
    if tag == "Z_CODA" and index:  # a playful final consonant: 좋아용
        return rate_finality(tokens, index - 1) if before != tag else Finality.NEVER
    if form in ("요", "죠") and tag != "EF" and before and tokens[index - 1].end >= tokens[index].start:
        return Finality.SURE if before[0] == "E" else Finality.POSSIBLE
    if tag in ("ETN", "EF") and form in ("ㅁ", "음", "슴"):
        return Finality.SURE if tag == "EF" or before in ("EP", "VCP", "VX", "XSV") else Finality.POSSIBLE
    if tag in ("EF", "EC"):
        if _FINAL.fullmatch(form) or (form == "다" and before in _BEFORE_FINAL_DA):
            return Finality.SURE
        if tag == "EF" and form != "고":
            doubtful = form == "다" or form.endswith("데") or (form == "지" and before != "EP")
            return Finality.POSSIBLE if doubtful else Finality.SURE
        return Finality.POSSIBLE if _AMBIGUOUS.fullmatch(form) and form not in _NEVER_ALONE else Finality.CONNECTIVE
    if tag == "NNB" and form in _FINAL_NOUNS and before == "ETM":
        return Finality.POSSIBLE
    return Finality.NOUN if tag in _NOUNS else Finality.NEVER


def quotes_back(text: str, start: int) -> bool:
    """Whether a quoting particle stands here. It is read from the text: after a mark, it is often misanalysed."""
    return bool(_QUOTING_PARTICLE.match(text, start))


def continues(tokens: Sequence[Token], index: int) -> bool:
    """Whether this morpheme leans on the words before it."""
    tag = tokens[index].tag
    if tag.startswith(_BOUND) or tag == "VX":
        return True
    forms = _forms(tokens, index, index + 3)
    return bool(_QUOTING_WORD.match(forms) or (tag[0] == "V" and _QUOTING_VERB.match(forms)))


def is_idiom(tokens: Sequence[Token], index: int) -> bool:
    """Whether this ending only looks final, going by the words that follow it with no mark between."""
    return index > 0 and bool(_BARE_JOINT.match(_forms(tokens, index - 1, index + 7)))


def starts_afresh(left: Token, right: Token, finality: Finality, paused: bool) -> bool:
    """Whether a conjunction begins a sentence here. `paused` means that the writer trailed off before it."""
    if right.form not in OPENERS:
        return False
    if finality == Finality.POSSIBLE:
        return paused or not left.form.endswith(_RUNS_ON)
    return finality == Finality.NOUN or (paused and finality == Finality.NEVER)


def _forms(tokens: Sequence[Token], start: int, end: int) -> str:
    return "".join([token.form + " " for token in tokens[start:end]])
