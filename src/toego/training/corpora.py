"""Readers for the training data folder, and the split between training and held-out text."""

import lzma
import zlib
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple


class Source(NamedTuple):
    name: str
    weight: int  # how much its spelling and spacing are trusted; 0 for noisy text
    labelled: int = 10**9  # at most this many characters are given to the teacher


DICTIONARY_EXAMPLES = "dictionary-examples"
SOURCES = (
    Source("nsmc-movie-reviews", 0, 5_000_000),
    Source("petitions", 0),
    Source("novels-wikisource", 0, 600_000),
    Source("wikipedia-1", 1, 14_000_000),
    Source("wikipedia-2", 1, 6_000_000),
    Source("wikinews", 1),
    Source("book-blog-acorn", 1),
    Source("childrens-stories", 1),
    Source("recipes-mfds", 1),
    Source("docs-kubernetes", 1),
    Source("docs-opensource-guide", 1),
    Source("tatoeba", 1),
    Source("stylekqc", 1),
    Source("3i4k-utterances", 1),
    Source("xpersona-dialogues", 1),
    Source("kornli-korsts", 1),
    Source("gov-press-releases", 1, 6_000_000),
    Source("presidential-speeches", 1, 4_000_000),
    Source("constitutional-court", 1, 2_000_000),
    Source("kosbi-square", 1),
    Source("chatbot-qa", 2),
    Source("docs-python", 2),
    Source("docs-react", 2),
    Source("docs-rust-book", 2),
    Source("unesco-reports", 2),
    Source("book-reviews-assembly-library", 2),
    Source("novels-modernised", 2),
    Source("dungeon-world", 2),
    Source("hrc-counselling", 2),
    Source("personas-nemotron", 2),
    Source("assembly-minutes", 3),
    Source(DICTIONARY_EXAMPLES, 4),
)
HELD_OUT_ONE_IN = 30
LINES_A_BLOCK = 40


def read_lines(path: Path) -> Iterator[str]:
    opener = lzma.open if path.suffix == ".xz" else open
    with opener(path, "rt", encoding="utf-8") as file:
        for line in file:
            yield line.rstrip("\n")


def read_table(path: Path) -> Iterator[dict[str, str]]:
    """Rows of a tab-separated file with a header and no quoting."""
    lines = read_lines(path)
    header = next(lines).split("\t")
    return (dict(zip(header, line.split("\t"), strict=False)) for line in lines)


def read_text(data: Path, name: str, *, held_out: bool = False) -> Iterator[str]:
    """A source's paragraphs. Whole blocks are held out, so that their names are really unseen."""
    for block in _blocks(data, name):
        if (zlib.crc32(block[0].encode()) % HELD_OUT_ONE_IN == 0) == held_out:
            yield from block


def read_real_fixes(data: Path) -> list[tuple[str, str]]:
    return [(row["wrong"], row["right"]) for row in read_table(data / "errors/real-fixes.tsv")]


def _blocks(data: Path, name: str) -> Iterator[list[str]]:
    if name == DICTIONARY_EXAMPLES:
        rows = read_table(data / "lexical/nikl-dict/examples.tsv.xz")
        yield from ([text] for text in dict.fromkeys(row["text"] for row in rows) if text)
        return
    for filled, group in groupby(read_lines(data / f"text/{name}.txt.xz"), bool):
        lines = list(group)
        if filled:
            yield from (lines[i : i + LINES_A_BLOCK] for i in range(0, len(lines), LINES_A_BLOCK))
