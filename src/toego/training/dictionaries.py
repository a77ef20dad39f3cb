"""Readers for the dictionaries and the tagged corpora, and the model part that tells standard words from known ones."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from toego.morphology.lexicon import STANDARD_SHIFT, word_class
from toego.storage.arrays import write_arrays
from toego.storage.hashing import hash_text
from toego.training.corpora import read_lines, read_table
from toego.training.keys import make_table
from toego.training.silver import HANGUL, Morpheme

_DICTIONARY_TAGS = {
    "명사": "NNG",
    "의존 명사": "NNB",
    "대명사": "NP",
    "수사": "NR",
    "동사": "VV",
    "형용사": "VA",
    "보조 동사": "VX",
    "보조 형용사": "VX",
    "부사": "MAG",
    "관형사": "MM",
    "감탄사": "IC",
}
_CONTENT_TAGS = ("NNG", "NNP", "VV", "VA", "MAG", "IC")
_NAME = re.compile(
    "[김이박최정강조윤장임한오서신권황안송전홍유고문양손배백허남심노하곽성차주우구민류진지엄채원천방공현함변염여추도석선설][가-힣]{2}"
)
LONGEST_KNOWN = 5  # syllables; longer entries are compounds and titles

TaggedWord = tuple[str, list[Morpheme]]


def standard_words(data: Path) -> set[Morpheme]:
    """The national dictionary's standard words; predicates by their stems."""
    words = set()
    for row in read_table(data / "lexical/nikl-dict/entries.tsv.xz"):
        tag = _DICTIONARY_TAGS.get(row["pos"].partition(":")[0])
        if tag and not row["nonstandard"] and HANGUL.fullmatch(row["lemma"]):
            words.add((row["lemma"].removesuffix("다") if tag[0] == "V" else row["lemma"], tag))
    return words


def dictionary_endings(data: Path) -> set[str]:
    rows = read_table(data / "lexical/nikl-dict/entries.tsv.xz")
    return {row["lemma"].lstrip("-") for row in rows if row["pos"] == "어미" and not row["lemma"].endswith("-")}


def sejong_counts(data: Path) -> Counter[Morpheme]:
    counts: Counter[Morpheme] = Counter()
    for line in read_lines(data / "tagged/komoran-counts/dic.word.xz"):
        form, *fields = line.split("\t")
        for tag, _, count in (field.partition(":") for field in fields):
            if tag in _CONTENT_TAGS and HANGUL.fullmatch(form):
                counts[form, tag] = int(count)
    return counts


def headwords(data: Path) -> Iterator[Morpheme]:
    """The large dictionary's headwords, nonstandard ones too. It gives no word classes, so they are guessed."""
    for row in read_table(data / "lexical/stdict-headwords/headwords.tsv.xz"):
        word = row["word"]
        if HANGUL.fullmatch(word):
            yield (word[:-1], "VV") if word.endswith("다") and len(word) > 2 else (word, "NNG")


def personal_names(data: Path) -> list[str]:
    """Korean names of three syllables."""
    rows = read_table(data / "lexical/mecab-ko-dic/lexicon.tsv.xz")
    return [row["surface"] for row in rows if row["semantic"] == "인명" and _NAME.fullmatch(row["surface"])]


def read_klue(path: Path) -> Iterator[tuple[str, list[TaggedWord]]]:
    """KLUE's sentences, each with its words and their morphemes."""
    text, words = "", []
    for line in [*read_lines(path), ""]:
        if line.startswith("## klue"):
            text = line.split("\t")[1]
        elif line and not line.startswith("##"):
            _, word, forms, tags, *_ = line.split("\t")
            words.append((word, list(zip(forms.split(), tags.split("+"), strict=False))))
        elif words:
            yield text, words
            words = []


def train(data: Path, cache: Path, model: Path) -> None:
    flags: dict[str, int] = defaultdict(int)
    rows = read_table(data / "lexical/mecab-ko-dic/lexicon.tsv.xz")
    descriptive = ((row["surface"], row["tag"]) for row in rows if row["tag"] in _CONTENT_TAGS)
    for form, tag in (*descriptive, *headwords(data)):
        if len(form) <= LONGEST_KNOWN and HANGUL.fullmatch(form):
            flags[form] |= word_class(tag)
    for form, tag in standard_words(data):
        flags[form] |= word_class(tag) | word_class(tag) << STANDARD_SHIFT
    forms = sorted(flags)
    table = make_table([hash_text(form) for form in forms], [flags[form] for form in forms], 2 * STANDARD_SHIFT)
    write_arrays(model / "lexicon.safetensors", {"words": table})
