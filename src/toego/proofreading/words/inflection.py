"""The forms of a wrong predicate, each paired with the same form of the right one."""

from functools import cache, lru_cache

from toego.hangul.jamo import final_of, make_syllable, split_syllable
from toego.morphology.joining import join

# Every ending begins like one of these, so the rest of the word is kept as it stands.
# A stem takes the same shape before each key as before the syllables that may stand for the key's last.
_OPENINGS = {
    **dict.fromkeys(("어", "었", "ㄴ", "ㄹ", "ㅁ", "ㄴ다", "도록"), ""),
    "ㅂ니": "시",
    "으면": "며므려러라리",
    "으니": "나시셔셨신실십세",
    "는": "느네니냐나",
    "고": "다단더던든듯곤구군거건게겠기긴길자잖지진질죠",
}
# Stems in ㅂ and ㅎ inflect irregularly, as adjectives do, but for those that end like these.
_REGULAR_VERBS = tuple("잡입집뽑씹업접꼽놓넣닿쌓낳찧빻땋")
_CONTRACTIONS = {"ㅗ": "ㅘ", "ㅜ": "ㅝ", "ㅣ": "ㅕ", "ㅚ": "ㅙ", "ㅡ": "ㅓㅏ"}


def beginnings(stem: str) -> list[str]:
    """What the forms of a stem may begin with. Those that lose ㅅ or ㄷ, and of 르 before 어 (잘라), are left out."""
    return [stem[:-1] + syllable for syllable in _changes(stem[-1])]


@lru_cache(maxsize=4096)
def paradigm(wrong: str, right: str) -> dict[str, str]:
    """Stems to forms, the longest first: (잠구, 잠그) -> {잠궈: 잠가, 잠군: 잠근, ...}."""
    forms: dict[str, str] = {}
    for ending, others in _OPENINGS.items():
        typed, meant = _inflect(wrong, ending), _inflect(right, ending)
        forms |= {typed: meant} | {typed[:-1] + other: meant[:-1] + other for other in others}
    for ending, after_ha in (("어", "여"), ("었", "였")):
        if wrong.endswith("하"):
            forms[wrong + after_ha] = right + after_ha if right.endswith("하") else _inflect(right, ending)
        elif not final_of(wrong):  # left uncontracted, as in 치루어
            forms.setdefault(wrong + ending, right + ending if wrong[-1] == right[-1] else _inflect(right, ending))
    if wrong.endswith("하") and right.endswith("하"):
        forms |= {wrong[:-1] + suffix: right[:-1] + suffix for suffix in "히치케"}
    return dict(sorted(forms.items(), key=lambda pair: -len(pair[0])))


def _inflect(stem: str, ending: str) -> str:
    is_irregular = final_of(stem) in ("ㅂ", "ㅎ") and not stem.endswith(_REGULAR_VERBS)
    return join([(stem, "VA" if is_irregular else "VV"), (ending, "EP" if ending == "었" else "EC")])


@cache
def _changes(syllable: str) -> list[str]:
    initial, medial, final = split_syllable(syllable)
    if final == "ㅂ":
        return [syllable, *(make_syllable(initial, medial) + each for each in "우운울움웁워웠와왔")]
    if final not in ("", "ㄹ", "ㅎ"):
        return [syllable]
    contracted = "" if final or syllable == "르" else _CONTRACTIONS.get(medial, "")
    if syllable == "하" or final == "ㅎ":
        contracted = "ㅐㅒㅔㅖ"  # 해, 하얘, 누레
    finals = (final, "", "ㄴ", "ㄹ", "ㄻ" if final == "ㄹ" else "ㅁ", "ㅂ", "ㅆ")
    changed = [(medial, each) for each in finals] + [(vowel, each) for vowel in contracted for each in ("", "ㅆ")]
    return [make_syllable(initial, *rest) for rest in dict.fromkeys(changed)]
