"""Viterbi with a beam over spaces and letters together.

A path costs -log P(text meant), by the syllable model, plus -log P(text typed | text meant), by the error channel
and the gap model. Node `WIDTH * step + i` is a path that has read `step` symbols.
"""

from typing import Any

import cython
from cython.cimports.toego.correction.channel import LONGEST_PATTERN, Channel
from cython.cimports.toego.correction.gaps import REACH, SYMBOL_BITS
from cython.cimports.toego.correction.skeleton import Skeleton, Symbol
from cython.cimports.toego.correction.syllables import SyllableModel
from cython.cimports.toego.storage.hashing import extend

from toego.storage.hashing import integers

# In sixteenths of a nat.
GAP_WEIGHT = cython.declare(cython.int, 20)  # of the gap model's log odds, against 16 for the syllable model
MARGIN = cython.declare(cython.int, 72)
EDITABLE = cython.declare(cython.int, 40)  # only a path this near the best may take on another slip
NEVER = cython.declare(cython.int, 1 << 30)
MOST_SLIPS = cython.declare(cython.int, 3)


@cython.final
@cython.cclass
class Beam:
    """`odds` are the gap model's, and `budgets` say how dear a slip may be at each symbol."""

    def __init__(self, skeleton: Skeleton, model: SyllableModel, channel: Channel, odds: Any, budgets: Any) -> None:
        self.skeleton, self.model, self.channel, self.odds, self.budgets = skeleton, model, channel, odds, budgets
        steps = LONGEST_SEARCH + LOOK_AHEAD + LONGEST_PATTERN + 1
        self.counts, self.best = integers(steps), integers(steps)
        self.total, self.previous, self.spaced, self.kind, self.slip_cost, self.edits, self.credit = [
            integers(WIDTH * steps) for _ in range(7)
        ]
        self.state, self.output, self.history = [memoryview(bytearray(8 * WIDTH * steps)).cast("Q") for _ in range(3)]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def search(self, low: cython.int, high: cython.int, state: cython.ulonglong) -> cython.int:
        """Decode the symbols from `low` to `high`, and a few more for context. Returns the last step.

        The gap before `low` stays as it is.
        """
        steps: cython.int = min(high + LOOK_AHEAD, self.skeleton.size) - low
        step: cython.int
        node: cython.int
        for step in range(steps + LONGEST_PATTERN):
            self.counts[step], self.best[step] = 0, NEVER
        self.low = low
        self.insert(0, state, 0, 0, 0)
        self.edits[0] = 0
        for step in range(steps):
            at: cython.int = low + step
            arcs: cython.int = self.channel.propose(at, self.budgets[at] if at < high else 0)
            given: cython.bint = self.skeleton.spaced[at]
            against: cython.int = self.against(at) if step and self.may_change(at) else -NEVER
            for node in range(WIDTH * step, WIDTH * step + self.counts[step]):
                behind: cython.int = self.total[node] - self.best[step]
                if behind - self.credit[node] > MARGIN:
                    continue
                tried: cython.int = arcs if behind < EDITABLE and self.edits[node] < MOST_SLIPS else 1
                if against > -CERTAIN:
                    self.extend(node, at, not given, tried)
                if against < CERTAIN or self.keep_bonus:
                    self.extend(node, at, given, tried)
        return steps

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def extend(self, node: cython.int, at: cython.int, spaced: cython.bint, arcs: cython.int) -> cython.void:
        """Follow the channel's first so many arcs from a node, with or without a space before them."""
        before: cython.ulonglong = self.state[node]
        base: cython.int = self.total[node]
        cost: cython.int
        if spaced != self.skeleton.spaced[at]:
            base += self.keep_bonus - self.against(at) * GAP_WEIGHT // 16
        if spaced:
            before, cost = self.model.advance(before, Symbol.SPACE)
            base += cost
        arc: cython.int
        for arc in range(arcs):
            step: cython.int = at - self.low + self.channel.consumed[arc]
            total: cython.int = base + self.channel.cost[arc]
            state: cython.ulonglong = before
            output: cython.ulonglong = self.channel.output[arc]
            rest: cython.ulonglong = output
            while rest:
                state, cost = self.model.advance(state, rest & 4095)
                total, rest = total + cost, rest >> SYMBOL_BITS
            history: cython.ulonglong = extend(self.history[node] + at, output) if arc else self.history[node]
            new: cython.int = self.insert(
                step, state, history, total, self.credit[node] * 2 // 3 + self.channel.cost[arc]
            )
            if new >= 0:
                self.previous[new], self.spaced[new], self.output[new] = node, spaced, output
                self.kind[new], self.slip_cost[new] = self.channel.kind[arc], self.channel.cost[arc]
                self.edits[new] = self.edits[node] + (arc > 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def insert(
        self,
        step: cython.int,
        state: cython.ulonglong,
        history: cython.ulonglong,
        total: cython.int,
        credit: cython.int,
    ) -> cython.int:
        """The node that a path takes, or -1. Paths with other letters stay apart, so that each is an alternative.

        A slip is paid for at once and pays back over the next few symbols, so it has `credit` for a while.
        """
        if total - credit > self.best[step] + MARGIN:
            return -1
        node: cython.int
        first: cython.int = WIDTH * step
        chosen: cython.int = first + (self.counts[step] > 1 and self.total[first] == self.best[step])
        for node in range(first, first + self.counts[step]):
            if self.state[node] == state and self.history[node] == history:
                chosen = node
                break
            if (
                self.total[node] - self.credit[node] > self.total[chosen] - self.credit[chosen]
                and self.total[node] > self.best[step]
            ):
                chosen = node
        else:
            if self.counts[step] < WIDTH:
                chosen = first + self.counts[step]
                self.counts[step], self.total[chosen] = self.counts[step] + 1, NEVER
        if total >= self.total[chosen]:
            return -1
        self.state[chosen], self.history[chosen], self.total[chosen] = state, history, total
        self.credit[chosen] = credit
        self.best[step] = min(self.best[step], total)
        return chosen

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def may_change(self, gap: cython.int) -> cython.bint:
        """A gap is ours if a syllable touches it. So is one after a stop, when spaces are being restored."""
        left: cython.int = self.skeleton.symbol[gap - 1]
        if left == Symbol.BOUNDARY or self.skeleton.symbol[gap] == Symbol.BOUNDARY:
            return False
        if self.skeleton.spaced[gap] and self.keep_spaces:
            return False
        if max(self.skeleton.letter[gap - 1], self.skeleton.letter[gap]) >= 0xAC00:
            return True
        after_stop: cython.bint = self.skeleton.scanner.text[self.skeleton.start[gap - 1]] in (
            33,
            44,
            46,
            63,
        )  # ! , . ?
        return not self.keep_bonus and after_stop and gap > 1 and self.skeleton.letter[gap - 2] >= 0xAC00

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def against(self, gap: cython.int) -> cython.int:
        """The gap model's log odds that a gap is not as it should be."""
        return -self.odds[REACH + gap] if self.skeleton.spaced[gap] else self.odds[REACH + gap]
