cimport cython
from toego.hangul.scanner cimport Scanner

cpdef enum Symbol:
    BOUNDARY = 1, SPACE, RARE_SYLLABLE, OTHER, LATIN, DIGITS, HANJA, FIRST_CHARACTER

@cython.final
cdef class Skeleton:
    cdef Scanner scanner
    cdef const unsigned short[::1] alphabet
    cdef readonly int[::1] symbol, spaced
    cdef int[::1] letter, start, end
    cdef readonly int size
    cdef void reduce(self) noexcept nogil
    cdef void add(self, int symbol, int letter, int start, int end) noexcept nogil
    cdef int symbol_of(self, int character) noexcept nogil
