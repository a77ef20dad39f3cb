"""From a command's arguments to its documents, each with the settings nearest to it."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby
from typing import get_args

from toego.apps.terminal import FAILED, complain
from toego.documents import Document, parse_document, read_document, walk
from toego.errors import ToegoError
from toego.proofreading.settings import WORD_LIST, Settings, find_settings
from toego.proposal import Kind

STDIN = "-"


def load_settings(args: Namespace, folder: str = ".") -> Settings:
    """The settings of a folder, with the command line's options over them."""
    settings = find_settings(folder, args.config).with_rules(args.enable, args.disable)
    return settings._replace(profile=args.profile or settings.profile)


def is_included(path: str, settings: Settings) -> bool:
    return any(walk([path], settings.exclude, settings.folder))


class Inputs:
    """A file that cannot be read is reported and the rest go on; bad settings stop the command."""

    def __init__(self, args: Namespace) -> None:
        self.args = args
        self.done = self.failures = 0
        self.checker = cache(Settings.checker)
        self._folder_settings = cache(lambda folder: load_settings(args, folder))

    def each(self, work: Callable[[str, Settings], None], prepare: Callable[[Settings], object] | None = None) -> None:
        """`prepare` builds what the settings describe, by default their checker, before any file is blamed."""
        for path, settings in self.files():
            (prepare or self.checker)(settings)
            try:
                work(path, settings)
                self.done += 1
            except ToegoError as error:
                complain(error)
                self.failures += 1

    def files(self) -> Iterator[tuple[str, Settings]]:
        seen = set()
        for outer, paths in groupby(self.args.paths, self._settings):
            for path in walk(paths, outer.exclude, outer.folder):
                settings = self._settings(path)
                unwanted = os.path.basename(path) == WORD_LIST or (real := os.path.realpath(path)) in seen
                if not unwanted and (settings == outer or is_included(path, settings)):
                    seen.add(real)
                    yield path, settings

    def read(self, path: str) -> Document:
        if path == STDIN:
            return parse_document(sys.stdin.buffer.read(), self.args.stdin_filename or STDIN)
        return read_document(path)

    def status(self, otherwise: int = 0) -> int:
        return FAILED if self.failures else otherwise

    def _settings(self, path: str) -> Settings:
        if path != STDIN or not (name := self.args.stdin_filename):
            return self._folder_settings(path if os.path.isdir(path) else os.path.dirname(path))
        settings = self._folder_settings(os.path.dirname(name))
        # An editor replaces its buffer with our output, so excluded text has to come back.
        return settings if is_included(name, settings) else Settings(disable=get_args(Kind))
