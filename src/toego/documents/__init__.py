"""A file -> its prose with positions; findings -> the same file, corrected."""

from toego.documents.document import Document, Markup, Position
from toego.documents.folders import walk
from toego.documents.formats import SUFFIXES, parse_document, read_document, text_document
from toego.documents.saving import mode_of_copy, write_atomically

__all__ = [
    "SUFFIXES",
    "Document",
    "Markup",
    "Position",
    "mode_of_copy",
    "parse_document",
    "read_document",
    "text_document",
    "walk",
    "write_atomically",
]
