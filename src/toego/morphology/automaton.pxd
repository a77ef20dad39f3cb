cimport cython

@cython.final
cdef class Automaton:
    cdef const unsigned int[::1] nodes
    cdef int step(self, int state, unsigned int unit) noexcept nogil
    cdef int shorter(self, int state) noexcept nogil
    cdef int value(self, int state) noexcept nogil
