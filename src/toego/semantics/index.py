"""Numbering words, so that flat arrays can hold a row for each."""

from array import array
from collections.abc import Collection, Sequence

from toego.storage.hashing import build_table, hash_text


def index_words(words: Collection[str]) -> Sequence[int]:
    """The slots of a `Table` that gives each word's place in `words`."""
    return build_table(array("Q", map(hash_text, words)), array("I", range(len(words))), len(words).bit_length())
