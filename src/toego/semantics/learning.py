"""Learning a confusion rule from a user's own text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from math import exp, sqrt
from random import Random
from typing import NamedTuple
from unicodedata import normalize

from toego.errors import ToegoError
from toego.morphology.analyzer import Analyzer
from toego.morphology.lexicon import load_lexicon
from toego.morphology.token import Token
from toego.semantics.classes import count_nouns, format_decision, learn_classes
from toego.semantics.context import WEIGHT_UNIT, Context
from toego.semantics.messages import quote
from toego.semantics.occurrences import TAGS, Finder
from toego.semantics.rules import Rule, RuleSet, format_rule_file
from toego.semantics.wordnet import WordnetSource, open_wordnet

FEWEST_USES = 10
MOST_USES = 5000
FOLDS = 4
PASSES = 6
STEP = 0.25
LOWEST_THRESHOLD = 1.5
ALARM_RATE = 0.005  # the share of a word's right uses that may be flagged
SMALLEST_WEIGHT = 0.05
_TWO_VERBS = re.compile(".+[아어].+다")  # the analyser may take these apart


class Use(NamedTuple):
    word: str
    tokens: Sequence[Token]
    context: Context


def learn_rule_file(words: Sequence[str], texts: Iterable[str], wordnet: WordnetSource = None) -> str:
    """The text of a rule file that tells `words` apart as `texts`, taken to be correct, use them."""
    scopes = dict(_find_scope(normalize("NFC", word).strip()) for word in words)
    if len(scopes) < 2:
        raise ToegoError("a confusion rule needs at least two different words")
    if len(set(scopes.values())) > 1:
        raise ToegoError(f"{', '.join(words)} cannot replace each other: only some of them are predicates")
    net, analyzer = open_wordnet(wordnet), Analyzer()
    if any(map(_TWO_VERBS.fullmatch, scopes)) and min(map(len, scopes)) > 2:
        scopes = dict.fromkeys(scopes, "compound")
    finder = Finder(scopes.items())
    uses: dict[str, list[Use]] = {word: [] for word in scopes}
    for line in (line for text in texts for line in normalize("NFC", text).splitlines()):
        tokens = analyzer.lexemes(line)
        for at in finder.find(line, tokens):
            if len(uses[at.word]) < MOST_USES:
                uses[at.word].append(Use(at.word, tokens, Context(tokens, at, net, named=True)))
    for word, found in uses.items():
        if len(found) < FEWEST_USES:
            raise ToegoError(f"too few examples: the text uses {word} {len(found)} times, and {FEWEST_USES} are needed")
    decisions = {
        word: format_decision(learn_classes(count_nouns((use.tokens, use.context.arguments) for use in found), net))
        for word, found in uses.items()
    }
    everything = [use for found in uses.values() for use in found]
    leads = _cross_validate(everything)
    rules = [
        Rule(
            word,
            scopes[word],
            f"{quote(word, '과')} {quote(other, '은')} 헷갈리기 쉬운 말입니다.",
            other,
            threshold=choose_threshold(leads[word, other], ALARM_RATE, LOWEST_THRESHOLD),
            decision=decisions[other],
        )
        for word, other in permutations(scopes, 2)
    ]
    weights = {word: format_weights(table, SMALLEST_WEIGHT) for word, table in _fit(everything).items()}
    return format_rule_file(RuleSet("/".join(scopes), rules, weights, "shipped" if wordnet is None else "user"))


def choose_threshold(leads: Sequence[float], alarm_rate: float, lowest: float) -> float:
    """The lead that a rival reaches in only `alarm_rate` of a word's right uses."""
    return round(max(sorted(leads, reverse=True)[int(len(leads) * alarm_rate)], lowest), 2)


def format_weights(weights: Mapping[str, float], smallest: float) -> str:
    ranked = sorted(weights.items(), key=lambda item: -item[1])
    kept = ((name, weight) for name, weight in ranked if abs(weight) >= smallest and len(name.split()) == 1)
    return "".join(f"{name} {round(weight * WEIGHT_UNIT)}\n" for name, weight in kept)


def _find_scope(word: str) -> tuple[str, str]:
    """The word as rules name it, and its scope. 결재하다 is checked by its noun."""
    lexicon = load_lexicon()
    if word.endswith("하다") and len(word) > 3 and lexicon.is_known(word[:-2], "NNG"):
        return word[:-2], "word"
    if word.endswith("다") and any(lexicon.is_known(word[:-1], tag) for tag in TAGS["predicate"]):
        return word, "predicate"
    if any(lexicon.is_known(word, tag) for tag in TAGS["word"]):
        return word, "word"
    raise ToegoError(f"unknown verb or noun {word!r}: give a word in its dictionary form, such as 가르치다")


def _cross_validate(uses: list[Use]) -> dict[tuple[str, str], list[float]]:
    """How far each rival leads in a word's right uses, by models that did not see them."""
    leads = defaultdict(list)
    for fold in range(FOLDS):
        weights = _fit([use for number, use in enumerate(uses) if number % FOLDS != fold])
        for use in uses[fold::FOLDS]:
            scores = _score(weights, use)
            for other, score in scores.items():
                leads[use.word, other].append(score - scores[use.word])
    return leads


def _fit(uses: list[Use]) -> dict[str, dict[str, float]]:
    """Logistic regression by AdaGrad, with every word weighing the same, in plain Python: NumPy is optional."""
    counts = Counter(use.word for use in uses)
    sightings = Counter(feature for use in uses for feature in use.context.features)
    weights: dict[str, dict[str, float]] = {word: {} for word in counts}
    squares: dict[tuple[str, str], float] = defaultdict(lambda: 1.0)
    for use in Random(0).sample(uses * PASSES, len(uses) * PASSES):
        scores = _score(weights, use)
        odds = {word: exp(score - max(scores.values())) for word, score in scores.items()}
        for word, table in weights.items():
            error = ((word == use.word) - odds[word] / sum(odds.values())) * len(uses) / len(counts) / counts[use.word]
            for feature in (name for name in use.context.features if sightings[name] > 1):
                squares[word, feature] += error * error
                table[feature] = table.get(feature, 0.0) + STEP * error / sqrt(squares[word, feature])
    return weights


def _score(weights: dict[str, dict[str, float]], use: Use) -> dict[str, float]:
    return {word: sum(table.get(name, 0.0) for name in use.context.features) for word, table in weights.items()}
