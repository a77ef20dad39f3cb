cimport cython

cpdef enum Segment:
    SPACE, NEWLINE, HANGUL, LATIN, DIGITS, HANJA, URL, EMAIL, EMOJI, SYMBOL

@cython.final
cdef class Scanner:
    cdef int[::1] text, units, unit_at, character_at
    cdef int size
    cdef void load(self, str text, Py_ssize_t start, Py_ssize_t end)
    cdef int spell_out(self) noexcept nogil
    cdef (int, int) next_segment(self, int start) noexcept nogil
    cdef int spell(self, int character, int at) noexcept nogil
    cdef bint in_number(self, int at) noexcept nogil
    cdef int url_end(self, int start) noexcept nogil
    cdef int email_end(self, int start) noexcept nogil
