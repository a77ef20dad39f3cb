"""The gap model: a logistic model of each space, over the 1- to 4-grams around it. It sees no spaces itself.

An n-gram holds its weights for all the gaps near it side by side, so it is looked up once.
"""

import cython
from cython.cimports.toego.correction.skeleton import Skeleton
from cython.cimports.toego.storage.hashing import Table

from toego.storage.arrays import Arrays


@cython.final
@cython.cclass
class GapModel:
    def __init__(self, arrays: Arrays) -> None:
        self.rows, self.weights = Table(arrays["rows"]), arrays["weights"]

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
        recent: cython.ulonglong = 0
        for i in range(skeleton.size):
            recent = recent << SYMBOL_BITS | skeleton.symbol[i]
            for length in range(1, min(LONGEST_FEATURE, i + 1) + 1):
                row: cython.int = self.rows.find(recent & (cython.cast(cython.ulonglong, 1) << SYMBOL_BITS * length) - 1)
                if row >= 0 and REACH * row < self.weights.shape[0]:
                    for k in range(REACH):
                        odds[REACH + first_gap(i + 1, length) + k] += self.weights[REACH * row + k]
