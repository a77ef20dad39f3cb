cimport cython

@cython.final
cdef class Token:
    cdef readonly str form, tag
    cdef readonly Py_ssize_t start, end
