"""Training of the recovery model, and the comparison of its ten variants."""

import json
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache
from math import exp, log
from pathlib import Path
from typing import Any, NamedTuple

from toego.morphology.codes import CODES, Code
from toego.morphology.recovery import (
    COST_STEP,
    EDGE,
    SHIPPED_CODE,
    UNSEEN_UNIT_COST,
    LanguageModel,
    Recoverer,
    Rule,
    hash_gram,
)
from toego.storage.arrays import write_arrays
from toego.training.recovery_words import Pair, read_listed_words, read_running_words

FOLDS = 10
TESTED_A_FOLD = 5000
# A: basic, B: extended. P: positive examples only, N: negative too. S: syllables, T: three jamo, V: split jamo.
VARIANTS = ("APS", "APT", "APV", "ANT", "ANV", "BPS", "BPT", "BPV", "BNT", "BNV")
SHIPPED_VARIANT = "ANV"
GENERAL_RULES_A_SURFACE = 2  # the changes seen in the most contexts also apply in unseen ones


class Score(NamedTuple):
    top_ten: float
    top_one: float
    rules: int


@dataclass
class Counts:
    rules: Counter[Rule]
    spans: Counter[str]  # how often a rule's base span occurs in base forms, bare and in its context
    grams: Counter[str]

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.rules + other.rules, self.spans + other.spans, self.grams + other.grams)

    def __sub__(self, other: "Counts") -> "Counts":
        return Counts(self.rules - other.rules, self.spans - other.spans, self.grams - other.grams)


def train(data: Path, cache: Path, model: Path) -> None:
    model.mkdir(parents=True, exist_ok=True)
    write_arrays(model / "recovery.safetensors", pack_model(read_running_words(data) + read_listed_words(data)))


def evaluate(data: Path, cache: Path) -> None:
    words = read_running_words(data)
    print(f"Recovery: {FOLDS}-fold cross-validation over {len(words):,} words, {TESTED_A_FOLD:,} tested in each fold")
    print("variant  top 10   top 1   rules")
    for variant, score in cross_validate(words, read_listed_words(data)).items():
        mark = "  (shipped)" if variant == SHIPPED_VARIANT else ""
        print(f"{variant:7} {score.top_ten:7.2%} {score.top_one:7.2%} {score.rules:7}{mark}")


def pack_model(pairs: list[Pair]) -> dict[str, Any]:
    import numpy as np

    [counts] = count_parts([pairs], SHIPPED_CODE)
    rules = [(rule, round(cost, 2)) for rule, cost in weigh_rules(counts, SHIPPED_VARIANT).items()]
    arrays: dict[str, Any] = {"rules": json.dumps(rules, ensure_ascii=False)}
    for name, costs in zip(("gram", "backoff"), weigh_grams(counts.grams), strict=True):
        keys, steps = zip(
            *sorted((hash_gram(gram), round(cost / COST_STEP)) for gram, cost in costs.items()), strict=True
        )
        arrays |= {f"{name}_keys": np.array(keys, np.uint32), f"{name}_costs": np.array(steps, np.uint8)}
    return arrays


def cross_validate(words: list[Pair], listed: list[Pair]) -> dict[str, Score]:
    """Folds are stretches of running text. The listed words are trained on in every fold, and never tested."""
    folds = [words[len(words) * i // FOLDS : len(words) * (i + 1) // FOLDS] for i in range(FOLDS)]
    tests = [Counter(random.Random(0).sample(fold, min(TESTED_A_FOLD, len(fold)))) for fold in folds]
    scores: dict[str, list[Score]] = {variant: [] for variant in VARIANTS}
    for letter, code in CODES.items():
        *parts, whole = count_parts([*folds, listed], code)
        whole = sum(parts, whole)
        for part, test in zip(parts, tests, strict=True):
            counts = whole - part
            gram_costs, backoff_costs = weigh_grams(counts.grams)
            language = LanguageModel(gram_costs.get, backoff_costs.get)
            for variant in (variant for variant in VARIANTS if variant[2] == letter):
                recoverer = Recoverer(code, weigh_rules(counts, variant).items(), language)
                scores[variant].append(Score(*_score(recoverer, code, test), count_rules(counts, variant)))
    means = {variant: [sum(column) / FOLDS for column in zip(*rows, strict=True)] for variant, rows in scores.items()}
    return {variant: Score(top_ten, top_one, round(rules)) for variant, (top_ten, top_one, rules) in means.items()}


@cache
def extract_rules(surface: str, base: str, context: int) -> tuple[Rule, ...]:
    """A rule for each changed span. A span that is empty on one side takes in a neighbour, the left if it can."""
    spans: list[list[int]] = []
    for start, end, base_start, base_end in _align(surface, base, whole=not context):
        if start == end or base_start == base_end:
            if start and base_start:
                start, base_start = start - 1, base_start - 1
            else:
                end, base_end = end + 1, base_end + 1
        if spans and start <= spans[-1][1]:  # a rule's context has to be unchanged
            start, _, base_start, _ = spans.pop()
        spans.append([start, end, base_start, base_end])
    padded = EDGE * context + surface + EDGE * context
    return tuple(
        Rule(padded[start:][:context], base[base_start:base_end], surface[start:end], padded[end + context :][:context])
        for start, end, base_start, base_end in spans
    )


def count_parts(parts: list[list[Pair]], code: Code) -> list[Counts]:
    encode = cache(code.encode)
    encoded = [Counter((encode(word), encode(base)) for word, base in part) for part in parts]
    rules = [_tally((extract_rules(*pair, code.context), n) for pair, n in part.items()) for part in encoded]
    wanted = {span for part in rules for rule in part for span in (rule.base, _in_context(rule))}
    prefixes = {span[: end + 1] for span in wanted for end in range(len(span))}

    def find_spans(base: str) -> Iterator[str]:
        padded = EDGE * code.context + base + EDGE * code.context
        for start in range(len(padded)):
            end = start + 1
            while end <= len(padded) and (span := padded[start:end]) in prefixes:
                yield span
                end += 1

    def find_grams(base: str) -> Iterator[str]:
        padded = EDGE * (code.order - 1) + base + EDGE
        return (padded[start : start + code.order] for start in range(len(base) + 1))

    return [
        Counts(found, *(_tally((find(base), n) for (_, base), n in part.items()) for find in (find_spans, find_grams)))
        for found, part in zip(rules, encoded, strict=True)
    ]


def weigh_rules(counts: Counts, variant: str) -> dict[Rule, float]:
    """The cost of each rule: a factor of P(W|O)."""
    extended, negative = variant[0] == "B", variant[1] == "N"
    places = counts.spans if negative else _count_changed_places(counts)
    changes = _tally(([(rule.base, rule.surface)], n) for rule, n in counts.rules.items())
    costs = {}
    for rule, n in counts.rules.items():
        local = n / places[_in_context(rule)]
        overall = changes[rule.base, rule.surface] / counts.spans[rule.base] if extended else 1.0
        costs[rule] = -log(local * overall)
    if CODES[variant[2]].context:  # a small corpus shows a change in few of its contexts
        general: Counter[str] = Counter()
        for (base, surface), n in Counter((rule.base, rule.surface) for rule in counts.rules).most_common():
            if general[surface] < GENERAL_RULES_A_SURFACE:
                general[surface] += 1
                costs[Rule("", base, surface, "")] = -log(n / counts.spans[base])
    return costs


def count_rules(counts: Counts, variant: str) -> int:
    """Negative examples add a rule for each place in which a span sometimes stays as it is."""
    unchanged = sum(counts.spans[place] > n for place, n in _count_changed_places(counts).items())
    return len(counts.rules) + (unchanged if variant[1] == "N" else 0)


def weigh_grams(longest: Counter[str]) -> tuple[dict[str, float], dict[str, float]]:
    """The costs of grams and of backing off from their histories, with interpolated Witten-Bell smoothing."""
    levels = [longest]
    while len(next(iter(levels[-1]))) > 1:
        levels.append(Counter(gram[1:] for gram in levels[-1]))  # lower orders count histories, as in Kneser-Ney
    probabilities = {"": exp(-UNSEEN_UNIT_COST)}
    backoffs: dict[str, float] = {}
    for grams in reversed(levels):
        kinds = Counter(gram[:-1] for gram in grams)
        totals = kinds.copy()
        for gram, n in grams.items():
            totals[gram[:-1]] += n
        for gram, n in grams.items():
            probabilities[gram] = (n + kinds[gram[:-1]] * probabilities[gram[1:]]) / totals[gram[:-1]]
        backoffs |= {history: -log(n / totals[history]) for history, n in kinds.items()}
    return {gram: -log(p) for gram, p in probabilities.items() if gram}, backoffs


def _align(surface: str, base: str, *, whole: bool) -> list[tuple[int, int, int, int]]:
    """The changed spans; with `whole`, one span from the first change to the last."""
    if surface == base:
        return []
    shortest = min(len(surface), len(base))
    head = next((i for i in range(shortest) if surface[i] != base[i]), shortest)
    tail = next((i for i in range(shortest - head) if surface[~i] != base[~i]), shortest - head)
    end, base_end = len(surface) - tail, len(base) - tail
    if whole:
        return [(head, end, head, base_end)]
    changes = SequenceMatcher(None, surface[head:end], base[head:base_end]).get_opcodes()
    return [(head + a, head + b, head + c, head + d) for kind, a, b, c, d in changes if kind != "equal"]


def _in_context(rule: Rule) -> str:
    return rule.left + rule.base + rule.right


def _count_changed_places(counts: Counts) -> Counter[str]:
    return _tally(([_in_context(rule)], n) for rule, n in counts.rules.items())


def _tally(groups: Iterable[tuple[Iterable[Any], int]]) -> Counter[Any]:
    counts: dict[Any, int] = {}
    for keys, n in groups:
        for key in keys:
            counts[key] = counts.get(key, 0) + n
    return Counter(counts)


def _score(recoverer: Recoverer, code: Code, test: Counter[Pair]) -> tuple[float, float]:
    included = first = 0
    for (word, base), n in test.items():
        found, wanted = list(recoverer.decode(code.encode(word), 10)), code.encode(base)
        included += n * (wanted in found)
        first += n * (wanted == found[0])
    return included / test.total(), first / test.total()
