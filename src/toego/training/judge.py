"""Trains the judge on real fixes, and on held-out text with and without injected errors."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from tqdm import tqdm

from toego.correction.corrector import Corrector
from toego.correction.decoder import Change
from toego.morphology.analyzer import Analyzer
from toego.proofreading.evidence import gather_cases
from toego.storage.arrays import Arrays, write_arrays
from toego.training.cleaning import Cleaner
from toego.training.corpora import DICTIONARY_EXAMPLES, read_real_fixes, read_text
from toego.training.edited_text import EDITED
from toego.training.injection import Injector

SENTENCES = 3500  # from each source at most, times its weight
REAL_WEIGHT, INJECTED_WEIGHT = 2.0, 0.35  # against a sentence of held-out text, times its source's weight
# Added to the log odds: errors are rarer in what people check than in this mixture.
PRIOR = {"spaces": -0.8, "letters": 0.0}


def train(data: Path, cache: Path, model: Path) -> None:
    analyzer, decoder = Analyzer(), Corrector().decoder
    rows: dict[str, list[list[float]]] = {name: [] for name in PRIOR}
    for typed, meant, weight, only_near_errors in tqdm(list(_examples(data)), "weighing changes", unit="sentence"):
        for cases in gather_cases(typed, analyzer.lexemes(typed), decoder, analyzer, True):
            for change, features, *_ in cases:
                is_new = not only_near_errors or typed[max(change.start - 4, 0) : change.end + 4] not in meant
                if features and is_new:
                    rows["letters" if change.slip else "spaces"].append([is_right(typed, meant, change), weight, *features])
    arrays: Arrays = {}
    for name, table in rows.items():
        arrays |= {f"{name}.{key}": value for key, value in _fit(np.array(table, np.float32), PRIOR[name]).items()}
    write_arrays(model / "judge.safetensors", arrays)


def held_out_sentences(data: Path) -> Iterator[tuple[str, int]]:
    """Sentences that no model has seen, cleaned by the safe rules, each with its source's weight."""
    cleaner = Cleaner()
    for source in EDITED:
        lines = read_text(data, source.name, held_out=True)
        sentences = [each.text for line in lines for each in cleaner.analyzer.split_sentences(line) if len(each.text) < 300]
        Random(0).shuffle(sentences)
        for sentence in sentences[: SENTENCES * source.weight * (1 + source.name.startswith("wikipedia"))]:
            yield sentence if source.name == DICTIONARY_EXAMPLES else cleaner.clean(sentence), source.weight


def is_right(typed: str, meant: str, change: Change) -> bool:
    if typed == meant:
        return False
    letters, wanted = ("".join(text.split()) for text in (typed, meant))
    if change.slip:
        changed = "".join((typed[: change.start] + change.replacement + typed[change.end :]).split())
        return _distance(changed, wanted) == _distance(letters, wanted) - _distance(letters, changed)
    at = len("".join(typed[: change.start].split()))
    for _, i, i_end, j, j_end in SequenceMatcher(None, letters, wanted, autojunk=False).get_opcodes():
        if i <= at < i_end:
            return (min(j + at - i, j_end) in accumulate(map(len, meant.split()))) == bool(change.replacement)
    return False


def _examples(data: Path) -> Iterator[tuple[str, str, float, bool]]:
    """What was typed, what was meant, its weight, and whether only the changes at its errors are news."""
    injector = Injector(data, seed=0)
    cleaner = Cleaner()
    for wrong, right in read_real_fixes(data):
        yield wrong, cleaner.clean(right), REAL_WEIGHT, False
    errors = (injector.misspell, injector.drop_space, injector.add_space, injector.run_together)
    for sentence, weight in held_out_sentences(data):
        yield sentence, sentence, weight**0.5, False
        [inject] = injector.random.choices(errors, (10, 5, 3, 1 if len(sentence) < 40 else 0))
        typed = inject(sentence)
        if inject == injector.run_together and injector.random.random() < 0.4:
            typed = injector.misspell(typed)
        if typed != sentence:
            yield typed, sentence, INJECTED_WEIGHT * weight**0.5, True


def _distance(first: str, second: str) -> int:
    blocks = SequenceMatcher(None, first, second, autojunk=False).get_matching_blocks()
    return len(first) + len(second) - 2 * sum(block.size for block in blocks)


def _fit(table: Any, prior: float) -> Arrays:
    labels, weights, features = table[:, 0], table[:, 1], table[:, 2:]
    booster = HistGradientBoostingClassifier(
        max_iter=160, learning_rate=0.09, max_leaf_nodes=28, min_samples_leaf=25, l2_regularization=3, early_stopping=False, random_state=0
    ).fit(features, labels, sample_weight=weights)
    # scikit-learn has no public way to read these trees.
    trees = [tree.nodes for [tree] in booster._predictors]
    roots = np.cumsum([0, *map(len, trees)])
    nodes, own_root = np.concatenate(trees), np.repeat(roots[:-1], np.diff(roots))
    bias = (booster._baseline_prediction.item() + prior) / len(trees)
    return {
        "roots": roots[:-1].astype(np.int32),
        "features": np.where(nodes["is_leaf"], -1, nodes["feature_idx"]).astype(np.int8),
        "values": np.where(nodes["is_leaf"], nodes["value"] + bias, nodes["num_threshold"]).astype(np.float32),
        "children": np.stack([nodes["left"] + own_root, nodes["right"] + own_root], 1).astype(np.int32),
    }
