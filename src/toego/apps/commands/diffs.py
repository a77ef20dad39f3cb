"""What `toego fix --diff` prints."""

import difflib
import re
from collections.abc import Iterator

CONTEXT = 3


def unified_diff(name: str, old: str, new: str) -> str:
    """A patch that `git apply -p0` and `patch -p0` take."""
    if old == new:
        return ""
    before, after = (re.findall(r".*\n|.+", text) for text in (old, new))
    # difflib is quadratic in a book's worth of changes, and is needed only if a fix joined two lines.
    hunks = _paired_hunks(before, after) if len(before) == len(after) else [*difflib.unified_diff(before, after)][2:]
    label = name + "\t" * (" " in name)
    lines = (line if line.endswith("\n") else line + "\n\\ No newline at end of file\n" for line in hunks)
    return f"--- {label}\n+++ {label}\n" + "".join(lines)


def _paired_hunks(before: list[str], after: list[str]) -> Iterator[str]:
    spans: list[list[int]] = []
    for number in (number for number, line in enumerate(before) if line != after[number]):
        if not spans or number - CONTEXT > spans[-1][1]:
            spans.append([max(number - CONTEXT, 0), 0])
        spans[-1][1] = min(number + CONTEXT + 1, len(before))
    for start, end in spans:
        yield f"@@ -{start + 1},{end - start} +{start + 1},{end - start} @@\n"
        for old, new in zip(before[start:end], after[start:end], strict=True):
            yield from [" " + old] if old == new else ["-" + old, "+" + new]
