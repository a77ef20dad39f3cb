"""Confusion sets packed into arrays, and one set's verdict on an occurrence of its words."""

import json
import zlib
from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, count
from math import exp
from typing import NamedTuple

from toego.morphology.token import Token
from toego.proposal import Proposal
from toego.semantics.context import Context, Scorer, pack_weights
from toego.semantics.decision import Evidence, find_evidence
from toego.semantics.messages import give_reason
from toego.semantics.occurrences import Occurrence
from toego.semantics.replacements import fit_replacement
from toego.semantics.rules import Rule, RuleSet, parse_weights
from toego.semantics.wordnet import Wordnet
from toego.storage.arrays import Arrays

ODDS_AT_THRESHOLD = 3.0  # that a finding is right
UNSCORED_LEAD = 1.0  # given to a rule that has no learnt score, when its classes or constraints are met
AMBIGUITY_COST = 1.0  # the further lead needed where the argument suits the written word in another sense


class Outline(NamedTuple):
    """As much of a set as it takes to see that a word is right, so that its rules are unpacked only when needed."""

    name: str
    scopes: dict[str, str]  # of the words that are checked
    thresholds: dict[str, float]  # the least among each one's rules
    columns: dict[str, int]  # of every word's weights; empty where nothing was learnt
    span: Sequence[int]  # of its packed rules


class SetCheck:
    """One confusion set, ready to judge occurrences of its words."""

    def __init__(self, outline: Outline, arrays: Arrays, scorer: Scorer, wordnet: Wordnet) -> None:
        self.outline, self.wordnet = outline, wordnet
        self._arrays, self._scorer = arrays, scorer

    @cached_property
    def rule_set(self) -> RuleSet:
        """Without its weights."""
        return RuleSet.from_fields(json.loads(zlib.decompress(self._arrays["sets"][slice(*self.outline.span)])))

    def propose(self, text: str, tokens: Sequence[Token], at: Occurrence) -> Proposal | None:
        context = Context(tokens, at, self.wordnet)
        scores = self._scorer.score(context, self.outline.columns)
        if scores and max(scores.values()) - scores[at.word] <= self.outline.thresholds[at.word]:
            return None
        rules = [r for r in self.rule_set.rules if r.word == at.word and r.enabled and r.applies(text, at.start)]
        verdicts = list(self._judge(rules, scores, tokens, context))
        if not verdicts or scores.get(verdicts[0][1].replacement, 0) < max(scores.values(), default=0):
            return None  # also where a third word, whose own rule did not fire, fits best
        lead, rule, evidence = verdicts[0]
        fitted = [fit_replacement(other.replacement, rule.scope, text, tokens, at) for _, other, _ in verdicts]
        end = fitted[0][0]
        suggestions = tuple(dict.fromkeys(form for _, form in fitted if form != text[at.start : end]))
        if not suggestions:
            return None
        message = f"{rule.help} {give_reason(rule, evidence, context)}"
        confidence = 1 / (1 + exp(-lead) / ODDS_AT_THRESHOLD)
        return Proposal(at.start, end, suggestions, self.outline.name, message, "word", confidence)

    def _judge(
        self, rules: list[Rule], scores: dict[str, float], tokens: Sequence[Token], context: Context
    ) -> Iterator[tuple[float, Rule, Evidence | None]]:
        """The rules that fire, the best replacement first, each with how far it passes its threshold."""
        for rule in sorted(rules, key=lambda rule: -scores.get(rule.replacement, 0)):
            reverse = next(
                (r for r in self.rule_set.rules if (r.replacement, r.word) == (rule.word, rule.replacement)), None
            )
            evidence = find_evidence(rule, reverse, tokens, context.arguments, self.wordnet)
            if scores:
                lead = scores[rule.replacement] - scores[rule.word] - rule.threshold
                if (lead := lead - AMBIGUITY_COST * bool(evidence and evidence.ambiguous)) > 0:
                    yield lead, rule, evidence
            elif not rule.decision or (evidence and not evidence.excused):
                yield UNSCORED_LEAD, rule, evidence


def pack_sets(rule_sets: Sequence[RuleSet], vector_weights: Sequence[int] = ()) -> Arrays:
    """`vector_weights` are those of each word that has weights, in turn."""
    packed = [zlib.compress(_to_json(each._replace(weights={}).to_fields())) for each in rule_sets]
    starts, columns = list(accumulate(map(len, packed), initial=0)), count()
    return {
        "outlines": _to_json([_outline(each, columns, starts[n : n + 2]) for n, each in enumerate(rule_sets)]),
        "sets": b"".join(packed),
        "weights": pack_weights(parse_weights(table) for each in rule_sets for table in each.weights.values()),
        "vector-weights": array("h", vector_weights),
    }


def unpack_sets(arrays: Arrays, wordnet: Wordnet) -> list[SetCheck]:
    scorer = Scorer(arrays)
    return [SetCheck(Outline(*row), arrays, scorer, wordnet) for row in json.loads(bytes(arrays["outlines"]))]


def _outline(rule_set: RuleSet, numbers: Iterator[int], span: Sequence[int]) -> Outline:
    rules = [rule for rule in rule_set.rules if rule.enabled]
    thresholds = {rule.word: min(r.threshold for r in rules if r.word == rule.word) for rule in rules}
    columns = {word: -1 for rule in rules for word in (rule.word, rule.replacement) if rule_set.weights}
    columns |= {word: next(numbers) for word in rule_set.weights}
    return Outline(rule_set.name, {rule.word: rule.scope for rule in rules}, thresholds, columns, span)


def _to_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
