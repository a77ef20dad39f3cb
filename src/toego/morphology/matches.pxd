cimport cython
from toego.hangul.scanner cimport Scanner
from toego.morphology.automaton cimport Automaton
from toego.morphology.model cimport Model

cpdef enum:
    WINDOW = 4096  # characters
    MATCHES = 96  # for each character of a window at most
    OPTIONAL_MATCHES = 64  # the rest is kept for those that guarantee a path
    LONGEST_UNKNOWN = 8  # syllables
    UNKNOWN = 10  # the two unknown nouns follow the fixed records of the kinds of segment

@cython.final
cdef class Matches:
    cdef Model model
    cdef Scanner scanner
    cdef bint exhaustive
    cdef int count, most_optional
    cdef int[::1] users, may_cut, kinds, bounds, known, starting, resumes, record, start, end, extra, next
    cdef unsigned long long[::1] keys, wanted
    cdef int find(self) noexcept nogil
    cdef int look_up_segments(self) noexcept nogil
    cdef void add_segment(self, int kind, int start, int end, int known) noexcept nogil
    cdef void add_matches(self, Automaton automaton, int low, int high, int base, int penalty) noexcept nogil
    cdef void add_unknown(self, int start, int end, int penalty) noexcept nogil
    cdef void add_entries(self, int at, int start, int end, int extra) noexcept nogil
    cdef void add_match(self, int at, int start, int end, int extra) noexcept nogil
