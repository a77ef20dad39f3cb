"""A run's unfinished output, kept so that a killed run goes on where it stopped."""

import errno
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import locket

from toego.apps.corpus.job import Result
from toego.documents import write_atomically
from toego.errors import ToegoError

NOTE = "progress.json"


class Progress(NamedTuple):
    batches: int = 0
    size: int = 0  # of the results that are safely on disk
    rows: int = 0
    changed: int = 0
    faults: int = 0
    share: float = 0.0


class Spool:
    """The results so far, and a note of how much of them is whole. What lies past the note is written again."""

    def __init__(self, folder: Path, identity: str) -> None:
        """`identity` covers all that the output depends on: another run's results are not taken up."""
        self.results, self._note = folder / "results", folder / NOTE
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

    def forget(self) -> None:
        self._note.unlink(missing_ok=True)

    def _write(self, data: bytes) -> None:
        if not self.progress.batches:
            self.forget()
        with self.results.open("ab") as file:
            file.truncate(self.progress.size)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())


@contextmanager
def open_spool(target: Path, identity: str) -> Iterator[Spool]:
    """The spool beside an output, for this run alone. Its folder stays only while there is something to resume."""
    folder = target.with_name(target.name + ".toego-partial")
    folder.mkdir(mode=0o700, exist_ok=True)
    lock = locket.lock_file(os.fspath(folder / "lock"), timeout=0)
    try:
        lock.acquire()
    except locket.LockError as error:
        raise ToegoError(f"{target}: another run is still writing it") from error
    try:
        yield Spool(folder, identity)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EFBIG):
            raise
        raise ToegoError(f"{target}: {error.strerror}; make room, and run the same command again to go on") from error
    finally:
        lock.release()
        if not (folder / NOTE).exists():
            shutil.rmtree(folder)
