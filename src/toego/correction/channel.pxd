cimport cython
from toego.correction.skeleton cimport Skeleton
from toego.correction.syllables cimport SyllableModel
from toego.storage.hashing cimport Table

cpdef enum Slip:
    NONE, INITIAL, MEDIAL, FINAL, ACROSS, PATTERN, DOUBLED, EXTRA, DROPPED, SWAPPED, STRAY

cpdef enum:
    LONGEST_PATTERN = 4, MOST_ARCS = 256

@cython.final
cdef class Channel:
    cdef Skeleton skeleton
    cdef SyllableModel model
    cdef Table pattern_index
    cdef const unsigned char[::1] changes, slips
    cdef const unsigned int[::1] across, across_index, dropped
    cdef const unsigned long long[::1] patterns
    cdef int[::1] consumed, cost, kind
    cdef unsigned long long[::1] output
    cdef int count, at, budget
    cdef int propose(self, int at, int budget) noexcept nogil
    cdef void change_jamo(self, int initial, int medial, int final) noexcept nogil
    cdef void change_across(self, int first, int second) noexcept nogil
    cdef void mend_stray(self, int letter) noexcept nogil
    cdef void match_patterns(self) noexcept nogil
    cdef int joined(self, int offset) noexcept nogil
    cdef void add(self, int kind, int consumed, int first, int second, int cost) noexcept nogil
    cdef void add_arc(self, int kind, int consumed, unsigned long long output, int cost) noexcept nogil
    cdef int cost_of(self, int slip) noexcept nogil
