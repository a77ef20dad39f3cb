"""A pattern: a focus in brackets, the context on each side of it, and the edit that mends the focus."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from toego.hangul.jamo import FINALS, from_jamo, to_jamo
from toego.morphology.token import Token
from toego.proofreading.rules.elements import (
    LEFT,
    RIGHT,
    MorphemeTest,
    PlaceTest,
    compile_morpheme,
    compile_place,
    is_place,
)

MOST_REPEATS = {"?": 1, "*": 12}  # bounded, so that matching stays linear in the text


class Site(NamedTuple):
    """Where a focus lies: its span, and the nearest token on each side."""

    start: int
    end: int
    before: int
    after: int
    literal: str = ""  # the focus as the rule file spells it, if it is text


class Step(NamedTuple):
    place: PlaceTest | None
    morpheme: MorphemeTest | None = None
    repeats: int = 0  # if not 0, the morpheme is optional and may occur this many times
    passes_at_edge: bool = False


class Pattern:
    def __init__(self, source: str) -> None:
        context, _, self.edit = source.partition(" => ")
        left, _, rest = f" {context} ".partition(" [")
        self.focus, _, right = rest.partition("] ")
        self.left = left.split()[::-1]  # both sides run outwards from the focus
        self.right = right.split()

    @property
    def literals(self) -> list[str]:
        """The texts that the focus stands for: "[같많]아|돼" is 같아, 많아 and 돼."""
        if not self.focus.startswith('"'):
            return []
        literals = []
        for literal in self.focus.strip('"').split("|"):
            if "[" in literal:
                head, letters, tail = literal.replace("]", "[").split("[")
                literals += [head + letter + tail for letter in letters]
            else:
                literals.append(literal)
        return literals

    @cached_property
    def _steps(self) -> tuple[MorphemeTest | None, list[Step], list[Step]]:
        """Compiled on first use, since most patterns are never triggered on a page."""
        focus = None if self.focus[:1] in '_+"' else compile_morpheme(self.focus)
        return focus, [_compile(e, LEFT) for e in self.left], [_compile(e, RIGHT) for e in self.right]

    def matches(self, text: str, tokens: Sequence[Token], site: Site) -> bool:
        focus, left, right = self._steps
        start, end, before, after, _ = site
        return (
            (focus is None or focus(tokens, before + 1))
            and _walk(right, text, tokens, after, end, RIGHT)
            and _walk(left, text, tokens, before, start, LEFT)
        )

    def mend(self, text: str, site: Site) -> tuple[int, int, str] | None:
        """The shortest span to replace, and its replacement; None if the edit does not apply to this spelling."""
        edit = self._apply_edit(text, site)
        if edit is None:
            return None
        start, end, new = edit
        while new and start < end and text[start] == new[0]:
            start, new = start + 1, new[1:]
        while new and start < end and text[end - 1] == new[-1]:
            end, new = end - 1, new[:-1]
        return (start, end, new) if new or start < end else None

    def _apply_edit(self, text: str, site: Site) -> tuple[int, int, str] | None:
        start, end = site.start, site.end
        if not self.edit:
            if site.literal:
                return start, end, site.literal.replace("_", "").replace("+", " ")
            return start, end, " " if self.focus == "+" else ""
        for change in self.edit.split():
            old, arrow, new = change.replace("_", " ").rpartition(">")
            if not arrow:
                return start, end, new
            # A bare consonant is a final, which may belong to the syllable before the focus.
            first = max(start - 1, 0) if {old[:1], new[:1]} & set(FINALS[1:]) else start
            head, found, tail = to_jamo(text[first:end]).rpartition(to_jamo(old))
            if found:
                return first, end, from_jamo(head + to_jamo(new) + tail)
        return None


def _compile(element: str, way: int) -> Step:
    if is_place(element):
        return Step(compile_place(element, way))
    repeats = MOST_REPEATS.get(element[-1], 0)
    return Step(None, compile_morpheme(element[:-1] if repeats else element), repeats, element[0] == "!")


def _walk(steps: Sequence[Step], text: str, tokens: Sequence[Token], index: int, at: int, way: int) -> bool:
    for number, (place, morpheme, repeats, passes_at_edge) in enumerate(steps):
        if place:
            if not place(text, tokens, index, at):
                return False
            continue
        assert morpheme
        for _ in range(repeats or 1):
            if repeats and _walk(steps[number + 1 :], text, tokens, index, at, way):
                return True
            if not 0 <= index < len(tokens):
                return passes_at_edge and not repeats
            if not morpheme(tokens, index):
                return False
            at = max(at, tokens[index].end) if way == RIGHT else min(at, tokens[index].start)
            index += way
    return True
