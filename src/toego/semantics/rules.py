"""Confusion rules, and the file in which they are kept."""

import json
import os
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from toego.errors import ToegoError
from toego.semantics.arguments import ROLES

FORMAT = 1
INFLECTED = ("predicate", "compound")
SCOPES = (*INFLECTED, "word", "phrase", "suffix")
DIRECTIONS = ("before", "after", "both")
SURROUNDINGS = 40  # characters a side that a rule's patterns see
GREATEST_WEIGHT, GREATEST_THRESHOLD = 2000, 1000
OWN_NOUNS = "="  # after a synset's id: its own nouns, without those under it


class NounClass(NamedTuple):
    """A line of a rule's decision: an argument in this class calls for the replacement."""

    role: str
    synset: str
    seen: float
    name: str  # "-" where the wordnet has none
    nouns: list[str]  # the commonest first

    def line(self) -> str:
        return " ".join([self.role, self.synset, f"{self.seen:.1f}", self.name.replace(" ", "_"), *self.nouns])

    def title(self) -> str:
        return self.name if self.name != "-" else "·".join(self.nouns[:3]) or self.synset


class Rule(NamedTuple):
    """When `word` stands for `replacement`: the six parts of a rule in So, Lee and Kwon (2011)."""

    word: str
    scope: str
    help: str
    replacement: str
    direction: str = "both"  # where the argument is looked for
    requires: str = ""  # patterns over the text around the word, which has @ in front of it
    unless: str = ""
    threshold: float = 0.0  # the lead in score that the replacement needs
    enabled: bool = True
    decision: str = ""  # a NounClass a line

    def classes(self) -> dict[tuple[str, str], NounClass]:
        """The decision's classes, by role and synset."""
        return _parse_decision(self.decision)

    def applies(self, text: str, start: int) -> bool:
        """Whether the word at `start` meets the rule's constraints."""
        around = f"{text[max(start - SURROUNDINGS, 0) : start].replace('@', ' ')}@{text[start : start + SURROUNDINGS]}"
        return bool(re.search(self.requires, around)) and not (self.unless and re.search(self.unless, around))


class RuleSet(NamedTuple):
    """Words that are taken for each other, with a rule for each direction."""

    name: str
    rules: list[Rule]
    weights: dict[str, str]  # a word -> a feature and its weight a line; a word that is left out scores 0
    wordnet: str = "shipped"  # or "user"
    article: str = ""
    wrong: str = ""
    right: str = ""

    def to_fields(self) -> dict[str, Any]:
        return self._asdict() | {"rules": [rule._asdict() for rule in self.rules]}

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "RuleSet":
        blank: dict[str, Any] = {"weights": {}}
        return cls(**blank | fields)._replace(rules=[Rule(**rule) for rule in fields["rules"]])


def parse_weights(table: str) -> dict[str, int]:
    cells = table.split()
    return dict(zip(cells[::2], map(int, cells[1::2]), strict=True))


def format_rule_file(rule_set: RuleSet) -> str:
    fields = rule_set.to_fields()
    rules, weights = fields.pop("rules"), fields.pop("weights")
    sections = [
        (
            "# Confusion rules for toego. A line of a decision is: argument, class, count, name, nouns.",
            {"format": FORMAT} | fields,
        ),
        *(("[[rules]]", rule) for rule in rules),
        ("[weights]", {_quote(word): table for word, table in weights.items()}),
    ]
    return "\n".join(
        "".join([f"{head}\n", *(f"{key} = {_quote(value)}\n" for key, value in table.items() if value != "")])
        for head, table in sections
    )


def read_rule_file(path: str | os.PathLike[str]) -> RuleSet:
    import tomllib
    from unicodedata import normalize

    from toego.storage.text import read_text

    try:
        fields = tomllib.loads(normalize("NFC", read_text(path)))
        if (found := fields.pop("format", None)) != FORMAT:
            raise ValueError(f"it must say format = {FORMAT}" + (f", not {found}" if found else ""))
        for fault in _find_faults(fields):
            raise ValueError(fault)
        rule_set = RuleSet.from_fields(fields)
        for rule in rule_set.rules:
            re.compile(rule.requires), re.compile(rule.unless), rule.classes()
        for table in rule_set.weights.values():
            _check_weights(table)
    except (ValueError, OverflowError, RecursionError, re.error) as error:
        raise ToegoError(f"{path}: not a valid confusion rule file: {error}") from error
    return rule_set


def _find_faults(fields: dict[str, Any]) -> Iterator[str]:
    yield from _find_key_faults(fields, RuleSet("", [], {})._asdict(), ("name", "rules"))
    if fields.get("wordnet", "shipped") not in ("shipped", "user"):
        yield "wordnet must be shipped or user"
    for rule in fields["rules"]:
        if not isinstance(rule, dict):
            yield "each rule goes under [[rules]]"
        yield from _find_key_faults(rule, Rule("", "", "", "")._asdict(), Rule._fields[:4])
        yield from _find_rule_faults(Rule(**rule), fields["name"].split("/"))


def _find_rule_faults(rule: Rule, words: list[str]) -> Iterator[str]:
    for key, value, allowed in ("scope", rule.scope, SCOPES), ("direction", rule.direction, DIRECTIONS):
        if value not in allowed:
            yield f"{key} must be one of {', '.join(allowed)}, not {value}"
    if rule.word == rule.replacement:
        yield f"{rule.word} is its own replacement"
    for word in rule.word, rule.replacement:
        if word not in words:
            yield f"the name must list the words with / between them, and it lacks {word}"
        if rule.scope in INFLECTED and not re.fullmatch("[가-힣]+다", word):
            yield f"the predicate {word} must be in its dictionary form, with 다"
        if rule.scope == "compound" and len(word) < 3:
            yield f"{word} is too short for a compound"
    if not abs(rule.threshold) <= GREATEST_THRESHOLD:
        yield f"a threshold is between -{GREATEST_THRESHOLD} and {GREATEST_THRESHOLD}"


def _find_key_faults(table: dict[str, Any], template: dict[str, Any], required: tuple[str, ...]) -> Iterator[str]:
    yield from (f"{key} is missing" for key in required if not table.get(key))
    for key, value in table.items():
        if key not in template:
            yield f"unknown key {key}"
        if not isinstance(value, int | float if key == "threshold" else type(template[key])):
            yield f"{key} has a value of the wrong type"


def _check_weights(table: object) -> None:
    if not isinstance(table, str):
        raise ValueError("a word's weights must be one string")
    for line in table.splitlines():
        if not re.fullmatch(r"(\S+\s+-?\d+)?", line.strip()):
            raise ValueError(f"a line of weights is a feature and a whole number, not {line!r}")
    for feature, weight in parse_weights(table).items():
        if abs(weight) > GREATEST_WEIGHT:
            raise ValueError(f"the weight of {feature} is not between -{GREATEST_WEIGHT} and {GREATEST_WEIGHT}")


@lru_cache(maxsize=256)
def _parse_decision(decision: str) -> dict[tuple[str, str], NounClass]:
    classes = {}
    for line in filter(str.strip, decision.splitlines()):
        cells = line.split()
        if len(cells) < 4 or cells[0] not in ROLES:
            raise ValueError(
                f"a line of a decision is an argument ({', '.join(ROLES)}), class, count and name, not {line!r}"
            )
        role, synset, seen, name, *nouns = cells
        classes[role, synset] = NounClass(role, synset, float(seen), name.replace("_", " "), nouns)
    return classes


def _quote(value: object) -> str:
    """JSON's scalars are TOML's, and its escapes too."""
    if isinstance(value, str) and "\n" in value:
        return '"""\n' + "".join(f"{_quote(line)[1:-1]}\n" for line in value.rstrip("\n").split("\n")) + '"""'
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
