"""Names and reasons for the decoder's changes, which no rule of the catalogue explains."""

from toego.correction.channel import Slip  # type: ignore[attr-defined]
from toego.proofreading.evidence import Case
from toego.proposal import Proposal, RuleInfo

MISSING_SPACE = RuleInfo(
    "missing-space",
    "spacing",
    "문장의 각 단어는 띄어 씁니다.",
    "한글 맞춤법 제2항",
    "오늘은날씨가 좋다.",
    "오늘은 날씨가 좋다.",
)
EXTRA_SPACE = RuleInfo(
    "extra-space", "spacing", "한 단어이므로 붙여 씁니다.", "한글 맞춤법 제2항", "날씨가 좋습 니다.", "날씨가 좋습니다."
)
TYPO = RuleInfo("typo", "spelling", "오타로 보입니다.", "", "그것은 아주 중요힌 일이다.", "그것은 아주 중요한 일이다.")
DECODER_RULES = (MISSING_SPACE, EXTRA_SPACE, TYPO)

# By the start of the tag of the morpheme after the gap.
_WHY_SPACED = {
    "NNB": "의존 명사는 앞말과 띄어 씁니다.",
    "VX": "이 자리의 보조 용언은 앞말과 띄어 씁니다.",
}
_WHY_JOINED = {
    "J": "조사는 앞말에 붙여 씁니다.",
    "VCP": "‘이다’는 조사이므로 앞말에 붙여 씁니다.",
    "E": "어미는 어간에 붙여 씁니다.",
    "XS": "접미사는 앞말에 붙여 씁니다.",
}
_WHY_MISTYPED = {
    Slip.INITIAL: "첫소리를 잘못 적은 것으로 보입니다.",
    Slip.MEDIAL: "모음을 잘못 적은 것으로 보입니다.",
    Slip.FINAL: "받침을 잘못 적은 것으로 보입니다.",
    Slip.ACROSS: "받침과 다음 글자의 첫소리를 잘못 적은 것으로 보입니다.",
    Slip.PATTERN: "흔히 잘못 적는 표기입니다.",
    Slip.DOUBLED: "같은 글자가 두 번 들어간 것으로 보입니다.",
    Slip.EXTRA: "글자가 하나 더 들어간 것으로 보입니다.",
    Slip.DROPPED: "글자가 빠진 것으로 보입니다.",
    Slip.SWAPPED: "두 글자의 차례가 바뀐 것으로 보입니다.",
    Slip.KEYS: "글쇠를 누른 차례가 바뀐 것으로 보입니다.",
    Slip.STRAY: "낱자가 글자를 이루지 못하고 남았습니다.",
}


def explain(case: Case, confidence: float, safe: bool) -> Proposal:
    start, end, replacement, slip, _ = case.change
    if slip:
        rule, message = TYPO, _WHY_MISTYPED[Slip(slip)]
    else:
        rule, reasons = (MISSING_SPACE, _WHY_SPACED) if replacement else (EXTRA_SPACE, _WHY_JOINED)
        message = next((why for tag, why in reasons.items() if case.right.tag.startswith(tag)), rule.message)
    return Proposal(start, end, (replacement,), rule.name, message, rule.kind, confidence, safe)
