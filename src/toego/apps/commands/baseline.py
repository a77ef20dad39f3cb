"""A record of a project's old findings, so that only new ones fail a check."""

import json
import os
import zlib
from collections import Counter
from pathlib import Path
from unicodedata import normalize

from toego.documents import Document, write_atomically
from toego.errors import ToegoError
from toego.proofreading.finding import Finding
from toego.storage.text import read_text

VERSION = 1
SURROUNDINGS = 20  # characters on each side that tell equal errors apart


class Baseline:
    """Entries hold no line number and no rule name, so they outlast edits to the file and new releases."""

    def __init__(self, path: Path, *, may_be_new: bool = False) -> None:
        self._path = path
        self._files: dict[str, list[str]] = {}  # a path -> for each finding, "a hash of its surroundings, its text"
        if path.exists():
            self._files = _read(path)
        elif not may_be_new:
            raise ToegoError(f"{path}: there is no such baseline; make it with --update-baseline")

    def record(self, document: Document, findings: list[Finding]) -> None:
        self._files[self._key(document)] = [_entry(document, finding) for finding in findings]

    def new_findings(self, document: Document, findings: list[Finding]) -> list[Finding]:
        """An old error is known by its surroundings or, if those were rewritten, by its text alone."""
        old, moved = Counter(self._files.get(self._key(document), ())), []
        for finding in findings:
            if not _take(old, entry := _entry(document, finding)):
                moved.append((finding, entry))
        texts = Counter(entry.partition(" ")[2] for entry in old.elements())
        return [finding for finding, entry in moved if not _take(texts, entry.partition(" ")[2])]

    def save(self) -> None:
        """Files outside this run keep their entries."""
        files = {name: entries for name, entries in sorted(self._files.items()) if entries}
        text = json.dumps({"version": VERSION, "files": files}, ensure_ascii=False, indent=2) + "\n"
        write_atomically(self._path, text.encode("utf-8", "backslashreplace"))

    def _key(self, document: Document) -> str:
        return normalize("NFC", Path(os.path.relpath(document.name, self._path.parent)).as_posix())


def _read(path: Path) -> dict[str, list[str]]:
    text = read_text(path)
    try:
        content = json.loads(text)
        if (version := content["version"]) == VERSION:
            return {name: list(map(str, entries)) for name, entries in content["files"].items()}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ToegoError(f"{path}: it is not a toego baseline ({error})") from error
    raise ToegoError(f"{path}: it is a baseline of version {version}, and this release reads {VERSION}")


def _entry(document: Document, finding: Finding) -> str:
    _, column, line = document.locate(finding.start)
    around = line[max(column - 1 - SURROUNDINGS, 0) : column - 1 + len(finding.original) + SURROUNDINGS]
    return f"{zlib.crc32(_plain(around).encode()):08x} {_plain(finding.original)}"


def _plain(text: str) -> str:
    return " ".join(normalize("NFC", text).split())


def _take(counts: Counter[str], key: str) -> bool:
    if available := counts[key] > 0:
        counts[key] -= 1
    return available
