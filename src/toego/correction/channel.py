"""The error channel: what the writer may have meant at one place, and how likely the slip is.

An arc replaces `consumed` symbols by `output`, up to four packed symbols with the first lowest. Its cost is
-log P(typed | meant), in sixteenths of a nat.

    changes   for initial, medial and final: a 28 x 28 matrix, by typed and then meant jamo
    across    for a typed final and next initial, what was meant: cost << 16 | final << 8 | initial
    patterns  for typed syllables, what was meant: more follow (1 bit) | cost (15) | output (48)
    dropped   syllables that get left out: cost << 16 | syllable
    slips     the cost of each other kind of slip
    pairs     the cost of each common symbol after each other, in eighths of a nat, for a first sifting
"""

import cython
from cython.cimports.toego.correction.gaps import SYMBOL_BITS
from cython.cimports.toego.correction.skeleton import Skeleton, Symbol
from cython.cimports.toego.correction.vocabulary import Vocabulary
from cython.cimports.toego.storage.hashing import Table

from toego.hangul.jamo import FINALS, INITIALS, MEDIALS, TWO_KEYS
from toego.storage.arrays import Arrays
from toego.storage.hashing import integers

SLACK = cython.declare(cython.int, 64)  # what the full model may still win back for an arc that pairs do not favour
DEAREST_CHANGE = cython.declare(cython.int, 168)
RAREST_PAIR = cython.declare(cython.int, 160)  # in a common word
FAMILIAR = cython.declare(cython.int, 7)  # the level of the vocabulary above which each is worth so much
LEVEL_WORTH = cython.declare(cython.int, 6)
MISSING_SPACE = cython.declare(cython.int, 48)
_CONSONANTS = [chr(code) for code in range(0x3131, 0x314F)]
AS_INITIAL = cython.declare(cython.int[30], [INITIALS.find(letter) for letter in _CONSONANTS])
AS_FINAL = cython.declare(cython.int[30], [FINALS.index(letter) if letter in FINALS else 0 for letter in _CONSONANTS])
# By initial, the same consonant as a final, and the reverse. By two vowels, the one that they make.
CLOSING = cython.declare(cython.int[19], [FINALS.index(letter) if letter in FINALS else 0 for letter in INITIALS])
OPENING = cython.declare(cython.int[28], [INITIALS.find(letter or "-") for letter in FINALS])
_JOINED = {keys: letter for letter, keys in TWO_KEYS.items()}
DIPHTHONGS = cython.declare(cython.int[441], [MEDIALS.find(_JOINED.get(a + b, "-")) for a in MEDIALS for b in MEDIALS])


@cython.final
@cython.cclass
class Channel:
    def __init__(self, arrays: Arrays, skeleton: Skeleton, words: Vocabulary) -> None:
        self.words = words
        self.skeleton, self.pairs, self.pattern_index = skeleton, arrays["pairs"], Table(arrays["pattern_index"])
        self.changes, self.slips, self.patterns = arrays["changes"], arrays["slips"], arrays["patterns"]
        self.across, self.across_index, self.dropped = arrays["across"], arrays["across_index"], arrays["dropped"]
        self.consumed, self.cost, self.kind = [integers(MOST_ARCS) for _ in range(3)]
        self.as_typed = integers(LONGEST_PATTERN + 1)
        self.output = memoryview(bytearray(8 * MOST_ARCS)).cast("Q")

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def propose(self, at: cython.int, budget: cython.int) -> cython.int:
        """Make the arcs that start at a symbol and cost less than the budget. Arc 0 leaves the symbol alone."""
        self.at, self.budget, self.count = at, budget, 1
        self.consumed[0], self.output[0], self.cost[0], self.kind[0] = 1, self.skeleton.symbol[at], 0, Slip.NONE
        letter: cython.int = self.skeleton.letter[at]
        if budget <= 0 or not letter or self.is_emoticon(at):
            return 1
        i: cython.int
        typed: cython.ulonglong = 0
        for i in range(min(LONGEST_PATTERN, self.skeleton.size - at - 1)):
            typed |= cython.cast(cython.ulonglong, self.skeleton.symbol[at + i]) << SYMBOL_BITS * i
            self.as_typed[i + 1] = self.rough_cost(typed, i + 1, 1 << 30)
        following: cython.int = self.joined(1)
        self.match_patterns()
        if letter < 0xAC00:
            self.mend_stray(letter)
            return self.count
        code: cython.int = letter - 0xAC00
        self.change_jamo(code // 588, code // 28 % 21, code % 28)
        if following >= 0xAC00:
            self.change_across(letter, following)
            self.swap_keys(letter, following)
            doubled: cython.int = Slip.DOUBLED if letter == following else Slip.EXTRA
            self.add(doubled, 2, letter, 0, self.cost_of(doubled))
            if letter != following:
                self.add(Slip.SWAPPED, 2, following, letter, self.cost_of(Slip.SWAPPED))
        elif following and not self.is_emoticon(at + 1):
            self.add(Slip.STRAY, 2, letter, 0, self.cost_of(Slip.STRAY))
            if following < 0x314F and not code % 28 and AS_FINAL[following - 0x3131]:  # 하ㅂ니다
                self.add(Slip.STRAY, 2, letter + AS_FINAL[following - 0x3131], 0, self.cost_of(Slip.STRAY))
        for i in range(self.dropped.shape[0]):
            if self.dropped[i] >> 16 < cython.cast(cython.uint, budget):
                self.add(Slip.DROPPED, 1, letter, self.dropped[i] & 0xFFFF, self.dropped[i] >> 16)
        return self.count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def change_jamo(self, initial: cython.int, medial: cython.int, final: cython.int) -> cython.void:
        meant: cython.int
        typed: cython.int = 0xAC00 + 588 * initial + 28 * medial + final
        for meant in range(28):
            if meant < 19 and meant != initial:
                self.change(Slip.INITIAL, typed + 588 * (meant - initial), self.changes[28 * initial + meant])
            if meant < 21 and meant != medial:
                self.change(Slip.MEDIAL, typed + 28 * (meant - medial), self.changes[28 * (28 + medial) + meant])
            if meant != final:
                self.change(Slip.FINAL, typed + meant - final, self.changes[28 * (56 + final) + meant])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def change(self, kind: cython.int, meant: cython.int, cost: cython.int) -> cython.void:
        """Syllable n-grams underrate a whole word, so a change that makes a common word of an unseen one costs less."""
        if cost < DEAREST_CHANGE and self.words.is_unseen[self.at]:
            symbol: cython.int = self.skeleton.symbol_of(meant)
            before: cython.int = Symbol.SPACE if self.skeleton.spaced[self.at] else self.skeleton.symbol[self.at - 1]
            may_follow: cython.bint = symbol >= Symbol.FIRST_CHARACTER and self.pair(before, symbol) < RAREST_PAIR
            level: cython.int = self.words.level_with(self.at, meant) if may_follow else 0
            if level > FAMILIAR and self.count < MOST_ARCS:
                self.push(kind, 1, symbol, max(cost - LEVEL_WORTH * (level - FAMILIAR), 16))
                return
        self.add(kind, 1, meant, 0, cost)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def change_across(self, first: cython.int, second: cython.int) -> cython.void:
        """Two jamo that change together where syllables meet: 자나 for 잖아."""
        final: cython.int = (first - 0xAC00) % 28
        initial: cython.int = (second - 0xAC00) // 588
        i: cython.uint
        for i in range(self.across_index[19 * final + initial], self.across_index[19 * final + initial + 1]):
            meant: cython.int = self.across[i]
            left: cython.int = first - final + (meant >> 8 & 255)
            self.add(Slip.ACROSS, 2, left, second + 588 * ((meant & 255) - initial), meant >> 16)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def swap_keys(self, first: cython.int, second: cython.int) -> cython.void:
        """Two keys pressed in the wrong order move jamo between syllables: 치낟 for 친다, 우너 for 원."""
        closing: cython.int = CLOSING[(second - 0xAC00) // 588]
        medial: cython.int = (second - 0xAC00) // 28 % 21
        final: cython.int = (second - 0xAC00) % 28
        if (first - 0xAC00) % 28 or not closing:
            return
        cost: cython.int = self.cost_of(Slip.KEYS)
        if OPENING[final] >= 0:
            self.add(Slip.KEYS, 2, first + closing, 0xAC00 + 588 * OPENING[final] + 28 * medial, cost)
        vowel: cython.int = (first - 0xAC00) // 28 % 21
        if DIPHTHONGS[21 * vowel + medial] >= 0 and not final:
            self.add(Slip.KEYS, 2, first + 28 * (DIPHTHONGS[21 * vowel + medial] - vowel) + closing, 0, cost)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def mend_stray(self, letter: cython.int) -> cython.void:
        """A bare jamo is one key too many, or what is left of a syllable."""
        cost: cython.int = self.cost_of(Slip.STRAY)
        following: cython.int = self.joined(1)
        if following >= 0xAC00:
            self.add(Slip.STRAY, 2, following, 0, cost)
        i: cython.int
        if letter >= 0x314F:
            for i in range(19):
                self.add(Slip.STRAY, 1, 0xAC00 + 588 * i + 28 * (letter - 0x314F), 0, cost + 24)
        elif AS_INITIAL[letter - 0x3131] >= 0:
            initial: cython.int = 0xAC00 + 588 * AS_INITIAL[letter - 0x3131]
            for i in range(21):
                self.add(Slip.STRAY, 1, initial + 28 * i, 0, cost + 24)
            if following >= 0x314F and following < 0xAC00:  # ㄷㅏ
                self.add(Slip.STRAY, 2, initial + 28 * (following - 0x314F), 0, cost)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def match_patterns(self) -> cython.void:
        key: cython.ulonglong = 0
        length: cython.int
        for length in range(1, LONGEST_PATTERN + 1):
            if not self.joined(length - 1):
                return
            key = key << 16 | self.joined(length - 1)
            i: cython.int = self.pattern_index.find(key)
            while 0 <= i < self.patterns.shape[0]:
                pattern: cython.ulonglong = self.patterns[i]
                self.add_arc(Slip.PATTERN, length, pattern << 16 >> 16, pattern >> 48 & 0x7FFF)
                i = i + 1 if pattern >> 63 else -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_emoticon(self, at: cython.int) -> cython.bint:
        """ㅋ, ㅎ, ㅜ, ㅠ and ㅡ stand for laughter and faces, and so does any jamo twice (ㄷㄷ)."""
        letter: cython.int = self.skeleton.letter[at]
        is_doubled: cython.bint = letter in (self.skeleton.letter[at - 1], self.skeleton.letter[at + 1])
        return letter < 0xAC00 and (is_doubled or letter in (0x314B, 0x314E, 0x315C, 0x3160, 0x3161))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def cost_of(self, slip: cython.int) -> cython.int:
        return self.slips[slip]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def joined(self, offset: cython.int) -> cython.int:
        """The letter so far on, if no space comes before it."""
        return 0 if offset and self.skeleton.spaced[self.at + offset] else self.skeleton.letter[self.at + offset]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add(
        self, kind: cython.int, consumed: cython.int, first: cython.int, second: cython.int, cost: cython.int
    ) -> cython.void:
        """Add an arc to one or two syllables, unless real text never has them."""
        if cost >= self.budget:
            return
        head: cython.int = self.skeleton.symbol_of(first)
        tail: cython.int = self.skeleton.symbol_of(second) if second else head
        if min(head, tail) < Symbol.FIRST_CHARACTER:
            return
        self.add_arc(kind, consumed, tail << SYMBOL_BITS | head if second else head, cost)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_arc(
        self, kind: cython.int, consumed: cython.int, output: cython.ulonglong, cost: cython.int
    ) -> cython.void:
        limit: cython.int = self.as_typed[consumed] + SLACK - cost
        if self.count < MOST_ARCS and self.rough_cost(output, consumed, limit) < limit:
            self.push(kind, consumed, output, cost)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def push(self, kind: cython.int, consumed: cython.int, output: cython.ulonglong, cost: cython.int) -> cython.void:
        i: cython.int = self.count
        self.kind[i], self.consumed[i], self.output[i], self.cost[i] = kind, consumed, output, cost
        self.count += 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def rough_cost(self, symbols: cython.ulonglong, consumed: cython.int, limit: cython.int) -> cython.int:
        """The cost, by pairs alone, of packed symbols in the place of so many typed ones. It stops at the limit."""
        after: cython.int = self.at + consumed
        cost: cython.int = self.link(self.skeleton.symbol[self.at - 1], symbols & 4095, self.skeleton.spaced[self.at])
        while symbols >> SYMBOL_BITS:
            cost += self.pair(symbols & 4095, symbols >> SYMBOL_BITS & 4095)
            symbols >>= SYMBOL_BITS
        if cost >= limit:
            return cost
        return cost + self.link(symbols, self.skeleton.symbol[after], self.skeleton.spaced[after])

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def link(self, left: cython.int, right: cython.int, spaced: cython.bint) -> cython.int:
        apart: cython.int = self.pair(left, Symbol.SPACE) + self.pair(Symbol.SPACE, right)
        return apart if spaced else min(self.pair(left, right), apart + MISSING_SPACE)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def pair(self, left: cython.int, right: cython.int) -> cython.int:
        return 2 * self.pairs[min(left, PAIRED_SYMBOLS - 1) * PAIRED_SYMBOLS + min(right, PAIRED_SYMBOLS - 1)]
