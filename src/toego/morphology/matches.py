"""Finds the entries in a window of text. A frequent word is looked up whole; the automaton reads the others."""

import cython
from cython.cimports.toego.hangul.scanner import Scanner, Segment
from cython.cimports.toego.morphology.automaton import Automaton
from cython.cimports.toego.morphology.model import Model, record
from cython.cimports.toego.storage.hashing import extend

from toego.morphology import entries
from toego.storage.hashing import integers

ANYWHERE = cython.declare(cython.ulonglong, entries.ANYWHERE)
UNSEEN_ANALYSIS = cython.declare(cython.int, 6 * entries.NAT)
SYLLABLES = cython.declare(cython.int, 11172)


@cython.final
@cython.cclass
class Matches:
    """Positions count units (jamo). Lists are linked by index, and end in 0.

    By position: `starting` lists the matches, `wanted` has the sockets that they fit, and `resumes` is where
    spaces that start there end. `exhaustive` asks for the automaton's matches in frequent words too.
    """

    def __init__(self, model: Model, exhaustive: bool, capacity: int) -> None:
        self.model, self.exhaustive, self.scanner = model, exhaustive, Scanner(capacity)
        self.users, self.may_cut, self.kinds, self.bounds, self.known = [integers(capacity + 2) for _ in range(5)]
        self.keys = memoryview(bytearray(8 * capacity + 8)).cast("Q")
        positions, self.most_optional = 3 * capacity + 8, OPTIONAL_MATCHES * capacity
        self.starting, self.resumes = integers(positions), integers(positions)
        self.wanted = memoryview(bytearray(8 * positions)).cast("Q")
        self.record, self.start, self.end, self.extra, self.next = [integers(MATCHES * capacity) for _ in range(5)]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find(self) -> cython.int:
        """Match the text in the scanner, and return the number of its units."""
        i: cython.int
        size: cython.int = self.scanner.spell_out()
        for i in range(self.scanner.size):
            self.users[i] = False
        for i in range(size + 1):
            self.starting[i] = self.resumes[i] = self.wanted[i] = 0
        self.count, self.next[0] = 1, 0
        segments: cython.int = self.look_up_segments()
        if self.model.has_user_words:
            self.add_matches(self.model.user_automaton, 0, size, self.model.user_base, 0)
        for i in range(segments):
            self.add_segment(self.kinds[i], self.bounds[i], self.bounds[i + 1], self.known[i])
        return size

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def look_up_segments(self) -> cython.int:
        """Cut the text up first and look it up afterwards, so that the cache misses overlap."""
        i: cython.int
        count: cython.int = 0
        self.bounds[0] = 0
        while self.bounds[count] < self.scanner.size:
            self.kinds[count], self.bounds[count + 1] = self.scanner.next_segment(self.bounds[count])
            key: cython.ulonglong = 0
            for i in range(self.bounds[count], self.bounds[count + 1]):
                key = extend(key, self.scanner.text[i])
                self.may_cut[i] = i == self.bounds[count] or self.kinds[count] == Segment.HANGUL
            self.keys[count], count = key, count + 1
        for i in range(count):
            self.known[i] = self.model.word(self.keys[i])
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_segment(self, kind: cython.int, start: cython.int, end: cython.int, known: cython.int) -> cython.void:
        low: cython.int = self.scanner.unit_at[start]
        high: cython.int = self.scanner.unit_at[end]
        self.wanted[high] |= ANYWHERE
        if kind == Segment.SPACE:
            self.resumes[low] = high
            return
        i: cython.int
        users: cython.bint = False
        for i in range(start, end):
            users |= self.users[i]
        if known:
            self.add_entries(known, low, high, 0)
        elif kind != Segment.HANGUL:
            self.add_match(self.model.fixed[kind], low, high, 0)
        if kind == Segment.HANGUL and (users or self.exhaustive or not known):
            self.add_unknown(start, end, UNSEEN_ANALYSIS if known else 0)
            self.add_matches(self.model.automaton, low, high, 0, UNSEEN_ANALYSIS if known else 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_matches(
        self, automaton: Automaton, low: cython.int, high: cython.int, base: cython.int, penalty: cython.int
    ) -> cython.void:
        """Add all that an automaton finds. Matches at `low` pay the penalty."""
        state: cython.int = 0
        end: cython.int
        i: cython.int
        for end in range(low + 1, high + 1):
            state = automaton.step(state, self.scanner.units[end - 1])
            suffix: cython.int = state
            while suffix and self.count < self.most_optional:
                # A user's GPT4 is not in GPT45, and no path would lead on from there.
                if automaton.value(suffix) and (not base or self.may_cut[self.scanner.character_at[end]]):
                    at: cython.int = base + automaton.value(suffix)
                    start: cython.int = end - (record(self.model, at) >> 16 & 63)
                    self.add_entries(at, start, end, penalty if start == low else 0)
                    if base:
                        for i in range(self.scanner.character_at[start], self.scanner.character_at[end - 1] + 1):
                            self.users[i] = True
                suffix = automaton.shorter(suffix)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_unknown(self, start: cython.int, end: cython.int, penalty: cython.int) -> cython.void:
        """Any few syllables may be a common or a proper noun, priced by how such nouns are spelt."""
        i: cython.int
        j: cython.int
        kind: cython.int
        for kind in range(2):
            table: cython.int = kind * (2 * SYLLABLES + LONGEST_UNKNOWN)  # inner syllables, last ones, lengths
            for i in range(start, end):
                inner: cython.int = penalty if i == start else 0
                for j in range(i, min(end, i + LONGEST_UNKNOWN)):
                    syllable: cython.int = table + self.scanner.text[j] - 0xAC00
                    cost: cython.int = self.model.unknown[syllable + SYLLABLES]
                    cost += self.model.unknown[table + 2 * SYLLABLES + j - i]
                    self.add_match(
                        self.model.fixed[UNKNOWN + kind],
                        self.scanner.unit_at[i],
                        self.scanner.unit_at[j + 1],
                        inner + cost,
                    )
                    inner += self.model.unknown[syllable]
        if end - start >= 3:  # a person's name
            cost = penalty
            for i in range(3):
                cost += self.model.unknown[
                    (4 + i) * SYLLABLES + 2 * LONGEST_UNKNOWN + self.scanner.text[start + i] - 0xAC00
                ]
            self.add_match(
                self.model.fixed[UNKNOWN + 1], self.scanner.unit_at[start], self.scanner.unit_at[start + 3], cost
            )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_entries(self, at: cython.int, start: cython.int, end: cython.int, extra: cython.int) -> cython.void:
        while True:
            self.add_match(at, start, end, extra)
            at += 1
            while record(self.model, at) >> 30 & 1:
                at += 1
            if not record(self.model, at) >> 31 or self.count >= self.most_optional:
                return
            at += 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def add_match(self, at: cython.int, start: cython.int, end: cython.int, extra: cython.int) -> cython.void:
        match: cython.int = self.count
        self.count += 1
        self.record[match], self.start[match], self.end[match], self.extra[match] = at, start, end, extra
        self.next[match], self.starting[start] = self.starting[start], match
        self.wanted[start] |= self.model.masks[record(self.model, at) >> 22]
