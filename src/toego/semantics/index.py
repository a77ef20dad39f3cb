"""Finding a word's row in flat arrays, with nothing built at start-up."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Sequence

from xxhash import xxh3_64_intdigest


def index_words(words: Iterable[str]) -> tuple[list[str], "array[int]"]:
    """The words in row order, and the keys that `find_row` searches."""
    ordered = sorted(set(words), key=_key)
    return ordered, array("Q", map(_key, ordered))


def find_row(keys: Sequence[int], word: str) -> int | None:
    key = _key(word)
    row = bisect_left(keys, key)
    return row if row < len(keys) and keys[row] == key else None


def _key(word: str) -> int:
    return xxh3_64_intdigest(word.encode(errors="replace"))
