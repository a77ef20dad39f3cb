"""Finds the few places where a pattern could match, at a cost that does not grow with the number of patterns."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from operator import add, attrgetter

from toego.morphology.token import Token
from toego.proofreading.rules.elements import is_place, read_choices
from toego.proofreading.rules.patterns import MOST_REPEATS, Pattern, Site

_START, _END = attrgetter("start"), attrgetter("end")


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


class Triggers:
    """Text is looked up by its first two characters; a gap or a morpheme, by the morphemes on both sides."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self._literals: dict[str, list[tuple[str, str, int]]] = defaultdict(list)
        self._numbers: list[int] = []  # of the pattern that each bit stands for
        self._is_gap = self._spaced = self._joined = 0
        self._left, self._right = _Side(), _Side()
        for number, pattern in enumerate(patterns):
            if literals := pattern.literals:
                for literal in literals:
                    written = literal.replace("_", " ").replace("+", "")
                    self._literals[written[:2]].append((written, literal, number))
            else:
                self._add_boundary(pattern, 1 << len(self._numbers))
                self._numbers.append(number)
        self._singles = [key for key in self._literals if len(key) == 1]
        self._forms = {form: form for side in (self._left, self._right) for form in side.by_form}
        self._accepted: dict[tuple[str, str], tuple[int, int, int]] = {}

    def find(self, text: str, tokens: Sequence[Token]) -> list[tuple[int, Site]]:
        """(pattern number, site), in the patterns' order."""
        return sorted(self._find_boundaries(text, tokens) + self._find_literals(text, tokens))

    def _add_boundary(self, pattern: Pattern, bit: int) -> None:
        if pattern.focus in ("_", "+"):
            self._is_gap |= bit
            gap, right = pattern.focus, _nearest(pattern.right)
        else:
            gap, right = "".join(pattern.left[:1]), pattern.focus
        self._left.add(_nearest(pattern.left), bit)
        self._right.add(right, bit)
        self._spaced |= bit * (gap != "+")
        self._joined |= bit * (gap != "_")

    def _accept(self, key: tuple[str, str]) -> tuple[int, int, int]:
        right = self._right.accepting(*key)
        self._accepted[key] = bits = self._left.accepting(*key), right & self._spaced, right & self._joined
        return bits

    def _find_boundaries(self, text: str, tokens: Sequence[Token]) -> list[tuple[int, Site]]:
        found = []
        forms, accepted = self._forms, self._accepted
        open_patterns, reached = ~self._is_gap, -1
        for index, token in enumerate(tokens):
            key = forms.get(token.form, ""), token.tag
            as_left, after_space, after_letter = accepted.get(key) or self._accept(key)
            start = token.start
            hits = open_patterns & (after_space if start > reached else after_letter)
            while hits:
                bit = hits & -hits
                hits ^= bit
                number = self._numbers[bit.bit_length() - 1]
                if not bit & self._is_gap:
                    found.append((number, Site(start, token.end, index - 1, index + 1)))
                elif _is_plain_gap(text, reached, start):
                    found.append((number, Site(reached, start, index - 1, index)))
            open_patterns = as_left
            if token.end > reached:
                reached = token.end
        return found

    def _find_literals(self, text: str, tokens: Sequence[Token]) -> list[tuple[int, Site]]:
        found = []
        keys = self._literals.keys() & map(add, text, text[1:])
        keys.update(filter(text.__contains__, self._singles))
        for key in keys:
            for written, literal, number in self._literals[key]:
                if written not in text:
                    continue
                start = -1
                while (start := text.find(written, start + 1)) >= 0:
                    end = start + len(written)
                    before, after = bisect_left(tokens, start, key=_START) - 1, bisect_right(tokens, end, key=_END)
                    found.append((number, Site(start, end, before, after, literal)))
        return found


def _nearest(elements: Sequence[str]) -> str:
    """The morpheme that must stand next to the focus; empty if there is none."""
    element = next((element for element in elements if not is_place(element)), "")
    return "" if element[-1:] in MOST_REPEATS else element


def _is_plain_gap(text: str, start: int, end: int) -> bool:
    """Not inside a shared syllable, nor a tab or a run of spaces that lays the text out."""
    return start <= end and text[start:end] in ("", " ", "\xa0")
