"""Base forms recovered by a noisy channel: a word W comes from the O that maximises P(W|O)·P(O).

Costs are negative natural logarithms of probabilities.
"""

import json
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from math import exp
from operator import itemgetter
from typing import Any, NamedTuple
from zlib import crc32

from toego.errors import ToegoError
from toego.morphology.codes import CODES, GLIDES, Code, decode_split_jamo
from toego.storage.arrays import load_part

EDGE = " "  # pads a word, and stands for anything that is not Hangul
SHIPPED_CODE = CODES["V"]
COST_STEP = 0.1  # stored costs are multiples of this
UNSEEN_UNIT_COST = 12.0
SMALLEST_STACK = 12
_NOT_HANGUL = re.compile(f"[^가-힣ᄀ-ᇿ{''.join(GLIDES)}]")

Lookup = Callable[[str], float | None]
Hypothesis = tuple[float, str, Any]  # its cost, its last units, and its pieces as a chain (earlier pieces, piece)


class Rule(NamedTuple):
    """Between `left` and `right`, the span `base` is written as `surface`."""

    left: str
    base: str
    surface: str
    right: str


class LanguageModel:
    """P(O): an n-gram model in back-off form."""

    def __init__(self, gram_cost: Lookup, backoff_cost: Lookup) -> None:
        self._gram_cost, self._backoff_cost = gram_cost, backoff_cost
        self.cost = lru_cache(1 << 17)(self._cost)

    def _cost(self, gram: str) -> float:
        """Of the last unit, after the others."""
        if not gram:
            return UNSEEN_UNIT_COST
        if (cost := self._gram_cost(gram)) is not None:
            return cost
        return (self._backoff_cost(gram[:-1]) or 0.0) + self.cost(gram[1:])


class Recoverer:
    """A stack decoder over one code's units, with a stack for each position in the word."""

    def __init__(self, code: Code, rules: Iterable[tuple[Rule, float]], language: LanguageModel) -> None:
        self._code, self._language = code, language
        self._rules: dict[str, dict[tuple[str, str], list[tuple[str, float]]]] = {}  # by surface, then by context
        for rule, cost in rules:
            self._rules.setdefault(rule.surface, {}).setdefault((rule.left, rule.right), []).append((rule.base, cost))
        self._prefixes = {surface[: end + 1] for surface in self._rules for end in range(len(surface))}

    def decode(self, units: str, k: int) -> dict[str, float]:
        """The k cheapest base forms, in order, with their costs."""
        size = max(k + k // 5, SMALLEST_STACK)
        masked = _NOT_HANGUL.sub(EDGE, units)
        stacks: dict[int, list[Hypothesis]] = {0: [(0.0, EDGE * (self._code.order - 1), None)]}
        for start, unit in enumerate(units):
            stack = sorted(stacks.pop(start), key=itemgetter(0))[:size]
            stacks.setdefault(start + 1, []).extend(self._extend(stack, masked[start], unit, 0.0))
            for end, base, cost in self._match_rules(masked, start):
                stacks.setdefault(end, []).extend(self._extend(stack, base, base, cost))
        best: dict[str, float] = {}
        for cost, _, pieces in sorted(self._extend(stacks[len(units)], EDGE, "", 0.0), key=itemgetter(0)):
            best.setdefault(_unchain(pieces), cost)
            if len(best) == k:
                break
        return best

    def _match_rules(self, units: str, start: int) -> Iterator[tuple[int, str, float]]:
        """A rule without a context applies wherever none with one gives the same base."""
        end = start + 1
        while end <= len(units) and (surface := units[start:end]) in self._prefixes:
            if rules := self._rules.get(surface):
                context = units[start - 1] if start else EDGE, units[end : end + 1] or EDGE
                for base, cost in dict([*rules.get(("", ""), ()), *rules.get(context, ())]).items():
                    yield end, base, cost
            end += 1

    def _extend(self, stack: list[Hypothesis], scored: str, piece: str, rule_cost: float) -> list[Hypothesis]:
        unit_cost, extended = self._language.cost, []
        for cost, history, pieces in stack:
            for unit in scored:
                gram = history + unit
                cost, history = cost + unit_cost(gram), gram[1:]
            extended.append((cost + rule_cost, history, (pieces, piece)))
        return extended


def recover(word: str, k: int = 10) -> list[tuple[str, float]]:
    """Up to k base forms of a word, the likeliest first: morphemes undone but not split (도왔다 -> 돕았다).

    A probability is the form's share among those that the search kept.
    """
    if k < 1:
        raise ToegoError(f"k must be at least 1, not {k}")
    costs = _load_recoverer().decode(SHIPPED_CODE.encode(word), max(k, 10))
    lowest = min(costs.values())
    weights: dict[str, float] = {}
    for units, cost in costs.items():
        weights.setdefault(decode_split_jamo(units), exp(lowest - cost))
    total = sum(weights.values())
    return [(form, weight / total) for form, weight in weights.items()][:k]


def hash_gram(gram: str) -> int:
    return crc32(gram.encode())


def build_recoverer(arrays: dict[str, Any]) -> Recoverer:
    rules = [(Rule(*fields), cost) for fields, cost in json.loads(bytes(arrays["rules"]))]
    tables = (_make_lookup(arrays[f"{name}_keys"], arrays[f"{name}_costs"]) for name in ("gram", "backoff"))
    return Recoverer(SHIPPED_CODE, rules, LanguageModel(*tables))


@cache
def _load_recoverer() -> Recoverer:
    return build_recoverer(load_part("recovery"))


def _make_lookup(keys: Sequence[int], costs: Sequence[int]) -> Lookup:
    def look_up(gram: str) -> float | None:
        at = bisect_left(keys, key := hash_gram(gram))
        return costs[at] * COST_STEP if at < len(keys) and keys[at] == key else None

    return look_up


def _unchain(pieces: Any) -> str:
    backwards = []
    while pieces:
        pieces, piece = pieces
        backwards.append(piece)
    return "".join(reversed(backwards))
