"""Decides whether an entry applies where it is spelt, and words the replacement."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import add, attrgetter
from typing import NamedTuple

from toego.hangul.jamo import final_of
from toego.morphology.lexicon import load_lexicon
from toego.morphology.token import Token
from toego.proofreading.regexes import matches
from toego.proofreading.words import boundaries
from toego.proofreading.words.entries import DISTINCT_LENGTH, OPENING_SHAPES, TERM_RULE, Entry
from toego.proofreading.words.index import Place, is_inside_word
from toego.proofreading.words.inflection import paradigm

_NEAR = 24  # characters in which a title or a gloss is looked for
_IN_TITLE = ".*([《〈「『<][^》〉」』>]*|[‘“'\"㈜])"  # what comes before a word of a title or of a company's name
_NAME_GLOSS = "[가-힣]?[가-힣]?[가-힣]?[(]([A-Z][a-z]|[一-龥]).*"


class Match(NamedTuple):
    start: int
    end: int
    suggestions: tuple[str, ...]
    entry: Entry
    may_be_name: bool = False


def match_entry(text: str, tokens: Sequence[Token], place: Place) -> Match | None:
    start, end, entry, is_vouched = place
    shape = entry.group.shape
    opens = not is_inside_word(text, start)
    if not opens and shape in OPENING_SHAPES and not boundaries.follows_word(text, start):
        return None
    around = _tokens_over(tokens, start, end)
    if not entry.is_distinct and entry.group.rule != TERM_RULE and _is_name(text, tokens, start, end):
        return None
    if shape == "predicate":
        match = _match_predicate(text, around, start, entry)
    elif boundaries.is_part_of_word(text, around, start, end):
        match = None
    elif shape == "word":
        match = _match_word(text, start, end, entry, is_vouched)
    else:
        match = _match_letters(text, start, end, entry) if shape != "ending" or _ends_in_ending(around) else None
    if match is None or shape in ("end", "ending", "inside"):
        return match
    return match._replace(may_be_name=match.may_be_name or not opens or _looks_like_name(text, tokens, start, end))


def _match_letters(text: str, start: int, end: int, entry: Entry) -> Match:
    """A replacement that adds a space at its edge takes in the neighbour, lest another proposal add that space too."""
    left, right = start - entry.rights[0].startswith(" "), end + entry.rights[0].endswith(" ")
    return Match(left, right, tuple(text[left:start] + each + text[end:right] for each in entry.rights), entry)


def _match_word(text: str, start: int, end: int, entry: Entry, is_vouched: bool) -> Match | None:
    """`is_vouched` says that the entry's context has already seen what follows."""
    closes = is_vouched or boundaries.ends_noun(text, end)
    if not closes and not (entry.is_distinct and boundaries.precedes_word(text, end)):
        return None
    if _is_already_right(text, start, entry.wrong, entry.rights[0]):
        return None
    tail = boundaries.tail_at(text, end)
    tails = [boundaries.refit(entry.wrong, right, tail) for right in entry.rights]
    if all(each == tail for each in tails):
        return Match(start, end, entry.rights, entry, not closes)
    return Match(start, end + len(tail), tuple(map(add, entry.rights, tails)), entry, not closes)


def _match_predicate(text: str, around: Sequence[Token], start: int, entry: Entry) -> Match | None:
    stem = entry.wrong[:-1]
    paradigms = [paradigm(stem, right[:-1]) for right in entry.rights]
    form = next((form for form in paradigms[0] if text.startswith(form, start)), None)
    if form is None or _is_already_right(text, start, form, paradigms[0][form]):
        return None
    if any(len(right) > len(form) and text.startswith(right, start) for right in paradigms[0].values()):
        return None  # 지새웠다 begins like a form of 지새다
    end = start + len(form)
    if form == stem + "니" and final_of(stem) == "ㅂ" and text.startswith(("다", "까"), end):
        return None  # 넘겨집니다 is 넘겨지 + ㅂ니다
    if not boundaries.ends_predicate(text, end) or boundaries.is_part_of_word(text, around, start, end):
        return None
    if not _analyses_as(around, stem) if entry.group.rule == TERM_RULE else _is_noun(form):
        return None
    return Match(start, end, tuple(dict.fromkeys(each[form] for each in paradigms if form in each)), entry)


def _tokens_over(tokens: Sequence[Token], start: int, end: int) -> Sequence[Token]:
    first = last = bisect_left(tokens, end, key=attrgetter("start"))
    while first and tokens[first - 1].end > start:
        first -= 1
    return tokens[first:last]


def _ends_in_ending(around: Sequence[Token]) -> bool:
    return bool(around) and around[-1].tag[0] == "E"


def _is_name(text: str, tokens: Sequence[Token], start: int, end: int) -> bool:
    """Short entries occur in names by chance: glossed (애비(Abbie)), known (후베이) or full (뤼크 베송)."""
    if matches(_NAME_GLOSS, text[end : end + _NEAR]):
        return True
    names = _names_near(tokens, start, end)
    own = next((text[t.start : t.end] for t in names if t.start <= start and t.end >= end), None)
    return own is not None and (len(names) > 1 or (len(own) > end - start and load_lexicon().is_known(own, "NNP")))


def _names_near(tokens: Sequence[Token], start: int, end: int) -> list[Token]:
    return [token for token in _tokens_over(tokens, start - 2, end + 2) if token.tag == "NNP"]


def _looks_like_name(text: str, tokens: Sequence[Token], start: int, end: int) -> bool:
    """Whether the word is quoted, glossed, beside a name (에곤 실레), or short and taken for a name itself."""
    word_end = end + len(boundaries.tail_at(text, end))
    if text.startswith("(", word_end) or matches(_IN_TITLE, text[max(start - _NEAR, 0) : start]):
        return True
    names = _names_near(tokens, start, end)
    return any(end - start < DISTINCT_LENGTH or t.start < start or t.end > end for t in names)


def _is_noun(form: str) -> bool:
    """깍지 is no form of 깍다, nor 모자를 of 모자르다."""
    noun = form.removesuffix("를")
    return len(noun) > 1 and boundaries.is_word(noun, ("NNG", "MAG"))


def _is_already_right(text: str, start: int, wrong: str, right: str) -> bool:
    """A preferred term may contain the unwanted one, as 웹 서버 does 서버."""
    offset = right.find(wrong)
    return 0 <= offset <= start and text.startswith(right, start - offset)


def _analyses_as(around: Sequence[Token], stem: str) -> bool:
    """The user's predicates are real words, whose forms other words share: 산 is 살다, 사다 or a mountain."""
    return "".join(t.form for t in around).startswith(stem.replace(" ", "")) and any(t.tag[0] in "VX" for t in around)
