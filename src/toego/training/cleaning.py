"""Corrects training text with the safe rules, since edited text has the errors that we look for too."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tqdm import tqdm

from toego.morphology.analyzer import Analyzer
from toego.proofreading.finding import apply_edits
from toego.proofreading.rules import catalogue
from toego.proofreading.words import wordlist
from toego.training.corpora import DICTIONARY_EXAMPLES, Source
from toego.training.edited_text import EDITED, cleaned_path, raw_lines


class Cleaner:
    """The rules alone: they need no model but the analyser's."""

    def __init__(self) -> None:
        names = [rule.name for rule in catalogue.describe_rules() + wordlist.describe_rules() if rule.default]
        self.analyzer, self.proposers = Analyzer(), (catalogue.Catalogue(names), wordlist.WordList(names))

    def clean(self, text: str) -> str:
        tokens, edits, done = self.analyzer.lexemes(text), [], -1
        for edit in sorted(each for proposer in self.proposers for each in proposer.propose(text, tokens)):
            if edit.safe and edit.start > done:
                edits.append(edit)
                done = edit.end
        return apply_edits(text, edits)


def train(data: Path, cache: Path, model: Path) -> None:
    missing = [s for s in EDITED if s.name != DICTIONARY_EXAMPLES and not cleaned_path(cache, s).exists()]
    with ProcessPoolExecutor() as pool:
        list(tqdm(pool.map(partial(_clean_source, data, cache), missing), "cleaning", len(missing), unit="source"))
    if missing:
        (cache / "symbols.npz").unlink(missing_ok=True)


def _clean_source(data: Path, cache: Path, source: Source) -> None:
    path, cleaner = cleaned_path(cache, source), Cleaner()
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_suffix(".part").open("w", encoding="utf-8") as file:
        file.writelines(cleaner.clean(line) + "\n" for line in raw_lines(data, source))
    path.with_suffix(".part").replace(path)
