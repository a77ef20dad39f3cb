"""What the decoder, the rules and the confusion model hand to the judge."""

from typing import Literal, NamedTuple

Kind = Literal["spacing", "spelling", "grammar", "word", "punctuation", "style"]


class Proposal(NamedTuple):
    """Replace `text[start:end]` with one of `suggestions`, the best first."""

    start: int
    end: int
    suggestions: tuple[str, ...]
    rule: str
    message: str
    kind: Kind
    confidence: float  # the proposer's own estimate that the first suggestion is right
    safe: bool = False  # the proposer allows it to be applied unread; the judge has the last word


class RuleInfo(NamedTuple):
    """A rule as users see it listed."""

    name: str
    kind: Kind
    message: str
    article: str  # of the norms; empty where there is none
    wrong: str  # an example that it corrects
    right: str  # that example corrected
    default: bool = True  # on unless the user switches it off
