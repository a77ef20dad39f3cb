"""How common each run of Hangul is. A level is twice the logarithm to base 2 of a count."""

import cython
from cython.cimports.toego.correction.skeleton import Skeleton
from cython.cimports.toego.storage.hashing import Table, extend, hash_text

from toego.storage.arrays import Arrays
from toego.storage.hashing import integers

NO_WORD = cython.declare(cython.int, 32)  # above every level
LONGEST_WORD = cython.declare(cython.int, 8)  # a longer run is no unseen word, but several words


@cython.final
@cython.cclass
class Vocabulary:
    """For each symbol: the `level` of its run in edited text, the run's `key`, and its own `weight` in that key."""

    def __init__(self, arrays: Arrays, skeleton: Skeleton) -> None:
        self.table, self.skeleton, size = Table(arrays["vocabulary"]), skeleton, len(skeleton.symbol)
        self.level, self.is_unseen = integers(size), integers(size)
        self.key, self.weight = [memoryview(bytearray(8 * size)).cast("Q") for _ in range(2)]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def look_up(self) -> cython.void:
        i: cython.int
        key: cython.ulonglong = 0
        weight: cython.ulonglong = 0
        level: cython.int = NO_WORD
        is_unseen: cython.bint = False
        for i in range(self.skeleton.size - 1, -1, -1):
            if not self.skeleton.letter[i]:
                self.level[i], self.is_unseen[i] = NO_WORD, False
                continue
            if self.skeleton.spaced[i + 1] or not self.skeleton.letter[i + 1]:
                first: cython.int = i
                while self.skeleton.letter[first - 1] and not self.skeleton.spaced[first]:
                    first -= 1
                key, weight = self.run_key(first, i + 1), 1
                level = max(self.table.find(key), 0) >> 5
                is_unseen = level == 0 and i - first < LONGEST_WORD
            weight = extend(weight, -1)
            self.level[i], self.is_unseen[i], self.key[i], self.weight[i] = level, is_unseen, key, weight

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def run_key(self, start: cython.int, end: cython.int) -> cython.ulonglong:
        i: cython.int
        key: cython.ulonglong = 0
        for i in range(start, end):
            key = extend(key, self.skeleton.letter[i])
        return key

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def level_with(self, at: cython.int, letter: cython.int) -> cython.int:
        """The level of a run once one letter is replaced. A key is linear in its letters."""
        return self.table.find(self.key[at] + (letter - self.skeleton.letter[at]) * self.weight[at]) >> 5

    def levels(self, word: str) -> tuple[int, int]:
        """A run's level in edited and in noisy text."""
        both: cython.int = max(self.table.find(hash_text(word)), 0)
        return both >> 5, both & 31
