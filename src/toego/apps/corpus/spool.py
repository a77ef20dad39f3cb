"""A run's unfinished output, kept so that a killed run goes on where it stopped."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from toego.apps.corpus.job import Result
from toego.documents import write_atomically


class Progress(NamedTuple):
    batches: int = 0
    size: int = 0  # of the results that are safely on disk
    rows: int = 0
    changed: int = 0
    faults: int = 0
    share: float = 0.0


class Spool:
    """The results so far, and a note of how much of them is whole. What lies past the note is written again."""

    def __init__(self, target: Path, identity: str) -> None:
        """`identity` covers all that the output depends on: another run's results are not taken up."""
        self.folder = target.with_name(target.name + ".toego-partial")
        self.results, self._note = self.folder / "results", self.folder / "progress.json"
        self._identity, self.progress = identity, Progress()
        with suppress(OSError, ValueError, KeyError, TypeError):
            note = json.loads(self._note.read_bytes())
            if note["identity"] == identity and self.results.stat().st_size >= Progress(*note["progress"]).size:
                self.progress = Progress(*note["progress"])
        self.discarded = self._note.exists() and not self.progress.batches

    def add(self, result: Result) -> None:
        batches, size, rows, changed, faults, _ = self.progress
        self._write(result.data)
        totals = size + len(result.data), rows + result.rows, changed + result.changed, faults + len(result.faults)
        self.progress = Progress(batches + 1, *totals, result.share)
        write_atomically(self._note, json.dumps({"identity": self._identity, "progress": self.progress}).encode())

    def close(self) -> Path:
        self._write(b"")
        return self.results

    def remove(self) -> None:
        shutil.rmtree(self.folder)

    def _write(self, data: bytes) -> None:
        self.folder.mkdir(mode=0o700, exist_ok=True)
        if not self.progress.batches:
            self._note.unlink(missing_ok=True)
        with self.results.open("ab") as file:
            file.truncate(self.progress.size)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
