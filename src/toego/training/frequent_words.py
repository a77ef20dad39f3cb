"""The analyses that the labelled text gives its words, and the contractions found in them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from toego.hangul.jamo import from_jamo, to_jamo
from toego.morphology.combining import combine, inflects
from toego.morphology.entries import LONGEST_FORM
from toego.training.keys import is_hangul, keys_of_spans, runs_of
from toego.training.silver import Morpheme, Silver

Analysis = tuple[tuple[Morpheme, int, int], ...]  # each morpheme with its start and end in the word
Analyses = dict[str, Counter[Analysis]]


def count_analyses(silver: Silver, least: int) -> Analyses:
    """The analyses of every run of Hangul that occurs at least so often."""
    vocabulary, text, morphemes, starts, ends = silver
    word_starts, word_ends = runs_of(is_hangul(text))
    first, last = np.searchsorted(starts, word_starts), np.searchsorted(starts, word_ends)
    whole = (first < last) & (starts[first] == word_starts) & (ends[last - 1] == word_ends)
    whole &= word_ends - word_starts <= LONGEST_FORM
    word_starts, word_ends, first, last = (each[whole] for each in (word_starts, word_ends, first, last))
    words = keys_of_spans(text, word_starts, word_ends)
    _, word_numbers, word_counts = np.unique(words, return_inverse=True, return_counts=True)
    _, samples, counts = np.unique(words ^ keys_of_spans(morphemes, first, last), return_index=True, return_counts=True)
    kept = word_counts[word_numbers[samples]] >= least
    found: Analyses = defaultdict(Counter)
    for i, count in zip(samples[kept].tolist(), counts[kept].tolist(), strict=True):
        origin, tokens = word_starts[i], slice(first[i], last[i])
        shown = [vocabulary[number] for number in morphemes[tokens].tolist()]
        # A copula that has dropped out starts with its ending, as in 겁니다.
        lows = np.minimum.accumulate(starts[tokens][::-1] - origin)[::-1]
        highs = np.where(starts[tokens] == ends[tokens], lows, ends[tokens] - origin)
        if lows[0] == 0 and highs.max() == word_ends[i] - origin:
            analysis = tuple(zip(_with_allomorphs(shown), lows.tolist(), highs.tolist(), strict=True))
            found[text[origin : word_ends[i]].tobytes().decode("utf-32-le")][analysis] += count
    return found


def find_contractions(analyses: Analyses) -> Counter[tuple[str, Analysis]]:
    """Stretches whose morphemes the combining rules do not put together: 난, 건, 겁니다, the 다 of 바다다."""
    found: Counter[tuple[str, Analysis]] = Counter()
    for word, counts in analyses.items():
        for analysis, count in counts.items():
            for chunk in _chunks(analysis):
                (form, tag), start, _ = chunk[0]
                spelling = word[start : chunk[-1][2]]
                if spelling and form != spelling and tag[0] != "E" and not _by_rule(spelling, chunk):
                    found[spelling, tuple((m, low - start, high - start) for m, low, high in chunk)] += count
    return found


def _with_allomorphs(morphemes: list[Morpheme]) -> list[Morpheme]:
    """The teacher writes every 았 and 였 as 었."""
    return morphemes[:1] + [
        (combine(*left, form, tag).ending, tag)
        if form[:1] in ("어", "었") and tag[0] == "E" and inflects(left[1])
        else (form, tag)
        for left, (form, tag) in pairwise(morphemes)
    ]


def _chunks(analysis: Analysis) -> Iterator[Analysis]:
    """Groups of morphemes that share syllables. One with no syllable of its own goes with the next."""
    first = reach = 0
    for i, (_, start, end) in enumerate(analysis):
        if i and start >= reach and analysis[i - 1][1] < analysis[i - 1][2]:
            yield analysis[first:i]
            first = i
        reach = max(reach, end)
    yield analysis[first:]


def _by_rule(spelling: str, chunk: Analysis) -> bool:
    """Whether the lattice makes this from a head and tails, or by putting a consonant under a syllable."""
    (form, tag), *rest = (morpheme for morpheme, _, _ in chunk)
    spellings = [form]
    for ending, ending_tag in rest:
        if inflects(tag) and ending_tag[0] == "E":
            spellings = [
                from_jamo(each) for stem in spellings for each in combine(stem, tag, ending, ending_tag).spellings
            ]
        else:
            spellings = [from_jamo(to_jamo(stem + ending)) for stem in spellings]
        tag = ending_tag
    return spelling in spellings or not form
