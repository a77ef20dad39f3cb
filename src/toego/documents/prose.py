"""The prose of a document, and the way back from it to the source."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from toego.documents.alignment import align
from toego.proofreading.finding import Finding

OPAQUE = "\ufffc"  # stands for code, an image or a placeholder

# What a correction may do to a piece.
LITERAL = 0  # the source has these very characters: change any of them
ENCODED = 1  # one character written another way (an entity, an escape, a wrapped line): replace it whole
FIXED = 2  # leave it alone


class Edit(NamedTuple):
    """Replace `source[start:end]`, which is in or next to the piece numbered `piece`."""

    start: int
    end: int
    text: str
    piece: int


class Prose:
    """A paragraph a line, built from pieces of the source in their order. Each format has its subclass."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.pieces: list[tuple[str, int, int, int]] = []  # text, its start and end in the source, LITERAL...
        self.seams: dict[int, int] = {}  # a piece's number -> where a space in front of it goes
        self.comments: list[tuple[int, int]] = []  # spans of the source that may hold suppression comments
        self.read()

    def read(self) -> None:
        """Add the pieces."""
        raise NotImplementedError

    def escape(self, text: str) -> str:
        """New text as the format must write it for it to stay text."""
        return text

    def allows(self, edits: list[Edit]) -> bool:
        """Whether the markup means the same after the edits."""
        return True

    def add(self, start: int, end: int) -> None:
        if start < end:
            self.pieces.append((self.source[start:end], start, end, LITERAL))

    def add_encoded(self, text: str, start: int, end: int) -> None:
        self.pieces.append((text, start, end, ENCODED if len(text) == 1 else FIXED))

    def add_fixed(self, text: str, start: int, end: int) -> None:
        self.pieces.append((text, start, end, FIXED))

    def end_paragraph(self) -> None:
        if not self.at_paragraph_start():
            end = self.pieces[-1][2]
            self.pieces.append(("\n", end, end, FIXED))

    def at_paragraph_start(self) -> bool:
        return not self.pieces or self.pieces[-1][0] == "\n"

    def close_markup(self, end: int) -> None:
        """Emphasis or a link ends here, so a new space belongs after this place and not inside."""
        self.seams[len(self.pieces)] = end

    @cached_property
    def text(self) -> str:
        return "".join([piece[0] for piece in self.pieces])

    @cached_property
    def offsets(self) -> list[int]:
        """Where each piece starts in the text."""
        return list(accumulate([len(piece[0]) for piece in self.pieces], initial=0))

    def piece_at(self, offset: int) -> int:
        return min(bisect_right(self.offsets, offset), len(self.pieces)) - 1

    def span(self, offset: int) -> tuple[int, int]:
        """The source of one character of the text."""
        number = self.piece_at(offset)
        _, start, end, kind = self.pieces[number]
        start_of_character = start + offset - self.offsets[number]
        return (start_of_character, start_of_character + 1) if kind == LITERAL else (start, end)

    def edits(self, start: int, end: int, replacement: str) -> list[Edit] | None:
        """The least change to the source that replaces `text[start:end]`; None if the markup forbids it."""
        edits = []
        for first, last, text in align(self.text[start:end], replacement):
            if text in (OPAQUE, "\n"):
                return None
            if first == last:
                edits.append(self.insertion(start + first, text, joins_next=first == 0 and end > start))
            elif self.pieces[number := self.piece_at(start + first)][3] == FIXED:
                return None
            else:
                edits.append(Edit(*self.span(start + first), self.escape(text), number))
        # A letter and a space added at one place may go on either side of the markup there.
        return edits if edits == sorted(edits, key=lambda edit: edit[:2]) and self.allows(edits) else None

    def insertion(self, offset: int, text: str, joins_next: bool) -> Edit:
        number = self.piece_at(offset)
        if text == " " and offset == self.offsets[number] and number in self.seams:
            place = self.seams[number]
        elif (
            offset == 0
            or self.text[offset - 1] == "\n"
            or (text != " " and (joins_next or self.text[offset - 1] == " "))
        ):
            place = self.span(offset)[0]
        else:
            number, place = self.piece_at(offset - 1), self.span(offset - 1)[1]
        return Edit(place, place, self.escape(text), number)

    def to_source(self, finding: Finding) -> Finding | None:
        """A finding in the text as one in the source; None if no suggestion can be written there."""
        options = [self.edits(finding.start, finding.end, suggestion) for suggestion in finding.suggestions]
        if options and options[0] is None:
            return None
        possible = [edits for edits in options if edits is not None]
        start, end = self.span(finding.start)[0], self.span(max(finding.end - 1, finding.start))[1]
        start = min([start, *(edits[0].start for edits in possible if edits)])
        end = max([end, *(edits[-1].end for edits in possible if edits)])
        original = self.source[start:end]
        suggestions = [splice(self.source, start, end, edits) for edits in possible]
        # Some editors show every line end as a break, so joining two lines is the writer's call.
        keeps_lines = all(text.count(mark) == original.count(mark) for text in suggestions[:1] for mark in "\r\n")
        return finding._replace(
            start=start, end=end, original=original, suggestions=suggestions, safe=finding.safe and keeps_lines
        )


def splice(source: str, start: int, end: int, edits: Iterable[Edit]) -> str:
    """`source[start:end]` with edits that lie in it, in order."""
    parts = []
    for edit in edits:
        parts += [source[start : edit.start], edit.text]
        start = edit.end
    return "".join(parts) + source[start:end]
