"""An Aho-Corasick automaton over jamo, in one flat array."""

from array import array
from collections.abc import Sequence

import cython


@cython.final
@cython.cclass
class Automaton:
    """A node is three integers: its first child << 8 | its own label, its failure link, and its value or 0.

    Nodes are in breadth-first order, so a node's children end where the next node's begin.
    """

    def __init__(self, nodes: Sequence[int]) -> None:
        self.nodes = nodes

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def step(self, state: cython.int, unit: cython.uint) -> cython.int:
        while True:
            child: cython.int = self.nodes[3 * state] >> 8
            end: cython.int = self.nodes[3 * state + 3] >> 8
            while child < end and self.nodes[3 * child] & 255 < unit:
                child += 1
            if child < end and self.nodes[3 * child] & 255 == unit:
                return child
            if state == 0:
                return 0
            state = self.shorter(state)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def shorter(self, state: cython.int) -> cython.int:
        """The state of the longest proper suffix. Following these finds the matches nested in a longer one."""
        return self.nodes[3 * state + 1]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def value(self, state: cython.int) -> cython.int:
        return self.nodes[3 * state + 2]

    def matches(self, units: bytes) -> list[tuple[int, int]]:
        """The end and the value of every key that occurs."""
        found, state = [], 0
        for end, unit in enumerate(units, 1):
            suffix = state = self.step(state, unit)
            while suffix:
                if self.value(suffix):
                    found.append((end, self.value(suffix)))
                suffix = self.shorter(suffix)
        return found


def build_automaton(values: dict[bytes, int]) -> Sequence[int]:
    """The nodes for non-empty keys with positive values."""
    keys = sorted(values)
    queue = [(0, len(keys), 0, 0)]  # a node's keys as a range, its depth and its label
    nodes = array("I")
    for low, high, depth, label in queue:
        is_key = low < high and len(keys[low]) == depth
        nodes.extend((len(queue) << 8 | label, 0, values[keys[low]] if is_key else 0))
        first = low + is_key
        for i in range(first + 1, high + 1):
            if i == high or keys[i][depth] != keys[first][depth]:
                queue.append((first, i, depth + 1, keys[first][depth]))
                first = i
    nodes.extend((len(queue) << 8, 0, 0))
    automaton: Automaton = Automaton(nodes)
    for parent in range(1, len(queue)):
        for child in range(nodes[3 * parent] >> 8, nodes[3 * parent + 3] >> 8):
            nodes[3 * child + 1] = automaton.step(automaton.shorter(parent), nodes[3 * child] & 255)
    return nodes
