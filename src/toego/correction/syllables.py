"""The syllable language model, in which a space is a symbol too.

Each n-gram's cost has the back-off weights folded in (Heafield, Koehn and Lavie, 2012), so a step needs only the
longest match. The state is that match, packed.
"""

import cython
from cython.cimports.toego.correction.gaps import SYMBOL_BITS
from cython.cimports.toego.storage.hashing import Table

from toego.storage.arrays import Arrays

UNSEEN = cython.declare(cython.int, 320)


@cython.final
@cython.cclass
class SyllableModel:
    def __init__(self, arrays: Arrays) -> None:
        self.ngrams = Table(arrays["ngrams"])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def fetch(self, recent: cython.ulonglong, symbol: cython.int) -> cython.ulonglong:
        """Bring the longest n-grams that end in a symbol into the cache. Returns the symbols so far, packed."""
        one: cython.ulonglong = 1
        length: cython.int
        recent = recent << SYMBOL_BITS | symbol
        for length in range(ORDER - 2, ORDER + 1):
            self.ngrams.find(recent & (one << SYMBOL_BITS * length) - 1)
        return recent

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def advance(self, state: cython.ulonglong, symbol: cython.int) -> tuple[cython.ulonglong, cython.int]:
        """The next state, and the symbol's cost in sixteenths of a nat."""
        one: cython.ulonglong = 1
        key: cython.ulonglong = state << SYMBOL_BITS | symbol
        length: cython.int
        for length in range(ORDER, 0, -1):
            if key >> SYMBOL_BITS * (length - 1):
                cost: cython.int = self.ngrams.find(key)
                if cost >= 0:
                    return key & (one << SYMBOL_BITS * (ORDER - 1)) - 1, cost - COST_OFFSET
                key &= (one << SYMBOL_BITS * (length - 1)) - 1
        return 0, UNSEEN
