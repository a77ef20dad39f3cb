"""A compact hash table from 64-bit keys to small integers, and scratch arrays for the kernels."""

from array import array
from collections.abc import Sequence
from typing import Any

import cython
from cython.cimports.cython.view import array as uninitialised_array

LOAD = 0.97
BUCKET_SIZE = 4  # keys on average


@cython.final
@cython.cclass
class Table:
    """A perfect hash: a key's bucket has a pilot, which sends each of its keys to a slot of its own.

    A look-up has no loop and no branch, so the processor overlaps many of them and their cache misses.
    The array holds the values' width in bits, the number of buckets, their 16-bit pilots, and the slots.
    A slot packs a fingerprint above the value, so an absent key is taken for another once in 2 ** (32 - width).
    """

    def __init__(self, packed: Any) -> None:
        view = memoryview(packed)
        self.width, self.buckets = view[:2]
        self.pilots, self.slots = view[2 : 2 + self.buckets // 2].cast("B").cast("H"), view[2 + self.buckets // 2 :]
        self.size = len(self.slots)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find(self, key: cython.ulonglong) -> cython.int:
        """The key's value, or -1."""
        mixed: cython.ulonglong = mix(key)
        slot: cython.uint = self.slots[place(mixed, self.pilots[(mixed >> 32) * self.buckets >> 32], self.size)]
        value: cython.uint = slot ^ fingerprint(mixed, self.width)
        return value | -cython.cast(cython.int, value >> self.width != 0)

    def get(self, key: cython.ulonglong) -> int:
        return self.find(key)


def build_table(
    keys: cython.const[cython.ulonglong][::1], values: cython.const[cython.uint][::1], width: cython.int
) -> Sequence[int]:
    """The array for a Table. Of equal keys, the first counts."""
    count: cython.ulonglong = len(keys) // BUCKET_SIZE // 2 * 2 + 2
    packed = array("I", [width, count]) + array("I", bytes(4 * (count // 2 + int(len(keys) / LOAD) + 8)))
    pilots: cython.ushort[::1] = memoryview(packed)[2 : 2 + count // 2].cast("B").cast("H")
    slots: cython.uint[::1] = memoryview(packed)[2 + count // 2 :]
    taken: cython.uchar[::1] = bytearray(len(slots))
    buckets: list[dict[int, int]] = [{} for _ in range(count)]
    for i in range(len(keys)):
        if values[i] >> width:
            raise ValueError(f"{values[i]} does not fit in {width} bits")
        buckets[(mix(keys[i]) >> 32) * count >> 32].setdefault(mix(keys[i]), values[i])
    for number in sorted(range(count), key=[*map(len, buckets)].__getitem__, reverse=True):
        if buckets[number]:
            pilots[number] = take_slots(array("Q", buckets[number]), taken)
        for mixed, value in buckets[number].items():
            slots[place(mixed, pilots[number], len(slots))] = fingerprint(mixed, width) | value
    return packed


@cython.cfunc
def take_slots(keys: cython.ulonglong[::1], taken: cython.uchar[::1]) -> cython.int:
    """The first pilot that sends all these mixed keys to free slots."""
    pilot: cython.int
    i: cython.int
    for pilot in range(1 << 16):
        placed: cython.int = 0
        while placed < len(keys) and not taken[place(keys[placed], pilot, len(taken))]:
            taken[place(keys[placed], pilot, len(taken))] = True
            placed += 1
        if placed == len(keys):
            return pilot
        for i in range(placed):
            taken[place(keys[i], pilot, len(taken))] = False
    raise ValueError("no pilot fits these keys")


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
def place(mixed: cython.ulonglong, pilot: cython.ulonglong, size: cython.ulonglong) -> cython.ulonglong:
    return (extend(0, mixed ^ extend(0, pilot)) >> 32) * size >> 32


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def fingerprint(mixed: cython.ulonglong, width: cython.int) -> cython.uint:
    """Never zero, which marks an empty slot."""
    return max(cython.cast(cython.uint, mixed ^ mixed >> 27) >> width, 1) << width


@cython.ccall
def hash_text(text: str) -> cython.ulonglong:
    """The key of a string, as the kernels compute it a character at a time."""
    key: cython.ulonglong = 0
    character: cython.Py_UCS4
    for character in text:
        key = extend(key, character)
    return key


def integers(count: int) -> Any:
    """Scratch space. It is not cleared, so the part that goes unused costs no memory."""
    return uninitialised_array((count,), 4, "i")
