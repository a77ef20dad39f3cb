cimport cython
from toego.correction.skeleton cimport Skeleton
from toego.correction.vocabulary cimport Vocabulary
from toego.storage.hashing cimport Table

cpdef enum Slip:
    NONE, INITIAL, MEDIAL, FINAL, ACROSS, PATTERN, DOUBLED, EXTRA, DROPPED, SWAPPED, STRAY, KEYS

cpdef enum:
    LONGEST_PATTERN = 4, MOST_ARCS = 64, PAIRED_SYMBOLS = 1400

@cython.final
cdef class Channel:
    cdef Skeleton skeleton
    cdef Vocabulary words
    cdef Table pattern_index
    cdef const unsigned char[::1] changes, slips, pairs
    cdef const unsigned int[::1] across, across_index, dropped
    cdef const unsigned long long[::1] patterns
    cdef int[::1] consumed, cost, kind
    cdef unsigned long long[::1] output
    cdef int count, at, budget
    cdef int[::1] as_typed
    cdef int propose(self, int at, int budget) noexcept nogil
    cdef void change_jamo(self, int initial, int medial, int final) noexcept nogil
    cdef void change(self, int kind, int meant, int cost) noexcept nogil
    cdef void change_across(self, int first, int second) noexcept nogil
    cdef void swap_keys(self, int first, int second) noexcept nogil
    cdef void mend_stray(self, int letter) noexcept nogil
    cdef void match_patterns(self) noexcept nogil
    cdef int joined(self, int offset) noexcept nogil
    cdef void add(self, int kind, int consumed, int first, int second, int cost) noexcept nogil
    cdef void add_arc(self, int kind, int consumed, unsigned long long output, int cost) noexcept nogil
    cdef void push(self, int kind, int consumed, unsigned long long output, int cost) noexcept nogil
    cdef int rough_cost(self, unsigned long long symbols, int consumed, int limit) noexcept nogil
    cdef int link(self, int left, int right, bint spaced) noexcept nogil
    cdef int pair(self, int left, int right) noexcept nogil
    cdef bint is_emoticon(self, int at) noexcept nogil
    cdef int cost_of(self, int slip) noexcept nogil
