"""Which characters a suggestion really changes."""

from collections.abc import Iterator
from itertools import product

from toego.hangul.normal import normalise

# Ways to skip ahead in the old and the new text, the shortest first. The bound keeps alignment linear,
# which difflib is not: a finding can be a whole page written without spaces.
SKIPS = sorted(product(range(6), repeat=2), key=lambda skip: (max(skip), sum(skip)))[1:]


def align(old: str, new: str) -> Iterator[tuple[int, int, str]]:
    """Steps (start, end, text) that turn `old` into `new`, each adding, dropping or changing one character.

    A syllable written in jamo equals the composed one, and is kept or replaced whole.
    """
    composed = normalise(old)
    if not composed:
        yield from _steps(old, new)
        return
    composed_new = normalise(new)
    for first, last, text in _steps(composed.text, composed_new.text if composed_new else new):
        start, end = composed.span(first, last)
        yield start, min(start + 1, end), text
        yield from ((jamo, jamo + 1, "") for jamo in range(start + 1, end))


def _steps(old: str, new: str) -> Iterator[tuple[int, int, str]]:
    i = j = 0
    while i < len(old) or j < len(new):
        before, after = old[i : i + 1], new[j : j + 1]
        if before == after:
            i, j = i + 1, j + 1
            continue
        if not before or after == " ":
            drop, add = False, True
        elif not after or before == " ":
            drop, add = True, False
        else:
            agreeing = ((a, b) for a, b in SKIPS if old[i + a : i + a + 1] == new[j + b : j + b + 1])
            drop, add = map(bool, next(agreeing, (1, 1)))
        yield i, i + drop, after if add else ""
        i, j = i + drop, j + add
