"""Word vectors: a truncated SVD of positive pointwise mutual information (Levy, Goldberg and Dagan, 2015)."""

from array import array
from collections import defaultdict
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from toego.semantics.index import index_words
from toego.semantics.context import CONTENT_SUFFIXES, DIMENSIONS, SCALE
from toego.storage.arrays import write_arrays
from toego.training.corpora import DICTIONARY_EXAMPLES, SOURCES
from toego.training.teacher import read_labels

VOCABULARY = 32_000
CONTEXTS = 15_000
WINDOW = 4
BLOCK_WEIGHTS = 1, 0.5, 2  # of the next word, the last word, and the window
EVERYDAY_WEIGHT = 3  # dictionary examples are where the words of daily life are
BREAK = 0


def train(cache: Path, model: Path) -> None:
    words, stream, weights = _read_content_words(cache)
    ranked = np.argsort(-np.bincount(stream, weights)[1:], kind="stable")[:VOCABULARY] + 1
    ranks = np.full(len(words), VOCABULARY, np.int32)
    ranks[ranked] = np.arange(len(ranked))
    left, values, _ = randomized_svd(
        _contexts(ranks[stream], stream, weights), DIMENSIONS + 1, n_iter=4, random_state=0
    )
    vectors = normalize((left * np.sqrt(values))[:, 1:])  # the first component only measures frequency
    rounded = np.round(vectors * SCALE).astype(np.int8)
    write_arrays(
        model / "word-vectors.safetensors", {"rows": index_words([words[word] for word in ranked]), "vectors": rounded}
    )


def _read_content_words(cache: Path) -> tuple[list[str], Any, Any]:
    """The words, the corpus as their numbers with a break after each line, and each position's weight."""
    numbers = defaultdict(count(1).__next__, {"": BREAK})
    stream, weights = array("i"), array("B")
    for source in SOURCES:
        for _, labels in read_labels(cache, source):
            stream.extend(
                [
                    numbers[form + end]
                    for form, tag, _, _ in labels
                    if (end := CONTENT_SUFFIXES.get(tag[:3].rstrip("-"))) is not None
                ]
            )
            stream.append(BREAK)
        weights.extend([EVERYDAY_WEIGHT if source.name == DICTIONARY_EXAMPLES else 1] * (len(stream) - len(weights)))
    return list(numbers), np.array(stream), np.array(weights, np.float32)


def _contexts(ranks: Any, stream: Any, weights: Any) -> Any:
    """A row a word: the words just after it, just before it, and near it."""
    lines = np.cumsum(stream == BREAK)

    def pairs(distance: int) -> Any:
        first, second = ranks[:-distance], ranks[distance:]
        kept = (lines[:-distance] == lines[distance:]) & (first < VOCABULARY) & (second < VOCABULARY)
        return sparse.csr_matrix((weights[distance:][kept], (first[kept], second[kept])), (VOCABULARY, VOCABULARY))

    after = pairs(1)
    near = sum((pairs(distance) for distance in range(2, WINDOW + 1)), after)
    blocks = zip((after, after.T, near + near.T), BLOCK_WEIGHTS, strict=True)
    return sparse.hstack([weight * _ppmi(counts.tocsr()[:, :CONTEXTS]) for counts, weight in blocks]).tocsr()


def _ppmi(counts: Any) -> Any:
    counts.data[counts.data < 2] = 0
    counts.eliminate_zeros()
    cells = counts.tocoo()
    rows, columns = np.ravel(counts.sum(1)), np.ravel(counts.sum(0)) ** 0.75
    cells.data = np.maximum(np.log(cells.data * columns.sum() / rows[cells.row] / columns[cells.col]), 0)
    cells.eliminate_zeros()
    return normalize(cells.tocsr())
