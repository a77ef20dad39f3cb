"""A pattern: a focus in brackets, the context on each side of it, and the edit that mends the focus."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from toego.hangul.jamo import FINALS, from_jamo, to_jamo
from toego.proofreading.edits import trim
from toego.proofreading.rules.matching import Matcher


class Site(NamedTuple):
    """Where a focus lies: its span, and the nearest token on each side."""

    start: int
    end: int
    before: int
    after: int
    literal: str = ""  # the focus as the rule file spells it, if it is text


class Pattern:
    def __init__(self, source: str) -> None:
        context, _, self.edit = source.partition(" => ")
        left, _, rest = f" {context} ".partition(" [")
        self.focus, bracket, right = rest.partition("] ")
        if not bracket:
            raise ValueError("a pattern needs a [focus]")
        self.left = left.split()[::-1]  # both sides run outwards from the focus
        self.right = right.split()
        self.is_gap = self.focus in ("_", "+")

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
    def matches(self) -> Callable[..., bool]:
        """`Matcher.matches`, compiled on first use, since most patterns are never triggered on a page."""
        return Matcher(self.left, "" if self.focus[:1] in '_+"' else self.focus, self.right).matches

    def mend(self, text: str, site: Site) -> tuple[int, int, str] | None:
        """The shortest span to replace, and its replacement; None if the edit does not apply to this spelling."""
        edit = self._apply_edit(text, site)
        if edit is None:
            return None
        start, end, new = trim(text, *edit)
        return (start, end, new) if new or start < end else None

    def _apply_edit(self, text: str, site: Site) -> tuple[int, int, str] | None:
        start, end = site.start, site.end
        if not self.edit:
            if site.literal:
                space = " " if "+" in site.literal else ""  # where a space is missing, the others are right
                return start, end, site.literal.replace("_", space).replace("+", " ")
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
