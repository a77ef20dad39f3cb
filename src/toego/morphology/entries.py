"""What the lattice is made of, and how it is packed into integers.

An entry is a stretch of text with its morphemes. A predicate's entry is only its head, the part that never changes
(도 of 돕다); it ends in a socket, which the tails of its class fit (ㅂ고, 와서, 운). Stems that change alike share a
socket, and so share their tails.

A record is a header and then a word for each piece:

    header   fits (10 bits, an index into the masks) | length in units (6) | socket (6) | cost + COST_BIAS (10)
    piece    more entries follow (1) | more pieces follow (1) | unused (1) | morpheme (19) | start (5) | end (5)
"""

import os
from array import array
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from toego.hangul.jamo import to_jamo
from toego.hangul.scanner import to_units
from toego.morphology.automaton import build_automaton
from toego.morphology.combining import combine

NAT = 16  # costs are negative log probabilities, in sixteenths
COST_BIAS = 128
OWN_CLASSES = 500  # the commonest morphemes each have a class to themselves, so their bigrams are a plain matrix
LONGEST_FORM = 21  # characters, of at most three units each

# A finished word ends in socket 0. The three lowest bits of a mask say which sounds an entry likes to follow.
AFTER_VOWEL, AFTER_CONSONANT, AFTER_RIEUL = 1, 2, 4
ANYWHERE = AFTER_VOWEL | AFTER_CONSONANT | AFTER_RIEUL
FIRST_SOCKET = 3

# One ending for each way in which an ending can change a stem.
_PROBES = ("고", "어", "은", "으면", "는", "네", "습니다", "음", "에요")

Piece = tuple[int, int, int]  # a morpheme's number, and its start and end in syllables from the entry's first


class Entry(NamedTuple):
    pieces: tuple[Piece, ...]
    cost: int = 0  # beyond that of reaching its first morpheme
    fits: int = 0  # the index of its mask; the first mask is ANYWHERE
    socket: int = 0


@lru_cache(maxsize=1024)
def split_stem(stem: str, tag: str) -> tuple[str, str]:
    """A stem's head, in jamo, and the signature that all stems with the same tails share."""
    combinations = [combine(stem, tag, ending, "EF") for ending in _PROBES]
    # Every tail keeps at least one jamo: 가 + 아 is just 가.
    shortened = [spelling[:-1] for each in combinations for spelling in each.spellings]
    head = os.path.commonprefix([to_jamo(stem), *shortened])  # noqa: RUF071
    tails = (f"{each.ending}:{spelling[len(head) :]}" for each in combinations for spelling in sorted(each.spellings))
    return head, " ".join(tails)


def pack(entries: Sequence[Entry], length: int) -> list[int]:
    words = []
    for i, (pieces, cost, fits, socket) in enumerate(entries, 1):
        words.append(fits << 22 | length << 16 | socket << 10 | min(max(cost + COST_BIAS, 0), 1023))
        words += (1 << 30 | morpheme << 10 | start << 5 | end for morpheme, start, end in pieces)
        words[-1] ^= 1 << 30 | (i < len(entries)) << 31
    return words


def compile_entries(
    entries: Sequence[tuple[str, Entry]], records: "array[int]"
) -> tuple[Sequence[int], dict[int, int]]:
    """Append entries, each given with its spelling, to the records.

    Returns the automaton that finds them, and where each one's record is.
    """
    by_units = defaultdict(list)
    for i, (spelling, _) in enumerate(entries):
        by_units[to_units(spelling)].append(i)
    offsets = {}
    for units, group in by_units.items():
        at = len(records)
        records.extend(pack([entries[i][1] for i in group], len(units)))
        for i in group:
            offsets[i], at = at, at + 1 + len(entries[i][1].pieces)
    return build_automaton({units: offsets[group[0]] for units, group in by_units.items()}), offsets
