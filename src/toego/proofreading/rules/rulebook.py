"""Reads the rule files."""

import os
import re
from collections.abc import Iterable
from functools import cache
from typing import cast, get_args

from toego.proofreading.rules.patterns import Pattern
from toego.proposal import Kind, Proposal, RuleInfo

DATA = os.path.join(os.path.dirname(__file__), "data")
# Where two rules are equally sure of an edit, the earlier one explains it.
FILES = (
    "lists",
    "particles",
    "endings",
    "lookalikes",
    "bound-nouns",
    "numbers",
    "attached",
    "predicates",
    "phrases",
    "compounds",
    "punctuation",
    "honorifics",
    "style",
)
CONFIDENCE = {"safe": 0.99, "likely": 0.93, "maybe": 0.8}

_KINDS = get_args(Kind)
_LIST_NAME = re.compile(r"\$([a-z]+)")
_MARKED = re.compile(r"\{([^{}|]*)\|([^{}|]*)\}")


def unmark(example: str) -> tuple[str, str]:
    """The wrong and the right text of an example in which errors are marked {wrong|right}."""
    return _MARKED.sub(r"\1", example), _MARKED.sub(r"\2", example)


class Rule:
    def __init__(self, name: str, kind: Kind, article: str) -> None:
        self.name = name
        self.kind = kind
        self.article = article
        self.message = ""
        self.patterns: list[tuple[Pattern, str]] = []  # each with its key in CONFIDENCE
        self.exceptions: list[Pattern] = []
        self.marked_examples: list[str] = []
        self.lookalikes: list[str] = []

    def add(self, keyword: str, value: str) -> None:
        if keyword in CONFIDENCE:
            self.patterns.append((Pattern(value), keyword))
        elif keyword == "unless":
            self.exceptions.append(Pattern(value))
        elif keyword == "say":
            self.message = f"{self.message} {value}".lstrip()
        elif keyword == "keep":
            self.lookalikes.append(value)
        elif keyword != "fix":
            raise ValueError("unknown keyword")
        elif _MARKED.search(value):
            self.marked_examples.append(value)
        else:
            raise ValueError("the error must be marked {wrong|right}")

    @property
    def examples(self) -> list[tuple[str, str]]:
        """(wrong, right) pairs."""
        return [unmark(text) for text in self.marked_examples]

    def describe(self) -> RuleInfo:
        return RuleInfo(self.name, self.kind, self.message, self.article, *self.examples[0], self.kind != "style")

    def propose(self, start: int, end: int, new: str, level: str) -> Proposal:
        return Proposal(start, end, (new,), self.name, self.message, self.kind, CONFIDENCE[level], level == "safe")


@cache
def load_rules() -> dict[str, Rule]:
    lines: list[str] = []
    for name in FILES:
        with open(os.path.join(DATA, f"{name}.txt"), encoding="utf-8") as file:
            lines += file
    return parse_rules(lines)


def parse_rules(lines: Iterable[str]) -> dict[str, Rule]:
    """The rules by name. A bad line is a ValueError that quotes it."""
    rules: dict[str, Rule] = {}
    lists: dict[str, str] = {}
    for line in lines:
        if line.strip() and line[0] != "#":
            try:
                _read_line(line, rules, lists)
            except ValueError as error:
                raise ValueError(f"{error}, in the line {line.strip()!r}") from None
    for rule in rules.values():
        if not (rule.message and rule.marked_examples and rule.lookalikes):
            raise ValueError(f"rule {rule.name} needs a say, a fix and a keep line")
    return rules


def _read_line(line: str, rules: dict[str, Rule], lists: dict[str, str]) -> None:
    keyword, _, rest = line.strip().partition(" ")
    rest = rest.lstrip()
    if not rest:
        raise ValueError("nothing follows the keyword")
    if keyword == "list":
        name, *items = _expand(rest, lists).split()
        lists[name] = "|".join([lists[name], *items] if name in lists else items)
    elif keyword == "rule":
        name, kind, article = (*rest.split(None, 2), "", "")[:3]
        if name in rules:
            raise ValueError("the rule is defined twice")
        if kind not in _KINDS:
            raise ValueError(f"the kind must be one of {', '.join(_KINDS)}")
        rules[name] = Rule(name, cast(Kind, kind), article)
    elif rules:
        next(reversed(rules.values())).add(keyword, _expand(rest, lists))
    else:
        raise ValueError("no rule has begun")


def _expand(source: str, lists: dict[str, str]) -> str:
    try:
        return _LIST_NAME.sub(lambda name: lists[name[1]], source) if "$" in source else source
    except KeyError as error:
        raise ValueError(f"no list is named {error}") from None
