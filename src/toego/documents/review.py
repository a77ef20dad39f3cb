"""Findings written into a DOCX file as tracked changes or comments."""

import posixpath
from collections.abc import Iterable
from copy import deepcopy
from datetime import UTC, datetime
from functools import cached_property
from itertools import count, pairwise

from lxml import etree

from toego.documents.office import OfficeProse
from toego.documents.package import Element, local_name
from toego.documents.prose import Edit
from toego.documents.wordml import SPACE, DocxProse, main_part, mirror_text_boxes, related_parts, relationships_of
from toego.proofreading.finding import Finding

AUTHOR = "toego"
COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
# Word allows no comment in a header or a text box, and LibreOffice cannot open a file with comments in notes.
PLACES = {"hdr": "머리글", "ftr": "바닥글", "footnote": "각주", "endnote": "미주", "txbxContent": "텍스트 상자"}


class Review:
    def __init__(self, prose: OfficeProse) -> None:
        self.prose, self.package = prose, prose.package
        self.main = main_part(self.package)
        self.namespace = etree.QName(self.package.root(self.main)).namespace
        self.date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        parts = {node.part for node in prose.nodes.values()} | {*related_parts(self.package, self.main, "comments")}
        taken = [element.get(self._name("id"), "") for part in parts for element in self.package.root(part).iter("*")]
        self.ids = map(str, count(1 + max((int(number[:10]) for number in taken if number.isdecimal()), default=0)))

    def track(self, findings: list[Finding]) -> None:
        edits = _merged(self.prose.edits_for(findings))
        leads = [edit.start == edit.end == self.prose.offsets[edit.piece] for edit in edits]
        self._split_runs((edit.start, edit.end, edit.piece) for edit in edits)
        marks = []
        for edit, lead in zip(edits[::-1], leads[::-1], strict=True):
            run = self._run(edit.start if lead else edit.end - 1)
            if edit.text:
                marks.append(self._insert(edit.text, run, before=lead))
            if edit.end > edit.start:
                marks.append(self._delete(run))
        mirror_text_boxes(marks)
        for part in self.package.changed:  # last, so that the copies get numbers too
            for mark in self.package.root(part).iter("{*}ins", "{*}del"):
                if mark.get(self._name("id")) == "":
                    mark.set(self._name("id"), next(self.ids))

    def comment(self, findings: list[Finding]) -> None:
        if not findings or not self.prose.nodes:
            return
        comments = self._comments()
        self._split_runs((found.start, found.end, piece) for found in findings for piece in self._pieces(found))
        for finding in findings:
            number = next(self.ids)
            place = self._anchor(finding, number)
            comment = self._new("comment", id=number, author=AUTHOR, date=self.date, initials=AUTHOR)
            change = " → ".join(filter(None, [finding.original, ", ".join(finding.suggestions)]))
            for line in (f"{place}: {change}" if place else change, f"{finding.message} ({finding.rule})"):
                etree.SubElement(comment, self._name("p")).append(self._new_run(line))
            comments.append(comment)

    def _pieces(self, finding: Finding) -> list[int]:
        pieces = range(self.prose.piece_at(finding.start), self.prose.piece_at(finding.end - 1) + 1)
        return [piece for piece in pieces if piece in self.prose.nodes]

    def _anchor(self, finding: Finding, number: str) -> str:
        """Mark what a comment is about. If that cannot be its own words, say where they are."""
        runs = [self.prose.nodes[piece].element.getparent() for piece in self._pieces(finding)]
        story = next(runs[0].iterancestors(*(f"{{*}}{name}" for name in PLACES)), None) if runs else None
        if story is not None or not runs:
            runs = [etree.SubElement(self._paragraph_near(story), self._name("r"))]
            self.package.changed.add(self.main)
        reference = self._new("r")
        reference.append(self._new("commentReference", id=number))
        runs[0].addprevious(self._new("commentRangeStart", id=number))
        runs[-1].addnext(reference)
        runs[-1].addnext(self._new("commentRangeEnd", id=number))
        return "" if story is None else PLACES[local_name(story)]

    def _paragraph_near(self, story: Element | None) -> Element:
        """The paragraph of the body that holds a text box or refers to a note; otherwise the first."""
        body = self.package.root(self.main).find("{*}body")
        if story is not None:
            key = f"{local_name(story)}Reference", story.get(self._name("id"))
            mark: Element = self._note_references.get(key, story)
            if body in mark.iterancestors():
                return next(reversed(list(mark.iterancestors("{*}p"))), body)
        return next(body.iter("{*}p"), body)

    @cached_property
    def _note_references(self) -> dict[tuple[str, str], Element]:
        marks = self.package.root(self.main).iter("{*}footnoteReference", "{*}endnoteReference")
        return {(local_name(mark), mark.get(self._name("id"))): mark for mark in marks}

    def _comments(self) -> Element:
        """The root of the comments part, which is made if there is none."""
        package = self.package
        for part in related_parts(package, self.main, "comments"):
            package.changed.add(part)
            return package.root(part)
        part, links = posixpath.join(posixpath.dirname(self.main), "comments.xml"), relationships_of(self.main)
        package.add(part, self._new("comments"))
        if links not in package.parts:
            package.add(links, etree.Element(f"{{{RELATIONSHIPS}}}Relationships", nsmap={None: RELATIONSHIPS}))
        # Strict and transitional files name their relationships differently.
        kinds = (link.get("Type", "") for link in package.root("_rels/.rels").iterfind("*"))
        family = next(kind for kind in kinds if kind.endswith("/officeDocument")).removesuffix("officeDocument")
        self._list(links, "Relationship", Id="rIdToegoComments", Type=f"{family}comments", Target="comments.xml")
        self._list("[Content_Types].xml", "Override", PartName=f"/{part}", ContentType=COMMENTS_TYPE)
        return package.root(part)

    def _list(self, part: str, name: str, **attributes: str) -> None:
        root = self.package.root(part)
        etree.SubElement(root, etree.QName(etree.QName(root).namespace, name), attributes)
        self.package.changed.add(part)

    def _split_runs(self, spans: Iterable[tuple[int, int, int]]) -> None:
        """Cut runs so that what each (start, end, piece) covers of its piece is a whole run."""
        cuts: dict[int, set[int]] = {}
        for start, end, piece in spans:
            _, first, last, _ = self.prose.pieces[piece]
            cuts.setdefault(piece, {first, last}).update((max(start, first), min(end, last)))
        for piece, offsets in cuts.items():
            part, text, _ = self.prose.nodes[piece]
            run = _isolate(text)
            for start, end in reversed(list(pairwise(sorted(offsets)))):
                run.addnext(self._new_run(self.prose.text[start:end], like=run))
            run.getparent().remove(run)
            self.package.changed.add(part)
        text, self.prose = self.prose.text, DocxProse(self.package)
        if self.prose.text != text:
            raise self.package.corrupt("its runs are nested in a way that the format does not allow")

    def _run(self, offset: int) -> Element:
        return self.prose.nodes[self.prose.piece_at(offset)].element.getparent()

    def _insert(self, text: str, run: Element, before: bool) -> Element:
        mark = self._new("ins", id="", author=AUTHOR, date=self.date)
        mark.append(self._new_run(text, like=run))
        neighbour = run.getparent() if local_name(run.getparent()) == "del" else run
        if local_name(neighbour.getparent()) in ("ins", "moveTo"):  # one insertion cannot hold another
            neighbour = _isolate(neighbour)
            for part in (neighbour, neighbour.getnext()):
                if part is not None and local_name(part) == local_name(neighbour):
                    part.set(self._name("id"), next(self.ids))
        neighbour.addprevious(mark) if before else neighbour.addnext(mark)
        return mark

    def _delete(self, run: Element) -> Element:
        mark = self._new("del", id="", author=AUTHOR, date=self.date)
        run.addprevious(mark)
        mark.append(run)
        run.find("{*}t").tag = self._name("delText")
        return mark

    def _new_run(self, text: str, like: Element | None = None) -> Element:
        run = self._new("r")
        run.extend(map(deepcopy, () if like is None else like.findall("{*}rPr")))
        etree.SubElement(run, self._name("t"), {SPACE: "preserve"}).text = text
        return run

    def _new(self, name: str, **attributes: str) -> Element:
        named = {self._name(key): value for key, value in attributes.items()}
        return etree.Element(self._name(name), named, nsmap={"w": self.namespace})

    def _name(self, name: str) -> str:
        return f"{{{self.namespace}}}{name}"


def _isolate(child: Element) -> Element:
    """Split a run or an insertion so that the child has one to itself, and return that."""
    parent = child.getparent()
    properties = parent.findall("{*}rPr")
    after = list(child.itersiblings())
    before = [sibling for sibling in child.itersiblings(preceding=True) if sibling not in properties]
    for moved in filter(None, (after, [child] if before else [])):
        twin = parent.makeelement(parent.tag, parent.attrib)
        twin.extend([*map(deepcopy, properties), *moved])
        parent.addnext(twin)
    return child.getparent()


def _merged(edits: list[Edit]) -> list[Edit]:
    """Edits that touch, as one: a reviewer accepts a change, not each letter of it."""
    merged: list[Edit] = []
    for edit in edits:
        if merged and (merged[-1].end, merged[-1].piece) == (edit.start, edit.piece):
            merged[-1] = merged[-1]._replace(end=edit.end, text=merged[-1].text + edit.text)
        else:
            merged.append(edit)
    return merged
