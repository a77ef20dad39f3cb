"""HWP 5, the binary format of Hancom Office. It is only read."""

import re
import struct
import zlib
from collections.abc import Iterator
from io import BytesIO

from olefile import OleFileIO

from toego.documents.document import Document
from toego.documents.package import COMPOUND_FILE, MAX_TEXT_BYTES
from toego.documents.plain import PlainProse
from toego.documents.prose import OPAQUE
from toego.errors import ToegoError
from toego.proofreading.finding import Finding

# Bits of the file header's properties.
COMPRESSED = 1
LOCKS = {
    1 << 1: "encrypted with a password",
    1 << 2: "a distribution-only document (배포용 문서), whose text is encrypted",
    1 << 4 | 1 << 10: "locked by DRM",
    1 << 8: "encrypted with a certificate",
}
PARAGRAPH_TEXT = 67  # a record's tag
# UTF-16 text has control codes in it, some of them followed by 14 bytes of their own.
UNITS = re.compile(rb"(?s)([\x01-\x09\x0b\x0c\x0e-\x17])\0.{14}|([\0-\x1f])\0|(?:[\x20-\xff].|.[^\0])++")
CONTROLS = {9: "\t", 10: " ", 11: OPAQUE, 18: OPAQUE, 23: OPAQUE, 24: "-", 30: " ", 31: " "}  # the rest show nothing


class HwpDocument(Document):
    fixable = False

    def __init__(self, name: str, data: bytes) -> None:
        if not data.startswith(COMPOUND_FILE):
            raise ToegoError(f"{name}: it is corrupt, locked by DRM, or not in the format of HWP 5")
        try:
            text = "".join(paragraph + "\n" for section in _sections(name, data) for paragraph in _paragraphs(section))
        except ToegoError:
            raise
        except Exception as error:  # olefile fails in many ways on a damaged file
            raise ToegoError(f"{name}: it is corrupt: {error}") from error
        super().__init__(name, PlainProse(text))

    def _corrected(self, findings: list[Finding]) -> bytes:
        raise ToegoError(f"{self.name}: HWP can be checked but not corrected; save it as HWPX first")


def _sections(name: str, data: bytes) -> Iterator[bytes]:
    with OleFileIO(BytesIO(data)) as file:

        def read(stream: str) -> bytes:
            if file.get_size(stream) > len(data):
                raise ValueError(f"{stream} is cut short")
            return bytes(file.openstream(stream).read())

        signature, properties = struct.unpack_from("<17s19xI", read("FileHeader"))
        if signature != b"HWP Document File":
            raise ValueError("its header is not that of HWP")
        for bits, cause in LOCKS.items():
            if properties & bits:
                raise ToegoError(f"{name}: it is {cause}")
        room = MAX_TEXT_BYTES
        count = sum(path[0] == "BodyText" for path in file.listdir())
        for number in range(max(count, 1)):
            section = read(f"BodyText/Section{number}")
            if properties & COMPRESSED:
                inflater = zlib.decompressobj(-zlib.MAX_WBITS)
                section = inflater.decompress(section, room + 1)
                if not inflater.eof and len(section) <= room:
                    raise ValueError(f"section {number} is cut short")
            room -= len(section)
            if room < 0:
                raise ToegoError(f"{name}: its body is larger than the limit of {MAX_TEXT_BYTES >> 20} MB")
            yield section


def _paragraphs(section: bytes) -> Iterator[str]:
    """Those of tables, notes, headers and text boxes too, which are records like the rest."""
    offset = 0
    while offset < len(section):
        (header,) = struct.unpack_from("<I", section, offset)
        tag, size, offset = header & 0x3FF, header >> 20, offset + 4
        if size == 0xFFF:
            (size,) = struct.unpack_from("<I", section, offset)
            offset += 4
        if not tag or offset + size > len(section):
            raise ValueError("a record is damaged")
        if tag == PARAGRAPH_TEXT:
            yield "".join(
                CONTROLS.get(unit[0][0], "") if unit.lastindex else unit[0].decode("utf_16_le", "replace")
                for unit in UNITS.finditer(section, offset, offset + size)
            )
        offset += size
