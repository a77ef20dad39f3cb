"""A finding, and how findings and proposals are applied to their text."""

from collections.abc import Iterable
from typing import NamedTuple

from toego.proposal import Kind, Proposal


class Finding(NamedTuple):
    """An error at `text[start:end]`, which is `original`. Offsets count code points."""

    start: int
    end: int
    original: str
    suggestions: list[str]
    rule: str
    message: str
    confidence: float
    safe: bool
    kind: Kind


def apply_edits(text: str, edits: Iterable[Finding | Proposal], start: int = 0, end: int | None = None) -> str:
    """`text[start:end]` with each edit's first suggestion. The edits lie inside it, in order."""
    pieces: list[str] = []
    for edit in edits:
        pieces += text[start : edit.start], edit.suggestions[0]
        start = edit.end
    return "".join(pieces) + text[start:end]
