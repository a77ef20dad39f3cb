"""The combining rules: what a stem and an ending become together."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from toego.hangul.jamo import MEDIALS, from_jamo, to_jamo
from toego.morphology.endings import long_form
from toego.storage.tables import read_rows

PREDICATE_TAGS = ("VV", "VA", "VX", "VCP", "VCN", "XSV", "XSA")

_NOTATION = {ord(vowel): chr(0x1161 + i) for i, vowel in enumerate(MEDIALS)} | {
    ord("I"): "[\u1100-\u1112]",
    ord("V"): "[\u1161-\u1175]",
    ord("C"): "[\u11a8-\u11c2]",
}


class Rule(NamedTuple):
    junction: re.Pattern[str]  # over the jamo of "stem+ending"
    results: list[str]


class Combination(NamedTuple):
    ending: str  # in the form that this stem takes
    spellings: list[str]  # of stem and ending together, in jamo, the usual one first


def inflects(tag: str) -> bool:
    return tag.startswith((*PREDICATE_TAGS, "EP"))


@lru_cache(maxsize=4096)
def stem_class(stem: str, tag: str) -> str:
    """The name of the stem's irregular class, or "regular"."""
    mark, jamo = tag.partition("-")[2], to_jamo(stem)
    for tags, pattern, needed, name in _class_rows():
        allowed = needed in ("", mark) and (mark != "R" or name in ("르", "우", "regular"))
        if allowed and tags.match(tag) and pattern.search(jamo):
            return name
    return "regular"


def combine(stem: str, stem_tag: str, ending: str, ending_tag: str) -> Combination:
    """Combine a stem with an ending given in any of its forms."""
    tags, kind = f"{stem_tag}+{ending_tag}", stem_class(stem, stem_tag)
    left, right = to_jamo(stem), to_jamo(long_form(ending, ending_tag))
    if applied := _first_fit("form", tags, kind, f"{left}+{right}"):
        rule, found = applied
        right = rule.results[0] + found.string[found.end() :]
    spellings = [left + right]
    if applied := _first_fit("sound", tags, kind, f"{left}+{right}"):
        rule, found = applied
        before, after = found.string[: found.start()], found.string[found.end() :]
        spellings = [before[: len(before) - r.count("<")] + r.lstrip("<") + after for r in rule.results]
    return Combination(from_jamo(right), spellings)


def _first_fit(step: str, tags: str, kind: str, text: str) -> tuple[Rule, re.Match[str]] | None:
    return next(((rule, found) for rule in _rules_for(step, tags, kind) if (found := rule.junction.search(text))), None)


@lru_cache(maxsize=1024)
def _rules_for(step: str, tags: str, kind: str) -> list[Rule]:
    return [
        Rule(re.compile(_jamo(f"(?:{row['left']})\\+(?:{row['right']})")), _jamo(row["result"]).split("|"))
        for row in _rule_rows()
        if row["step"] == step
        and row["class"] in ("", kind)
        and re.match(f"({row['left_tag']}).*\\+{row['right_tag']}", tags)
    ]


@cache
def _rule_rows() -> list[dict[str, str]]:
    return read_rows(__file__, "combining.tsv")


@cache
def _class_rows() -> list[tuple[re.Pattern[str], re.Pattern[str], str, str]]:
    rows = read_rows(__file__, "classes.tsv")
    return [(re.compile(r["tags"]), re.compile(f"({_jamo(r['stem'])})$"), r["mark"], r["class"]) for r in rows]


def _jamo(notation: str) -> str:
    return to_jamo(notation).translate(_NOTATION)
