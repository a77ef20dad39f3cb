"""Trains the gap model: on every n-gram that recurs, and then again on those that turned out to matter."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from toego.correction.gaps import LONGEST_FEATURE, REACH
from toego.morphology.entries import NAT
from toego.storage.arrays import write_arrays
from toego.storage.hashing import Table
from toego.training.edited_text import Symbols, load_symbols
from toego.training.gap_fitting import fit_lines
from toego.training.keys import Keys, make_table
from toego.training.syllables import count_ngrams

ROWS = 850_000
LEAST_COUNT = 4
RATE = 0.16
REPEATS = (0, 1, 1, 2, 3)  # of a line in a pass, by its source's weight


def train(data: Path, cache: Path, model: Path) -> None:
    text, random = load_symbols(data, cache), np.random.default_rng(0)
    levels = count_ngrams(text.symbols, text.weights, LONGEST_FEATURE)
    keys, counts = (np.concatenate([level[i][level[1] >= LEAST_COUNT] for level in levels]) for i in (0, 1))
    usefulness = np.abs(_fit(keys, text, random)).sum(1) * counts**0.35
    chosen = np.argsort(-usefulness)[:ROWS]
    keys = keys[chosen[np.argsort(-counts[chosen], kind="stable")]]
    weights = np.clip(np.rint(NAT * _fit(keys, text, random)), -127, 127).astype(np.int8)
    write_arrays(model / "gaps.safetensors", {"rows": _rows(keys), "weights": weights})


def _rows(keys: Keys) -> NDArray[np.uint32]:
    return make_table(keys, np.arange(len(keys)), len(keys).bit_length())


def _fit(keys: Keys, text: Symbols, random: np.random.Generator) -> NDArray[np.float32]:
    """One pass over everything, and one over the best-edited text, whose spacing is the one to end on."""
    rows, weights = Table(_rows(keys)), np.zeros((len(keys), 2, REACH), np.float32)
    lines = text.lines()
    trust = text.weights[lines[:, 0] + 1]
    passes = np.repeat(lines, np.array(REPEATS)[trust], 0), lines[trust == trust.max()]
    order = np.concatenate([random.permutation(each) for each in passes])
    for part in tqdm(np.array_split(order, 50), "fitting gaps"):
        fit_lines(rows, weights, text.symbols, text.spaced, part, RATE)
    return weights[:, 0]
