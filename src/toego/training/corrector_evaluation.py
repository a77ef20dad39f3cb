"""The joint decoder alone, without rules or judge, under the conditions that its published method compares."""

from itertools import accumulate, product
from pathlib import Path
from random import Random

import numpy as np

from toego.correction.corrector import Corrector
from toego.morphology.entries import NAT
from toego.proofreading.evidence import apply_changes
from toego.storage.arrays import Arrays, load_part
from toego.training.channel import POSITIONS
from toego.training.corpora import DICTIONARY_EXAMPLES, read_text
from toego.training.injection import Injector

SENTENCES = 3000
CONSTANT_COST = 1.6 * np.log(10)  # the published constant, a logarithm of -1.6, read as one to base 10
DROPPED_SPACES = 0.3


def evaluate(data: Path, cache: Path) -> None:
    lines = [line for line in read_text(data, DICTIONARY_EXAMPLES, held_out=True) if line.count(" ") > 3]
    meant, injector = Random(0).sample(lines, SENTENCES), Injector(data, seed=1)
    badly_spaced = [injector.add_space(injector.drop_spaces(text, DROPPED_SPACES)) for text in meant]
    misspelt = [injector.misspell(text) for text in badly_spaced]
    print(f"{SENTENCES} held-out dictionary examples. Every error is injected: {DROPPED_SPACES:.0%} of the spaces are")
    print("dropped and one is added; for the second table, one word a sentence is also misspelt.\n")

    print("spacing alone\nspaces    word accuracy  gap F1")
    corrector = Corrector()
    for kept in (False, True):
        made = [_decode(corrector, text, kept, letters=False) for text in badly_spaced]
        print(f"{_spaces(kept):10}{word_accuracy(made, meant):13.2%}{gap_f1(made, meant):8.3f}")

    print("\nspacing and spelling\nspaces    jamo costs  positions  word accuracy")
    for kept, learnt, apart in product((False, True), (True, False), (True, False)):
        corrector = Corrector(_vary_channel(learnt, apart))
        accuracy = word_accuracy([_decode(corrector, text, kept, letters=True) for text in misspelt], meant)
        costs, positions = "learnt" if learnt else "constant", "apart" if apart else "pooled"
        print(f"{_spaces(kept):10}{costs:12}{positions:11}{accuracy:13.2%}")
    print(f"{'as typed':33}{word_accuracy(misspelt, meant):13.2%}\n")


def word_accuracy(made: list[str], meant: list[str]) -> float:
    """The share of the words meant that were made."""
    pairs = [(set(a.split()), b.split()) for a, b in zip(made, meant, strict=True)]
    return sum(word in found for found, words in pairs for word in words) / sum(len(words) for _, words in pairs)


def gap_f1(made: list[str], meant: list[str]) -> float:
    ours, theirs = (
        {(i, at) for i, text in enumerate(texts) for at in accumulate(map(len, text.split()[:-1]))}
        for texts in (made, meant)
    )
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))


def _spaces(kept: bool) -> str:
    return "kept" if kept else "ignored"


def _decode(corrector: Corrector, text: str, spaces_kept: bool, *, letters: bool) -> str:
    text = text if spaces_kept else text.replace(" ", "")
    words = corrector.decoder.readings(text, letters, spaces_kept)
    changes = [change for (behind, _, best), *_ in words if behind == 0 for change in best]
    return apply_changes(text, 0, len(text), changes)


def _vary_channel(learnt: bool, apart: bool) -> Arrays:
    """Pooled, a change of consonant has one probability wherever it is. A constant prices every likely change alike."""
    channel = load_part("channel")
    costs = np.array(channel["changes"], float).reshape(3, 28, 28)
    if not apart:
        initials, _, finals = POSITIONS
        both = [letter for letter in initials if letter in finals]
        first, last = (np.ix_(*[[letters.index(letter) for letter in both]] * 2) for letters in (initials, finals))
        mean = (np.exp(-costs[0][first] / NAT) + np.exp(-costs[2][last] / NAT)) / 2
        costs[0][first] = costs[2][last] = -NAT * np.log(mean)
    if not learnt:
        costs[costs < 10 * NAT] = CONSTANT_COST * NAT
    return channel | {"changes": np.rint(costs).astype(np.uint8).ravel()}
