"""Which words the dictionaries have. Descriptive ones list misspellings too, so known is not the same as standard."""

from functools import cache

import cython
from cython.cimports.toego.storage.hashing import Table, hash_text

from toego.storage.arrays import Arrays, load_part

STANDARD_SHIFT = 4  # a word's flags: the classes in which it is standard, above those in which it is known


@cython.ccall
def word_class(tag: str | None) -> cython.int:
    """A bit for nouns, one for predicates, one for adverbs and one for the rest; all four for no tag."""
    if not tag:
        return 15
    return 1 if tag[0] == "N" else 2 if tag[0] == "V" else 4 if tag.startswith("MA") else 8


@cython.final
@cython.cclass
class Lexicon:
    """Predicates are looked up by their stems."""

    _words: Table

    def __init__(self, arrays: Arrays) -> None:
        self._words = Table(arrays["words"])

    def is_standard(self, form: str, tag: str | None = None) -> bool:
        return bool(self._flags(form) >> STANDARD_SHIFT & word_class(tag))

    def is_known(self, form: str, tag: str | None = None) -> bool:
        return bool(self._flags(form) & word_class(tag))

    @cython.cfunc
    def _flags(self, form: str) -> cython.int:
        return max(self._words.find(hash_text(form)), 0)


@cache
def load_lexicon() -> Lexicon:
    return Lexicon(load_part("lexicon"))
