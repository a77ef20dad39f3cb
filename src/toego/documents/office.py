"""What DOCX and HWPX share: paragraphs whose text is spread over XML nodes."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from toego.documents.document import Document
from toego.documents.package import Element, Package
from toego.documents.prose import FIXED, LITERAL, Edit, Prose, splice
from toego.proofreading.finding import Finding


class Node(NamedTuple):
    part: str
    element: Element
    slot: str  # "text" or "tail"


class OfficeProse(Prose):
    """There is no source to show, so the text is its own source, and each literal piece has its node."""

    def __init__(self, package: Package) -> None:
        self.package = package
        self.nodes: dict[int, Node] = {}
        super().__init__("")
        self.source = self.text

    def append(self, text: str, kind: int = FIXED) -> None:
        self.pieces.append((text, self.length, self.length + len(text), kind))

    def append_node(self, node: Node) -> None:
        if text := getattr(node.element, node.slot):
            self.nodes[len(self.pieces)] = node
            self.append(text.replace("\n", " ").replace("\r", " "), LITERAL)

    @property
    def length(self) -> int:
        return self.pieces[-1][2] if self.pieces else 0

    def insertion(self, offset: int, text: str, joins_next: bool) -> Edit:
        """New text needs a node, so next to a tab or a picture it goes to the other side."""
        edit = super().insertion(offset, text, joins_next)
        neighbours = (edit.piece, self.piece_at(offset), self.piece_at(max(offset - 1, 0)))
        return edit._replace(piece=next((piece for piece in neighbours if piece in self.nodes), edit.piece))

    def allows(self, edits: list[Edit]) -> bool:
        return all(edit.piece in self.nodes and edit.text.isprintable() for edit in edits)

    def edits_for(self, findings: Iterable[Finding]) -> list[Edit]:
        return [
            edit
            for finding in findings
            if finding.suggestions
            for edit in self.edits(finding.start, finding.end, finding.suggestions[0]) or ()
        ]

    def apply(self, edits: list[Edit]) -> list[Element]:
        """Write edits into their nodes, and return the elements changed."""
        changed = []
        for piece, own in groupby(sorted(edits, key=lambda edit: edit.piece), lambda edit: edit.piece):
            part, element, slot = self.nodes[piece]
            _, start, end, _ = self.pieces[piece]
            setattr(element, slot, splice(self.source, start, end, own))
            self.package.changed.add(part)
            changed.append(element)
        return changed


class OfficeDocument(Document):
    reader: type[OfficeProse]

    def __init__(self, name: str, data: bytes) -> None:
        self._data = data
        super().__init__(name, self.reader(Package(name, data)))

    def _copy(self) -> OfficeProse:
        """Prose over XML that may be changed, so that a document can be fixed more than once."""
        return self.reader(Package(self.name, self._data))

    def _corrected(self, findings: list[Finding]) -> bytes:
        prose = self._copy()
        prose.apply(prose.edits_for(findings))
        return prose.package.save()
