"""DOCX: corrected outright, or given back for review with comments or tracked changes."""

from collections.abc import Iterable

from toego.documents.document import Markup
from toego.documents.office import OfficeDocument
from toego.documents.review import Review
from toego.documents.wordml import DocxProse
from toego.proofreading.finding import Finding


class DocxDocument(OfficeDocument):
    reader = DocxProse

    def fix(self, findings: Iterable[Finding], markup: Markup | None = None) -> bytes:
        if not markup:
            return super().fix(findings)
        review = Review(self._copy())
        if markup == "track":
            review.track(list(findings))
        else:
            review.comment(list(findings))
        return review.package.save()
