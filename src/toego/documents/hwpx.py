"""HWPX, the XML format of Hancom Office."""

import re

from toego.documents.office import Node, OfficeDocument, OfficeProse
from toego.documents.package import Element, local_name
from toego.documents.prose import OPAQUE, Edit
from toego.errors import ToegoError

MANIFEST = "META-INF/manifest.xml"
SECTION = re.compile(r"Contents/(section|masterpage)(\d{1,9})\.xml")
CHARACTERS = {"tab": "\t", "lineBreak": " ", "nbSpace": " ", "fwSpace": " ", "hyphen": "-"}
NOT_IN_LINE = ("ctrl", "secPr", "")  # headers, notes, fields and page settings
ANNOTATIONS = ("{*}fieldBegin", "{*}hiddenComment")  # these hold reviewers' memos


class HwpxProse(OfficeProse):
    deleted = False  # inside a tracked deletion, which can span runs and paragraphs

    def read(self) -> None:
        package = self.package
        if MANIFEST in package.parts and package.root(MANIFEST).find(".//{*}encryption-data") is not None:
            raise ToegoError(f"{package.name}: it is encrypted with a password, or distribution-only (배포용 문서)")
        sections = [section for part in package.parts if (section := SECTION.fullmatch(part))]
        if not sections:
            raise package.corrupt("it has no Contents/section0.xml")
        for section in sorted(sections, key=lambda section: (section[1] != "section", int(section[2]))):
            for paragraph in package.root(section[0]).iter("{*}p"):
                if next(paragraph.iterancestors(*ANNOTATIONS), None) is None:
                    self._read_paragraph(section[0], paragraph)

    def _read_paragraph(self, part: str, paragraph: Element) -> None:
        for item in paragraph.iterfind("{*}run/*"):
            if local_name(item) == "t":
                self._read_text(part, item)
            elif local_name(item) not in NOT_IN_LINE or item.find("{*}autoNum") is not None:
                self.append(OPAQUE)
            elif item.find("{*}fieldBegin") is None:
                self.close_markup(self.length)  # a space goes after a note's number or the end of a link
        self.append("\n")

    def _read_text(self, part: str, text: Element) -> None:
        if not self.deleted:
            self.append_node(Node(part, text, "text"))
        for mark in text:
            name = local_name(mark)
            self.deleted = name == "deleteBegin" or (self.deleted and name != "deleteEnd")
            if not self.deleted:
                if name in CHARACTERS:
                    self.append(CHARACTERS[name])
                self.append_node(Node(part, mark, "tail"))

    def apply(self, edits: list[Edit]) -> list[Element]:
        changed = super().apply(edits)
        # The stored line layout would make the new letters overlap. Without it, the paragraph is laid out afresh.
        for paragraph in {next(element.iterancestors("{*}p")) for element in changed}:
            for layout in paragraph.findall("{*}linesegarray"):
                paragraph.remove(layout)
        return changed


class HwpxDocument(OfficeDocument):
    reader = HwpxProse
