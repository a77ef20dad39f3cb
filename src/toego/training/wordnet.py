"""The shipped wordnet, and the list of transitive verbs that the argument parser needs."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from toego.semantics.index import index_words
from toego.semantics.wordnet import Synset, pack_synsets
from toego.storage.arrays import write_arrays
from toego.training.corpora import read_lines, read_table

OWN_DATA = Path(__file__).parent / "data"
NAMING_SCORE = 4.0  # the evidence that a noun needs to lend its synset its name


def train(data: Path, model: Path) -> None:
    write_arrays(model / "wordnet.safetensors", pack_synsets(_read_synsets(data / "lexical/ko-noun-wordnet")))
    write_arrays(model / "transitive-verbs.safetensors", {"rows": index_words(list(_transitive_verbs(data)))})


def _read_synsets(folder: Path) -> Iterator[Synset]:
    senses: dict[str, list[str]] = defaultdict(list)
    names: dict[str, str] = {}
    links = sorted(read_table(folder / "lemma-synsets.tsv.xz"), key=lambda link: -float(link["score"]))
    for link in links:
        # A second guess from a definition's last word is mostly a homograph of that word.
        if link["rank"] == "1" or link["grade"] != "C":
            senses[link["lemma"]].append(link["synset"])
        if link["link"] == "same" and link["rank"] == "1" and float(link["score"]) >= NAMING_SCORE:
            names.setdefault(link["synset"], link["lemma"])
    names |= _read_pairs("wordnet-names.tsv")
    for mended, models in _read_pairs("wordnet-mends.tsv").items():
        senses |= dict.fromkeys(mended.split(), [senses[noun][0] for noun in models.split()])  # noqa: RUF024
    nouns = defaultdict(list)
    for noun, synsets in senses.items():
        for synset in synsets:
            nouns[synset].append(noun)
    for row in read_table(folder / "tree.tsv.xz"):
        yield Synset(row["synset"], row["parent"], names.get(row["synset"], ""), nouns[row["synset"]])


def _read_pairs(name: str) -> dict[str, str]:
    rows = [line.split("\t") for line in read_lines(OWN_DATA / name) if not line.startswith("#")]
    return dict(rows[1:])


def _transitive_verbs(data: Path) -> Iterator[str]:
    """Verbs of which at least half the senses have a case frame with 를."""
    votes: dict[str, int] = defaultdict(int)
    for sense in read_table(data / "lexical/nikl-dict/senses.tsv.xz"):
        if sense["pos"] == "동사" and sense["frames"]:
            votes[sense["lemma"]] += 1 if "를" in sense["frames"] else -1
    return (lemma for lemma, vote in votes.items() if vote >= 0)
