"""Which reader a file gets. Readers are imported only when their format is met."""

import os
from importlib import import_module
from typing import Any

from toego.documents.document import Document, TextDocument
from toego.errors import ToegoError
from toego.storage.text import Decoded, decode, read_bytes

TEXT_FORMATS = {
    ".txt": "plain.PlainProse",
    ".md": "markdown.MarkdownProse",
    ".markdown": "markdown.MarkdownProse",
    ".html": "html.HtmlProse",
    ".htm": "html.HtmlProse",
    ".xhtml": "html.HtmlProse",
    ".smi": "html.SamiProse",
    ".sami": "html.SamiProse",
    ".srt": "subtitles.SubRipProse",
    ".vtt": "subtitles.WebVttProse",
    ".po": "gettext.GettextProse",
}
OFFICE_FORMATS = {
    ".docx": "docx.DocxDocument",
    ".hwpx": "hwpx.HwpxDocument",
    ".hwp": "hwp.HwpDocument",
}
SUFFIXES = (*TEXT_FORMATS, *OFFICE_FORMATS)


def read_document(path: str | os.PathLike[str]) -> Document:
    return parse_document(read_bytes(path), os.fspath(path))


def parse_document(data: bytes, name: str) -> Document:
    """A file's content, in the format that its name's suffix tells. An unknown suffix means plain text."""
    if _suffix(name) not in OFFICE_FORMATS:
        return _text_document(decode(data, name), name)
    try:
        reader = _load(OFFICE_FORMATS[_suffix(name)])
    except ModuleNotFoundError as error:
        raise ToegoError(f'{name}: reading it needs the office extra: pip install ".[office]"') from error
    document: Document = reader(name, data)
    return document


def text_document(text: str, name: str = "") -> Document:
    """Text that is already a string, such as an editor's buffer."""
    return _text_document(Decoded(text), name)


def _text_document(decoded: Decoded, name: str) -> Document:
    return TextDocument(name, decoded, _load(TEXT_FORMATS.get(_suffix(name), TEXT_FORMATS[".txt"])))


def _suffix(name: str) -> str:
    return os.path.splitext(name)[1].lower()


def _load(reader: str) -> Any:
    module, _, name = reader.partition(".")
    return getattr(import_module(f"toego.documents.{module}"), name)
