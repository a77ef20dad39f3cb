"""Finds where patterns match. It tries each only at the few places where it could, so more patterns cost little."""

from array import array
from collections import defaultdict
from collections.abc import Sequence

import cython
from cython.cimports.toego.morphology.token import Token

from toego.proofreading.rules.elements import MOST_REPEATS, is_place, read_choices
from toego.proofreading.rules.patterns import Pattern, Site

PAIR_SLOTS = cython.declare(cython.Py_ssize_t, 1 << 16)
ALL_BITS = 2**64 - 1


class _Side:
    """Which patterns accept a morpheme on one side of a boundary, as bit sets by its form and by its tag."""

    def __init__(self) -> None:
        self.any_form = 0
        self.by_form: dict[str, int] = defaultdict(int)
        self.by_tag_prefix: dict[str, int] = defaultdict(int)

    def add(self, element: str, bit: int) -> None:
        for choice in read_choices(element.partition("!")[0]):
            if choice.forms and not choice.is_regex:
                for form in choice.forms.split("|"):
                    self.by_form[form] |= bit
            else:
                self.any_form |= bit
            for tag in choice.tags:
                self.by_tag_prefix[tag] |= bit

    def accepting(self, form: str, tag: str) -> int:
        by_tag = 0
        for length in range(len(tag) + 1):
            by_tag |= self.by_tag_prefix.get(tag[:length], 0)
        return by_tag & (self.any_form | self.by_form.get(form, 0))


@cython.final
@cython.cclass
class _Role:
    """The patterns that a morpheme fits, a bit each: before a boundary, after a space, and after a letter."""

    before: cython.const[cython.ulonglong][::1]
    after_space: cython.const[cython.ulonglong][::1]
    after_letter: cython.const[cython.ulonglong][::1]

    def __init__(self, size: int, *bit_sets: int) -> None:
        self.before, self.after_space, self.after_letter = [
            array("Q", [bits >> shift & ALL_BITS for shift in range(0, size, 64)]) for bits in bit_sets
        ]


@cython.final
@cython.cclass
class Triggers:
    """Text is looked up by its first two characters; a gap or a morpheme, by the morphemes on both sides."""

    patterns: list[Pattern]
    literals: dict[int, list[tuple[str, str, int]]]  # by slot: as written, as the rule file spells it, its pattern
    is_slot_used: bytearray
    numbers: list[int]  # of the pattern that each bit stands for
    left: _Side
    right: _Side
    spaced: int
    joined: int
    roles: dict[str, dict[str, _Role]]  # by form, then by tag
    other_roles: dict[str, _Role]  # of the forms that no pattern names
    start_of_text: _Role

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self.patterns, self.literals, self.is_slot_used = list(patterns), {}, bytearray(PAIR_SLOTS)
        self.numbers, self.left, self.right, self.spaced, self.joined = [], _Side(), _Side(), 0, 0
        for number, pattern in enumerate(patterns):
            if literals := pattern.literals:
                for literal in literals:
                    self._add_literal(literal, number)
            else:
                self._add_boundary(pattern, number)
        self.roles, self.other_roles = {form: {} for form in (*self.left.by_form, *self.right.by_form)}, {}
        self.start_of_text = self._role((1 << len(self.numbers)) - 1, 0)

    def find(self, text: str, tokens: list[Token]) -> list[tuple[int, Site]]:
        """(pattern number, site) for each match, in the patterns' order."""
        found: list[tuple[int, Site]] = []
        self._find_at_boundaries(text, tokens, found)
        self._find_literals(text, tokens, found)
        found.sort()
        return found

    @cython.cfunc
    def _add_literal(self, literal: str, number: int) -> None:
        written: str = literal.replace("_", " ").replace("+", "")
        slot: cython.Py_ssize_t = _slot(written[0], written[1] if len(written) > 1 else "\0")
        self.is_slot_used[slot] = 1
        self.literals.setdefault(slot, []).append((written, literal, number))

    @cython.cfunc
    def _add_boundary(self, pattern: Pattern, number: int) -> None:
        bit = 1 << cython.cast(object, len(self.numbers))
        self.numbers.append(number)
        if pattern.is_gap:
            gap, right = pattern.focus, _nearest(pattern.right)
        else:
            gap, right = "".join(pattern.left[:1]), pattern.focus
        self.left.add(_nearest(pattern.left), bit)
        self.right.add(right, bit)
        self.spaced |= bit * (gap != "+")
        self.joined |= bit * (gap != "_")

    @cython.cfunc
    def _role(self, left: int, right: int) -> _Role:
        return _Role(len(self.numbers) + 1, left, right & self.spaced, right & self.joined)

    @cython.cfunc
    def _role_of(self, token: Token) -> _Role:
        by_tag: dict[str, _Role] = self.roles.get(token.form, self.other_roles)
        role = by_tag.get(token.tag)
        if role is None:
            left, right = self.left.accepting(token.form, token.tag), self.right.accepting(token.form, token.tag)
            role = by_tag[token.tag] = self._role(left, right)
        return role

    @cython.cfunc
    def _find_at_boundaries(self, text: str, tokens: list[Token], found: list[tuple[int, Site]]) -> None:
        previous: _Role = self.start_of_text
        reached: cython.Py_ssize_t = -1
        index: cython.Py_ssize_t
        block: cython.Py_ssize_t
        for index in range(len(tokens)):
            token: Token = tokens[index]
            role: _Role = self._role_of(token)
            for block in range(role.before.shape[0]):
                hits: cython.ulonglong = role.after_space[block] if token.start > reached else role.after_letter[block]
                hits &= previous.before[block]
                bit: cython.Py_ssize_t = 64 * block
                while hits:
                    if hits & 1:
                        self._try_boundary(self.numbers[bit], text, tokens, index, reached, found)
                    hits, bit = hits >> 1, bit + 1
            previous, reached = role, max(reached, token.end)

    @cython.cfunc
    def _try_boundary(
        self,
        number: int,
        text: str,
        tokens: list[Token],
        index: cython.Py_ssize_t,
        reached: cython.Py_ssize_t,
        found: list[tuple[int, Site]],
    ) -> None:
        pattern, token = self.patterns[number], cython.cast(Token, tokens[index])
        if not pattern.is_gap:
            if pattern.matches(text, tokens, token.start, token.end, index - 1, index + 1):
                found.append((number, Site(token.start, token.end, index - 1, index + 1)))
        # Not inside a shared syllable, nor a tab or a run of spaces that lays the text out.
        elif reached == token.start or (0 <= reached == token.start - 1 and text[reached] in " \xa0"):  # noqa: SIM102
            if pattern.matches(text, tokens, reached, token.start, index - 1, index):
                found.append((number, Site(reached, token.start, index - 1, index)))

    @cython.cfunc
    def _find_literals(self, text: str, tokens: list[Token], found: list[tuple[int, Site]]) -> None:
        is_used: cython.p_const_uchar = self.is_slot_used
        at: cython.Py_ssize_t
        for at in range(len(text)):
            single: cython.Py_ssize_t = _slot(text[at], "\0")
            pair: cython.Py_ssize_t = _slot(text[at], text[at + 1]) if at + 1 < len(text) else single
            if is_used[single]:
                self._try_literals(self.literals[single], text, tokens, at, found)
            if is_used[pair] and pair != single:
                self._try_literals(self.literals[pair], text, tokens, at, found)

    @cython.cfunc
    def _try_literals(
        self,
        literals: list[tuple[str, str, int]],
        text: str,
        tokens: list[Token],
        start: cython.Py_ssize_t,
        found: list[tuple[int, Site]],
    ) -> None:
        written: str
        for written, literal, number in literals:
            if text.startswith(written, start):
                end: cython.Py_ssize_t = start + len(written)
                before: cython.Py_ssize_t = _count_starting_before(tokens, start) - 1
                after: cython.Py_ssize_t = max(before, 0)
                while after < len(tokens) and cython.cast(Token, tokens[after]).end <= end:
                    after += 1
                if self.patterns[number].matches(text, tokens, start, end, before, after):
                    found.append((number, Site(start, end, before, after, literal)))


@cython.cfunc
@cython.exceptval(check=False)
def _slot(first: cython.Py_UCS4, second: cython.Py_UCS4) -> cython.Py_ssize_t:
    return (cython.cast(cython.Py_ssize_t, first) * 4099 + cython.cast(cython.Py_ssize_t, second)) & (PAIR_SLOTS - 1)


@cython.cfunc
def _count_starting_before(tokens: list[Token], at: cython.Py_ssize_t) -> cython.Py_ssize_t:
    low: cython.Py_ssize_t = 0
    high: cython.Py_ssize_t = len(tokens)
    while low < high:
        middle: cython.Py_ssize_t = (low + high) // 2
        if cython.cast(Token, tokens[middle]).start < at:
            low = middle + 1
        else:
            high = middle
    return low


def _nearest(elements: Sequence[str]) -> str:
    """The morpheme that must stand next to the focus; empty if there is none."""
    for element in elements:
        if not is_place(element):
            return "" if element.endswith(tuple(MOST_REPEATS)) else element
    return ""
