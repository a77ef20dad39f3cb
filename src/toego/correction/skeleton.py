"""Text as the corrector's models see it: 12-bit symbols, each with or without a space before it.

A Latin word, a number or an address is one symbol, so nothing can be changed inside it.
"""

from collections.abc import Sequence

import cython
from cython.cimports.toego.hangul.scanner import Scanner, Segment

from toego.storage.hashing import integers


@cython.final
@cython.cclass
class Skeleton:
    """The first and the last symbol are BOUNDARY. `letter` is a syllable or a bare jamo, and 0 for anything else."""

    def __init__(self, alphabet: Sequence[int], capacity: int) -> None:
        self.alphabet, self.scanner = alphabet, Scanner(capacity)
        self.symbol, self.spaced, self.letter, self.start, self.end = [integers(capacity + 3) for _ in range(5)]

    def load(self, text: str) -> None:
        self.scanner.load(text, 0, len(text))
        self.reduce()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def reduce(self) -> cython.void:
        self.size = 0
        self.add(Symbol.BOUNDARY, 0, 0, 0)
        start: cython.int = 0
        kind: cython.int
        end: cython.int
        i: cython.int
        while start < self.scanner.size:
            kind, end = self.scanner.next_segment(start)
            if kind in (Segment.HANGUL, Segment.SYMBOL):
                for i in range(start, end):
                    c: cython.int = self.scanner.text[i]
                    self.add(self.symbol_of(c), c if kind == Segment.HANGUL or 0x3131 <= c <= 0x3163 else 0, i, i + 1)
            elif kind == Segment.NEWLINE:
                self.add(Symbol.BOUNDARY, 0, start, end)
            elif kind in (Segment.LATIN, Segment.URL, Segment.EMAIL):
                self.add(Symbol.LATIN, 0, start, end)
            elif kind != Segment.SPACE:
                other: cython.int = Symbol.HANJA if kind == Segment.HANJA else Symbol.OTHER
                self.add(Symbol.DIGITS if kind == Segment.DIGITS else other, 0, start, end)
            start = end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add(self, symbol: cython.int, letter: cython.int, start: cython.int, end: cython.int) -> cython.void:
        i: cython.int = self.size
        self.symbol[i], self.letter[i], self.start[i], self.end[i] = symbol, letter, start, end
        inside_line: cython.bint = symbol != Symbol.BOUNDARY and self.symbol[i - 1] != Symbol.BOUNDARY
        self.spaced[i] = inside_line and self.end[i - 1] < start
        self.size += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def symbol_of(self, character: cython.int) -> cython.int:
        return self.alphabet[character] if character < 0x10000 else Symbol.OTHER
