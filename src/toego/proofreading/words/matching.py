"""Decides whether an entry applies where it is spelt, and words the replacement."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from operator import add, attrgetter
from typing import NamedTuple

from toego.hangul.jamo import is_syllable
from toego.hangul.particles import VOWEL, final_sound, fit_particle
from toego.morphology.lexicon import load_lexicon
from toego.morphology.token import Token
from toego.proofreading.words.entries import TERM_RULE, Entry
from toego.proofreading.words.inflection import paradigm

DISTINCT_LENGTH = 3  # syllables; a word this long is also recognised in compounds and run-together text
LONGEST_NEIGHBOUR = 5  # syllables of the word beside it there
WINDOW = 24  # characters on each side that a context sees

_SURE_PARTICLES = tuple("을를은는에")  # syllables that seldom belong to a longer noun
_BARE_COPULA = "(?:다|고|지|네|죠|면|니까|구나|군|거든|잖아|더라|던)(?:요|만|고|는|면)?"  # its 이 drops after a vowel
_PARTICLES = (
    "(?:[에엔]|에[서선게겐]|으?[로론]|으?로[서써]|한테서?|께서?|[과와]|이?랑|하고|처럼|만큼|같이|대로|보다|보단|이?라고)?"
    "(?:까지|부터|만|조차|마저|밖에|마다|뿐|이?나|이?라도|이?든지?)?(?:[이가은는을를의도]|[은는]커녕)?요?"
    f"|(?:이(?:[다고지네죠면며니구군거잖더던었어야기라란나냐]|에요)|[입였]|인[데지가]|일[까지]|예요|라[는서면니며]|여[서도야])[가-힣]{{0,3}}"
    f"|[야란인일임]|{_BARE_COPULA}"
)
_DERIVED = "(?:[하한할함합해했되된될됨됩돼됐]|시[키킨킬켜켰]|스[럽러]|같[은이아다])[가-힣]*"
_SUFFIXED = f"[들님쯤째씩용별적값]?(?:{_PARTICLES})|{_DERIVED}"


class Match(NamedTuple):
    start: int
    end: int
    suggestions: tuple[str, ...]
    entry: Entry
    is_free: bool = True  # not part of a compound, which may be a name


def match_entry(text: str, tokens: Sequence[Token], start: int, end: int, entry: Entry) -> Match | None:
    shape = entry.group.shape
    if shape in ("end", "ending", "whole") and is_syllable(text[end : end + 1]):
        return None
    opens = not start or not _joined(text[start - 1], text[start])
    if not opens and shape in ("start", "whole"):
        return None
    if not opens and shape in ("word", "predicate") and not (_is_distinct(entry) and _follows_word(text, start)):
        return None
    reach = _context_reach(text, start, end, entry.context) if entry.context else 0
    if reach is None:
        return None
    around = _tokens_over(tokens, start, end)
    if shape == "ending" and not (around and around[-1].tag[0] == "E"):
        return None
    if shape == "predicate":
        return _match_predicate(text, around, start, entry)
    if _is_part_of_word(text, around, start, end):
        return None
    return (
        _match_word(text, start, end, entry, opens, reach > 0)
        if shape == "word"
        else Match(start, end, entry.rights, entry)
    )


def _match_word(text: str, start: int, end: int, entry: Entry, opens: bool, is_vouched: bool) -> Match | None:
    """`is_vouched` says that the entry's context has already seen what follows."""
    tail = _syllables_from(text, end)
    closes = is_vouched or (
        _regex(_SUFFIXED).fullmatch(tail) if tail else not _joined(text[end - 1], text[end : end + 1])
    )
    if not (closes or (_is_distinct(entry) and _begins_word(tail))):
        return None
    is_free = bool(opens and closes)
    if _is_already_right(text, start, entry.wrong, entry.rights[0]):
        return None
    if tail and _regex(_PARTICLES).fullmatch(tail):
        tails = [_refit(entry.wrong, right, tail) for right in entry.rights]
        if any(each != tail for each in tails):
            return Match(start, end + len(tail), tuple(map(add, entry.rights, tails)), entry, is_free)
    return Match(start, end, entry.rights, entry, is_free)


def _match_predicate(text: str, around: Sequence[Token], start: int, entry: Entry) -> Match | None:
    stem, rights = entry.wrong[:-1], [right[:-1] for right in entry.rights]
    paradigms = [paradigm(stem, right) for right in rights]
    form = next((form for form in paradigms[0] if text.startswith(form, start)), None)
    if form is None or _is_already_right(text, start, form, paradigms[0][form]):
        return None
    end = start + len(form)
    if _is_part_of_word(text, around, start, end):
        return None
    if _is_noun(form):
        return None
    if entry.group.rule == TERM_RULE and not _analyses_as(around, stem):
        return None
    return Match(start, end, tuple(dict.fromkeys(each[form] for each in paradigms if form in each)), entry)


def _joined(left: str, right: str) -> bool:
    """Whether two characters are of one word: both Hangul, or both Latin letters or digits."""
    pair = left + right
    return (is_syllable(left) and is_syllable(right)) or (len(pair) == 2 and pair.isascii() and pair.isalnum())


def _is_distinct(entry: Entry) -> bool:
    length = len(entry.wrong) - (entry.group.shape == "predicate")
    return length >= DISTINCT_LENGTH and " " not in entry.wrong and "alone" not in entry.group.flags


def _context_reach(text: str, start: int, end: int, context: str) -> int | None:
    """How many characters after the entry its context takes in; None where the context does not fit."""
    before = text[max(start - WINDOW, 0) : start].rpartition(". ")[2].replace("~", "!")
    found = _regex(context).search(f"{before}~{text[end : end + WINDOW].replace('~', '!')}")
    return found and found.end() - len(before) - 1


def _tokens_over(tokens: Sequence[Token], start: int, end: int) -> Sequence[Token]:
    first = last = bisect_left(tokens, end, key=attrgetter("start"))
    while first and tokens[first - 1].end > start:
        first -= 1
    return tokens[first:last]


def _syllables_from(text: str, start: int) -> str:
    found = _regex("[가-힣]+").match(text, start, start + WINDOW)
    return found[0] if found else ""


def _is_part_of_word(text: str, around: Sequence[Token], start: int, end: int) -> bool:
    """Whether an address or a longer standard word covers the span, as 무국적 does 무국."""
    is_standard = load_lexicon().is_standard
    longer = range(end + 1, end + len(_syllables_from(text, end)) + 1)
    return any(is_standard(text[start:stop]) for stop in longer) or any(
        t.start <= start and t.end >= end and t.end - t.start > end - start and (t.tag[0] == "W" or is_standard(t.form))
        for t in around
    )


def _follows_word(text: str, start: int) -> bool:
    """문자메세지 has a word before the entry, and 스크리닝 has none before 크리닝."""
    lengths = range(2, min(start, LONGEST_NEIGHBOUR) + 1)
    return text[start - 1] in _SURE_PARTICLES or any(
        load_lexicon().is_standard(text[start - n : start]) for n in lengths
    )


def _begins_word(tail: str) -> bool:
    lengths = range(2, min(len(tail), LONGEST_NEIGHBOUR) + 1)
    return tail.startswith(_SURE_PARTICLES) or any(load_lexicon().is_standard(tail[:n]) for n in lengths)


def _is_noun(form: str) -> bool:
    """깍지 is no form of 깍다, nor 모자를 of 모자르다."""
    noun = form.removesuffix("를")
    return len(noun) > 1 and any(load_lexicon().is_standard(noun, tag) for tag in ("NNG", "MAG"))


def _is_already_right(text: str, start: int, wrong: str, right: str) -> bool:
    """A preferred term may contain the unwanted one, as 웹 서버 does 서버."""
    offset = right.find(wrong)
    return 0 <= offset <= start and text.startswith(right, start - offset)


def _analyses_as(around: Sequence[Token], stem: str) -> bool:
    """The user's predicates are real words, whose forms other words share: 산 is 살다, 사다 or a mountain."""
    return "".join(t.form for t in around).startswith(stem.replace(" ", "")) and any(t.tag[0] in "VX" for t in around)


def _refit(wrong: str, right: str, tail: str) -> str:
    if _regex(_BARE_COPULA).fullmatch(tail) and final_sound(wrong) == VOWEL:
        return tail if final_sound(right) in (VOWEL, None) else "이" + tail
    return fit_particle(right, tail) or tail


@cache
def _regex(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)
