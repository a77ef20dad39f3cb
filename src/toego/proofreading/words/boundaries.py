"""Where a word ends: what may be attached to it, and what shows that it is only part of a longer one."""

from collections.abc import Sequence
from itertools import takewhile

from toego.hangul.jamo import final_of, is_syllable
from toego.hangul.particles import VOWEL, final_sound, fit_particle
from toego.morphology.lexicon import load_lexicon
from toego.morphology.token import Token
from toego.proofreading.regexes import matches
from toego.proofreading.words.index import is_inside_word

LONGEST_TAIL = 16  # syllables
LONGEST_NEIGHBOUR = 5  # syllables of the next word in a compound

_SURE_PARTICLES = tuple("을를은는에")  # syllables that seldom belong to a longer noun
# What may follow -ㄴ, -ㄹ or -ㅁ without a space. With anything else the word is a name that begins alike.
_AFTER_CLOSED_FORM = "다단답대데지가들채후뒤적것거건걸게께까꺼래라수줄때텐테듯뻔만뿐이은을에의도과으"
_BARE_COPULA = "(다|고|지|네|죠|면|니까|구나|군|거든|잖아|더라|던)[요만고는면]?"  # its 이 drops after a vowel
_COPULA = (
    "(이[다고지네죠면며니구군거잖더던었어야기라란나냐]|이에요|예요|[입였]|인[데지가]|일[까지]|라[는서면니며]|여[서도야])"
    f".?.?.?|[야란인일임]|{_BARE_COPULA}"
)
_PARTICLES = (
    "([에엔과와]|에[서선게겐]|으?로|으론|으?로[서써]|한테서?|께서?|이?랑|하고|처럼|만큼|같이|대로|보[다단]|이?라고)?"
    "(까지|부터|만|조차|마저|밖에|마다|뿐|이?나|이?라도|이?든지?)?"
    f"([이가은는을를의도]|[은는]커녕)?요?|{_COPULA}"
)
_DERIVED = "([하한할함합해했되된될됨됩돼됐]|시[키킨킬켜켰]|스[럽러]|같[은이아다]).*"
_ATTACHED = f"[들님쯤째씩용별적값]?({_PARTICLES})|{_DERIVED}"


def tail_at(text: str, start: int) -> str:
    """The rest of the Hangul word."""
    return "".join(takewhile(is_syllable, text[start : start + LONGEST_TAIL]))


def ends_noun(text: str, end: int) -> bool:
    """Whether nothing follows but particles, the copula or a suffix."""
    tail = tail_at(text, end)
    return matches(_ATTACHED, tail) if tail else not is_inside_word(text, end)


def ends_predicate(text: str, end: int) -> bool:
    return final_of(text[end - 1]) not in ("ㄴ", "ㄹ", "ㅁ") or tail_at(text, end)[:1] in _AFTER_CLOSED_FORM


def follows_word(text: str, start: int) -> bool:
    """문자메세지 has a word before 메세지, and 스크리닝 has none before 크리닝."""
    lengths = range(2, min(start, LONGEST_NEIGHBOUR) + 1)
    return text[start - 1] in _SURE_PARTICLES or any(is_word(text[start - n : start]) for n in lengths)


def precedes_word(text: str, end: int) -> bool:
    tail = tail_at(text, end)[:LONGEST_NEIGHBOUR]
    return tail.startswith(_SURE_PARTICLES) or any(is_word(tail[:n]) for n in range(2, len(tail) + 1))


def is_part_of_word(text: str, tokens: Sequence[Token], start: int, end: int) -> bool:
    """Whether an address or a longer standard word covers the span, as 무국적 does 무국."""
    covering = [t for t in tokens if t.start <= start and t.end >= end and t.end - t.start > end - start]
    # A token's form may be what the analyser took a slip to mean, so the text itself is looked up.
    longer = [text[t.start : t.end] for t in covering]
    longer += [text[start : end + n + 1] for n in range(len(tail_at(text, end)))]
    if end - start == 1 and any(
        t.tag[:2] == "NN" and len(t.form) > 2 and load_lexicon().is_known(t.form) for t in covering
    ):
        return True  # one syllable of a name: 길르앗
    ends_inside_second = len(tokens) == 2 and tokens[0].start == start < tokens[1].start < end < tokens[1].end
    if ends_inside_second and all(t.tag == "NNG" and len(t.form) > 1 and is_word(t.form) for t in tokens):
        return True  # 근대국가 has no 근대국
    return any(t.tag[0] == "W" for t in covering) or any(map(is_word, longer))


def is_word(form: str, tags: tuple[str, ...] = ("NNG", "VV", "MAG")) -> bool:
    return any(load_lexicon().is_standard(form, tag) for tag in tags)


def refit(wrong: str, right: str, tail: str) -> str:
    """What was attached to `wrong`, in the form that follows `right`."""
    if final_sound(wrong) == VOWEL and matches(_BARE_COPULA, tail):
        return tail if final_sound(right) in (VOWEL, None) else "이" + tail
    fitted = fit_particle(right, tail) or tail
    return fitted if fitted == tail or matches(_PARTICLES, tail) else tail
