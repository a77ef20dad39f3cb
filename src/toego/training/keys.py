"""Hash keys and tables for whole arrays at a time."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from toego.storage.hashing import build_table, hash_text

Ints = NDArray[np.int64]
Keys = NDArray[Any]  # uint64
Floats = NDArray[Any]

_MULTIPLIER = np.uint64(hash_text("\0"))


def extend(keys: Keys, items: NDArray[Any]) -> Keys:
    return (keys + items.astype(np.uint64) + np.uint64(1)) * _MULTIPLIER


def key_of(*columns: NDArray[Any]) -> Keys:
    """The key of each row."""
    keys = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        keys = extend(keys, column)
    return keys


def keys_of_spans(items: NDArray[Any], starts: NDArray[Any], ends: NDArray[Any]) -> Keys:
    """The key of each `items[start:end]`."""
    keys, active, step = np.zeros(len(starts), np.uint64), np.flatnonzero(starts < ends), 0
    while len(active):
        keys[active] = extend(keys[active], items[starts[active] + step])
        step += 1
        active = active[starts[active] + step < ends[active]]
    return keys


def runs_of(flags: NDArray[np.bool_]) -> tuple[Ints, Ints]:
    """The starts and ends of the runs of true."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return edges[0::2], edges[1::2]


def is_hangul(text: NDArray[Any]) -> NDArray[np.bool_]:
    return (text >= 0xAC00) & (text <= 0xD7A3)


def make_table(keys: ArrayLike, values: ArrayLike, width: int) -> NDArray[np.uint32]:
    return np.array(build_table(np.array(keys, np.uint64), np.array(values, np.uint32), width), np.uint32)
