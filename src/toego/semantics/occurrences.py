"""Where confusable words stand in a text, and what goes in their place."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from toego.hangul.jamo import is_syllable, make_syllable, split_syllable
from toego.hangul.particles import fit_particle
from toego.morphology.analyzer import Analyzer
from toego.morphology.joining import join
from toego.morphology.token import Token
from toego.semantics.rules import INFLECTED, Rule

TAGS = {"predicate": frozenset({"VV", "VA"}), "word": frozenset({"NNG", "NNP", "NNB", "XR", "MAG"})}
SURROUNDINGS = 40  # characters a side that a rule's patterns see
_START, _END = attrgetter("start"), attrgetter("end")


class Occurrence(NamedTuple):
    word: str
    first: int  # token indices, both included
    last: int
    start: int  # offsets of the word, or of a predicate's stem
    end: int
    rest: str = ""  # what is left of the last token: 하 where 무난 is found in 무난하-


class Finder:
    """Finds words by scope: predicates and words among the lexemes, the others in the text itself.

    The analyser takes a rare word apart (들어내다 as 들-어 내-), so such a word is better found by its spelling.
    """

    def __init__(self, words: Iterable[Sequence[str]]) -> None:
        """`words` are pairs of a word and its scope."""
        self._lexemes: dict[tuple[str, str], str] = {}
        self._spellings: dict[str, tuple[str, str]] = {}
        for word, scope in words:
            if scope in TAGS:
                self._lexemes |= {(word[:-1] if scope == "predicate" else word, tag): word for tag in TAGS[scope]}
            else:
                # A compound's last syllable changes as it inflects.
                self._spellings[word[:-2] if scope == "compound" else word] = word, scope
        self._forms = frozenset(form for form, _ in self._lexemes)
        self._pattern = re.compile("|".join(map(re.escape, sorted(self._spellings, key=len, reverse=True))) or "(?!)")

    def find(self, text: str, tokens: Sequence[Token]) -> list[Occurrence]:
        forms = self._forms
        found = [
            Occurrence(word, at, at, token.start, token.end)
            for at, token in enumerate(tokens)
            if token.form in forms and (word := self._lexemes.get((token.form, token.tag)))
        ]
        match = self._pattern.search(text)
        while match:
            if occurrence := _locate(*self._spellings[match[0]], *match.span(), text, tokens):
                found.append(occurrence)
            match = self._pattern.search(text, match.end())
        return found


def _locate(word: str, scope: str, start: int, end: int, text: str, tokens: Sequence[Token]) -> Occurrence | None:
    if text[start - 1 : start].isalpha() != (scope == "suffix"):
        return None
    first = bisect_right(tokens, start, key=_END)
    if scope == "compound":
        last = bisect_right(tokens, end, key=_END)
        if last == len(tokens) or tokens[last].start > end or tokens[last].tag[0] != "V":
            return None
        return Occurrence(word, first, last, start, end + 1) if tokens[last].form[-1] == word[-2] else None
    last = bisect_right(tokens, end - 1, key=_START) - 1
    return Occurrence(word, first, last, start, end, text[end : tokens[last].end]) if first <= last else None


def meets_constraints(rule: Rule, text: str, occurrence: Occurrence) -> bool:
    if not rule.requires and not rule.unless:
        return True
    start = occurrence.start
    around = f"{text[max(start - SURROUNDINGS, 0) : start].replace('@', ' ')}@{text[start : start + SURROUNDINGS]}"
    return bool(re.search(rule.requires, around)) and not (rule.unless and re.search(rule.unless, around))


def fit_replacement(
    replacement: str, scope: str, text: str, tokens: Sequence[Token], at: Occurrence
) -> tuple[int, str]:
    """Where the replaced text ends, and the replacement with its endings or its particle: 낳았다 -> 나았다."""
    after = at.last + 1
    if scope in INFLECTED:
        while after < len(tokens) and tokens[after].tag[0] == "E" and tokens[after].start <= tokens[after - 1].end:
            after += 1
        end, stem = tokens[after - 1].end, replacement[:-1]
        if same_shape := _transplant(at.word[-2], text[at.end - 1], stem[-1]):
            return end, stem[:-1] + same_shape + text[at.end : end]
        return end, join([(stem, _find_tag(replacement)), *tokens[at.last + 1 : after]])
    if after < len(tokens) and tokens[after].tag[0] == "J" and tokens[after].start == at.end:
        particle = text[at.end : tokens[after].end]
        return tokens[after].end, replacement + (fit_particle(replacement, particle) or particle)
    return at.end, replacement


def _transplant(plain: str, written: str, new: str) -> str:
    """A stem's last syllable, inflected as `plain` is in `written`, where two stems inflect alike.

    Contraction is optional after these vowels, and the writer's choice is kept: 띄었다 -> 띠었다, 멨다 -> 맸다.
    """
    if not is_syllable(written):
        return ""
    (_, vowel, final), (_, written_vowel, written_final) = split_syllable(plain), split_syllable(written)
    initial, new_vowel, new_final = split_syllable(new)
    alike = any(vowel in vowels and new_vowel in vowels for vowels in ("ㅐㅔ", "ㅣㅢㅟ"))
    return (
        make_syllable(initial, new_vowel, written_final)
        if alike and written_vowel == vowel and not final + new_final
        else ""
    )


@cache
def _find_tag(predicate: str) -> str:
    """Adjectives and verbs of one shape may inflect differently: 두꺼운, but 업은."""
    return "VA" if Analyzer().lexemes(predicate)[0].tag == "VA" else "VV"
