"""The analyser beside its teacher, the reach of the combining rules, and what learnt contractions add."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path

from toego.hangul.jamo import from_jamo, to_letters
from toego.morphology.analyzer import Analyzer
from toego.morphology.combining import PREDICATE_TAGS, combine
from toego.morphology.endings import canonical
from toego.storage.arrays import read_arrays
from toego.training import analyser
from toego.training.corpora import DICTIONARY_EXAMPLES, read_lines, read_text
from toego.training.silver import Morpheme, merge_roots, our_morpheme
from toego.training.teacher import label

KINDS_OF_TEXT = ("nsmc-movie-reviews", "petitions", "wikipedia-1", DICTIONARY_EXAMPLES)
LINES = 1000
_BARE_VOWEL = re.compile("^[ㅏㅓㅕ]ㅆ?")
_SPELT_OUT = {"ㅏ": "아", "ㅓ": "어", "ㅕ": "여", "ㅏㅆ": "았", "ㅓㅆ": "었", "ㅕㅆ": "였"}

Tagger = Callable[[str], Iterable[Iterable[object]]]


def evaluate(data: Path, cache: Path) -> None:
    shipped = Analyzer()
    print("disambiguation        toego   Kiwi")
    for path in sorted(data.glob("dev/disambiguation/*.txt")):
        cases = [line.split("\t") for line in read_lines(path) if "\t" in line]
        print(f"{path.stem:20}{_found(cases, shipped.lexemes):7.3f}{_found(cases, label):7.3f}")

    (folder := cache / "without-contractions").mkdir(exist_ok=True)
    analyser.train(data, cache, folder, contractions=False)
    plain = Analyzer()
    plain.use_model(read_arrays(folder / "analyser.safetensors"))
    print("\nmorpheme F1 against Kiwi on held-out text\ntext                  shipped  without learnt contractions")
    for name in KINDS_OF_TEXT:
        texts = list(islice(read_text(data, name, held_out=True), LINES))
        wanted = [[our_morpheme(form, tag) for form, tag, _, _ in merge_roots(label(text))] for text in texts]
        print(f"{name:22}{_agreement(shipped, texts, wanted):7.4f}{_agreement(plain, texts, wanted):9.4f}")

    types, tokens = _rule_coverage(data / "tagged/soylemma-predicates/predicator_morphs.txt.xz")
    print(f"\ninflected forms that the combining rules produce: {types:.2%} of types, {tokens:.2%} of tokens\n")


def _found(cases: Sequence[list[str]], tagger: Tagger) -> float:
    def tagged(text: str) -> set[str]:
        return {f"{to_letters(str(form))}/{str(tag).partition('-')[0]}" for form, tag, *_ in tagger(text)}

    return sum(wanted.partition("-")[0] in tagged(text) for wanted, text in cases) / len(cases)


def _agreement(analyzer: Analyzer, texts: list[str], wanted: list[list[Morpheme]]) -> float:
    def bag(sentences: Iterable[Iterable[Morpheme]]) -> Counter[tuple[int, str, str]]:
        return Counter(
            (i, canonical(form, tag), tag.partition("-")[0])
            for i, morphemes in enumerate(sentences)
            for form, tag in morphemes
            if tag[0] not in "SW"
        )

    ours, theirs = bag([(t.form, t.tag) for t in analyzer.lexemes(text)] for text in texts), bag(wanted)
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total())


def _rule_coverage(path: Path) -> tuple[float, float]:
    """Over the words that end in a stem and its endings. A stem may be of either class, as the list does not say."""
    produced, counts = [], []
    for word, analysis, count in (line.split("\t") for line in islice(read_lines(path), 1, None)):
        morphemes = [(each.rpartition("/")[0], each.rpartition("/")[2]) for each in analysis.split(" + ")]
        endings: list[Morpheme] = []
        while morphemes and morphemes[-1][1].startswith("E"):
            endings.insert(0, morphemes.pop())
        if endings and morphemes and morphemes[-1][1] in PREDICATE_TAGS:
            stem, tag = morphemes[-1]
            produced.append(any(word.endswith(tuple(_spell(stem, tag + m, endings))) for m in ("", "-R", "-I")))
            counts.append(int(count))
    return sum(produced) / len(produced), sum(n for n, ok in zip(counts, produced, strict=True) if ok) / sum(counts)


def _spell(stem: str, tag: str, endings: list[Morpheme]) -> list[str]:
    spellings = [stem]
    for ending, ending_tag in endings:
        ending = _BARE_VOWEL.sub(lambda found: _SPELT_OUT[found[0]], ending)
        spellings = [from_jamo(each) for s in spellings for each in combine(s, tag, ending, ending_tag).spellings]
        tag = ending_tag
    return spellings
