"""Comments that silence findings: `toego: ignore`, `toego: off`, `toego: on` and `toego: ignore-file`."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import cache
from typing import get_args

from toego.documents.prose import Prose
from toego.errors import ToegoError
from toego.proofreading.finding import Finding
from toego.proposal import Kind

NAME = r"[a-z][a-z0-9]*(?:-[a-z0-9]+)*|[가-힣]+(?:/[가-힣]+)+"  # a rule, a kind, or confusable words: 잃다/잊다
# The comment's opening mark, the directive, and the rules or kinds that it is about.
DIRECTIVE = rf"\s*(?:<!--|NOTE|[#/%]+)\s*toego:\s*([a-z]+(?:-[a-z]+)*)((?:[ \t,]+(?:{NAME}))*)"
DIRECTIVES = ("ignore", "off", "on", "ignore-file")
EVERY_RULE = ""


def drop_suppressed(findings: list[Finding], prose: Prose, place: Callable[[int], str]) -> list[Finding]:
    """Findings in the source, less those that its comments silence. `place` names an offset for errors."""
    silenced: dict[str, list[int]] = defaultdict(list)  # a name -> the starts and ends of its spans, in turn
    for start, end, name in sorted(_silenced_spans(prose, place)):
        edges = silenced[name]
        if edges and start <= edges[-1]:
            edges[-1] = max(edges[-1], end)
        else:
            edges += start, end
    return [
        finding
        for finding in findings
        if not any(bisect_right(silenced[name], finding.start) % 2 for name in (EVERY_RULE, finding.rule, finding.kind))
    ]


def _silenced_spans(prose: Prose, place: Callable[[int], str]) -> Iterator[tuple[int, int, str]]:
    switched_off: dict[str, int] = {}
    for start, end in prose.comments:
        comment = re.match(DIRECTIVE, prose.source[start:end])
        if not comment:
            continue
        directive, names = comment[1], comment[2].replace(",", " ").split()
        if directive not in DIRECTIVES and len(names) > 1:
            continue  # a sentence about toego
        _require_known(directive, DIRECTIVES, f"{place(start)}: unknown comment")
        for name in names:
            if name not in get_args(Kind) and "/" not in name:  # users have confusion sets of their own
                _require_known(name, _rule_names(), f"{place(start)}: unknown rule")
        if directive == "on":
            for name in names or list(switched_off):
                yield switched_off.pop(name, start), start, name
            continue
        for name in names or [EVERY_RULE]:
            if directive == "off":
                switched_off.setdefault(name, start)
            elif directive == "ignore":
                yield *_ignored_span(prose, start, end), name
            else:
                yield 0, len(prose.source), name
    for name, start in switched_off.items():
        yield start, len(prose.source), name


def _ignored_span(prose: Prose, start: int, end: int) -> tuple[int, int]:
    """The comment's own line if prose comes before it there, and otherwise the next paragraph."""
    source, text = prose.source, prose.text

    def text_offset(source_offset: int) -> int:
        return bisect_left(range(len(text)), source_offset, key=lambda offset: prose.span(offset)[0])

    line_start = source.rfind("\n", 0, start) + 1
    line_start = max(line_start, source.rfind("\r", line_start, start) + 1)
    if text[text_offset(line_start) : text_offset(start)].strip():
        return line_start, end
    paragraph = re.compile(r"\S.*").search(text, text_offset(end))
    return start, prose.span(paragraph.end() - 1)[1] if paragraph else end


@cache
def _rule_names() -> list[str]:
    from toego.proofreading.selection import list_rules

    return [*get_args(Kind), *(rule.name for rule in list_rules())]


def _require_known(word: str, known: Collection[str], complaint: str) -> None:
    if word not in known:
        from toego.proofreading.settings import suggest

        raise ToegoError(f"{complaint} '{word}'; {suggest(word, known)}")
