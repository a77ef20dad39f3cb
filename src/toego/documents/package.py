"""A ZIP archive of XML parts, which is what DOCX and HWPX files are."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lxml import etree

from toego.errors import ToegoError

MAX_UNPACKED_BYTES = 1 << 30
MAX_TEXT_BYTES = 128 << 20  # of the parts that are parsed, which take ten times that in memory
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"

Element = Any  # lxml's


class Package:
    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self.changed: set[str] = set()
        self._trees: dict[str, Element] = {}
        self._parsed_bytes = 0
        if data.startswith(COMPOUND_FILE):  # Word wraps an encrypted archive in one
            raise ToegoError(f"{name}: it is encrypted with a password, or is a DOC or HWP file under another name")
        with self._reading():
            self._archive = ZipFile(BytesIO(data))
        members = self._archive.infolist()
        self.parts = {member.filename: member for member in members}
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise ToegoError(f"{name}: it unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB")
        if any(member.flag_bits & 1 for member in members):
            raise ToegoError(f"{name}: it is encrypted with a password")
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise self.corrupt("unknown compression")

    def root(self, part: str) -> Element:
        """A part's XML. Add the part to `changed` to have changes saved."""
        if part not in self._trees:
            if part not in self.parts:
                raise self.corrupt(f"it has no {part}")
            self._parsed_bytes += self.parts[part].file_size
            if self._parsed_bytes > MAX_TEXT_BYTES:
                raise ToegoError(f"{self.name}: its XML is larger than the limit of {MAX_TEXT_BYTES >> 20} MB")
            data = self._read(part)
            with self._reading():
                root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
            if root.getroottree().docinfo.doctype:
                raise self.corrupt(f"{part} has a document type declaration, whose XML entities are never expanded")
            self._trees[part] = root
        return self._trees[part]

    def add(self, part: str, root: Element) -> None:
        self.parts[part] = ZipInfo(part)
        self.parts[part].compress_type = ZIP_DEFLATED
        self._trees[part] = root
        self.changed.add(part)

    def save(self) -> bytes:
        """The archive, with its parts in their order and the unchanged ones as they were."""
        output = BytesIO()
        with ZipFile(output, "w") as archive:
            for part, member in self.parts.items():
                if part in self.changed:
                    tree = self._trees[part].getroottree()
                    data = etree.tostring(tree, encoding="UTF-8", xml_declaration=True, standalone=True)
                else:
                    data = self._read(part)
                with self._reading():
                    archive.writestr(ZipInfo(part, member.date_time), data, member.compress_type)
        return output.getvalue()

    def corrupt(self, cause: object) -> ToegoError:
        return ToegoError(f"{self.name}: it is corrupt: {' '.join(str(cause).split())}")

    def _read(self, part: str) -> bytes:
        with self._reading(), self._archive.open(self.parts[part]) as file:
            return file.read(self.parts[part].file_size + 1)  # a bound, in case the stated size is false

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (BadZipFile, EOFError, OSError, ValueError, RuntimeError, zlib.error, etree.XMLSyntaxError) as error:
            raise self.corrupt(str(error) or "it is cut short") from error


def local_name(element: Element) -> str:
    """Namespaces differ between versions of both formats, and names do not. Comments have no name."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""
