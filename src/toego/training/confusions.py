"""Training the confusion rules: noun classes by tree cut, and a score by logistic regression."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from tqdm import tqdm

from toego.morphology.analyzer import Analyzer
from toego.morphology.token import Token
from toego.semantics.checks import pack_sets, unpack_sets
from toego.semantics.classes import count_nouns, format_decision, learn_classes
from toego.semantics.context import WEIGHT_UNIT, Context
from toego.semantics.learning import choose_threshold, format_weights
from toego.semantics.occurrences import Finder, Occurrence
from toego.semantics.replacements import fit_replacement
from toego.semantics.rules import OWN_NOUNS, Rule, RuleSet
from toego.semantics.wordnet import open_wordnet
from toego.storage.arrays import write_arrays
from toego.training.confusion_fitting import Design
from toego.training.confusion_sets import NOISY, WRITTEN, Corpus, Entry, Excerpt, collect_uses, read_entries
from toego.training.corpora import DICTIONARY_EXAMPLES

FOLDS = 3
BALANCE = 0.9  # 1 would make a rare word's few uses weigh as much as a common word's many
WRITTEN_WEIGHT = 2.5
OFTEN_MISUSED = 0.25  # of its uses
SMALLEST_WEIGHT = 0.06
MOST_WEIGHTS = 1500
MOST_CLASSES = 300
VAGUE_LEVELS = 4  # of the wordnet, whose names (물체, 속성) tell a reader less than their nouns do
ALARM_RATES = 0.002, 0.02  # the least and the greatest share of a word's right uses that may be flagged
ALARMS_A_RIVAL_USE = 0.007
THRESHOLDS = {True: (1.6, 2.4), False: (3.2, 4.8)}  # the range for a slip that people do make, and for any other
RARITY_COST = 0.3  # added for each factor of e by which the replacement is the rarer word


class Use(NamedTuple):
    word: str
    excerpt: Excerpt
    tokens: Sequence[Token]
    at: Occurrence
    context: Context


class Learnt(NamedTuple):
    rule_set: RuleSet
    vector_weights: list[int]


def train(data: Path, cache: Path, model: Path) -> None:
    from toego.training import word_vectors, wordnet

    wordnet.train(data, model)
    word_vectors.train(data, model)
    entries = read_entries()
    corpus = collect_uses(data, cache, entries)
    write_sets([learn_set(entry, corpus) for entry in tqdm(entries, "confusion sets", unit="set")], model)


def evaluate(data: Path, cache: Path) -> None:
    from toego.training.confusion_evaluation import print_tables

    print_tables(data, cache)


def write_sets(sets: Sequence[Learnt], model: Path) -> None:
    arrays = pack_sets([each.rule_set for each in sets], [weight for each in sets for weight in each.vector_weights])
    write_arrays(model / "confusions.safetensors", arrays)


def read_uses(word: str, scope: str, excerpts: Sequence[Excerpt]) -> Iterator[Use]:
    finder, analyzer, wordnet = Finder([(word, scope)]), Analyzer(), open_wordnet()
    for excerpt in excerpts:
        tokens = analyzer.lexemes(excerpt.text)
        for at in finder.find(excerpt.text, tokens):
            if excerpt.start in (at.start, -1):
                yield Use(word, excerpt, tokens, at, Context(tokens, at, wordnet, named=True))


def gather_uses(entry: Entry, corpus: Corpus) -> list[Use]:
    return [
        use
        for word in entry.words
        for use in read_uses(word, entry.find_scope(), [*entry.written_uses(word), *corpus.uses[word]])
    ]


def learn_set(entry: Entry, corpus: Corpus) -> Learnt:
    article = f"한글 맞춤법 제{entry.article}항" if entry.article else ""
    learnt = Learnt(RuleSet(entry.name, list(entry.rules()), {}, article=article), [])
    uses = gather_uses(entry, corpus)
    if entry.find_scope() != "suffix":  # a suffix is settled by the word that it ends
        learnt = _learn_score(learnt.rule_set, entry, uses, corpus.counts)
    return learnt._replace(rule_set=_add_example(learnt, uses))


def swap(use: Use, wrong: str, scope: str) -> str:
    """The use's text with another word written in its place."""
    text = use.excerpt.text
    end, form = fit_replacement(wrong, scope, text, use.tokens, use.at)
    return text[: use.at.start] + form + text[end:]


def _learn_score(rule_set: RuleSet, entry: Entry, uses: list[Use], counts: Counter[str]) -> Learnt:
    design = Design.from_contexts([use.context for use in uses])
    labels = np.array([entry.words.index(use.word) for use in uses])
    sources = np.array([use.excerpt.source for use in uses])
    trusted = np.isin(sources, [WRITTEN, DICTIONARY_EXAMPLES])
    doubted = ~trusted & (np.isin(sources, list(NOISY)) | np.isin([use.word for use in uses], entry.misused_words))

    def fit(chosen: Any) -> Any:
        sizes = np.bincount(labels[chosen], minlength=len(entry.words))
        balance = (sizes.max() / sizes[labels[chosen]]) ** BALANCE
        importance = balance * np.where(sources[chosen] == WRITTEN, WRITTEN_WEIGHT, 1)
        return design.take(chosen).fit(labels[chosen], importance, len(entry.words))

    # The corpus holds the very errors that we look for. A doubted use counts only if other uses make it plausible:
    # first the trusted ones, which are too few to be strict unless the word is often misused, and then all.
    kept = _find_plausible(design.score(fit(trusted)), labels, doubted, OFTEN_MISUSED)
    scores = np.zeros((len(uses), len(entry.words)))
    folds = _assign_folds(uses, np.where(kept, labels, -1))
    for fold in range(FOLDS):
        scores[folds == fold] = design.take(folds == fold).score(fit(kept & (folds != fold)))
    natural = kept & ~np.isin(sources, [WRITTEN, *NOISY])
    kept &= _find_plausible(scores, labels, doubted, 0)
    weights = fit(kept).T
    decisions = {
        word: _decide([use for use, keep in zip(uses, kept, strict=True) if keep and use.word == word])
        for word in entry.words
    }

    def finish(rule: Rule) -> Rule:
        word, other = entry.words.index(rule.word), entry.words.index(rule.replacement)
        checked = [use.word == rule.word and rule.applies(use.excerpt.text, use.at.start) for use in uses]
        leads = np.append((scores[:, other] - scores[:, word])[natural & checked], 0)
        ratio = (counts[rule.replacement] + 10) / (counts[rule.word] + 10)
        threshold = _choose_threshold(leads, ratio, entry.is_common(rule))
        return rule._replace(threshold=threshold, decision=decisions[rule.replacement])

    named, vectors = np.split(weights[1:] - weights[0], [len(design.names)], axis=1)  # the first word scores 0
    tables = {word: _prune(design.names, row) for word, row in zip(entry.words[1:], named, strict=True)}
    return Learnt(
        rule_set._replace(rules=[finish(rule) for rule in rule_set.rules], weights=tables),
        np.round(vectors * WEIGHT_UNIT).astype(int).ravel().tolist(),
    )


def _assign_folds(uses: list[Use], labels: Any) -> Any:
    """Groups are dealt out in turn for each word. A word with one group only is dealt out use by use."""
    groups = np.array([use.excerpt.group for use in uses])
    folds = np.zeros(len(uses), int)
    for label in set(labels):
        _, numbers = np.unique(groups[labels == label], return_inverse=True)
        folds[labels == label] = (numbers if numbers.max() >= FOLDS else np.arange(len(numbers))) % FOLDS
    return folds


def _find_plausible(scores: Any, labels: Any, doubted: Any, least_share: float) -> Any:
    """The more of a word's doubted uses look wrong, the likelier each must be in order to count as right."""
    chances = 1 / np.exp(scores - scores[np.arange(len(labels)), labels][:, None]).sum(1)
    wrong_shares = np.bincount(labels, doubted & (chances < 0.5)) / (np.bincount(labels, doubted) + 1)
    needed = np.minimum(wrong_shares, np.where(wrong_shares < least_share, 0.02, 0.6))
    return ~doubted | (chances > needed[labels])


def _choose_threshold(leads: Any, ratio: float, common: bool) -> float:
    """`ratio` is how much commoner the replacement is. The sample is small and noisy, so it is heeded within limits."""
    lowest, highest = THRESHOLDS[common] - RARITY_COST * np.clip(np.log(ratio), -4, 2 * common)
    measured = choose_threshold(leads.tolist(), np.clip(ALARMS_A_RIVAL_USE * ratio, *ALARM_RATES), lowest)
    return round(float(min(measured, highest)), 2)


def _prune(names: list[str], weights: Any) -> str:
    strongest = np.argsort(-abs(weights), kind="stable")[:MOST_WEIGHTS]
    return format_weights({names[column]: weights[column] for column in strongest}, SMALLEST_WEIGHT)


def _decide(uses: list[Use]) -> str:
    wordnet = open_wordnet()
    classes = learn_classes(count_nouns((use.tokens, use.context.arguments) for use in uses), wordnet)
    commonest = sorted((c for c in classes if c.seen >= 1), key=lambda c: -c.seen)[:MOST_CLASSES]
    depths = [len(list(wordnet.ancestry(wordnet.numbers[c.synset.removesuffix(OWN_NOUNS)]))) for c in commonest]
    return format_decision(
        c._replace(name="-") if depth <= VAGUE_LEVELS else c for c, depth in zip(commonest, depths, strict=True)
    )


def _add_example(learnt: Learnt, uses: list[Use]) -> RuleSet:
    """The first written use that the rules restore once its word is swapped."""
    rule_set, analyzer = learnt.rule_set, Analyzer()
    [check] = unpack_sets(pack_sets([rule_set], learnt.vector_weights), open_wordnet())
    finder = Finder(check.outline.scopes.items())
    for use in (use for use in uses if use.excerpt.source == WRITTEN):
        for rule in (rule for rule in rule_set.rules if rule.replacement == use.word):
            wrong = swap(use, rule.word, rule.scope)
            tokens = analyzer.lexemes(wrong)
            for found in filter(None, (check.propose(wrong, tokens, at) for at in finder.find(wrong, tokens))):
                if wrong[: found.start] + found.suggestions[0] + wrong[found.end :] == use.excerpt.text:
                    return rule_set._replace(wrong=wrong, right=use.excerpt.text)
    return rule_set
