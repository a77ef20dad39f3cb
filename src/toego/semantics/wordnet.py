"""A noun hierarchy: the shipped one, or one read from a user's table."""

import os
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, chain
from typing import NamedTuple
from unicodedata import normalize

from toego.errors import ToegoError
from toego.semantics.index import index_words
from toego.storage.arrays import Arrays, load_part
from toego.storage.hashing import Table, hash_text

NO_PARENT = -1
SHORTEST_HEAD = 2  # syllables; a last syllable alone is too often a homograph
DEEPEST = 100  # levels; WordNet has 19
COLUMNS = ("synset", "parent", "name", "nouns")


class Synset(NamedTuple):
    """A row of a wordnet table."""

    id: str
    parent: str  # empty at the top
    name: str  # may be empty
    nouns: Sequence[str]


class Wordnet:
    """A forest of synsets, which are numbered from 0, and the nouns that belong to them."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._rows = Table(arrays["rows"])
        self.parents: Sequence[int] = arrays["parents"]

    @cached_property
    def ids(self) -> list[str]:
        return self._lines("ids")

    @cached_property
    def names(self) -> list[str]:
        return self._lines("names")

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {name: synset for synset, name in enumerate(self.ids)}

    @cached_property
    def children(self) -> dict[int, list[int]]:
        """The top synsets stand under NO_PARENT."""
        children = defaultdict(list)
        for synset, parent in enumerate(self.parents):
            children[parent].append(synset)
        return dict(children)

    @cached_property
    def own_sizes(self) -> Counter[int]:
        """How many nouns each synset holds itself."""
        return Counter(self._arrays["senses"])

    @cached_property
    def sizes(self) -> Counter[int]:
        """How many senses of nouns are in or under each synset."""
        sizes = Counter({NO_PARENT: self.own_sizes.total()})
        for synset, size in self.own_sizes.items():
            for ancestor in self.ancestry(synset):
                sizes[ancestor] += size
        return sizes

    def senses(self, noun: str) -> Sequence[int]:
        """A noun's synsets. An unknown compound has those of its head: 고등수학 is a kind of 수학."""
        starts = self._arrays["starts"]
        for cut in range(max(len(noun) - SHORTEST_HEAD, 0) + 1):
            if 0 <= (row := self._rows.get(hash_text(noun[cut:]))) < len(starts) - 1:
                senses: Sequence[int] = self._arrays["senses"][starts[row] : starts[row + 1]]
                return senses
        return ()

    def ancestry(self, synset: int) -> Iterator[int]:
        """A synset, then each one above it."""
        while synset != NO_PARENT:
            yield synset
            synset = self.parents[synset]

    def classes(self, noun: str) -> set[str]:
        """The ids of every synset that some sense of the noun is in or under."""
        ids = self.ids
        return {ids[ancestor] for sense in self.senses(noun) for ancestor in self.ancestry(sense)}

    def _lines(self, name: str) -> list[str]:
        return str(self._arrays[name], "utf-8").split("\n")


WordnetSource = Wordnet | str | os.PathLike[str] | None


def open_wordnet(source: WordnetSource = None) -> Wordnet:
    """The wordnet in a table's file, or the shipped one."""
    if source is None:
        return _shipped()
    return source if isinstance(source, Wordnet) else Wordnet(pack_synsets(_read_table(source), os.fspath(source)))


def pack_synsets(rows: Iterable[Synset], origin: str = "the wordnet") -> Arrays:
    synsets = list(rows)
    numbers = {synset.id: number for number, synset in enumerate(synsets)} | {"": NO_PARENT}
    senses = defaultdict(list)
    for number, synset in enumerate(synsets):
        if numbers[synset.id] != number:
            raise ToegoError(f"{origin}: synset {synset.id} is listed twice; keep one parent for each")
        if synset.parent not in numbers:
            raise ToegoError(f"{origin}: synset {synset.id} has the missing parent {synset.parent}")
        for noun in dict.fromkeys(synset.nouns):
            senses[noun].append(number)
    if not senses:
        raise ToegoError(f"{origin}: the table has no nouns")
    parents = array("i", (numbers[synset.parent] for synset in synsets))
    _check_acyclic(parents, synsets, origin)
    return {
        "rows": index_words(senses),
        "starts": array("I", accumulate(map(len, senses.values()), initial=0)),
        "senses": array("I", chain.from_iterable(senses.values())),
        "parents": parents,
        "ids": "\n".join(synset.id for synset in synsets).encode(),
        "names": "\n".join(synset.name for synset in synsets).encode(),
    }


@cache
def _shipped() -> Wordnet:
    return Wordnet(load_part("wordnet"))


def _check_acyclic(parents: Sequence[int], synsets: list[Synset], origin: str) -> None:
    for synset in range(len(parents)):
        path: list[int] = []
        while synset != NO_PARENT:
            if synset in path:
                cycle = " -> ".join(synsets[number].id for number in [*path[path.index(synset) :], synset])
                raise ToegoError(f"{origin}: the parents form a cycle: {cycle}")
            if len(path) == DEEPEST:
                raise ToegoError(f"{origin}: synset {synsets[path[0]].id} is more than {DEEPEST} levels deep")
            path.append(synset)
            synset = parents[synset]


def _read_table(path: str | os.PathLike[str]) -> Iterator[Synset]:
    from toego.storage.text import read_text

    rows = [
        (number, [cell.strip() for cell in line.split("\t")])
        for number, line in enumerate(normalize("NFC", read_text(path)).splitlines(), 1)
        if line.strip() and not line.startswith("#")
    ]
    if not rows or tuple(rows[0][1][: len(COLUMNS)]) != COLUMNS:
        raise ToegoError(f"{path}: a wordnet table starts with the tab-separated header {' '.join(COLUMNS)}")
    for number, cells in rows[1:]:
        synset, parent, name, nouns, *_ = *cells, "", "", ""
        if len(synset.split()) != 1:
            raise ToegoError(f"{path}, line {number}: the first column must be a synset id without spaces")
        yield Synset(synset, parent, name, [joined for noun in nouns.split("|") if (joined := "".join(noun.split()))])
