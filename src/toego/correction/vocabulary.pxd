cimport cython
from toego.correction.skeleton cimport Skeleton
from toego.storage.hashing cimport Table

@cython.final
cdef class Vocabulary:
    cdef Table table
    cdef Skeleton skeleton
    cdef int[::1] level, is_unseen
    cdef unsigned long long[::1] key, weight
    cdef void look_up(self) noexcept nogil
    cdef unsigned long long run_key(self, int start, int end) noexcept nogil
    cdef int level_with(self, int at, int letter) noexcept nogil
