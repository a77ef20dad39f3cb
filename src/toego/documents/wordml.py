"""The prose of a DOCX file's XML."""

import posixpath
import re
from copy import deepcopy

from toego.documents.office import Node, OfficeProse
from toego.documents.package import Element, Package, local_name
from toego.documents.prose import OPAQUE, Edit

STORIES = ("footnotes", "endnotes", "header", "footer")
CHARACTERS = {"tab": "\t", "ptab": "\t", "br": " ", "cr": " ", "noBreakHyphen": "-"}
OBJECTS = ("inline", "object", "oMath", "oMathPara", "sym")
# Deleted text, ruby readings, properties, floating shapes, and nested paragraphs, which get their own turn.
NOT_IN_LINE = ("del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", "anchor", "pict", "Fallback", "p")
CODE_STYLE = re.compile("code|verbatim|preformatted", re.IGNORECASE)
LINES_AND_SHADES = ("u", "strike", "highlight", "shd")  # formatting that shows on a space
SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def relationships_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def related_parts(package: Package, part: str, kind: str) -> list[str]:
    if relationships_of(part) not in package.parts:
        return []
    return [
        posixpath.normpath(posixpath.join(posixpath.dirname(part), link.get("Target", ""))).lstrip("/")
        for link in package.root(relationships_of(part)).iterfind("*")
        if link.get("Type", "").endswith(f"/{kind}")
    ]


def main_part(package: Package) -> str:
    parts = related_parts(package, "", "officeDocument")
    if not parts or package.root(parts[0]).find("{*}body") is None:
        raise package.corrupt("it holds no Word document")
    return parts[0]


class DocxProse(OfficeProse):
    def read(self) -> None:
        main = main_part(self.package)
        parts = [main, *(part for kind in STORIES for part in related_parts(self.package, main, kind))]
        for part in dict.fromkeys(parts):
            for paragraph in self.package.root(part).iter("{*}p"):
                # A text box is stored twice, the second time for old programs.
                if next(paragraph.iterancestors("{*}Fallback", "{*}del", "{*}moveFrom"), None) is None:
                    if not _is_code(paragraph.find("{*}pPr/{*}pStyle")):
                        self._read_content(part, paragraph)
                    self.append("\n")

    def _read_content(self, part: str, parent: Element) -> None:
        for element in parent:
            name = local_name(element)
            if name == "t" and local_name(parent) == "r":
                self.append_node(Node(part, element, "text"))
            elif name in CHARACTERS:
                self.append(CHARACTERS[name])
            elif name in OBJECTS or (name == "r" and _is_code(element.find("{*}rPr/{*}rStyle"))):
                self.append(OPAQUE)
            elif name not in NOT_IN_LINE:
                self._read_content(part, element)
                if name in ("hyperlink", "footnoteReference", "endnoteReference") or _is_decorated(element):
                    self.close_markup(self.length)

    def apply(self, edits: list[Edit]) -> list[Element]:
        changed = super().apply(edits)
        for text in changed:
            text.set(SPACE, "preserve")
        mirror_text_boxes(changed)
        return changed


def mirror_text_boxes(changed: list[Element]) -> None:
    """Give the second copy of each changed text box the content of the first."""
    for box in {box for element in changed for box in element.iterancestors("{*}AlternateContent")}:
        firsts, seconds = (box.findall(f"{{*}}{copy}//{{*}}txbxContent") for copy in ("Choice", "Fallback"))
        if len(firsts) == len(seconds):
            for first, second in zip(firsts, seconds, strict=True):
                second[:] = deepcopy(first)[:]


def _is_code(style: Element | None) -> bool:
    return style is not None and any(map(CODE_STYLE.search, style.values()))


def _is_decorated(run: Element) -> bool:
    properties = run[0] if len(run) and local_name(run[0]) == "rPr" else ()
    return any(local_name(setting) in LINES_AND_SHADES for setting in properties)
