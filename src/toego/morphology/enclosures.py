"""Quotations and brackets, paired up. A mark without its partner encloses nothing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

LONGEST = 600  # marks further apart than this are taken for two strays

_BRACKETS = dict(zip(")]}>）］」』》〉】〕", "([{<（［「『《〈【〔", strict=True))
_QUOTES = dict.fromkeys('"“”', '"') | dict.fromkeys("'‘’", "'")  # writers mix straight and curly, either way round
_MARK = re.compile(
    r"(?P<blank_line>\n[^\S\n]*\n)"
    r"|(?P<other>(?<=[A-Za-z])['’](?=[A-Za-z])|>[_.ㅅㅁ]?<|[-=]>|<[-=\s]|(?<=\s):-?[()])"  # don't, >_<, ->, a < b, :)
    f"|[{re.escape(''.join([*_BRACKETS, *_BRACKETS.values(), *_QUOTES]))}]"
)


class Enclosure(NamedTuple):
    """`text[start:end]` begins and ends with its marks."""

    start: int
    end: int


def find_enclosures(text: str) -> list[Enclosure]:
    """The outermost ones, in order."""
    outermost: list[Enclosure] = []
    for enclosure in _pair_marks(text):
        while outermost and outermost[-1].start > enclosure.start:
            outermost.pop()
        if not outermost or outermost[-1].end <= enclosure.start:
            outermost.append(enclosure)
    return outermost


def _pair_marks(text: str) -> Iterator[Enclosure]:
    opened: dict[str, list[int]] = {}
    for match in _MARK.finditer(text):
        mark, at = match[0], match.start()
        if match["blank_line"]:
            opened.clear()
        elif not match["other"]:
            starts = opened.setdefault(_QUOTES.get(mark) or _BRACKETS.get(mark, mark), [])
            if starts and at - starts[-1] > LONGEST:
                starts.clear()
            space_before, space_after = not text[at - 1 : at].strip(), not text[at + 1 : at + 2].strip()
            closes = mark in _BRACKETS or (mark in _QUOTES and (space_after or not space_before))
            if closes and starts:
                yield Enclosure(starts.pop(), at + 1)
            elif mark in _QUOTES:
                starts[:] = [at] if space_before or not space_after else []
            elif not closes:
                starts.append(at)
