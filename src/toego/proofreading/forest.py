"""Boosted decision trees, read in place."""

import cython
from cython.cimports.libc.math import exp

from toego.storage.arrays import Arrays

DEPTH = 6
_DEPTH = cython.declare(cython.int, DEPTH)
_LEAVES = cython.declare(cython.int, 1 << DEPTH)


@cython.final
@cython.cclass
class Forest:
    """Every tree is full, so that walking it takes no branch.

    Node i, from 1, asks whether a feature exceeds its threshold; its children are 2i (no) and 2i + 1 (yes).
    """

    features: cython.const[cython.uchar][::1]
    thresholds: cython.const[cython.float][::1]
    leaves: cython.const[cython.float][::1]

    def __init__(self, arrays: Arrays, name: str) -> None:
        self.features, self.thresholds, self.leaves = [
            arrays[f"{name}.{key}"] for key in ("features", "thresholds", "leaves")
        ]

    def probability(self, row: list[float]) -> float:
        given = cython.declare(cython.float[256])
        i: cython.Py_ssize_t
        for i in range(min(len(row), 256)):
            given[i] = row[i]
        total: cython.double = 0
        for i in range(self.leaves.shape[0] // _LEAVES):
            node: cython.Py_ssize_t = 1
            for _ in range(_DEPTH):
                node = 2 * node + (given[self.features[i * _LEAVES + node]] > self.thresholds[i * _LEAVES + node])
            total += self.leaves[(i - 1) * _LEAVES + node]
        return 1 / (1 + exp(-total))
