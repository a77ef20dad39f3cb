"""Rechecking only the paragraphs that an edit changed."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate

from toego.documents.document import Checks
from toego.proofreading.finding import Finding


class ParagraphCache:
    """Checks like its checker, except that a changed paragraph is read without the rest of its document.

    Consistency rules and repeated names need the rest, so `remember` takes a whole check when there is time for one.
    """

    def __init__(self, checker: Checks) -> None:
        self.checker = checker
        self.limit: int | None = None  # gives only about this many findings, those nearest to the last change
        self._paragraphs: dict[str, list[Finding]] = {}
        self._whole: tuple[str, list[Finding]] = "", []  # equal paragraphs can differ in these findings
        self._last_changed = 0  # a paragraph's number

    def check(self, text: str) -> list[Finding]:
        if not self._paragraphs:
            self.remember(text, self.checker.check(text))
        if self.has_whole(text) and (self.limit is None or len(self._whole[1]) <= self.limit):
            return self._whole[1]
        lines, known = text.split("\n"), self._paragraphs
        if changed := list(dict.fromkeys(line for line in lines if line not in known)):
            self._last_changed, fresh = lines.index(changed[0]), "\n".join(changed)
            known.update(_by_paragraph(fresh, self.checker.check(fresh)))
        self._paragraphs = {line: known[line] for line in lines}
        starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
        return [_moved(finding, starts[n]) for n in self._nearest(lines) for finding in known[lines[n]]]

    def has_whole(self, text: str) -> bool:
        return text == self._whole[0]

    def remember(self, text: str, findings: list[Finding]) -> None:
        self._whole, self._paragraphs = (text, findings), dict(_by_paragraph(text, findings))

    def _nearest(self, lines: list[str]) -> range:
        """The numbers of the paragraphs whose findings are given."""
        before = list(accumulate((len(self._paragraphs[line]) for line in lines), initial=0))
        if self.limit is None or before[-1] <= self.limit:
            return range(len(lines))
        middle = min(self._last_changed, len(lines) - 1)
        first = bisect_left(before, before[middle] - self.limit // 2)
        return range(first, min(bisect_left(before, before[middle + 1] + self.limit // 2), len(lines)))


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
