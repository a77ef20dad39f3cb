"""Trains the judge on real fixes, and on held-out text with and without injected errors."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate, islice
from pathlib import Path
from random import Random

import numpy as np
from tqdm import tqdm

from toego.correction.corrector import Corrector
from toego.correction.decoder import Change
from toego.morphology.analyzer import Analyzer
from toego.proofreading.evidence import open_cases
from toego.proofreading.judge import examine
from toego.storage.arrays import Arrays, write_arrays
from toego.training.cleaning import Cleaner
from toego.training.corpora import DICTIONARY_EXAMPLES, Source, read_real_fixes, read_text
from toego.training.edited_text import EDITED
from toego.training.forests import fit_forest
from toego.training.injection import Injector

UNSEEN = Source("verbs-wikipedia", 2), Source("verbs-gov-press", 1)  # full of names that the language model lacks
SENTENCES = 3500  # from each source at most, times its weight
LONE_WORDS = 0.3  # a sentence: headings and table cells have no spaces either
REAL_WEIGHT, INJECTED_WEIGHT = 2.0, 0.35  # against a sentence of held-out text, times its source's weight
# Each forest's trees, and what is added to its log odds: errors are rarer in what people check than in this mixture.
FORESTS = {"sight": (40, 0.0), "spaces": (200, -0.5), "letters": (200, -0.3)}


def train(data: Path, cache: Path, model: Path) -> None:
    analyzer, decoder = Analyzer(), Corrector().decoder
    rows: dict[str, list[list[float]]] = {name: [] for name in FORESTS}
    for typed, meant, weight, only_near_errors in tqdm(list(_examples(data)), "weighing changes", unit="sentence"):
        tokens = analyzer.lexemes(typed)
        for case in (
            case for word in decoder.readings(typed, True, " " in typed) for case in open_cases(typed, word, decoder)
        ):
            change, at_first_sight = case.change, case.features[:]
            if only_near_errors and typed[max(change.start - 4, 0) : change.end + 4] in meant:
                continue
            is_open = examine(typed, tokens, case, decoder, analyzer)
            right = is_open and is_right(typed, meant, change)
            rows["sight"].append([right, weight, *at_first_sight])
            if is_open:
                rows["letters" if change.slip else "spaces"].append([right, weight, *case.features])
    arrays: Arrays = {}
    for name, table in rows.items():
        arrays |= {f"{name}.{key}": value for key, value in fit_forest(np.array(table), *FORESTS[name]).items()}
    write_arrays(model / "judge.safetensors", arrays)


def held_out_sentences(data: Path) -> Iterator[tuple[str, int]]:
    """Sentences that no model has seen, cleaned by the safe rules, each with its source's weight."""
    cleaner = Cleaner()
    for source in (*EDITED, *UNSEEN):
        lines = read_text(data, source.name, held_out=True) if source in EDITED else read_text(data, source.name)
        sentences = [s.text for line in islice(lines, 30_000) for s in cleaner.analyzer.split_sentences(line)]
        sentences = [sentence for sentence in sentences if len(sentence) < 300]
        Random(0).shuffle(sentences)
        for sentence in sentences[: SENTENCES * source.weight * (1 + ("wikipedia" in source.name))]:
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
        if injector.random.random() < LONE_WORDS:
            word = injector.random.choice(sentence.split())
            yield word, word, weight**0.5, False
        [inject] = injector.random.choices(errors, (10, 5, 3, 12 if len(sentence) < 25 else 1))
        typed = inject(sentence)
        if inject == injector.run_together and injector.random.random() < 0.4:
            typed = injector.misspell(typed)
        if typed != sentence:
            yield typed, sentence, INJECTED_WEIGHT * weight**0.5, True


def _distance(first: str, second: str) -> int:
    opcodes = SequenceMatcher(None, first, second, autojunk=False).get_opcodes()
    return sum(max(i_end - i, j_end - j) for kind, i, i_end, j, j_end in opcodes if kind != "equal")
