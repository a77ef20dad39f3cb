"""Rechecking only the paragraphs that an edit changed."""

from collections.abc import Iterator

from toego.documents.document import Checks
from toego.proofreading.finding import Finding


class ParagraphCache:
    """Checks like its checker, except that a changed paragraph is read without the rest of its document.

    Consistency rules and repeated names need the rest, so `remember` takes a whole check when there is time for one.
    """

    def __init__(self, checker: Checks) -> None:
        self.checker = checker
        self._paragraphs: dict[str, list[Finding]] = {}
        self._whole: tuple[str, list[Finding]] = "", []

    def check(self, text: str) -> list[Finding]:
        if not self._paragraphs:
            self.remember(text, self.checker.check(text))
        if self.has_whole(text):
            return self._whole[1]
        lines, known = text.split("\n"), self._paragraphs
        changed = "\n".join(dict.fromkeys(line for line in lines if line not in known))
        for line, found in _by_paragraph(changed, self.checker.check(changed)):
            known[line] = found
        self._paragraphs = {line: known[line] for line in lines}
        findings, start = [], 0
        for line in lines:
            for finding in known[line]:
                findings.append(_moved(finding, start))
            start += len(line) + 1
        return findings

    def has_whole(self, text: str) -> bool:
        return text == self._whole[0]

    def remember(self, text: str, findings: list[Finding]) -> None:
        self._whole, self._paragraphs = (text, findings), dict(_by_paragraph(text, findings))


def _by_paragraph(text: str, findings: list[Finding]) -> Iterator[tuple[str, list[Finding]]]:
    start = done = 0
    for line in text.split("\n"):
        first, end = done, start + len(line)
        while done < len(findings) and findings[done].start <= end:
            done += 1
        yield line, [_moved(finding, -start) for finding in findings[first:done]]
        start = end + 1


def _moved(finding: Finding, distance: int) -> Finding:
    return Finding(finding.start + distance, finding.end + distance, *finding[2:])
