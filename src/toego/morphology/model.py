"""The analyser's arrays, read in place.

A morpheme is four integers:

    is content (1 bit) | is ambiguous (1) | class (11) | the morpheme that stands for all its allomorphs (19)
    ends a bigram (1) | starts a bigram (1) | cost within its class (10) | cost of backing off from it (10)
    offset of its spelling (24) | tag (8)
    offset of the record that it is shown as in KLUE's conventions, or 0

Morpheme 0 is the line boundary. An empty spelling stands for whatever the text has: numbers, unknown nouns.
"""

from codecs import utf_16_le_decode
from collections.abc import Sequence
from math import isqrt
from sys import intern

import cython
from cython.cimports.toego.morphology.automaton import Automaton
from cython.cimports.toego.storage.hashing import Table, extend

from toego.morphology import entries
from toego.storage.arrays import Arrays

OWN_CLASSES = cython.declare(cython.uint, entries.OWN_CLASSES)


@cython.final
@cython.cclass
class Model:
    def __init__(
        self, arrays: Arrays, user_nodes: Sequence[int], user_records: Sequence[int], user_forms: dict[int, str]
    ) -> None:
        self.automaton, self.user_automaton = Automaton(arrays["automaton"]), Automaton(user_nodes)
        self.words, self.bigrams = Table(arrays["words"]), Table(arrays["bigrams"])
        self.associations = Table(arrays["associations"])
        self.records, self.morphemes, self.transitions = arrays["records"], arrays["morphemes"], arrays["transitions"]
        self.fixed, self.masks, self.unknown = arrays["fixed"], arrays["masks"], arrays["unknown"]
        self.spellings, self.tags = arrays["spellings"], [*map(intern, bytes(arrays["tags"]).decode().split())]
        self.classes = isqrt(len(self.transitions))
        self.forms = cython.cast(list, [None] * (len(self.morphemes) // 4))
        self.user_records, self.user_forms, self.user_base = user_records, user_forms, len(self.records)
        self.has_user_words = bool(user_forms)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def word(self, key: cython.ulonglong) -> cython.int:
        """The record of a frequent word or symbol, or 0. The integer before the record confirms the key."""
        at: cython.int = self.words.find(key)
        return (at + 1) * (self.records[max(at, 0)] == key >> 32)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def transition(self, topic: cython.int, before: cython.int, after: cython.int, spaced: cython.bint) -> cython.int:
        """The cost of one morpheme after another. The space is priced apart, so that a wrong one is survivable.

        The topic, the last content word, speaks for an ambiguous morpheme: 길을 걸어, but 전화를 걸어.
        """
        left: cython.uint = self.morphemes[4 * before]
        right: cython.uint = self.morphemes[4 * after]
        between: cython.uint = self.transitions[(left >> 19 & 2047) * self.classes + (right >> 19 & 2047)]
        cost: cython.int = between >> 16
        if max(left & 0x7FFFF, right & 0x7FFFF) >= OWN_CLASSES:
            seen: cython.int = -1
            if self.morphemes[4 * before + 1] >> 20 & self.morphemes[4 * after + 1] >> 21 & 1:
                seen = self.bigrams.find(extend(extend(0, left & 0x7FFFF), right & 0x7FFFF))
            backed_off: cython.int = (self.morphemes[4 * before + 1] & 1023) + (
                self.morphemes[4 * after + 1] >> 10 & 1023
            )
            cost = seen if seen >= 0 else cost + backed_off
        if topic and topic != before and right >> 30 & 1:
            cost -= max(self.associations.find(extend(extend(0, topic), after)), 0)
        return cost + (between >> (8 if spaced else 0) & 255)

    @cython.cfunc
    def form(self, morpheme: cython.int) -> str:
        if self.forms[morpheme] is None:
            start, end = self.morphemes[4 * morpheme + 2] >> 8, self.morphemes[4 * morpheme + 6] >> 8
            self.forms[morpheme] = utf_16_le_decode(self.spellings[start:end])[0]
        return self.forms[morpheme]

    @cython.cfunc
    def tag(self, morpheme: cython.int) -> str:
        return self.tags[self.morphemes[4 * morpheme + 2] & 255]
