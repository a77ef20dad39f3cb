"""Word vectors, which carry what was learnt about one word over to words used like it."""

from collections.abc import Sequence
from functools import lru_cache

from toego.semantics.index import find_row
from toego.storage.arrays import load_part

DIMENSIONS = 64
SCALE = 127  # the stored length of a unit vector
# The tags of content words, and what makes a dictionary form of each.
CONTENT_SUFFIXES = {"NNG": "", "NNP": "", "NP": "", "XR": "", "MAG": "", "VV": "다", "VA": "다"}


@lru_cache(maxsize=8192)
def find_vector(word: str) -> Sequence[int]:
    """Empty for a word too rare to have one."""
    part = load_part("word-vectors")
    row = find_row(part["keys"], word)
    return () if row is None else part["vectors"][row * DIMENSIONS : (row + 1) * DIMENSIONS].tolist()
