"""Writing to a terminal or a pipe: widths, colours, complaints and exit statuses."""

import os
import sys
from bisect import bisect_right
from functools import cache
from itertools import accumulate
from unicodedata import category, east_asian_width, normalize

CLEAN, FOUND, FAILED = 0, 1, 2
BOLD, RED, GREEN, BLUE = "1", "1;31", "1;32", "1;34"

# A file's control characters must not drive the terminal. Each gives way to one character, so columns stay true.
_CONTROLS = (*range(0x20), *range(0x7F, 0xA0), 0x2028, 0x2029, *range(0x202A, 0x202F), *range(0x2066, 0x206A))
_HARMLESS = dict.fromkeys(_CONTROLS, "\ufffd") | dict.fromkeys(b"\t\r\n", " ")


def printable(text: str) -> str:
    return text if text.isprintable() else text.translate(_HARMLESS)


def displayed(text: str) -> str:
    """Text as standard output will show it, so that its width can be measured."""
    encoding = sys.stdout.encoding
    return printable(normalize("NFC", text)).encode(encoding, "replace").decode(encoding)


def width(text: str) -> int:
    """Terminal cells. The wcwidth library would take a good part of start-up to import."""
    return sum(map(_cells, text))


def fitting(text: str, cells: int) -> int:
    """How many of its first characters fit."""
    return bisect_right(list(accumulate(map(_cells, text))), cells)


@cache
def _cells(character: str) -> int:
    if category(character) in ("Mn", "Me", "Cf"):
        return 0  # a combining mark shares the cell before it
    return 2 if east_asian_width(character) in "WF" else 1


def paint(text: str, colour: str) -> str:
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        return f"\x1b[{colour}m{text}\x1b[0m"
    return text


def write_data(data: str | bytes) -> None:
    """Output for programs: UTF-8 whatever the locale, with line ends as they are."""
    sys.stdout.buffer.write(data if isinstance(data, bytes) else data.encode("utf-8", "backslashreplace"))


def complain(cause: object) -> None:
    print(f"toego: {printable(str(cause))}", file=sys.stderr)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
