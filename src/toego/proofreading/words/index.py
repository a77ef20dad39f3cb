"""Finds where entries may apply, at a cost that hardly depends on their number."""

from collections.abc import Iterable

import cython

from toego.proofreading.regexes import search_end
from toego.proofreading.words.entries import OPENING_SHAPES, TERM_RULE, Entry, Group, Section, parse_entry
from toego.proofreading.words.inflection import beginnings, paradigm

_SLOTS = cython.declare(cython.uint, 1 << 17)
_WINDOW = cython.declare(cython.Py_ssize_t, 24)  # characters on each side that a context sees

Place = tuple[int, int, Entry, bool]  # a span, its entry, and whether the entry's context has seen what follows


@cython.final
@cython.cclass
class Needle:
    """What an entry looks for, whether that must open or close a word, and what must stand around it."""

    text: str
    entry: Entry
    opens: cython.bint
    closes: cython.bint
    context: str

    def __init__(self, text: str, entry: Entry) -> None:
        shape = entry.group.shape
        self.text, self.entry, self.context = text, entry, entry.context
        self.opens = shape == "whole" or (shape in OPENING_SHAPES and not entry.is_distinct)
        self.closes = shape in ("end", "ending", "whole")

    @cython.cfunc
    def fit(self, text: str, start: cython.Py_ssize_t) -> Place | None:
        end: cython.Py_ssize_t = start + len(self.text)
        if (self.opens and is_inside_word(text, start)) or not text.startswith(self.text, start):
            return None
        if self.closes and end < len(text) and _is_syllable(text[end]):
            return None
        if not self.context:
            return start, end, self.entry, False
        low: cython.Py_ssize_t = max(start - _WINDOW, 0)
        stop: cython.Py_ssize_t = text.rfind(". ", low, start)
        low = stop + 2 if stop >= 0 else low
        before, after = text[low:start].replace("~", "!"), text[end : end + _WINDOW].replace("~", "!")
        reach: cython.int = search_end(self.context, f"{before}~{after}")
        return (start, end, self.entry, reach > len(before) + 1) if reach >= 0 else None


@cython.final
@cython.cclass
class Index:
    """Entries by the first two characters of what they look for. A line is parsed when a text first comes near it."""

    _taken: cython.uchar[::1]  # whether any key has this slot
    _lines: dict[str, list[tuple[str, Group]]]
    _needles: dict[str, list[Needle]]

    def __init__(self, sections: Iterable[Section]) -> None:
        self._taken, self._lines, self._needles = bytearray(_SLOTS), {}, {}
        line: str
        for group, lines in sections:
            is_predicate, is_term = group.shape == "predicate", group.rule == TERM_RULE
            for line in lines:
                length: cython.Py_ssize_t = line.find("\t")
                if is_predicate and (length < 4 or is_term):  # inflection reaches the key
                    for key in {spelling[:2] for spelling in _spellings(parse_entry(line, group))}:
                        self._add(key, line, group)
                else:
                    self._add(line[: min(length, 2)], line, group)

    def find(self, text: str) -> list[Place]:
        """Each place where the text spells an entry, or the stem of one, in the entry's context."""
        places: list[Place] = []
        start: cython.Py_ssize_t
        for start in range(len(text)):
            if self._taken[_slot(text[start], "\0")]:
                self._collect(text, start, text[start : start + 1], places)
            if start + 1 < len(text) and text[start + 1] != "\0" and self._taken[_slot(text[start], text[start + 1])]:
                self._collect(text, start, text[start : start + 2], places)
        return places

    @cython.cfunc
    def _add(self, key: str, line: str, group: Group) -> cython.void:
        self._taken[_slot(key[0], key[1] if len(key) > 1 else "\0")] = True
        self._lines.setdefault(key, []).append((line, group))

    @cython.cfunc
    def _collect(self, text: str, start: cython.Py_ssize_t, key: str, places: list[Place]) -> cython.void:
        needles = self._needles.get(key)
        if needles is None:
            needles = self._needles[key] = _parse_needles(key, self._lines.get(key, []))
        needle: Needle
        for needle in needles:
            if place := needle.fit(text, start):
                places.append(place)


@cython.ccall
def is_inside_word(text: str, at: cython.Py_ssize_t) -> cython.bint:
    """Whether the characters on either side of an offset are both Hangul, or both Latin letters or digits."""
    if not 0 < at < len(text):
        return False
    left: cython.Py_UCS4 = text[at - 1]
    right: cython.Py_UCS4 = text[at]
    if left <= "z" and right <= "z":
        return left.isalnum() and right.isalnum()
    return _is_syllable(left) and _is_syllable(right)


@cython.cfunc
@cython.exceptval(check=False)
def _is_syllable(character: cython.Py_UCS4) -> cython.bint:
    return "가" <= character <= "힣"


@cython.cfunc
@cython.exceptval(check=False)
def _slot(first: cython.Py_UCS4, second: cython.Py_UCS4) -> cython.uint:
    return (cython.cast(cython.uint, first) * 40503 + cython.cast(cython.uint, second)) % _SLOTS


def _parse_needles(key: str, lines: list[tuple[str, Group]]) -> list[Needle]:
    entries = [parse_entry(*line) for line in lines]
    return [Needle(spelling, entry) for entry in entries for spelling in _spellings(entry) if spelling[:2] == key]


def _spellings(entry: Entry) -> list[str]:
    if entry.group.shape != "predicate":
        return [entry.wrong]
    stem = entry.wrong.removesuffix("다")
    # Inflecting is too slow to do for every listed predicate, but the user's are few, and may be of any class.
    return (
        list(paradigm(stem, entry.rights[0].removesuffix("다"))) if entry.group.rule == TERM_RULE else beginnings(stem)
    )
