"""Users' files as bytes, and bytes as text."""

import os
from typing import NamedTuple

from toego.errors import ToegoError

MAX_FILE_BYTES = 512 << 20


class Decoded(NamedTuple):
    """Text, and what it takes to save it as it was: `(bom + text).encode(encoding)`."""

    text: str
    encoding: str = "utf_8"
    bom: str = ""


def decode(data: bytes, name: str) -> Decoded:
    """Read UTF-8, UTF-16 with a byte-order mark, or CP949, which includes EUC-KR."""
    from charset_normalizer import from_bytes

    # An empty sample leaves nothing to guess from, so the first encoding that fits wins. Guesses take
    # "20°" in UTF-8 for "20째", and chat in CP949 for binary.
    encodings = ["utf_8", "utf_16", "cp949"]
    match = from_bytes(data, steps=1, chunk_size=0, cp_isolation=encodings, preemptive_behaviour=False).best()
    if match is not None and "\0" in str(match):
        raise ToegoError(f"{name}: it is binary, or UTF-16 without a byte-order mark: it has NUL bytes")
    if match is None:
        raise ToegoError(f"{name}: it is binary, or not text in UTF-8, CP949 or UTF-16 with a byte-order mark")
    byte_order = {b"\xff\xfe": "utf_16_le", b"\xfe\xff": "utf_16_be"}
    return Decoded(str(match), byte_order.get(data[:2], match.encoding), "\ufeff" if match.bom else "")


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        with open(path, "rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES:
                raise ToegoError(f"{path}: it is larger than the limit of {MAX_FILE_BYTES >> 20} MB")
            return file.read()
    except OSError as error:
        raise ToegoError(f"{path}: {error.strerror}") from error


def read_text(path: str | os.PathLike[str]) -> str:
    """A file's text, without its byte-order mark and with its line ends as they are."""
    return decode(read_bytes(path), os.fspath(path)).text
