cimport cython
from toego.correction.skeleton cimport Skeleton
from toego.storage.hashing cimport Table

cpdef enum:
    LONGEST_FEATURE = 4, REACH = 8, SYMBOL_BITS = 12

cdef inline int first_gap(int end, int length) noexcept nogil:
    # The first of the REACH gaps that an n-gram ending before `end` speaks of. Gap i lies before symbol i.
    return end - length + length // 2 - 3

@cython.final
cdef class GapModel:
    cdef Table rows
    cdef const signed char[::1] weights
    cdef int[::1] found
    cdef void score(self, Skeleton skeleton, int[::1] odds) noexcept nogil
