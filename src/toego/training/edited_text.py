"""The edited text that the corrector's models learn from, as symbols."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from toego.correction.skeleton import Skeleton, Symbol
from toego.training.corpora import SOURCES, Source, read_lines, read_real_fixes, read_text
from toego.training.keys import Ints, is_hangul

EDITED = [source for source in SOURCES if source.weight]
MOST_CHARACTERS = 26_000_000  # from one source, so that no kind of text drowns the others
ALPHABET_SIZE = 4096
LEAST_SEEN = 6
_OVERLAP = 12  # characters shared with a corrected sentence, for a line to count as that sentence


class Symbols(NamedTuple):
    """Lines run from one BOUNDARY to the next, both included."""

    alphabet: NDArray[np.uint16]
    symbols: NDArray[np.uint16]
    spaced: NDArray[np.uint8]
    weights: NDArray[np.uint8]

    def lines(self) -> Ints:
        boundaries = np.flatnonzero(self.symbols == Symbol.BOUNDARY)
        return np.stack([boundaries[:-1], boundaries[1:] + 1], 1)


def cleaned_path(cache: Path, source: Source) -> Path:
    return cache / "cleaned" / f"{source.name}.txt"


def raw_lines(data: Path, source: Source) -> Iterator[str]:
    """A source's training lines, less those that the real fixes come from: the judge has to meet them unseen."""
    is_software = source.name.startswith("docs-")
    fixed = {piece for _, right in read_real_fixes(data) if is_software for piece in _pieces(right)}
    budget = MOST_CHARACTERS
    for line in read_text(data, source.name):
        if not (is_software and sum(piece in fixed for piece in _pieces(line)) > 2):
            yield line
            if (budget := budget - len(line)) <= 0:
                return


def edited_lines(data: Path, cache: Path, source: Source) -> Iterator[str]:
    """The lines as cleaned by the safe rules, once that has been done."""
    path = cleaned_path(cache, source)
    return read_lines(path) if path.exists() else raw_lines(data, source)


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def load_symbols(data: Path, cache: Path) -> Symbols:
    path = cache / "symbols.npz"
    if not path.exists():
        np.savez(path, *_encode([list(edited_lines(data, cache, s)) for s in tqdm(EDITED, "reading", unit="source")]))
    return Symbols(*np.load(path).values())


def _encode(texts: list[list[str]]) -> Symbols:
    counts = sum(np.bincount(np.minimum(code_points("".join(text)), 0xFFFF), minlength=0x10000) for text in texts)
    characters = np.arange(0x10000)
    is_sign = (characters < 0x3400) & np.array([not chr(c).isalnum() or 0x3131 <= c <= 0x3163 for c in characters])
    counts = np.where(is_hangul(characters) | is_sign, counts, 0)
    common = np.argsort(-counts, kind="stable")[: ALPHABET_SIZE - Symbol.FIRST_CHARACTER]
    common = common[counts[common] >= LEAST_SEEN]
    alphabet = np.where(is_hangul(characters), Symbol.RARE_SYLLABLE, Symbol.OTHER).astype(np.uint16)
    alphabet[common] = Symbol.FIRST_CHARACTER + np.arange(len(common))
    alphabet[0xFFFC] = Symbol.LATIN  # what stands for code in a document
    columns = [(np.array([Symbol.BOUNDARY], np.uint16), np.zeros(1, np.uint8), np.zeros(1, np.uint8))]
    for source, text in zip(EDITED, texts, strict=True):
        lines = iter(text)
        while batch := "\n".join(islice(lines, 20_000)):
            skeleton = Skeleton(alphabet, len(batch))
            skeleton.load(batch)
            used = slice(1, skeleton.size)
            symbols, spaced = np.asarray(skeleton.symbol)[used], np.asarray(skeleton.spaced)[used]
            weights = np.full(len(symbols), source.weight, np.uint8)
            columns.append((symbols.astype(np.uint16), spaced.astype(np.uint8), weights))
    return Symbols(alphabet, *map(np.concatenate, zip(*columns, strict=True)))


def _pieces(text: str) -> Iterator[str]:
    letters = "".join(text.split())
    return (letters[i : i + _OVERLAP] for i in range(len(letters) - _OVERLAP + 1))
