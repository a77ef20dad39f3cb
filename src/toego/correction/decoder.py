"""The joint decoder. A cheap screen picks the doubtful words, and the beam search runs only over those."""

from typing import NamedTuple

import cython
from cython.cimports.toego.correction.beam import CERTAIN, LONGEST_SEARCH, LOOK_AHEAD, WIDTH, Beam
from cython.cimports.toego.correction.channel import Channel
from cython.cimports.toego.correction.gaps import REACH, SYMBOL_BITS, GapModel
from cython.cimports.toego.correction.skeleton import Skeleton, Symbol
from cython.cimports.toego.correction.syllables import ORDER, SyllableModel
from cython.cimports.toego.correction.vocabulary import Vocabulary

from toego.storage.arrays import Arrays
from toego.storage.hashing import integers

# In sixteenths of a nat.
DOUBTFUL_GAP = cython.declare(cython.int, 0)  # odds against a gap
KEEP_BONUS = cython.declare(cython.int, 16)  # for a gap as it was typed
USUAL_SURPRISE = cython.declare(cython.int, 64)  # what three symbols cost at the least, so no slip can win it back
SETTLED_WORD = cython.declare(cython.int, 128)  # a word seen often needs this much more
OFTEN = cython.declare(cython.int, 7)  # as a level of the vocabulary: twice the logarithm to base 2
COMMON = cython.declare(cython.int, 12)  # from this level on, only the rules doubt a word's letters
CHEAPEST_SLIP = cython.declare(cython.int, 48)
RUNNER_UP = cython.declare(cython.int, 48)  # how far behind the best path another is still worth judging


class Change(NamedTuple):
    """Replace `text[start:end]`. `slip` is 0 for a space, and `cost` is then the gap model's odds for the change."""

    start: int
    end: int
    replacement: str
    slip: int
    cost: int


# How far it is behind the best reading of its word, how far ahead of the word as typed, and its changes in order.
Reading = tuple[int, int, list[Change]]


@cython.final
@cython.cclass
class Decoder:
    """Scratch space for one thread. A text has at most `capacity` characters."""

    skeleton: Skeleton
    gaps: GapModel
    model: SyllableModel
    channel: Channel
    beam: Beam
    words = cython.declare(Vocabulary, visibility="readonly")
    characters: cython.const[cython.ushort][::1]  # by symbol
    odds: cython.int[::1]
    budgets: cython.int[::1]
    surprise: cython.int[::1]
    doubtful: cython.int[::1]
    state: cython.ulonglong

    def __init__(self, gaps: Arrays, syllables: Arrays, channel: Arrays, capacity: int) -> None:
        self.skeleton = Skeleton(syllables["alphabet"], capacity)
        self.gaps, self.model = GapModel(gaps, capacity), SyllableModel(syllables)
        self.words, self.characters = Vocabulary(channel, self.skeleton), channel["characters"]
        self.odds, self.budgets, self.surprise = [integers(capacity + 3 * REACH) for _ in range(3)]
        self.doubtful = integers(2 * capacity + 6)
        self.channel = Channel(channel, self.skeleton, self.words)
        self.beam = Beam(self.skeleton, self.model, self.channel, self.odds, self.budgets)

    def readings(self, text: str, letters: cython.bint, spaces_typed: cython.bint = True) -> list[list[Reading]]:
        """For each doubtful word, its likeliest readings other than the one typed."""
        self.skeleton.scanner.load(text, 0, len(text))
        self.beam.keep_bonus, self.beam.keep_spaces = KEEP_BONUS * spaces_typed, False
        count: cython.int = self.screen(letters)
        found = []
        i: cython.int
        for i in range(0, count, 2):
            low: cython.int = self.doubtful[i]
            high: cython.int = self.doubtful[i + 1]
            if self.is_worth_a_search(low, high, letters):
                found.append(self.collect(self.beam.search(low, high, self.state), high))
        return [readings for readings in found if readings]

    def restore_spaces(self, text: str) -> list[int]:
        """Where a text needs spaces, when the lack of one says nothing. Those that it has stay."""
        self.skeleton.scanner.load(text, 0, len(text))
        with cython.nogil:
            count: cython.int = self.find_spaces()
        return [self.surprise[i] for i in range(count)]

    def cost(self, text: str, starts_line: cython.bint, ends_line: cython.bint) -> int:
        """The syllable model's cost of a few words, in sixteenths of a nat."""
        self.skeleton.load(text)
        self.state = Symbol.BOUNDARY if starts_line else Symbol.SPACE
        return self.read(1, self.skeleton.size - (not ends_line))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def screen(self, letters: cython.bint) -> cython.int:
        """List the bounds of the words that have a rare run of letters or a doubtful gap."""
        self.skeleton.reduce()
        self.gaps.score(self.skeleton, self.odds)
        self.words.look_up()
        count: cython.int = 0
        low: cython.int = 1
        while low < self.skeleton.size - 1:
            limit: cython.int = min(self.skeleton.size - 1, low + LONGEST_SEARCH)
            high: cython.int = low
            is_doubtful: cython.bint = False
            while high == low or (high < limit and not self.skeleton.spaced[high]):
                high += 1
                is_doubtful |= (letters and self.words.level[high - 1] < COMMON) or self.is_doubtful_gap(high)
            if is_doubtful:
                self.doubtful[count], self.doubtful[count + 1], count = low, high, count + 2
                self.fetch(low, high)
            low = high
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_doubtful_gap(self, gap: cython.int) -> cython.bint:
        return self.beam.against(gap) > DOUBTFUL_GAP and self.beam.may_change(gap)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def fetch(self, low: cython.int, high: cython.int) -> cython.void:
        """Start loading the n-grams that a search of these symbols will need."""
        i: cython.int
        recent: cython.ulonglong = 0
        for i in range(max(low - ORDER + 1, 0), min(high + LOOK_AHEAD, self.skeleton.size)):
            if self.skeleton.spaced[i]:
                recent = self.model.fetch(recent, Symbol.SPACE)
            recent = self.model.fetch(recent, self.skeleton.symbol[i])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_worth_a_search(self, low: cython.int, high: cython.int, letters: cython.bint) -> cython.bint:
        """Read a word as typed, and leave the state before it. A slip has to be paid for out of its surprise."""
        self.state = 0
        self.read(max(low - ORDER + 1, 0), low)
        before: cython.ulonglong = self.state
        end: cython.int = min(high + LOOK_AHEAD, self.skeleton.size)
        self.read(low, end)
        self.surprise[end], self.state = 0, before
        is_worth: cython.bint = False
        i: cython.int
        for i in range(low, high):
            level: cython.int = self.words.level[i]
            budget: cython.int = self.surprise[i] + self.surprise[i + 1] + self.surprise[i + 2] - USUAL_SURPRISE
            budget -= SETTLED_WORD + 4 * level if level >= OFTEN else 0
            is_open: cython.bint = letters and level < COMMON and (budget > CHEAPEST_SLIP or self.words.is_unseen[i])
            self.budgets[i] = max(budget, 1) if is_open and self.channel.propose(i, max(budget, 1)) > 1 else 0
            is_worth |= self.budgets[i] > 0 or self.is_doubtful_gap(i + 1)
        return is_worth

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def read(self, low: cython.int, high: cython.int) -> cython.int:
        """Move the state over symbols as they are, noting the surprise of each. Returns their sum."""
        i: cython.int
        cost: cython.int
        total: cython.int = 0
        for i in range(low, high):
            self.surprise[i] = 0
            if self.skeleton.spaced[i]:
                self.state, self.surprise[i] = self.model.advance(self.state, Symbol.SPACE)
            self.state, cost = self.model.advance(self.state, self.skeleton.symbol[i])
            self.surprise[i] += cost
            total += self.surprise[i]
        return total

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_spaces(self) -> cython.int:
        """The gap model decides, and the search settles what it is unsure of. The offsets go to `surprise`."""
        self.skeleton.reduce()
        self.gaps.score(self.skeleton, self.odds)
        self.beam.keep_bonus, self.beam.keep_spaces = 0, True
        i: cython.int
        unsure: cython.int = 0
        for i in range(1, self.skeleton.size):
            self.budgets[i] = 0
            if self.odds[REACH + i] > -CERTAIN and self.beam.may_change(i):
                self.skeleton.spaced[i] = self.odds[REACH + i] >= CERTAIN
                self.doubtful[unsure], unsure = i, unsure + (not self.skeleton.spaced[i])
        i = 0
        while i < unsure:
            low: cython.int = self.doubtful[i] - 1
            i += 1
            while i < unsure and self.doubtful[i] <= min(self.doubtful[i - 1] + LOOK_AHEAD, low + LONGEST_SEARCH):
                i += 1
            self.settle_spaces(low, self.doubtful[i - 1])
        count: cython.int = 0
        for i in range(1, self.skeleton.size):
            if self.skeleton.spaced[i] and self.skeleton.end[i - 1] == self.skeleton.start[i]:
                self.surprise[count], count = self.skeleton.start[i], count + 1
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def settle_spaces(self, low: cython.int, high: cython.int) -> cython.void:
        """Give the gaps after `low`, up to `high`, the spaces of the best path."""
        self.fetch(low, high)
        self.state = 0
        self.read(max(low - ORDER + 1, 0), low)
        node: cython.int = self.best_node(self.beam.search(low, high, self.state))
        while node:
            at: cython.int = low + self.beam.previous[node] // WIDTH
            if at <= high:
                self.skeleton.spaced[at] = self.beam.spaced[node]
            node = self.beam.previous[node]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def best_node(self, step: cython.int) -> cython.int:
        node: cython.int = WIDTH * step
        while self.beam.total[node] != self.beam.best[step]:
            node += 1
        return node

    @cython.cfunc
    def collect(self, step: cython.int, high: cython.int) -> list[Reading]:
        """The best path for each choice of letters, the best first."""
        beam: Beam = self.beam
        readings = []
        node: cython.int
        other: cython.int
        as_typed: cython.int = 0
        for other in range(beam.low, beam.low + step):
            as_typed += self.surprise[other]
        for node in range(WIDTH * step, WIDTH * step + beam.counts[step]):
            behind: cython.int = beam.total[node] - beam.best[step]
            wanted: cython.bint = behind <= RUNNER_UP or not beam.history[node]
            for other in range(WIDTH * step, WIDTH * step + beam.counts[step]):
                is_better: cython.bint = beam.total[other] < beam.total[node] + (other < node)
                wanted &= not (is_better and beam.history[other] == beam.history[node])
            if wanted and (changes := self.changes(node, high)):
                readings.append((behind, as_typed - beam.total[node], changes))
        return sorted(readings)

    @cython.cfunc
    def changes(self, node: cython.int, high: cython.int) -> list[Change]:
        skeleton: Skeleton = self.skeleton
        found = []
        while node:
            at: cython.int = self.beam.low + self.beam.previous[node] // WIDTH
            if self.beam.kind[node]:
                meant = ""
                rest: cython.ulonglong = self.beam.output[node]
                while rest:
                    meant, rest = meant + chr(self.characters[rest & 4095]), rest >> SYMBOL_BITS
                end = skeleton.end[self.beam.low + node // WIDTH - 1]
                found.append(Change(skeleton.start[at], end, meant, self.beam.kind[node], self.beam.slip_cost[node]))
            if at <= high and self.beam.spaced[node] != skeleton.spaced[at]:
                space = " " * self.beam.spaced[node]
                found.append(Change(skeleton.end[at - 1], skeleton.start[at], space, 0, self.beam.against(at)))
            node = self.beam.previous[node]
        found.reverse()
        return found
