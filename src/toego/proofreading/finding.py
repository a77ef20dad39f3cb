"""A finding, and how findings are applied to their text."""

from collections.abc import Iterable
from typing import NamedTuple

from toego.proposal import Kind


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


def apply_findings(text: str, findings: Iterable[Finding]) -> str:
    """The text with each finding's first suggestion. Findings are in order and do not overlap."""
    pieces: list[str] = []
    done = 0
    for finding in findings:
        pieces += text[done : finding.start], finding.suggestions[0]
        done = finding.end
    return "".join(pieces) + text[done:]
