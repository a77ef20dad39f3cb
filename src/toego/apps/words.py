"""Which word "add to dictionary" adds."""

from unicodedata import normalize

from toego.proofreading.checker import Checker
from toego.proofreading.finding import Finding

_GRAMMAR = ("J", "E", "VCP", "XSV", "XSA")  # particles, endings, the copula and 하다: what a listed word takes itself


def word_to_add(finding: Finding, checker: Checker) -> str | None:
    """The flagged word without its particles (누리결재를 -> 누리결재); None where a dictionary would not help."""
    word = normalize("NFC", finding.original)
    if finding.kind not in ("spelling", "spacing") or not word.isalnum():
        return None
    tokens = checker.analyzer.lexemes(word)
    kept = len(tokens)
    while kept and tokens[kept - 1].tag.startswith(_GRAMMAR):
        kept -= 1
    if 0 < kept < len(tokens) and not tokens[kept].tag.startswith("E") and tokens[kept].start >= tokens[kept - 1].end:
        return word[: tokens[kept].start]
    return word
