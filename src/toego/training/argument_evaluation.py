"""The argument parser against the heads of the KLUE treebank."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from toego.morphology.analyzer import Analyzer
from toego.semantics.arguments import PREDICATE_TAGS, find_arguments
from toego.semantics.dependents import NOUN_TAGS
from toego.training.corpora import read_lines

ROLES = {"NP_SBJ": "subject", "NP_CMP": "subject", "NP_OBJ": "object", "NP_AJT": "adverbial"}
RELATIVE = "head of a relative clause"  # the treebank has this link, but not the noun's role


class Word(NamedTuple):
    form: str
    tags: list[str]
    head: int  # from 0; -1 for the root
    relation: str


Link = tuple[str, int, int]  # a role, and the numbers of the predicate's word and the noun's


def print_parser_table(treebank: Path) -> None:
    analyzer = Analyzer()
    right, found, wanted = Counter[str](), Counter[str](), Counter[str]()
    for words in read_trees(treebank):
        gold, made = set(gold_links(words)), set(parsed_links(words, analyzer))
        for counter, links in ((right, gold & made), (found, made), (wanted, gold)):
            counter.update(role for role, _, _ in links)
    print(f"{treebank.name[:27]:28}{'found':>7}{'precision':>11}{'recall':>8}")
    for role in ("object", "subject", "adverbial", RELATIVE):
        print(f"{role:28}{found[role]:7}{right[role] / found[role]:11.3f}{right[role] / wanted[role]:8.3f}")


def read_trees(path: Path) -> Iterator[list[Word]]:
    for filled, lines in groupby(read_lines(path), lambda line: bool(line) and not line.startswith("##")):
        if filled:
            rows = (line.split("\t") for line in lines)
            yield [Word(form, tags.split("+"), int(head) - 1, relation) for _, form, _, tags, head, relation in rows]


def gold_links(words: list[Word]) -> Iterator[Link]:
    """A conjunct takes the role of the last conjunct. Words that end in a bound noun are left out."""
    for number, word in enumerate(words):
        if word.relation == "VP_MOD" and _is_noun(words[word.head]):
            while number and words[number].tags[0] == "VX":
                number -= 1
            yield RELATIVE, number, word.head
        elif _is_noun(word):
            while word.relation == "NP_CNJ" and word.head >= 0:
                word = words[word.head]
            if word.relation in ROLES and not PREDICATE_TAGS.isdisjoint(words[word.head].tags):
                yield ROLES[word.relation], word.head, number


def parsed_links(words: list[Word], analyzer: Analyzer) -> Iterator[Link]:
    text = " ".join(word.form for word in words)
    tokens = analyzer.lexemes(text)
    for predicate, noun, role in find_arguments(tokens):
        numbers = text.count(" ", 0, tokens[predicate].start), text.count(" ", 0, tokens[noun].start)
        if numbers[0] != numbers[1]:  # the treebank has no links inside a word
            yield RELATIVE if noun > predicate else role, *numbers


def _is_noun(word: Word) -> bool:
    heads = [tag for tag in word.tags if tag[0] in "NV" or tag in ("SL", "SH", "SN", "XSV", "XSA") if tag != "VCP"]
    return bool(heads) and heads[-1] in NOUN_TAGS
