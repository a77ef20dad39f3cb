"""The documents in a folder, less what git and the settings ignore."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any
from unicodedata import normalize

from toego.documents.formats import SUFFIXES

SKIPPED_FOLDERS = {".git", ".hg", ".svn", ".venv", ".tox", "node_modules"}
SKIPPED_PREFIXES = ("~$", "._")  # Word's lock files and macOS's resource forks

Rules = list[tuple[str, Any]]  # a folder and the patterns relative to it, the outermost first


def walk(
    paths: Iterable[str | os.PathLike[str]], exclude: Iterable[str] = (), root: str | os.PathLike[str] = "."
) -> Iterator[str]:
    """Each file named, and the documents under each folder named, once each.

    `exclude` has patterns as in .gitignore, relative to `root`, and also applies to the files named. A path that
    cannot be read is passed on, so that reading it gives the error.
    """
    excluded = _rules(os.fspath(root), list(exclude))
    seen = set()
    for path in [os.fspath(path) for path in paths]:
        if os.path.isdir(path):
            ignored = _inherited_rules(os.path.abspath(path))
            # Whoever names an ignored folder wants it read.
            files = _walk_folder(path, [] if _matches(ignored, path, is_folder=True) else ignored, excluded)
        else:
            files = iter([] if _matches(excluded, path) else [path])
        for file in files:
            if (real := os.path.realpath(file)) not in seen:
                seen.add(real)
                yield file


def _walk_folder(folder: str, ignored: Rules, excluded: Rules) -> Iterator[str]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        yield folder
        return
    ignored = ignored + _read_rules(folder, ".gitignore")
    for entry in entries:
        path = entry.name if folder == "." else entry.path
        is_folder = entry.is_dir(follow_symlinks=False)
        if is_folder:
            wanted = entry.name not in SKIPPED_FOLDERS
        else:
            named_right = entry.name.lower().endswith(SUFFIXES) and not entry.name.startswith(SKIPPED_PREFIXES)
            wanted = named_right and os.path.isfile(path)
        if wanted and not _matches(ignored, path, is_folder) and not _matches(excluded, path, is_folder):
            yield from _walk_folder(path, ignored, excluded) if is_folder else [path]


def _inherited_rules(folder: str) -> Rules:
    """The rules from above a folder, if it is in a repository."""
    rules: Rules = []
    while not os.path.exists(os.path.join(folder, ".git")):
        if folder == os.path.dirname(folder):
            return []
        folder = os.path.dirname(folder)
        rules = _read_rules(folder, ".gitignore") + rules
    return _read_rules(folder, ".git/info/exclude") + rules


def _read_rules(folder: str, name: str) -> Rules:
    try:
        with open(os.path.join(folder, name), encoding="utf-8-sig", errors="surrogateescape") as file:  # as git does
            return _rules(folder, file.read().splitlines())
    except OSError:
        return []


def _rules(folder: str, patterns: list[str]) -> Rules:
    if not patterns:
        return []
    from pathspec import GitIgnoreSpec

    valid: list[Any] = []
    for pattern in patterns:
        with suppress(ValueError, re.error):  # git passes over a pattern such as `build\` too
            valid += GitIgnoreSpec.from_lines([normalize("NFC", pattern)]).patterns
    return [(os.path.join(_absolute(folder), ""), GitIgnoreSpec(valid))]


def _absolute(path: str | os.PathLike[str]) -> str:
    return normalize("NFC", os.path.abspath(path))  # macOS spells names in jamo


def _matches(rules: Rules, path: str, is_folder: bool = False) -> bool:
    path = _absolute(path) + ("/" if is_folder else "")
    for folder, patterns in reversed(rules):
        if path.startswith(folder) and (verdict := patterns.check_file(path[len(folder) :]).include) is not None:
            return bool(verdict)
    return False
