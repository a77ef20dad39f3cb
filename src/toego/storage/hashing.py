"""A compact hash table from 64-bit keys to small integers, and scratch arrays for the kernels."""

from array import array
from collections.abc import Sequence

import cython
from cython.cimports.cython.view import array as uninitialised_array

LOAD = 0.72


@cython.final
@cython.cclass
class Table:
    """Each slot packs a key's fingerprint above its value. The first slot holds the value's width in bits.

    Keys are not stored, so an absent key is taken for another about once in 2 ** (30 - width) look-ups.
    """

    def __init__(self, slots: Sequence[int]) -> None:
        self.slots = slots
        self.width = self.slots[0]
        self.size = len(slots) - 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find(self, key: cython.ulonglong) -> cython.int:
        """The key's value, or -1."""
        mixed: cython.ulonglong = mix(key)
        mark: cython.uint = fingerprint(mixed, self.width)
        at: cython.ulonglong = (mixed >> 32) * self.size >> 32
        while self.slots[at + 1]:
            if self.slots[at + 1] >> self.width == mark:
                return self.slots[at + 1] - (mark << self.width)
            at = at + 1 if at + 1 < self.size else 0
        return -1

    def get(self, key: cython.ulonglong) -> int:
        return self.find(key)


def build_table(keys: cython.const[cython.ulonglong][::1], values: cython.const[cython.uint][::1], width: cython.int) -> Sequence[int]:
    """Slots for a Table. Give the commonest keys first: they are then found at the first probe."""
    size: cython.ulonglong = int(len(keys) / LOAD) + 2
    result = array("I", bytes(4 * size + 4))
    slots: cython.uint[::1] = result
    slots[0] = width
    i: cython.Py_ssize_t
    for i in range(len(keys)):
        if values[i] >> width:
            raise ValueError(f"{values[i]} does not fit in {width} bits")
        mixed: cython.ulonglong = mix(keys[i])
        at: cython.ulonglong = (mixed >> 32) * size >> 32
        while slots[at + 1]:
            at = at + 1 if at + 1 < size else 0
        slots[at + 1] = fingerprint(mixed, width) << width | values[i]
    return result


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def mix(key: cython.ulonglong) -> cython.ulonglong:
    key = (key ^ key >> 31) * cython.cast(cython.ulonglong, 0x2545F4914F6CDD1D)
    return (key ^ key >> 29) * cython.cast(cython.ulonglong, 0x5851F42D4C957F2D)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def fingerprint(mixed: cython.ulonglong, width: cython.int) -> cython.uint:
    return cython.cast(cython.uint, mixed ^ mixed >> 27) >> width or 1  # zero marks an empty slot


def hash_text(text: str) -> int:
    """The key of a string, as the kernels compute it a character at a time."""
    key: cython.ulonglong = 0
    character: cython.Py_UCS4
    for character in text:
        key = extend(key, character)
    return key


def integers(count: int) -> Sequence[int]:
    """Scratch space. It is not cleared, so the part that goes unused costs no memory."""
    return uninitialised_array((count,), 4, "i")
