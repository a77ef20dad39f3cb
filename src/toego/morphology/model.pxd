cimport cython
from toego.morphology.automaton cimport Automaton
from toego.storage.hashing cimport Table

@cython.final
cdef class Model:
    cdef Automaton automaton, user_automaton
    cdef Table words, bigrams, associations
    cdef const unsigned int[::1] records, user_records, morphemes, transitions, fixed
    cdef const unsigned long long[::1] masks
    cdef const unsigned short[::1] unknown
    cdef object spellings
    cdef int classes, user_base
    cdef bint has_user_words
    cdef list forms, tags
    cdef dict user_forms
    cdef unsigned int record(self, int at) noexcept nogil
    cdef int word(self, unsigned long long key) noexcept nogil
    cdef int transition(self, int before, int after, bint spaced) noexcept nogil
    cdef int association(self, int topic, int morpheme) noexcept nogil
    cdef bint is_content(self, int morpheme) noexcept nogil
    cdef str form(self, int morpheme)
    cdef str tag(self, int morpheme)
