"""What a corpus run does to each text. A job is small and picklable, and travels with every batch."""

from functools import lru_cache
from typing import Any, NamedTuple

from toego.apps.records import records
from toego.proofreading.finding import apply_edits
from toego.proofreading.settings import Settings

_checker = lru_cache(maxsize=2)(Settings.checker)
_analyzer = lru_cache(maxsize=2)(Settings.analyzer)


class Job(NamedTuple):
    settings: Settings
    task: str = "correct"  # or fix (safe findings only), space, analyze
    reset: bool = False
    field: str = "text"
    output_field: str = "text"

    def __call__(self, text: str) -> Any:
        """The new text, or for `analyze` its tokens."""
        if self.task == "analyze":
            return records(_analyzer(self.settings).analyze(text))
        checker = _checker(self.settings)
        if self.task == "space":
            return checker.space(text, reset=self.reset)
        if self.task == "fix":
            return apply_edits(text, [finding for finding in checker.check(text) if finding.safe])
        return checker.correct(text)


class Batch(NamedTuple):
    first: int  # the number of its first row, from 1
    rows: list[Any]
    share: float  # of the input that has been read with it


class Result(NamedTuple):
    data: bytes
    rows: int
    changed: int
    faults: list[tuple[int, str]]  # the number of a row that was passed through, and why
    share: float
