"""The word lists as entries. docs/words.md describes their notation."""

import os
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple
from unicodedata import normalize

from toego.errors import ToegoError
from toego.hangul.jamo import is_syllable

DATA_DIR = os.path.join(os.path.dirname(__file__), "data")
SHAPES = ("word", "predicate", "whole", "start", "end", "inside", "ending")
OPENING_SHAPES = ("word", "predicate", "start")  # these begin a word, or follow one in a compound
FLAGS = ("unsure", "chat")
TERM_RULE = "house-term"
DISTINCT_LENGTH = 3  # syllables


class Group(NamedTuple):
    """What the entries under one heading share."""

    rule: str
    shape: str
    flags: tuple[str, ...] = ()
    context: str = ""


class Entry(NamedTuple):
    wrong: str
    rights: tuple[str, ...]
    context: str
    group: Group

    @property
    def is_distinct(self) -> bool:
        """Whether the word is long enough to be recognised in compounds and run-together text too."""
        length = len(self.wrong) - (self.group.shape == "predicate")
        return length >= DISTINCT_LENGTH and " " not in self.wrong and self.group.rule != TERM_RULE


Section = tuple[Group, list[str]]  # the lines stay unparsed until a text comes near them


@cache
def load_sections() -> tuple[Section, ...]:
    names = sorted(name for name in os.listdir(DATA_DIR) if name.endswith(".txt"))
    return tuple(section for name in names for section in _read_sections(os.path.join(DATA_DIR, name)))


def load_entries() -> list[Entry]:
    return [parse_entry(line, group) for group, lines in load_sections() for line in lines]


def parse_entry(line: str, group: Group) -> Entry:
    wrong, rights, *context = line.split("\t")
    alternatives = [rights] if group.rule == TERM_RULE else rights.split("|")
    return Entry(wrong, tuple(alternatives), context[0] if context else group.context, group)


def term_sections(terms: Mapping[str, str]) -> list[Section]:
    """The user's terms. A pair in 다 may be nouns (아젠다) as well as predicates."""
    words, predicates = [], []
    for pair in terms.items():
        wrong, right = (" ".join(normalize("NFC", term).split()) for term in pair)
        if not wrong or not right:
            raise ToegoError(f"a term and its replacement cannot be empty: {pair[0]!r} = {pair[1]!r}")
        words.append(f"{wrong}\t{right}")
        if all(term.endswith("다") and is_syllable(term[-2:-1]) for term in (wrong, right)):
            predicates.append(words[-1])
    return [(Group(TERM_RULE, "word"), words), (Group(TERM_RULE, "predicate"), predicates)]


def _read_sections(path: str) -> Iterator[Section]:
    with open(path, encoding="utf-8") as file:
        sections = file.read().split("\n[")[1:]
    for section in sections:
        heading, *lines = section.split("\n")
        names, _, context = heading.partition("]")
        rule, shape, *flags = names.split()
        yield (
            Group(rule, shape, tuple(flags), context.lstrip("\t")),
            [line for line in lines if line and line[0] != "#"],
        )
