"""Held-out text of three kinds and three sizes, for the benchmarks of the interfaces."""

from itertools import cycle, islice

from toego.training.corpora import read_text

PAGE = 1800  # characters
SIZES = {"a sentence": 50, "a page": PAGE, "a book": 100 * PAGE}


def load_texts(data):
    def held_out(*names):
        return [line for name in names for line in islice(read_text(data, name, held_out=True), 3000)]

    clean = held_out("book-reviews-assembly-library", "unesco-reports", "assembly-minutes", "gov-press-releases")
    noisy = held_out("petitions", "nsmc-movie-reviews")
    return {"clean": clean, "error-ridden": noisy, "unspaced": [line.replace(" ", "") for line in clean]}


def take(lines, characters):
    """Lines, from the start again if need be, with this many characters in all."""
    for line in cycle(lines):
        yield line[:characters]
        if (characters := characters - len(line) - 1) <= 0:
            return
