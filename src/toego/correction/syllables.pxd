cimport cython
from toego.storage.hashing cimport Table

cpdef enum:
    ORDER = 5, COST_OFFSET = 384

@cython.final
cdef class SyllableModel:
    cdef Table ngrams
    cdef unsigned long long fetch(self, unsigned long long recent, int symbol) noexcept nogil
    cdef (unsigned long long, int) advance(self, unsigned long long state, int symbol) noexcept nogil
