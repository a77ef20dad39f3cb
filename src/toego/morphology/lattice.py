"""The cheapest paths through the matches in a window of text."""

from sys import intern

import cython
from cython.cimports.toego.hangul.scanner import Scanner
from cython.cimports.toego.morphology.matches import UNKNOWN, Matches
from cython.cimports.toego.morphology.model import Model, is_content, record
from cython.cimports.toego.morphology.token import Token

from toego.morphology import entries
from toego.storage.hashing import integers

ANYWHERE = cython.declare(cython.ulonglong, entries.ANYWHERE)
COST_BIAS = cython.declare(cython.int, entries.COST_BIAS)
BEAM = cython.declare(cython.int, 8 * entries.NAT)  # behind the best path to the same place
LAG = cython.declare(cython.int, 3 * entries.NAT)  # behind a path that has read further
WRONG_ALLOMORPH = cython.declare(cython.int, 7 * entries.NAT)  # 책를 is still 책 + 를
COMMON_NOUN = cython.declare(str, intern("NNG"))
PROPER_NOUN = cython.declare(str, intern("NNP"))
NEVER = cython.declare(cython.int, 1 << 30)


@cython.final
@cython.cclass
class Lattice:
    """Scratch space for one thread. Positions count units (jamo); lists are linked by index, and end in 0."""

    model: Model
    breadth: cython.int  # paths kept for each match; with more than one, none is pruned
    matches: Matches
    scanner: Scanner
    cost = cython.declare(cython.int, visibility="readonly")  # of the best path
    priced: cython.bint
    # By position.
    ending: cython.int[::1]  # nodes
    best: cython.int[::1]  # the least cost of those that need no tail
    furthest: cython.int  # the last position that has nodes
    # By node: a match reached by one path.
    node_count: cython.int
    match: cython.int[::1]
    previous: cython.int[::1]
    total: cython.int[::1]
    last: cython.int[::1]
    topic: cython.int[::1]
    socket: cython.int[::1]
    next_node: cython.int[::1]
    path: cython.int[::1]
    # The cheapest ways into the entry that was last entered.
    entered: cython.int
    is_forced: cython.bint  # every path takes this step, so its cost decides nothing
    ways: cython.int
    way_cost: cython.int[::1]
    way_from: cython.int[::1]

    def __init__(self, model: Model, capacity: int, breadth: cython.int = 1) -> None:
        self.model, self.breadth, self.matches = model, breadth, Matches(model, breadth > 1, capacity)
        self.scanner = self.matches.scanner
        self.ending, self.best, self.path = [integers(len(self.matches.starting)) for _ in range(3)]
        self.way_cost, self.way_from = integers(breadth + 1), integers(breadth + 1)
        self.match, self.previous, self.total, self.last, self.topic, self.socket, self.next_node = [
            integers(len(self.matches.next) * breadth + 2) for _ in range(7)
        ]

    def solve(self, text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t, priced: cython.bint = False) -> None:
        """Analyse `text[start:end]`, which fits the window. Unless `priced`, costs only rank the paths."""
        self.priced = priced
        self.scanner.load(text, start, end)
        if self.scanner.size > 256:  # for less, handing the GIL over costs more than it gives
            with cython.nogil:
                self.search()
        else:
            self.search()

    def paths(self) -> list[tuple[int, int]]:
        """The cost and the last node of each path, the cheapest first."""
        found, node = [], self.ending[self.scanner.unit_at[self.scanner.size]]
        while node:
            found.append((self.total[node], node))
            node = self.next_node[node]
        return found

    def unknown_syllables(self) -> int:
        """How much of the best path is nouns that the lexicon lacks."""
        node: cython.int = self.ending[self.scanner.unit_at[self.scanner.size]]
        count: cython.int = 0
        while node > 1:
            match: cython.int = self.match[node]
            if self.model.fixed[UNKNOWN] <= self.matches.record[match] <= self.model.fixed[UNKNOWN + 1]:
                count += self.scanner.character_at[self.matches.end[match]]
                count -= self.scanner.character_at[self.matches.start[match]]
            node = self.previous[node]
        return count

    def read(
        self, tokens: list[Token], text: str, origin: cython.Py_ssize_t, klue: cython.bint, node: cython.int = 0
    ) -> None:
        """Append a path's tokens, by default the best path's. `origin` is where the window starts in `text`."""
        model: Model = self.model
        node = node or self.ending[self.scanner.unit_at[self.scanner.size]]
        length: cython.int = 0
        name_end: cython.Py_ssize_t = -1
        while node > 1:
            self.path[length], node, length = self.match[node], self.previous[node], length + 1
        while length:
            length -= 1
            match: cython.int = self.path[length]
            start: cython.Py_ssize_t = origin + self.scanner.character_at[self.matches.start[match]]
            end: cython.Py_ssize_t = origin + self.scanner.character_at[self.matches.end[match] - 1] + 1
            if self.matches.record[match] < model.user_base:
                first: cython.Py_ssize_t = len(tokens)
                self.add_tokens(tokens, text, self.matches.record[match], start, end, klue)
                if klue:
                    name_end = extend_name(tokens, first, name_end)
            else:
                piece: cython.uint = record(model, self.matches.record[match] + 1)
                form = model.user_forms[self.matches.record[match] - model.user_base]
                tokens.append(make_token(form, model.tag(piece >> 10 & 0x7FFFF), start, start + (piece & 31)))

    @cython.cfunc
    def add_tokens(
        self,
        tokens: list[Token],
        text: str,
        at: cython.int,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        klue: cython.bint,
    ) -> cython.void:
        model: Model = self.model
        while True:
            at += 1
            piece: cython.uint = model.records[at]
            morpheme: cython.int = piece >> 10 & 0x7FFFF
            low: cython.Py_ssize_t = start + (piece >> 5 & 31)
            high: cython.Py_ssize_t = start + (piece & 31)
            if klue and model.morphemes[4 * morpheme + 3]:
                self.add_tokens(tokens, text, model.morphemes[4 * morpheme + 3], low, high, False)
            elif form := model.form(morpheme):
                tokens.append(make_token(form, model.tag(morpheme), low, high))
            elif morpheme:
                tokens.append(make_token(text[start:end], model.tag(morpheme), start, end))
            if not piece >> 30 & 1:
                return

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def search(self) -> cython.void:
        """Viterbi. Node 1 is the start of the line."""
        size: cython.int = self.matches.find()
        position: cython.int
        for position in range(size + 1):
            self.ending[position], self.best[position] = 0, NEVER
        self.total[1] = self.last[1] = self.topic[1] = self.socket[1] = self.next_node[1] = 0
        self.ending[0], self.best[0], self.node_count, self.furthest = 1, 0, 2, 0
        spaced_at: cython.int = -1
        for position in range(size):
            if self.matches.resumes[position]:
                spaced_at = self.matches.resumes[position]
                self.ending[spaced_at], self.best[spaced_at] = self.ending[position], self.best[position]
            elif self.ending[position] and self.matches.starting[position]:
                if self.breadth == 1:
                    self.prune(position)
                self.entered = 0
                match: cython.int = self.matches.starting[position] if self.ending[position] else 0
                is_alone: cython.bint = not (self.next_node[self.ending[position]] or self.matches.next[match])
                self.is_forced = match and is_alone and self.furthest <= position and not self.priced
                while match:
                    self.extend_paths(match, position, position == spaced_at)
                    match = self.matches.next[match]
        self.cost = self.total[self.ending[size]]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def prune(self, position: cython.int) -> cython.void:
        """Drop the nodes that are far behind the best one here, or one at the end of a later character."""
        limit: cython.int = self.best[position] + BEAM
        character: cython.int = self.scanner.character_at[position] + 1
        while character <= self.scanner.size and self.scanner.unit_at[character] <= self.furthest:
            limit, character = min(limit, self.best[self.scanner.unit_at[character]] + LAG), character + 1
        node: cython.int = self.ending[position]
        self.ending[position] = 0
        while node:
            following: cython.int = self.next_node[node]
            if self.total[node] <= limit:
                self.next_node[node], self.ending[position] = self.ending[position], node
            node = following

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def extend_paths(self, match: cython.int, position: cython.int, spaced: cython.bint) -> cython.void:
        """Make the match's nodes, one for each of its cheapest ways in."""
        at: cython.int = self.matches.record[match]
        end: cython.int = self.matches.end[match]
        header: cython.uint = record(self.model, at)
        socket: cython.int = header >> 10 & 63
        if not self.matches.wanted[end] & bits_of(socket):
            return
        if at != self.entered:  # unknown nouns of every length come in the same way
            self.enter(at, position, spaced)
        own_cost: cython.int = self.matches.extra[match] + (header & 1023) - COST_BIAS
        if not self.ways or (self.breadth == 1 and self.way_cost[0] + own_cost > self.best[end] + BEAM):
            return
        topic: cython.int = -1 if record(self.model, at + 1) >> 10 & 0x7FFFF else 0
        while True:
            at += 1
            last: cython.int = record(self.model, at) >> 10 & 0x7FFFF
            topic = last if is_content(self.model, last) else topic
            if not record(self.model, at) >> 30 & 1:
                break
        way: cython.int
        for way in range(self.ways - 1, -1, -1):
            node: cython.int = self.place(end, last, socket, self.way_cost[way] + own_cost)
            if node:
                self.match[node], self.previous[node] = match, self.way_from[way]
                self.topic[node] = topic if topic >= 0 else self.topic[self.way_from[way]]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def enter(self, at: cython.int, position: cython.int, spaced: cython.bint) -> cython.void:
        """Find the cheapest ways into an entry, in order of cost."""
        fits: cython.ulonglong = self.model.masks[record(self.model, at) >> 22]
        first: cython.int = record(self.model, at + 1) >> 10 & 0x7FFFF
        clash: cython.int = 0 if position == 0 or fits & sound_of(self.scanner.units[position - 1]) else WRONG_ALLOMORPH
        self.entered, self.ways = at, 0
        node: cython.int = self.ending[position]
        while node:
            if fits & bits_of(self.socket[node]):
                cost: cython.int = self.total[node] + (0 if self.socket[node] else clash)
                if not self.is_forced:
                    cost += self.model.transition(self.topic[node], self.last[node], first, spaced)
                self.keep(node, cost)
            node = self.next_node[node]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def keep(self, previous: cython.int, cost: cython.int) -> cython.void:
        slot: cython.int = self.ways
        while slot and self.way_cost[slot - 1] > cost:
            self.way_cost[slot], self.way_from[slot] = self.way_cost[slot - 1], self.way_from[slot - 1]
            slot -= 1
        self.way_cost[slot], self.way_from[slot] = cost, previous
        self.ways = min(self.ways + 1, self.breadth)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def place(self, end: cython.int, last: cython.int, socket: cython.int, total: cython.int) -> cython.int:
        """A node for a path, or 0. When only the best is wanted, paths that end alike share one."""
        node: cython.int = self.ending[end] if self.breadth == 1 else 0
        while node and not (self.last[node] == last and self.socket[node] == socket):
            node = self.next_node[node]
        if not node:
            node, self.node_count = self.node_count, self.node_count + 1
            self.last[node], self.socket[node] = last, socket
            self.next_node[node], self.ending[end] = self.ending[end], node
        elif total >= self.total[node]:
            return 0
        self.total[node], self.furthest = total, max(self.furthest, end)
        if not socket:
            self.best[end] = min(self.best[end], total)
        return node


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def bits_of(socket: cython.int) -> cython.ulonglong:
    return cython.cast(cython.ulonglong, 1) << socket if socket else ANYWHERE


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def sound_of(unit: cython.int) -> cython.ulonglong:
    """The mask of what ends in this unit: a vowel, ㄹ, another consonant, or a character that may be read any way."""
    return ANYWHERE if unit > 67 else 1 if unit <= 40 else 4 if unit == 48 else 2


@cython.cfunc
def extend_name(tokens: list[Token], first: cython.Py_ssize_t, name_end: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """In KLUE a name takes in the nouns joined to it: 서울중앙지검. Returns where the last name ends."""
    while first < len(tokens):
        token: Token = tokens[first]
        if token.start == name_end and (token.tag is COMMON_NOUN or token.tag is PROPER_NOUN):
            name: Token = tokens[first - 1]
            name.form += token.form
            name.end = name_end = token.end
            del tokens[first]
        else:
            name_end, first = token.end if token.tag is PROPER_NOUN else -1, first + 1
    return name_end


@cython.cfunc
@cython.inline
def make_token(form: str, tag: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> Token:
    token: Token = Token.__new__(Token)
    token.form, token.tag, token.start, token.end = form, tag, start, end
    return token
