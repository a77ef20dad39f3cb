"""Text as the models read it, with the way back to the offsets of the text as given."""

import re
from typing import NamedTuple
from unicodedata import normalize

INVISIBLE = "\u00ad\u200b\u200c\u2060\ufeff"

_SYLLABLE = "[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?|[가-힣][\u11a8-\u11c2]"
_DECOMPOSED = f"{_SYLLABLE}|[A-Za-z][\u0300-\u036f]"
_SUSPECT = re.compile(f"[\u0300-\u036f\u1100-\u11ff{INVISIBLE}]")


class Normal(NamedTuple):
    """`text[i]` stands for the given text's `starts[i]` to `ends[i]`. `starts` has one more, for the end."""

    text: str
    starts: list[int]
    ends: list[int]

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self.starts[start], self.ends[end - 1] if end > start else self.starts[start]


def normalise(text: str, *, drop_invisible: bool = False) -> Normal | None:
    """Compose decomposed letters. None where there is nothing to change, as in nearly all text."""
    if not _SUSPECT.search(text):
        return None
    pieces: list[str] = []
    done = 0
    starts: list[int] = []
    ends: list[int] = []
    for found in re.finditer(f"{_DECOMPOSED}|[{INVISIBLE}]" if drop_invisible else _DECOMPOSED, text):
        composed = normalize("NFC", found[0])
        if len(composed) == 1:
            kept = composed not in INVISIBLE
            pieces += text[done : found.start()], composed * kept
            starts += range(done, found.start() + kept)
            ends += [*range(done + 1, found.start() + 1), *[found.end()] * kept]
            done = found.end()
    if not done:
        return None
    return Normal(
        "".join(pieces) + text[done:], [*starts, *range(done, len(text) + 1)], [*ends, *range(done + 1, len(text) + 1)]
    )


def respace(given: str, normal: Normal, spaced: str) -> str:
    """The text as given, with the spaces of `spaced`: a copy of the normal text that differs in nothing else."""
    pieces, done, i = [], 0, 0
    for character in spaced:
        while i < len(normal.text) and normal.text[i] != character and normal.text[i].isspace():
            pieces.append(given[done : normal.starts[i]])
            done, i = normal.ends[i], i + 1
        if normal.text[i : i + 1] == character:
            pieces.append(given[done : normal.ends[i]])
            done, i = normal.ends[i], i + 1
        else:
            pieces.append(character)
    return "".join(pieces) + given[done:]
