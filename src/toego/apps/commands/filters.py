"""`toego correct`, `space` and `analyze`: files or standard input to standard output."""

import json
import re
from argparse import Namespace
from bisect import bisect_right
from collections.abc import Callable
from functools import cache, partial

from toego.apps.commands.inputs import Inputs
from toego.apps.records import records
from toego.apps.terminal import write_data
from toego.documents import Document
from toego.morphology.token import Token
from toego.proofreading.finding import Finding, apply_edits
from toego.proofreading.settings import Settings


def correct(args: Namespace) -> int:
    inputs = Inputs(args)
    return _rewrite(inputs, lambda doc, settings: apply_edits(doc.text, doc.check(inputs.checker(settings))))


def space(args: Namespace) -> int:
    inputs = Inputs(args)

    def respace(document: Document, settings: Settings) -> str:
        spaced = partial(inputs.checker(settings).space, reset=args.reset)
        if document.prose == document.text and "toego:" not in document.text:  # no markup, nothing suppressed
            return spaced(document.text)
        return apply_edits(document.text, document.check(_Respacer(spaced)))

    return _rewrite(inputs, respace)


def analyze(args: Namespace) -> int:
    inputs, analyzer = Inputs(args), cache(Settings.analyzer)
    show = {"table": _table, "jsonl": _json_line, "sejong": _sejong}[args.format]

    def analyze_file(path: str, settings: Settings) -> None:
        lines = [line for line in inputs.read(path).prose.split("\n") if line.strip()]
        for line, tokens in zip(lines, analyzer(settings).analyze_many(lines), strict=True):
            write_data(show(line, tokens))

    inputs.each(analyze_file, prepare=analyzer)
    return inputs.status()


def _rewrite(inputs: Inputs, change: Callable[[Document, Settings], str]) -> int:
    line_open = False

    def rewrite_file(path: str, settings: Settings) -> None:
        nonlocal line_open
        if text := change(inputs.read(path), settings):
            write_data("\n" * line_open + text)  # one file's last line must not run into the next file's first
            line_open = not text.endswith(("\n", "\r"))

    inputs.each(rewrite_file)
    return inputs.status()


class _Respacer:
    """Respacing told as findings, a changed gap each, so that a document can put it around its markup."""

    def __init__(self, spaced: Callable[[str], str]) -> None:
        self._spaced = spaced

    def check(self, text: str) -> list[Finding]:
        old, new = (re.finditer(r"\S\s*", version) for version in (text, self._spaced(text)))
        return [
            Finding(*was.span(), was[0], [now[0]], "spacing", "", 1.0, False, "spacing")
            for was, now in zip(old, new, strict=True)
            if was[0] != now[0]
        ]


def _table(line: str, tokens: list[Token]) -> str:
    return "".join([f"{token.form}\t{token.tag}\t{token.start}\t{token.end}\n" for token in tokens]) + "\n"


def _json_line(line: str, tokens: list[Token]) -> str:
    return json.dumps({"text": line, "tokens": records(tokens)}, ensure_ascii=False) + "\n"


def _sejong(line: str, tokens: list[Token]) -> str:
    """A word a line, with its morphemes. A name that holds a space keeps its words on one line."""
    starts = [word.start() for word in re.finditer(r"\S+", line)]
    words: list[list[Token]] = []
    for token in tokens:
        if not words or bisect_right(starts, token.start) > bisect_right(starts, words[-1][-1].end - 1):
            words.append([])
        words[-1].append(token)
    rows = (
        f"{line[word[0].start : word[-1].end]}\t{' + '.join(f'{token.form}/{token.tag}' for token in word)}\n"
        for word in words
    )
    return "".join(rows) + "\n"
