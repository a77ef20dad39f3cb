"""Finds the entries in a window of text, and the cheapest paths through them."""

import cython
from cython.cimports.toego.hangul.scanner import Scanner, Segment
from cython.cimports.toego.morphology.automaton import Automaton
from cython.cimports.toego.morphology.model import Model
from cython.cimports.toego.morphology.token import Token
from cython.cimports.toego.storage.hashing import extend

from toego.morphology import entries
from toego.storage.hashing import integers

WINDOW = 4096  # characters
LONGEST_UNKNOWN = cython.declare(cython.int, 8)  # syllables
MATCHES = cython.declare(cython.int, 96 * WINDOW)
OPTIONAL_MATCHES = cython.declare(cython.int, 64 * WINDOW)  # the rest is kept for those that guarantee a path
ANYWHERE = cython.declare(cython.ulonglong, entries.ANYWHERE)
COST_BIAS = cython.declare(cython.int, entries.COST_BIAS)
BEAM = cython.declare(cython.int, 10 * entries.NAT)
WRONG_ALLOMORPH = cython.declare(cython.int, 7 * entries.NAT)  # 책를 is still 책 + 를
UNSEEN_ANALYSIS = cython.declare(cython.int, 6 * entries.NAT)
NEVER = cython.declare(cython.int, 1 << 30)
UNKNOWN = cython.declare(cython.int, Segment.SYMBOL + 1)  # the two unknown nouns follow the segments' fixed records
SYLLABLES = cython.declare(cython.int, 11172)


@cython.final
@cython.cclass
class Lattice:
    """Scratch space for one thread. Positions count units (jamo); lists are linked by index, and end in 0."""

    model: Model
    breadth: cython.int  # paths kept for each match
    scanner: Scanner
    match_count: cython.int
    node_count: cython.int
    cost = cython.declare(cython.int, visibility="readonly")  # of the best path
    users: cython.int[::1]  # by character: whether a user's word covers it
    # By position.
    starting: cython.int[::1]  # matches
    ending: cython.int[::1]  # nodes
    resumes: cython.int[::1]  # where spaces that start here end
    wanted: cython.ulonglong[::1]  # the sockets that some match starting here fits
    # By match.
    record: cython.int[::1]
    match_start: cython.int[::1]
    match_end: cython.int[::1]
    extra: cython.int[::1]
    next_match: cython.int[::1]
    # By node: a match reached by one path.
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
    ways: cython.int
    way_cost: cython.int[::1]
    way_from: cython.int[::1]

    def __init__(self, model: Model, breadth: cython.int = 1) -> None:
        self.model, self.breadth = model, breadth
        self.scanner, self.users = Scanner(WINDOW), integers(WINDOW + 1)
        positions = 3 * WINDOW + 8
        self.starting, self.ending, self.resumes, self.path = [integers(positions) for _ in range(4)]
        self.way_cost, self.way_from = integers(breadth + 1), integers(breadth + 1)
        self.wanted = memoryview(bytearray(8 * positions)).cast("Q")
        self.record, self.match_start, self.match_end, self.extra, self.next_match = [
            integers(MATCHES) for _ in range(5)
        ]
        self.match, self.previous, self.total, self.last, self.topic, self.socket, self.next_node = [
            integers(MATCHES * breadth + 2) for _ in range(7)
        ]

    def solve(self, text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> None:
        """Analyse `text[start:end]`, which fits the window."""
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
            if self.model.fixed[UNKNOWN] <= self.record[match] <= self.model.fixed[UNKNOWN + 1]:
                count += self.scanner.character_at[self.match_end[match]]
                count -= self.scanner.character_at[self.match_start[match]]
            node = self.previous[node]
        return count

    def read(
        self, tokens: list[Token], text: str, origin: cython.Py_ssize_t, klue: cython.bint, node: cython.int = 0
    ) -> None:
        """Append a path's tokens, by default the best path's. `origin` is where the window starts in `text`."""
        model: Model = self.model
        node = node or self.ending[self.scanner.unit_at[self.scanner.size]]
        length: cython.int = 0
        while node > 1:
            self.path[length], node, length = self.match[node], self.previous[node], length + 1
        while length:
            length -= 1
            match: cython.int = self.path[length]
            start: cython.Py_ssize_t = origin + self.scanner.character_at[self.match_start[match]]
            end: cython.Py_ssize_t = origin + self.scanner.character_at[self.match_end[match] - 1] + 1
            if self.record[match] < model.user_base:
                self.add_tokens(tokens, text, self.record[match], start, end, klue)
            else:
                piece: cython.uint = model.record(self.record[match] + 1)
                form = model.user_forms[self.record[match] - model.user_base]
                tokens.append(make_token(form, model.tag(piece >> 10 & 0x7FFFF), start, start + (piece & 31)))

    @cython.cfunc
    def add_tokens(
        self, tokens: list, text: str, at: cython.int, start: cython.Py_ssize_t, end: cython.Py_ssize_t, klue: cython.bint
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
        i: cython.int
        position: cython.int = self.scanner.spell_out()
        for i in range(self.scanner.size):
            self.users[i] = False
        for i in range(position + 1):
            self.starting[i] = self.ending[i] = self.resumes[i] = self.wanted[i] = 0
        self.match_count = 1
        if self.model.has_user_words:
            self.add_matches(self.model.user_automaton, 0, position, self.model.user_base, 0)
        start: cython.int = 0
        kind: cython.int
        end: cython.int
        while start < self.scanner.size:
            kind, end = self.scanner.next_segment(start)
            self.add_segment(kind, start, end)
            start = end
        self.connect(position)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_segment(self, kind: cython.int, start: cython.int, end: cython.int) -> cython.void:
        low: cython.int = self.scanner.unit_at[start]
        high: cython.int = self.scanner.unit_at[end]
        self.wanted[high] |= ANYWHERE
        if kind == Segment.SPACE:
            self.resumes[low] = high
            return
        i: cython.int
        key: cython.ulonglong = 0
        users: cython.bint = False
        for i in range(start, end):
            key = extend(key, self.scanner.text[i])
            users |= self.users[i]
        known: cython.int = self.model.word(key) if kind in (Segment.HANGUL, Segment.SYMBOL) else 0
        if known:
            self.add_entries(known, low, high, 0)
        elif kind != Segment.HANGUL:
            self.add_match(self.model.fixed[kind], low, high, 0)
        if kind == Segment.HANGUL and (users or self.breadth > 1 or not known):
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
            while suffix and self.match_count < OPTIONAL_MATCHES:
                if automaton.value(suffix):
                    at: cython.int = base + automaton.value(suffix)
                    start: cython.int = end - (self.model.record(at) >> 16 & 63)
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
                    self.add_match(self.model.fixed[UNKNOWN + kind], self.scanner.unit_at[i], self.scanner.unit_at[j + 1], inner + cost)
                    inner += self.model.unknown[syllable]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_entries(self, at: cython.int, start: cython.int, end: cython.int, extra: cython.int) -> cython.void:
        while True:
            self.add_match(at, start, end, extra)
            at += 1
            while self.model.record(at) >> 30 & 1:
                at += 1
            if not self.model.record(at) >> 31 or self.match_count >= OPTIONAL_MATCHES:
                return
            at += 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def add_match(self, at: cython.int, start: cython.int, end: cython.int, extra: cython.int) -> cython.void:
        match: cython.int = self.match_count
        self.match_count += 1
        self.record[match], self.match_start[match], self.match_end[match], self.extra[match] = at, start, end, extra
        self.next_match[match], self.starting[start] = self.starting[start], match
        self.wanted[start] |= self.model.masks[self.model.record(at) >> 22]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def connect(self, size: cython.int) -> cython.void:
        """Viterbi. Node 1 is the start of the line."""
        self.total[1] = self.last[1] = self.topic[1] = self.socket[1] = self.next_node[1] = 0
        self.ending[0], self.node_count = 1, 2
        position: cython.int
        spaced_at: cython.int = -1
        for position in range(size):
            if self.resumes[position]:
                spaced_at = self.resumes[position]
                self.ending[spaced_at] = self.ending[position]
            elif self.ending[position] and self.starting[position]:
                if self.breadth == 1:
                    self.prune(position)
                self.entered = 0
                match: cython.int = self.starting[position]
                while match:
                    self.extend_paths(match, position, position == spaced_at)
                    match = self.next_match[match]
        self.cost = self.total[self.ending[size]]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def prune(self, position: cython.int) -> cython.void:
        """Drop the nodes that are far behind the best finished word here, and put that one first."""
        best: cython.int = NEVER
        node: cython.int = self.ending[position]
        while node:
            if not self.socket[node]:
                best = min(best, self.total[node])
            node = self.next_node[node]
        node, self.ending[position] = self.ending[position], 0
        leader: cython.int = 0
        while node:
            following: cython.int = self.next_node[node]
            if self.total[node] == best and not leader:
                leader = node
            elif self.total[node] <= best + BEAM:
                self.next_node[node], self.ending[position] = self.ending[position], node
            node = following
        if leader:
            self.next_node[leader], self.ending[position] = self.ending[position], leader

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def extend_paths(self, match: cython.int, position: cython.int, spaced: cython.bint) -> cython.void:
        """Make the match's nodes, one for each of its cheapest ways in."""
        at: cython.int = self.record[match]
        end: cython.int = self.match_end[match]
        header: cython.uint = self.model.record(at)
        socket: cython.int = header >> 10 & 63
        if not self.wanted[end] & bits_of(socket):
            return
        if at != self.entered:  # unknown nouns of every length come in the same way
            self.enter(at, position, spaced)
        if not self.ways:
            return
        topic: cython.int = -1 if self.model.record(at + 1) >> 10 & 0x7FFFF else 0
        while True:
            at += 1
            last: cython.int = self.model.record(at) >> 10 & 0x7FFFF
            topic = last if self.model.is_content(last) else topic
            if not self.model.record(at) >> 30 & 1:
                break
        way: cython.int
        for way in range(self.ways - 1, -1, -1):
            total: cython.int = self.way_cost[way] + self.extra[match] + (header & 1023) - COST_BIAS
            node: cython.int = self.place(end, last, socket, total)
            if node:
                self.match[node], self.previous[node] = match, self.way_from[way]
                self.topic[node] = topic if topic >= 0 else self.topic[self.way_from[way]]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def enter(self, at: cython.int, position: cython.int, spaced: cython.bint) -> cython.void:
        """Find the cheapest ways into an entry, in order of cost."""
        fits: cython.ulonglong = self.model.masks[self.model.record(at) >> 22]
        first: cython.int = self.model.record(at + 1) >> 10 & 0x7FFFF
        clash: cython.int = 0 if position == 0 or fits & sound_of(self.scanner.units[position - 1]) else WRONG_ALLOMORPH
        self.entered, self.ways = at, 0
        node: cython.int = self.ending[position]
        while node:
            if fits & bits_of(self.socket[node]):
                cost: cython.int = self.total[node] + (0 if self.socket[node] else clash)
                if self.ways < self.breadth or cost < self.way_cost[self.ways - 1]:
                    cost += self.model.transition(self.last[node], first, spaced)
                    self.keep(node, cost - self.model.association(self.topic[node], first))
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
        """A node for a path, or 0. When only the best is wanted, one that is beaten already gets none."""
        node: cython.int = self.ending[end] if self.breadth == 1 else 0
        while node and not (self.last[node] == last and self.socket[node] == socket):
            if not self.socket[node] and self.total[node] + BEAM < total:
                return 0
            node = self.next_node[node]
        if not node:
            node, self.node_count = self.node_count, self.node_count + 1
            self.last[node], self.socket[node] = last, socket
            self.next_node[node], self.ending[end] = self.ending[end], node
        elif total >= self.total[node]:
            return 0
        self.total[node] = total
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
@cython.inline
def make_token(form: str, tag: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> Token:
    token: Token = Token.__new__(Token)
    token.form, token.tag, token.start, token.end = form, tag, start, end
    return token
