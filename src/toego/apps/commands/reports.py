"""Findings as `toego check` prints them, for people and for programs."""

import json
import os
import sys
from pathlib import Path
from typing import Any

import toego
from toego.apps.terminal import BLUE, BOLD, GREEN, RED, displayed, fitting, paint, printable, width, write_data
from toego.documents import Document, Position
from toego.proofreading.finding import Finding

EXCERPT_CELLS = 72  # a paragraph is one long line, and a wrapped line would lose its underline
CELLS_BEFORE = 30
SUGGESTIONS_SHOWN = 3


class Report:
    for_people = False

    def add(self, document: Document, findings: list[Finding]) -> None:
        for finding in findings:
            self.add_finding(document.name, finding, document.locate(finding.start), document.locate(finding.end))

    def add_finding(self, path: str, finding: Finding, start: Position, end: Position) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        pass


class ConciseReport(Report):
    for_people = True

    def add_finding(self, path: str, finding: Finding, start: Position, end: Position) -> None:
        print(_heading(path, finding, start), displayed(_summary(finding)))


class TextReport(Report):
    for_people = True

    def add_finding(self, path: str, finding: Finding, start: Position, end: Position) -> None:
        before, marked, after = _excerpt(start, end)
        margin = " " * len(str(start.line))
        underline = " " * width(before) + paint("^" * max(width(marked), 1), RED)
        sys.stdout.write(
            f"{_heading(path, finding, start)} {displayed(finding.message)}\n"
            f"{paint(f' {start.line} |', BLUE)} {(before + marked + after).rstrip()}\n"
            f"{paint(f' {margin} |', BLUE)} {underline} {paint(displayed(_suggestions(finding)), GREEN)}\n\n"
        )


class JsonReport(Report):
    def __init__(self) -> None:
        self._opening = "[\n"

    def add_finding(self, path: str, finding: Finding, start: Position, end: Position) -> None:
        place = {"line": start.line, "column": start.column, "end_line": end.line, "end_column": end.column}
        write_data(self._opening + json.dumps({"path": path, **place, **finding._asdict()}, ensure_ascii=False))
        self._opening = ",\n"

    def finish(self) -> None:
        write_data("[]\n" if self._opening == "[\n" else "\n]\n")


class GithubReport(Report):
    """Workflow commands, which GitHub Actions shows as annotations."""

    _DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
    _PROPERTY = _DATA | str.maketrans({":": "%3A", ",": "%2C"})

    def add_finding(self, path: str, finding: Finding, start: Position, end: Position) -> None:
        properties = {"file": _portable(path), "line": start.line, "endLine": end.line}
        if start.line == end.line:  # GitHub takes columns only within a line
            properties |= {"col": start.column, "endColumn": end.column}
        properties["title"] = f"toego ({finding.rule})"
        listed = ",".join(f"{key}={str(value).translate(self._PROPERTY)}" for key, value in properties.items())
        write_data(f"::{_level(finding)} {listed}::{_summary(finding).translate(self._DATA)}\n")


class SarifReport(Report):
    def __init__(self) -> None:
        self._results: list[dict[str, Any]] = []
        self._rules: dict[str, dict[str, Any]] = {}

    def add_finding(self, path: str, finding: Finding, start: Position, end: Position) -> None:
        from urllib.parse import quote

        file = {"uri": Path(path).as_uri() if os.path.isabs(path) else quote(os.fsencode(_portable(path)))}
        region = {"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column}
        changes = [
            {"artifactLocation": file, "replacements": [{"deletedRegion": region, "insertedContent": {"text": text}}]}
            for text in finding.suggestions
        ]
        # In a SARIF message, square brackets make links and braces make placeholders.
        escapes = str.maketrans({"[": r"\[", "]": r"\]", "{": "{{", "}": "}}"})
        self._rules.setdefault(finding.rule, {"id": finding.rule, "properties": {"tags": [finding.kind]}})
        self._results.append(
            {
                "ruleId": finding.rule,
                "level": _level(finding),
                "message": {"text": _summary(finding).translate(escapes)},
                "locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}],
                "fixes": [{"artifactChanges": [change]} for change in changes],
                "properties": {"confidence": finding.confidence, "safe": finding.safe},
            }
        )

    def finish(self) -> None:
        driver = {"name": "toego", "version": toego.__version__, "rules": list(self._rules.values())}
        run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": self._results}
        log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
        write_data(json.dumps(log, ensure_ascii=False) + "\n")


REPORTS: dict[str, type[Report]] = {
    "text": TextReport,
    "concise": ConciseReport,
    "json": JsonReport,
    "github": GithubReport,
    "sarif": SarifReport,
}


def _heading(path: str, finding: Finding, start: Position) -> str:
    place = paint(f"{printable(path)}:{start.line}:{start.column}:", BOLD)
    return f"{place} {paint(displayed(finding.rule), RED)}{' [*]' if finding.safe else ''}"


def _suggestions(finding: Finding) -> str:
    return ", ".join(text if text.strip() else f"'{text}'" for text in finding.suggestions[:SUGGESTIONS_SHOWN])


def _summary(finding: Finding) -> str:
    return f"{finding.original} → {_suggestions(finding)}: {finding.message}"


def _level(finding: Finding) -> str:
    return "error" if finding.safe else "warning"


def _portable(path: str) -> str:
    return Path(path).as_posix()


def _excerpt(start: Position, end: Position) -> tuple[str, str, str]:
    """As much of the line as fits: before the finding, the finding, and after it."""
    line, first = start.text, start.column - 1
    last = end.column - 1 if end.line == start.line else len(line)
    reach = 2 * EXCERPT_CELLS  # in NFD, three code points fill two cells
    before, marked, after = map(
        displayed, (line[max(first - reach, 0) : first], line[first:last], line[last : last + reach])
    )
    room = EXCERPT_CELLS - width(marked)
    before = _shorten(before[::-1], max(room - width(after), CELLS_BEFORE))[::-1]
    return before, marked, _shorten(after, room - width(before))


def _shorten(text: str, cells: int) -> str:
    length = fitting(text, cells)
    return text[:length] + "..." if len(text) > length + 1 else text
