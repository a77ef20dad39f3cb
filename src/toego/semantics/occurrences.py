"""Where confusable words stand in a text."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

import cython
from cython.cimports.toego.morphology.token import Token

TAGS = {"predicate": frozenset({"VV", "VA"}), "word": frozenset({"NNG", "NNP", "NNB", "XR", "MAG"})}
_START, _END = attrgetter("start"), attrgetter("end")


class Occurrence(NamedTuple):
    word: str
    first: int  # token indices, both included
    last: int
    start: int  # offsets of the word, or of a predicate's stem
    end: int
    rest: str = ""  # what is left of the last token: 하 where 무난 is found in 무난하-


@cython.final
@cython.cclass
class Finder:
    """Finds words by scope: predicates and words among the lexemes, the others in the text itself.

    The analyser takes a rare word apart (들어내다 as 들-어 내-), so such a word is better found by its spelling.
    """

    _lexemes: dict[str, dict[str, str]]  # a form -> a tag -> the word
    _spellings: dict[str, list[tuple[str, str, str]]]  # a first letter -> each spelling, its word and its scope
    _openings: cython.uchar[8192]  # marks the first one or two letters of each spelling, by `_slot`

    def __init__(self, words: Iterable[Sequence[str]]) -> None:
        """`words` are pairs of a word and its scope."""
        self._lexemes, self._spellings = {}, {}
        for word, scope in dict.fromkeys(map(tuple, words)):
            if scope in TAGS:
                form = word.removesuffix("다") if scope == "predicate" else word
                self._lexemes.setdefault(form, {}).update(dict.fromkeys(TAGS[scope], word))
            else:
                # A compound's last syllable changes as it inflects.
                spelling: str = word[: len(word) - 2] if scope == "compound" else word
                self._spellings.setdefault(spelling[0], []).append((spelling, word, scope))
                self._openings[_slot(ord(spelling[0]), ord(spelling[1]) if len(spelling) > 1 else 0)] = True

    def find(self, text: str, tokens: Sequence[Token]) -> list[Occurrence]:
        found = []
        at: cython.Py_ssize_t
        for at in range(len(tokens)):
            token: Token = tokens[at]
            words = self._lexemes.get(token.form)
            if words is not None and token.tag in words:
                found.append(Occurrence(words[token.tag], at, at, token.start, token.end))
        for at in range(len(text)):
            following: cython.uint = ord(text[at + 1]) if at + 1 < len(text) else 0
            if self._openings[_slot(ord(text[at]), following)] or self._openings[_slot(ord(text[at]), 0)]:
                for spelling, word, scope in self._spellings.get(text[at], ()):
                    if text.startswith(spelling, at) and (
                        occurrence := _locate(word, scope, at, at + len(spelling), text, tokens)
                    ):
                        found.append(occurrence)
        return found


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _slot(first: cython.uint, second: cython.uint) -> cython.uint:
    return (first + 97 * second) & 8191


def _locate(word: str, scope: str, start: int, end: int, text: str, tokens: Sequence[Token]) -> Occurrence | None:
    if (start > 0 and text[start - 1].isalpha()) != (scope == "suffix"):
        return None
    first = bisect_right(tokens, start, key=_END)
    if scope == "compound":
        last = bisect_right(tokens, end, key=_END)
        if last == len(tokens) or tokens[last].start > end or tokens[last].tag[0] != "V":
            return None
        return (
            Occurrence(word, first, last, start, end + 1) if tokens[last].form.endswith(word[len(word) - 2]) else None
        )
    last = bisect_right(tokens, end - 1, key=_START) - 1
    return Occurrence(word, first, last, start, end, text[end : tokens[last].end]) if first <= last else None
