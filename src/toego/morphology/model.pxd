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
    cdef int word(self, unsigned long long key) noexcept nogil
    cdef int transition(self, int topic, int before, int after, bint spaced) noexcept nogil
    cdef str form(self, int morpheme)
    cdef str tag(self, int morpheme)

cdef inline unsigned int record(Model model, int at) noexcept nogil:
    # The user's records are numbered on from the shipped ones.
    return model.records[at] if at < model.user_base else model.user_records[at - model.user_base]

cdef inline bint is_content(Model model, int morpheme) noexcept nogil:
    return model.morphemes[4 * morpheme] >> 31
