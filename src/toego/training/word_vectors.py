"""Word vectors: a truncated SVD of positive pointwise mutual information (Levy, Goldberg and Dagan, 2015)."""

from array import array
from collections import defaultdict
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from toego.morphology.analyzer import Analyzer
from toego.semantics.context import CONTENT_SUFFIXES, DIMENSIONS, SCALE
from toego.semantics.index import index_words
from toego.storage.arrays import write_arrays
from toego.training.corpora import DICTIONARY_EXAMPLES, SOURCES, read_table, read_text

VOCABULARY = 33_000
CONTEXTS = 15_000
WINDOW = 4
BLOCK_WEIGHTS = 1.5, 1, 1.5, 0.7  # of the next word, the last word, the window, and the definitions
EVERYDAY_WEIGHT = 3  # dictionary examples are where the words of daily life are
HEADWORD_COUNT = 30  # added to the count of a word that has a definition, so that it is kept before a rare name
LEAST_COUNT = 2  # of a pair of words
BREAK = 0


class Stream(NamedTuple):
    words: list[str]
    numbers: Any  # the corpus as its content words' numbers, with a break after each line
    weights: Any  # of each position
    definitions: Any  # a row for each pair of a headword and a word that defines it


def train(data: Path, model: Path) -> None:
    write_vectors(read_stream(data), model)


def write_vectors(stream: Stream, model: Path) -> None:
    counts = np.bincount(stream.numbers, stream.weights, len(stream.words))
    headwords = np.unique(stream.definitions[:, 0])
    counts[headwords] += HEADWORD_COUNT * (counts[headwords] > 0)
    ranked = np.argsort(-counts[1:], kind="stable")[:VOCABULARY] + 1
    ranks = np.full(len(stream.words), VOCABULARY, np.int32)
    ranks[ranked] = np.arange(len(ranked))
    left, values, _ = randomized_svd(_contexts(ranks, stream), DIMENSIONS + 1, n_iter=4, random_state=0)
    vectors = normalize((left * np.sqrt(values))[:, 1:])  # the first component only measures frequency
    rows, rounded = index_words([stream.words[word] for word in ranked]), np.round(vectors * SCALE).astype(np.int8)
    write_arrays(model / "word-vectors.safetensors", {"rows": rows, "vectors": rounded})


def read_stream(data: Path) -> Stream:
    analyzer, numbering = Analyzer(), defaultdict(count(1).__next__, {"": BREAK})

    def number(text: str) -> list[int]:
        tokens = analyzer.lexemes(text)
        return [numbering[t.form + end] for t in tokens if (end := CONTENT_SUFFIXES.get(t.tag)) is not None]

    numbers, weights = array("i"), array("B")
    for source in SOURCES:
        budget = source.labelled
        for line in read_text(data, source.name):
            numbers.extend([*number(line), BREAK])
            if (budget := budget - len(line)) <= 0:
                break
        weights.extend([EVERYDAY_WEIGHT if source.name == DICTIONARY_EXAMPLES else 1] * (len(numbers) - len(weights)))
    senses = read_table(data / "lexical/nikl-dict/senses.tsv.xz")
    definitions = [(numbering[sense["lemma"]], word) for sense in senses for word in number(sense["definition"])]
    return Stream(list(numbering), np.array(numbers), np.array(weights, np.float32), np.array(definitions))


def _contexts(ranks: Any, stream: Stream) -> Any:
    """A row a word: the words just after it, just before it, near it, and in its definitions."""
    ranked, lines = ranks[stream.numbers], np.cumsum(stream.numbers == BREAK)

    def tally(first: Any, second: Any, weights: Any) -> Any:
        kept = (first < VOCABULARY) & (second < VOCABULARY) & (weights > 0)
        return sparse.csr_matrix((weights[kept], (first[kept], second[kept])), (VOCABULARY, VOCABULARY))

    def pairs(distance: int) -> Any:
        in_one_line = lines[:-distance] == lines[distance:]
        return tally(ranked[:-distance], ranked[distance:], stream.weights[distance:] * in_one_line)

    after = pairs(1)
    near = sum((pairs(distance) for distance in range(2, WINDOW + 1)), after)
    headwords, defining_words = ranks[stream.definitions.T]
    defining = tally(headwords, defining_words, np.full(len(headwords), LEAST_COUNT, np.float32))
    blocks = zip((after, after.T, near + near.T, defining), BLOCK_WEIGHTS, strict=True)
    return sparse.hstack([weight * _ppmi(counts.tocsr()[:, :CONTEXTS]) for counts, weight in blocks]).tocsr()


def _ppmi(counts: Any) -> Any:
    counts.data[counts.data < LEAST_COUNT] = 0
    counts.eliminate_zeros()
    cells = counts.tocoo()
    rows, columns = np.ravel(counts.sum(1)), np.ravel(counts.sum(0)) ** 0.75
    cells.data = np.maximum(np.log(cells.data * columns.sum() / rows[cells.row] / columns[cells.col]), 0)
    cells.eliminate_zeros()
    return normalize(cells.tocsr())
