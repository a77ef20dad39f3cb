"""py-hanspell's interface, offline and without its length limit: `from toego.hanspell import spell_checker`."""

import re
import sys
import time
from bisect import bisect_right
from collections import OrderedDict
from typing import Any, NamedTuple, overload

import toego
from toego.proofreading.finding import Finding, apply_edits


class CheckResult:
    PASSED = 0
    WRONG_SPELLING = 1
    WRONG_SPACING = 2
    AMBIGUOUS = 3
    STATISTICAL_CORRECTION = 4


class Checked(NamedTuple):
    result: bool = False  # whether the check ran
    original: str = ""
    checked: str = ""
    errors: int = 0
    words: OrderedDict[str, int] = OrderedDict()  # each word of `checked` -> its CheckResult  # noqa: RUF012
    time: float = 0.0  # seconds

    def as_dict(self) -> dict[str, Any]:
        return self._asdict()

    def only_checked(self) -> str:
        return self.checked


@overload
def check(text: str) -> Checked: ...
@overload
def check(text: list[str]) -> list[Checked]: ...
def check(text: str | list[str]) -> Checked | list[Checked]:
    if not isinstance(text, str):
        return [check(item) for item in text]
    started = time.perf_counter()
    findings = toego.check(text)
    checked = apply_edits(text, findings)
    return Checked(True, text, checked, len(findings), _words(checked, findings), time.perf_counter() - started)


def _words(checked: str, findings: list[Finding]) -> OrderedDict[str, int]:
    starts, ends, shift = [], [], 0  # of each correction, in the corrected text
    for finding in findings:
        starts.append(finding.start + shift)
        ends.append(starts[-1] + len(finding.suggestions[0]))
        shift = ends[-1] - finding.end
    words: OrderedDict[str, int] = OrderedDict()
    for word in re.finditer(r"\S+", checked):
        index = bisect_right(ends, word.start())
        touched = index < len(findings) and starts[index] < word.end()
        # Equal words share a key, and a later right one must not hide a correction.
        words[word[0]] = words.get(word[0]) or (_code(findings[index]) if touched else CheckResult.PASSED)
    return words


def _code(finding: Finding) -> int:
    if finding.kind == "spacing":
        return CheckResult.WRONG_SPACING
    if finding.kind in ("word", "style"):
        return CheckResult.AMBIGUOUS
    return CheckResult.WRONG_SPELLING


spell_checker = constants = sys.modules[__name__]  # py-hanspell's two modules
sys.modules[f"{__name__}.constants"] = constants  # for `from toego.hanspell.constants import CheckResult`
