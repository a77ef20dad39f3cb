"""Word vectors, which carry what was learnt about one word over to words used like it."""

from collections.abc import Iterable, Sequence
from functools import cache

from toego.storage.arrays import load_part
from toego.storage.hashing import Table, hash_text

DIMENSIONS = 64
SCALE, ZERO = 127, 128  # a coordinate x of a unit vector is stored as the byte ZERO + SCALE * x
# The tags of content words, and what makes a dictionary form of each.
CONTENT_SUFFIXES = {"NNG": "", "NNP": "", "NP": "", "XR": "", "MAG": "", "VV": "다", "VA": "다"}


def add_vectors(words: Iterable[str]) -> tuple[Sequence[int], int]:
    """The sum of up to 255 words' stored bytes, and how many of the words had a vector."""
    table, vectors = _load()
    # Each coordinate gets 16 bits of one long integer, so one addition adds a whole vector.
    total, count, spread = 0, 0, bytearray(2 * DIMENSIONS)
    for word in words:
        if 0 <= (start := table.get(hash_text(word)) * DIMENSIONS) < len(vectors):
            spread[::2] = vectors[start : start + DIMENSIONS]
            total, count = total + int.from_bytes(spread, "little"), count + 1
    return memoryview(total.to_bytes(2 * DIMENSIONS, "little")).cast("H").tolist(), count


@cache
def _load() -> tuple[Table, memoryview]:
    part = load_part("word-vectors")
    return Table(part["rows"]), part["vectors"]
