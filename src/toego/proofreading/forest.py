"""Boosted decision trees, read in place."""

import cython
from cython.cimports.libc.math import exp

from toego.storage.arrays import Arrays

MOST_FEATURES = 64


@cython.final
@cython.cclass
class Forest:
    """A node asks whether a feature is at most its value. A leaf has the feature -1, and adds its value."""

    roots: cython.const[cython.int][::1]
    features: cython.const[cython.schar][::1]
    values: cython.const[cython.float][::1]
    children: cython.const[cython.int][::1]  # two a node

    def __init__(self, arrays: Arrays, name: str) -> None:
        self.roots, self.features = arrays[f"{name}.roots"], arrays[f"{name}.features"]
        self.values, self.children = arrays[f"{name}.values"], arrays[f"{name}.children"]

    def probability(self, row: list[float]) -> float:
        if len(row) > MOST_FEATURES:
            raise ValueError("too many features")
        given = cython.declare(cython.float[64])
        i: cython.Py_ssize_t
        for i in range(len(row)):
            given[i] = row[i]
        total: cython.double = 0
        for i in range(self.roots.shape[0]):
            node: cython.int = self.roots[i]
            while self.features[node] >= 0:
                node = self.children[2 * node + (given[self.features[node]] > self.values[node])]
            total += self.values[node]
        return 1 / (1 + exp(-total))
