"""Words paired with their base forms, from the tagged corpora, in one convention."""

import re
import tarfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from toego.hangul.jamo import final_of, from_jamo, split_syllable, to_jamo
from toego.training.corpora import read_lines

Pair = tuple[str, str]  # a word and its base form: 도왔다, 돕았다
Morphemes = list[tuple[str, str]]

_HANGUL_WORD = re.compile(r"\W*([가-힣]+)\W*")
_HANGUL_MORPHEME = re.compile("[가-힣ㄱ-ㅎ]+")
_AFTER_HA = str.maketrans("아어았었", "여여였였")


def read_running_words(data: Path) -> list[Pair]:
    """Every word in Hangul alone that people have labelled, in the order of its text."""
    tagged = data / "tagged"
    return list(_pair_up([*_read_kaist(tagged), *_read_klue(tagged), *_read_learners(tagged)]))


def read_listed_words(data: Path) -> list[Pair]:
    """Words from tables that were drawn from the Sejong corpus, once each."""
    rows = [line.split("\t") for line in read_lines(data / "tagged/khaiii-tables/preanal.auto.xz")]
    analysed = [(word.rstrip("*"), _parse(analysis.split(" + "))) for word, analysis in rows]
    for line in read_lines(data / "tagged/komoran-counts/dic.irregular.xz"):
        word, *analyses = line.split("\t")
        analysed += [(word, _parse(analysis.rpartition(":")[0].split())) for analysis in analyses]
    return list(dict.fromkeys(_pair_up(analysed)))


def spell_base(word: str, morphemes: Morphemes) -> str:
    """The morphemes run together, each ending in the allomorph that the word has, as KLUE writes them."""
    base = ""
    for form, tag in morphemes:
        base += _respell_ending(word, base, form) if base and tag[:1] in ("e", "E") else form
    return from_jamo(to_jamo(base))


def _respell_ending(word: str, stem: str, ending: str) -> str:
    if final_of(stem):
        lengthened = (_lengthen(ending, *change) for change in (("", "으"), ("ㅂ", "습"), ("ㄴ", "는")))
        return next((longer for longer in lengthened if longer in word[len(stem) :]), ending)
    if ending in ("ㅆ", "서") and "가" <= stem[-1] <= "힣":  # 가+ㅆ, 가+서: the merged vowel was left out
        ending = from_jamo(to_jamo(("아" if split_syllable(stem[-1])[1] in "ㅏㅗ" else "어") + ending))
    return ending[0].translate(_AFTER_HA) + ending[1:] if stem.endswith("하") else ending


def _lengthen(ending: str, short: str, long: str) -> str:
    return from_jamo(to_jamo(long + ending.removeprefix(short))) if ending.startswith(short) else ending


def _pair_up(analysed: Iterable[tuple[str, Morphemes]]) -> Iterator[Pair]:
    for text, morphemes in analysed:
        kept = [morpheme for morpheme in morphemes if _HANGUL_MORPHEME.fullmatch(morpheme[0])]
        if kept and (word := _HANGUL_WORD.fullmatch(text)):
            yield word[1], spell_base(word[1], kept)


def _parse(labels: Iterable[str]) -> Morphemes:
    return [(form, tag) for form, _, tag in (label.rpartition("/") for label in labels)]


def _zip_whole(forms: Sequence[str], tags: str) -> Morphemes:
    """Nothing where the corpus has lost a morpheme or a tag."""
    return list(zip(forms, tags.split("+"), strict=True)) if len(forms) == tags.count("+") + 1 else []


def _split_rows(lines: Iterable[str]) -> Iterator[list[str]]:
    return (line.split("\t") for line in lines if line[:1].isdigit())


def _read_kaist(tagged: Path) -> Iterator[tuple[str, Morphemes]]:
    with tarfile.open(tagged / "kaist-treebank/kaist.tar.xz") as archive:
        for member in archive:
            if file := archive.extractfile(member):
                yield from (
                    (row[1], _parse(row[9].split("+"))) for row in _split_rows(file.read().decode().split("\n"))
                )


def _read_klue(tagged: Path) -> Iterator[tuple[str, Morphemes]]:
    rows = _split_rows(read_lines(tagged / "klue-dp/klue-dp-v1.1_train.first1000.tsv.xz"))
    return ((row[1], _zip_whole(row[2].split(), row[3])) for row in rows)


def _read_learners(tagged: Path) -> Iterator[tuple[str, Morphemes]]:
    for path in sorted(tagged.glob("ud-ksl/r2.15-*")):  # the later release repeats much of this one
        yield from ((row[1], _zip_whole(row[2].split("+"), row[4])) for row in _split_rows(read_lines(path)))
