"""Trains the syllable language model: interpolated absolute discounting, pruned by what each n-gram gains."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from toego.correction.gaps import SYMBOL_BITS
from toego.correction.skeleton import Symbol
from toego.correction.syllables import COST_OFFSET, ORDER
from toego.morphology.entries import NAT
from toego.storage.arrays import write_arrays
from toego.training.edited_text import load_symbols
from toego.training.keys import Floats, Keys, make_table

NGRAMS = 4_000_000
DISCOUNT = 0.9
SMOOTHING = 2.5  # what a context keeps back for each symbol seen after it, since weighting inflates the counts

Level = tuple[Keys, Floats]  # sorted n-grams of one length, and their weighted counts


def count_ngrams(symbols: NDArray[np.uint16], weights: NDArray[np.uint8], order: int) -> list[Level]:
    """The n-grams of each length from 1 to `order`."""
    packed = np.zeros(len(symbols) - order + 1, np.uint64)
    for i in range(order):
        packed <<= SYMBOL_BITS
        packed |= symbols[i : len(packed) + i]
    packed <<= 3  # the weight rides along through the sort
    packed |= weights[order - 1 :]
    packed.sort()
    levels = [_merge(packed >> 3, (packed & 7).astype(np.float32))]
    for _ in range(order - 1):
        levels.insert(0, _merge(levels[0][0] >> SYMBOL_BITS, levels[0][1]))
    return levels


def train(data: Path, cache: Path, model: Path) -> None:
    text = load_symbols(data, cache)
    at = np.flatnonzero(text.spaced)
    levels = count_ngrams(
        np.insert(text.symbols, at, Symbol.SPACE), np.insert(text.weights, at, text.weights[at]), ORDER
    )
    keys, probabilities, gains = _smooth(levels)
    kept = _prune(keys, gains)
    keys, probabilities = ([each[k] for each, k in zip(column, kept, strict=True)] for column in (keys, probabilities))
    costs = np.concatenate(_fold_backoffs(keys, probabilities))
    values = np.clip(np.rint(NAT * costs) + COST_OFFSET, 0, 1023)
    table = make_table(np.concatenate(keys), values, 10)
    write_arrays(model / "syllables.safetensors", {"ngrams": table, "alphabet": text.alphabet})


def _merge(keys: Keys, counts: NDArray[np.floating]) -> Level:
    firsts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))
    return keys[firsts], np.add.reduceat(counts, firsts, dtype=np.float64)


def _find(shorter: Keys, keys: Keys) -> NDArray[np.intp]:
    return np.minimum(np.searchsorted(shorter, keys), len(shorter) - 1)


def _suffixes(keys: Keys, length: int) -> Keys:
    return keys & np.uint64((1 << SYMBOL_BITS * length) - 1)


def _smooth(levels: list[Level]) -> tuple[list[Keys], list[Floats], list[Floats]]:
    """The n-grams that recur, with their probabilities and their gains over backing off."""
    unigrams, counts = levels[0]
    columns = [(unigrams, counts / counts.sum(), np.full(len(counts), np.inf))]
    for length, (keys, counts) in enumerate(levels[1:], 1):
        contexts = keys >> SYMBOL_BITS
        group = np.cumsum(np.append(False, contexts[1:] != contexts[:-1]))
        types, totals = np.bincount(group), np.bincount(group, counts)
        recurs = counts > 1
        keys, counts, group = keys[recurs], counts[recurs], group[recurs]
        types, totals = types[group], totals[group] + SMOOTHING * types[group]
        shorter, lower_probabilities, *_ = columns[-1]
        lower = lower_probabilities[_find(shorter, _suffixes(keys, length))]
        own, left_over = (counts - DISCOUNT) / totals, (DISCOUNT + SMOOTHING) * types / totals
        probabilities = own + left_over * lower
        gains = (
            (counts - DISCOUNT) * np.abs(np.log(probabilities / lower)) if length > 1 else np.full(len(keys), np.inf)
        )
        columns.append((keys, probabilities, gains))
    keys_by_length, probabilities_by_length, gains_by_length = map(list, zip(*columns, strict=True))
    return keys_by_length, probabilities_by_length, gains_by_length


def _prune(keys: list[Keys], gains: list[Floats]) -> list[NDArray[np.bool_]]:
    """Keep the best n-grams. One that stays keeps its prefix and its suffix, so they inherit its gain."""
    for length in range(len(keys) - 1, 0, -1):
        for part in (keys[length] >> SYMBOL_BITS, _suffixes(keys[length], length)):
            np.maximum.at(gains[length - 1], _find(keys[length - 1], part), gains[length])
    everything = np.concatenate(gains)
    least = np.partition(everything, -NGRAMS)[-NGRAMS] if len(everything) > NGRAMS else -1
    return [each > least for each in gains]


def _fold_backoffs(keys: list[Keys], probabilities: list[Floats]) -> list[Floats]:
    """Each n-gram's cost, plus that of backing off all the way from it, less what its context has paid for that."""
    owed: list[Floats] = []
    for length, ngrams in enumerate(keys, 1):
        backoff = np.zeros(len(ngrams))
        if length < len(keys):
            context = _find(ngrams, keys[length] >> SYMBOL_BITS)
            lower = probabilities[length - 1][_find(ngrams, _suffixes(keys[length], length))]
            left, left_below = (1 - np.bincount(context, p, len(ngrams)) for p in (probabilities[length], lower))
            backoff = -np.log(np.maximum(left, 1e-6) / np.maximum(left_below, 1e-6))
        owed.append(backoff + (owed[-1][_find(keys[length - 2], _suffixes(ngrams, length - 1))] if owed else 0))
    paid = [np.zeros(1), *(owed[i][_find(keys[i], keys[i + 1] >> SYMBOL_BITS)] for i in range(len(keys) - 1))]
    return [-np.log(p) + debt - credit for p, debt, credit in zip(probabilities, owed, paid, strict=True)]
