"""Training the confusion rules: noun classes by tree cut, and a score by logistic regression."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from toego.morphology.analyzer import Analyzer
from toego.morphology.token import Token
from toego.semantics.classes import count_nouns, format_decision, learn_classes
from toego.semantics.confusions import SetCheck, list_triggers
from toego.semantics.context import WEIGHT_UNIT, Context, read_context
from toego.semantics.learning import choose_threshold, format_weights
from toego.semantics.occurrences import Finder, Occurrence, fit_replacement, meets_constraints
from toego.semantics.rules import Rule, RuleSet
from toego.semantics.vectors import DIMENSIONS, SCALE, ZERO, add_vectors
from toego.semantics.wordnet import open_wordnet
from toego.storage.arrays import write_arrays
from toego.training.confusion_sets import NOISY, WRITTEN, Corpus, Entry, Excerpt, collect_uses, read_entries
from toego.training.corpora import DICTIONARY_EXAMPLES

MOST_USES = 5000
FOLDS = 3
INVERSE_PENALTY = 0.7
BALANCE = 0.7  # 1 would make a rare word's few uses weigh as much as a common word's many
WRITTEN_WEIGHT = 2.0
SMALLEST_WEIGHT = 0.08
MOST_WEIGHTS = 1500
MOST_CLASSES = 120
ALARM_RATES = 0.002, 0.02  # the least and the greatest share of a word's right uses that may be flagged
ALARMS_A_RIVAL_USE = 0.008
LOWEST_THRESHOLDS = {True: 1.6, False: 2.6}  # for a word that people do write in error, and for any other
RARITY_COST = 0.35  # added for each factor of e by which the replacement is the rarer word
THRESHOLD_RANGE = {True: 1.2, False: 2.0}


class Use(NamedTuple):
    word: str
    excerpt: Excerpt
    tokens: Sequence[Token]
    at: Occurrence
    context: Context


def train(data: Path, cache: Path, model: Path) -> None:
    from toego.training import word_vectors, wordnet

    wordnet.train(data, model)
    word_vectors.train(cache, model)
    entries = read_entries()
    corpus = collect_uses(data, cache, entries)
    write_sets([learn_set(entry, corpus) for entry in tqdm(entries, "confusion sets", unit="set")], model)


def evaluate(data: Path, cache: Path) -> None:
    from toego.training.confusion_evaluation import print_tables

    print_tables(data, cache)


def write_sets(rule_sets: list[RuleSet], model: Path) -> None:
    packed = [json.dumps(s.to_fields(), ensure_ascii=False, separators=(",", ":")).encode() for s in rule_sets]
    arrays = {
        "index": json.dumps({s.name: list_triggers(s) for s in rule_sets}, ensure_ascii=False),
        "starts": np.array([*accumulate(map(len, packed), initial=0)], np.uint32),
        "sets": b"".join(packed),
    }
    write_arrays(model / "confusions.safetensors", arrays)


def read_uses(word: str, scope: str, excerpts: Sequence[Excerpt]) -> Iterator[Use]:
    finder, analyzer, wordnet = Finder([(word, scope)]), Analyzer(), open_wordnet()
    for excerpt in excerpts:
        tokens = analyzer.lexemes(excerpt.text)
        for at in finder.find(excerpt.text, tokens):
            if excerpt.start in (at.start, -1):
                yield Use(word, excerpt, tokens, at, read_context(tokens, at, wordnet))


def gather_uses(entry: Entry, corpus: Corpus) -> list[Use]:
    return [
        use
        for word in entry.words
        for use in read_uses(word, entry.find_scope(), [*entry.written_uses(word), *corpus.uses[word][:MOST_USES]])
    ]


def learn_set(entry: Entry, corpus: Corpus) -> RuleSet:
    article = f"한글 맞춤법 제{entry.article}항" if entry.article else ""
    rule_set = RuleSet(entry.name, list(entry.rules()), {}, {}, article=article)
    uses = gather_uses(entry, corpus)
    if entry.find_scope() != "suffix":  # a suffix is settled by the word that it ends
        rule_set = _learn_score(rule_set, entry, uses, corpus.counts)
    return _add_example(rule_set, uses)


def _learn_score(rule_set: RuleSet, entry: Entry, uses: list[Use], counts: Counter[str]) -> RuleSet:
    names, features = _vectorise(uses)
    labels = np.array([entry.words.index(use.word) for use in uses])
    sources = np.array([use.excerpt.source for use in uses])
    trusted = np.isin(sources, [WRITTEN, DICTIONARY_EXAMPLES])
    doubted = ~trusted & (np.isin(sources, list(NOISY)) | np.isin([use.word for use in uses], entry.misused))
    if len(set(labels[trusted])) < len(entry.words):
        raise ValueError(f"{entry.name}: the analyser finds a word of this set in none of its examples")

    def fit(chosen: Any) -> Any:
        sizes = np.bincount(labels[chosen])
        weights = (sizes.max() / sizes[labels[chosen]]) ** BALANCE * np.where(
            sources[chosen] == WRITTEN, WRITTEN_WEIGHT, 1
        )
        model = LogisticRegression(C=INVERSE_PENALTY, fit_intercept=False, tol=5e-4, max_iter=300)
        weights = model.fit(features[chosen], labels[chosen], sample_weight=weights).coef_
        return np.vstack([0 * weights, weights]) if len(weights) == 1 else weights - weights[0]

    # The corpus holds the very errors that we look for. A doubted use counts only if the other uses make it plausible.
    kept = _find_plausible(features @ fit(trusted).T, labels, doubted)
    scores = np.zeros((len(uses), len(entry.words)))
    folds = _assign_folds(uses, np.where(kept, labels, -1))
    for fold in range(FOLDS):
        scores[folds == fold] = features[folds == fold] @ fit(kept & (folds != fold)).T
    natural = kept & ~np.isin(sources, [WRITTEN, *NOISY])
    kept &= _find_plausible(scores, labels, doubted)
    weights = fit(kept)

    def finish(rule: Rule) -> Rule:
        word, other = entry.words.index(rule.word), entry.words.index(rule.replacement)
        checked = [meets_constraints(rule, use.excerpt.text, use.at) for use in uses]
        leads = np.append((scores[:, other] - scores[:, word])[natural & (labels == word) & checked], 0)
        ratio = (counts[rule.replacement] + 10) / (counts[rule.word] + 10)
        threshold = _choose_threshold(leads, ratio, rule.word in entry.misused)
        return rule._replace(threshold=threshold, decision=decisions[rule.replacement])

    decisions = {
        word: _decide([use for use, keep in zip(uses, kept, strict=True) if keep and use.word == word])
        for word in entry.words
    }
    rivals = dict(zip(entry.words[1:], weights[1:], strict=True))
    return rule_set._replace(
        rules=[finish(rule) for rule in rule_set.rules],
        weights={word: _prune(names, row[: len(names)]) for word, row in rivals.items()},
        vectors={
            word: np.round(row[len(names) :] * WEIGHT_UNIT).astype(int).reshape(-1, DIMENSIONS).tolist()
            for word, row in rivals.items()
        },
    )


def _vectorise(uses: list[Use]) -> tuple[list[str], Any]:
    vectoriser = CountVectorizer(analyzer=list, min_df=2)
    counts = vectoriser.fit_transform([use.context.features for use in uses])
    dense = np.zeros((len(uses), len(uses[0].context.slots), DIMENSIONS))
    for row, use in enumerate(uses):
        for slot, (vector, count) in enumerate(map(add_vectors, use.context.slots)):
            if count:
                dense[row, slot] = (np.array(vector) - count * ZERO) / (SCALE * count**0.5)
    matrix = sparse.hstack([counts, sparse.csr_matrix(dense.reshape(len(uses), -1))], "csr")
    return vectoriser.get_feature_names_out().tolist(), matrix


def _assign_folds(uses: list[Use], labels: Any) -> Any:
    """Groups are dealt out in turn for each word. A word with one group only is dealt out use by use."""
    groups = np.array([use.excerpt.group for use in uses])
    folds = np.zeros(len(uses), int)
    for label in set(labels):
        _, numbers = np.unique(groups[labels == label], return_inverse=True)
        folds[labels == label] = (numbers if numbers.max() >= FOLDS else np.arange(len(numbers))) % FOLDS
    return folds


def _find_plausible(scores: Any, labels: Any, doubted: Any) -> Any:
    """The more of a word's doubted uses look wrong, the likelier each must be in order to count as right."""
    chances = 1 / np.exp(scores - scores[np.arange(len(labels)), labels][:, None]).sum(1)
    wrong_shares = np.bincount(labels, doubted & (chances < 0.5)) / (np.bincount(labels, doubted) + 1)
    return ~doubted | (chances > np.minimum(wrong_shares, 0.6)[labels])


def _choose_threshold(leads: Any, ratio: float, misused: bool) -> float:
    """`ratio` is how much commoner the replacement is. The sample is small and noisy, so it is heeded within limits."""
    lowest = LOWEST_THRESHOLDS[misused] - RARITY_COST * float(np.clip(np.log(ratio), -4, 2))
    measured = choose_threshold(leads.tolist(), np.clip(ALARMS_A_RIVAL_USE * ratio, *ALARM_RATES), lowest)
    return round(min(measured, lowest + THRESHOLD_RANGE[misused]), 2)


def _prune(names: list[str], weights: Any) -> str:
    strongest = np.argsort(-abs(weights), kind="stable")[:MOST_WEIGHTS]
    return format_weights({names[column]: weights[column] for column in strongest}, SMALLEST_WEIGHT)


def _decide(uses: list[Use]) -> str:
    classes = learn_classes(count_nouns((use.tokens, use.context.arguments) for use in uses), open_wordnet())
    return format_decision(sorted(classes, key=lambda noun_class: -noun_class.seen)[:MOST_CLASSES])


def swap(use: Use, wrong: str, scope: str) -> str:
    """The use's text with another word written in its place."""
    text = use.excerpt.text
    end, form = fit_replacement(wrong, scope, text, use.tokens, use.at)
    return text[: use.at.start] + form + text[end:]


def _add_example(rule_set: RuleSet, uses: list[Use]) -> RuleSet:
    """The first written use that the rules restore once its word is swapped."""
    check, finder, analyzer = SetCheck(rule_set, open_wordnet()), Finder(list_triggers(rule_set)), Analyzer()
    for use in (use for use in uses if use.excerpt.source == WRITTEN):
        for rule in (rule for rule in rule_set.rules if rule.replacement == use.word):
            wrong = swap(use, rule.word, rule.scope)
            tokens = analyzer.lexemes(wrong)
            for found in filter(None, (check.propose(wrong, tokens, at) for at in finder.find(wrong, tokens))):
                if wrong[: found.start] + found.suggestions[0] + wrong[found.end :] == use.excerpt.text:
                    return rule_set._replace(wrong=wrong, right=use.excerpt.text)
    return rule_set
