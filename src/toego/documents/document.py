"""What every kind of document can do, and how text files do it."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NamedTuple, Protocol

from toego.documents.prose import Prose
from toego.errors import ToegoError
from toego.proofreading.finding import Finding, apply_edits
from toego.storage.text import Decoded

Markup = Literal["comments", "track"]


class Checks(Protocol):
    def check(self, text: str) -> list[Finding]: ...


class Position(NamedTuple):
    """A line and a column in code points, both from 1, and that line without its end."""

    line: int
    column: int
    text: str


class Document:
    """`text` is what findings index: a text file's whole content, or an office document's paragraphs, one a line."""

    in_place = False  # whether `fix`'s result may replace the original
    fixable = True

    def __init__(self, name: str, prose: Prose) -> None:
        self.name = name
        self.text = prose.source
        self._prose = prose

    @property
    def prose(self) -> str:
        """What the checker reads: a paragraph a line, without markup."""
        return self._prose.text

    def check(self, checker: Checks) -> list[Finding]:
        """Findings in `text`, in order. A suggestion replaces `original` there, with any markup inside it kept."""
        findings = [found for finding in checker.check(self.prose) if (found := self._prose.to_source(finding))]
        if self._prose.comments:
            from toego.documents.suppression import drop_suppressed

            return drop_suppressed(findings, self._prose, self._place)
        return findings

    def locate(self, offset: int) -> Position:
        number = bisect_right(self._line_starts, offset) - 1
        return Position(number + 1, offset - self._line_starts[number] + 1, self._lines[number])

    def fix(self, findings: Iterable[Finding], markup: Markup | None = None) -> bytes:
        """The file with the first suggestion of each finding, which come from `check` and stay in order."""
        if markup:
            raise ToegoError(f"{self.name}: only DOCX can take findings as comments or tracked changes")
        return self._corrected([finding for finding in findings if finding.suggestions])

    def _corrected(self, findings: list[Finding]) -> bytes:
        raise NotImplementedError

    def _place(self, offset: int) -> str:
        return f"{self.name}:{self.locate(offset).line}"

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(line_end.end() for line_end in re.finditer(r"\r\n?|\n", self.text))]

    @cached_property
    def _lines(self) -> list[str]:
        return re.split(r"\r\n?|\n", self.text)


class TextDocument(Document):
    in_place = True

    def __init__(self, name: str, decoded: Decoded, reader: type[Prose]) -> None:
        super().__init__(name, reader(decoded.text))
        self._decoded = decoded

    def _corrected(self, findings: list[Finding]) -> bytes:
        _, encoding, bom = self._decoded
        for finding in findings:
            try:
                finding.suggestions[0].encode(encoding)
            except UnicodeEncodeError as error:
                raise ToegoError(
                    f"{self._place(finding.start)}: {encoding} cannot hold '{error.object[error.start]}' of the "
                    f"correction '{finding.suggestions[0]}'; save the file as UTF-8 first"
                ) from error
        return (bom + apply_edits(self.text, findings)).encode(encoding)
