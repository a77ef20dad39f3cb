"""Finds where entries may apply, at a cost that hardly depends on their number."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from operator import add

from toego.proofreading.words.entries import SHAPES, TERM_RULE, Entry, Group, Section, parse_entry
from toego.proofreading.words.inflection import beginnings, paradigm

Bucket = list[tuple[str, Entry]]  # entries, each with the string that it looks for


class Index:
    """Entries by the first two characters of what they look for."""

    def __init__(self, sections: Iterable[Section]) -> None:
        self._lines: dict[str, list[tuple[str, Group]]] = defaultdict(list)
        for group, lines in sections:
            is_predicate = group.shape == "predicate"
            for line in lines:
                if is_predicate and ("\t" in line[:4] or group.rule == TERM_RULE):  # inflection reaches the key
                    for key in {needle[:2] for needle in _needles(parse_entry(line, group))}:
                        self._lines[key].append((line, group))
                else:
                    self._lines[line[:2].removesuffix("\t")].append((line, group))
        self._keys = frozenset(self._lines)
        self._singles = _compile_singles({key: lines for key, lines in self._lines.items() if len(key) == 1})
        self._buckets: dict[str, Bucket] = {}

    def find(self, text: str) -> list[tuple[int, int, Entry]]:
        """Each place where the text spells an entry, or the stem of one."""
        places = []
        for key in {*self._keys.intersection(map(add, text, text[1:])), *self._singles.findall(text)}:
            for needle, entry in self._buckets.get(key) or self._fill(key):
                if needle in text:
                    start = -1
                    while (start := text.find(needle, start + 1)) >= 0:
                        places.append((start, start + len(needle), entry))
        return places

    def _fill(self, key: str) -> Bucket:
        entries = [parse_entry(*line) for line in self._lines.get(key, ())]
        bucket = [(needle, entry) for entry in entries for needle in _needles(entry) if needle[:2] == key]
        self._buckets[key] = bucket
        return bucket


def _needles(entry: Entry) -> list[str]:
    if entry.group.shape != "predicate":
        return [entry.wrong]
    stem = entry.wrong[:-1]
    # Inflecting is too slow to do for every listed predicate, but the user's are few, and may be of any class.
    return list(paradigm(stem, entry.rights[0][:-1])) if entry.group.rule == TERM_RULE else beginnings(stem)


def _compile_singles(lines: Mapping[str, list[tuple[str, Group]]]) -> re.Pattern[str]:
    """Finds the keys of one character. They are frequent, so only at the edge of a word where their shapes say so."""

    def among(*shapes: str) -> str:
        keys = "".join(key for key in lines if any(group.shape in shapes for _, group in lines[key]))
        return f"[{re.escape(keys)}\n]"  # no text has a line end, which keeps the class from being empty

    opens = "(?<![가-힣][가-힣])"
    at_start = f"(?<={among('word', 'predicate', 'start')}){opens}"
    at_end = f"(?![가-힣])(?:(?<={among('end', 'ending')})|(?<={among('whole')}){opens})"
    return re.compile(f"{among(*SHAPES)}(?:{at_start}|{at_end}|(?<={among('inside')}))")
