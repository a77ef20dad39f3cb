"""Plain text: each line is a paragraph."""

import re

from toego.documents.prose import LITERAL, Prose
from toego.proofreading.finding import Finding

COMMENT = r"(?:<!--|#|//|%)[ \t]*toego:[^\r\n]*"


class PlainProse(Prose):
    def read(self) -> None:
        self.pieces.append((self.source.replace("\r", "\n"), 0, len(self.source), LITERAL))
        if "toego:" in self.source:
            self.comments = [comment.span() for comment in re.finditer(COMMENT, self.source)]

    def to_source(self, finding: Finding) -> Finding:
        return finding
