cimport cython
from toego.correction.channel cimport Channel
from toego.correction.skeleton cimport Skeleton
from toego.correction.syllables cimport SyllableModel

cpdef enum:
    LONGEST_SEARCH = 64, LOOK_AHEAD = 4, WIDTH = 12
    CERTAIN = 48  # odds past which the other side of a gap is not tried

@cython.final
cdef class Beam:
    cdef Skeleton skeleton
    cdef SyllableModel model
    cdef Channel channel
    cdef int[::1] odds, budgets, counts, best, total, previous, spaced, kind, slip_cost, edits, credit
    cdef unsigned long long[::1] state, output, history
    cdef int low, keep_bonus
    cdef bint keep_spaces
    cdef int search(self, int low, int high, unsigned long long state) noexcept nogil
    cdef void extend(self, int node, int at, bint spaced, int arcs) noexcept nogil
    cdef int insert(self, int step, unsigned long long state, unsigned long long history, int total, int credit) noexcept nogil
    cdef bint may_change(self, int gap) noexcept nogil
    cdef int against(self, int gap) noexcept nogil
