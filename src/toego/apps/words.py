"""Which word "add to dictionary" adds."""

from unicodedata import normalize

from toego.proofreading.checker import Checker
from toego.proofreading.finding import Finding

_GRAMMAR = ("J", "E", "VCP", "XSV", "XSA")  # particles, endings, the copula and 하다: what a listed word takes itself


def word_to_add(finding: Finding, checker: Checker) -> str | None:
    """The flagged word without its particles (누리결재를 -> 누리결재); None where a dictionary would not help."""
    word = normalize("NFC", finding.original)
    if finding.kind not in ("spelling", "spacing", "word") or not word.isalnum():
        return None
    tokens = checker.analyzer.lexemes(word)
    head = list(tokens)
    while head and head[-1].tag.startswith(_GRAMMAR):
        head.pop()
    # Respacing and wrong words are wrongly found in names, and not in phrases (채울수) or everyday words (가리키는).
    is_phrase = any(token.tag.startswith(("E", "V")) for token in head)
    if (is_phrase and finding.kind != "spelling") or (finding.kind == "word" and len(head) < 2):
        return None
    rest = tokens[len(head) :]
    if head and rest and not rest[0].tag.startswith("E") and rest[0].start >= head[-1].end:
        return word[: rest[0].start]
    return word
