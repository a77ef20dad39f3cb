"""The gap model: a logistic model of each space, over the 1- to 4-grams around it. It sees no spaces itself.

An n-gram holds its weights for all the gaps near it side by side, so it is looked up once.
"""

import cython
from cython.cimports.toego.correction.skeleton import Skeleton
from cython.cimports.toego.storage.hashing import Table

from toego.storage.arrays import Arrays
from toego.storage.hashing import integers


@cython.final
@cython.cclass
class GapModel:
    def __init__(self, arrays: Arrays, capacity: int) -> None:
        self.rows, self.weights = Table(arrays["rows"]), arrays["weights"]
        self.found = integers(LONGEST_FEATURE * (capacity + 3))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def score(self, skeleton: Skeleton, odds: cython.int[::1]) -> cython.void:
        """The log odds of a space at gap i go to `odds[REACH + i]`, in sixteenths of a nat."""
        i: cython.int
        length: cython.int
        k: cython.int
        for i in range(skeleton.size + 2 * REACH):
            odds[i] = 0
        one: cython.ulonglong = 1
        recent: cython.ulonglong = 0
        # Looking up and adding are kept apart and free of branches, so that the cache misses of each overlap.
        for i in range(skeleton.size):
            recent = recent << SYMBOL_BITS | skeleton.symbol[i]
            for length in range(1, LONGEST_FEATURE + 1):
                self.found[LONGEST_FEATURE * i + length - 1] = self.rows.find(
                    recent & (one << SYMBOL_BITS * length) - 1
                )
        for length in range(1, LONGEST_FEATURE + 1):
            for k in range(REACH):
                for i in range(length - 1, skeleton.size):
                    row: cython.int = self.found[LONGEST_FEATURE * i + length - 1]
                    odds[REACH + first_gap(i + 1, length) + k] += self.weights[REACH * max(row, 0) + k] * (row >= 0)
