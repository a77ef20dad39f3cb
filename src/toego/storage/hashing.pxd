cimport cython

@cython.final
cdef class Table:
    cdef const unsigned int[::1] slots
    cdef const unsigned short[::1] pilots
    cdef int width
    cdef unsigned long long size, buckets
    cdef int find(self, unsigned long long key) noexcept nogil

cpdef unsigned long long hash_text(str text)

cdef inline unsigned long long extend(unsigned long long key, unsigned long long item) noexcept nogil:
    return (key + item + 1) * 0x9E3779B97F4A7C15ULL
