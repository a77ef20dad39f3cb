"""An open file with its findings, in the editor's coordinates."""

import os

from lsprotocol import types
from pygls.workspace import TextDocument

from toego.apps.lsp.paragraphs import ParagraphCache
from toego.documents import SUFFIXES, text_document
from toego.proofreading.checker import Checker
from toego.proofreading.finding import Finding
from toego.proofreading.settings import Settings

LANGUAGE_SUFFIXES = {"markdown": ".md", "quarto": ".md", "rmd": ".md", "mdx": ".md", "html": ".html", "po": ".po"}
UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}  # a codec, bytes a unit


class Buffer:
    def __init__(self, source: TextDocument, settings: Settings, checker: Checker, encoding: str) -> None:
        self.source, self.settings, self.checker = source, settings, checker
        self.cache = ParagraphCache(checker)
        self.findings: list[Finding] = []
        self._codec, self._unit = UNITS[encoding]
        self._name = os.path.basename(source.path)
        if not self._name.lower().endswith(SUFFIXES):
            self._name += LANGUAGE_SUFFIXES.get(source.language_id or "", "")
        self.document = text_document("", self._name)

    def recheck(self, limit: int | None = None) -> None:
        self.findings = []  # a failed check must not leave findings about older text
        self.cache.limit = limit
        self.document = text_document(self.source.source, self._name)
        self.findings = self.document.check(self.cache)

    def range(self, finding: Finding) -> types.Range:
        return types.Range(self._position(finding.start), self._position(finding.end))

    def diagnostic(self, finding: Finding) -> types.Diagnostic:
        severity = types.DiagnosticSeverity
        return types.Diagnostic(
            self.range(finding),
            f"{finding.message} → {', '.join(finding.suggestions)}",
            severity.Information if finding.kind == "style" else severity.Warning,
            code=finding.rule,
            source="toego",
        )

    def findings_in(self, selection: types.Range) -> list[Finding]:
        """Those that a selection touches; a cursor just after a word is still on it."""
        ranges = ((finding, self.range(finding)) for finding in self.findings)
        return [finding for finding, at in ranges if at.start <= selection.end and selection.start <= at.end]

    def edit(self, changes: list[tuple[Finding, str]]) -> types.WorkspaceEdit:
        edits = [types.TextEdit(self.range(finding), text) for finding, text in changes]
        return types.WorkspaceEdit({self.source.uri: edits})

    def _position(self, offset: int) -> types.Position:
        # pygls also ends a line at a form feed or U+2028, which editors do not.
        line, column, text = self.document.locate(offset)
        return types.Position(line - 1, len(text[: column - 1].encode(self._codec, "surrogatepass")) // self._unit)
