"""Reads the rule files."""

import os
import re
from collections.abc import Iterable
from functools import cache
from typing import cast

from toego.proofreading.rules.patterns import Pattern
from toego.proposal import Kind, Proposal, RuleInfo

DATA = os.path.join(os.path.dirname(__file__), "data")
# Where two rules make the same edit, the earlier one explains it.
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

_LIST_NAME = re.compile(r"\$(\w+)")
_MARKED = re.compile(r"\{([^{}|]*)\|([^{}|]*)\}")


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

    @property
    def examples(self) -> list[tuple[str, str]]:
        """(wrong, right) pairs."""
        return [(_MARKED.sub(r"\1", text), _MARKED.sub(r"\2", text)) for text in self.marked_examples]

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
    rules: dict[str, Rule] = {}
    lists: dict[str, str] = {}

    def expand(source: str) -> str:
        return _LIST_NAME.sub(lambda name: lists[name[1]], source) if "$" in source else source

    for line in lines:
        if line[0] in "#\n":
            continue
        keyword, rest = line.rstrip().split(None, 1)
        if keyword == "rule":
            name, kind, *article = rest.split(None, 2)
            if name in rules:
                raise ValueError(f"rule {name} is defined twice")
            rule = rules[name] = Rule(name, cast(Kind, kind), "".join(article))
        elif keyword == "fix":
            rule.marked_examples.append(rest)
        elif keyword == "keep":
            rule.lookalikes.append(rest)
        elif keyword in CONFIDENCE:
            rule.patterns.append((Pattern(expand(rest)), keyword))
        elif keyword == "unless":
            rule.exceptions.append(Pattern(expand(rest)))
        elif keyword == "say":
            rule.message = f"{rule.message} {rest}".lstrip()
        elif keyword == "list":
            name, *items = rest.split()
            lists[name] = "|".join([lists[name], *items] if name in lists else items)
        else:
            raise ValueError(f"unknown keyword in a rule file: {line!r}")
    return rules
