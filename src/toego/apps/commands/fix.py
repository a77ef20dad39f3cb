"""`toego fix`."""

import os
import sys
from argparse import Namespace

from toego.apps.commands.inputs import STDIN, Inputs
from toego.apps.commands.reports import ConciseReport
from toego.apps.terminal import CLEAN, FOUND, count, printable, write_data
from toego.documents import Document, mode_of_copy, parse_document, write_atomically
from toego.errors import ToegoError
from toego.proofreading.settings import Settings

MAX_PASSES = 5  # a fix can make its neighbour certain


def fix(args: Namespace) -> int:
    if args.output and (len(args.paths) > 1 or os.path.isdir(args.paths[0])):
        raise ToegoError("--output takes one file; without it, each file is fixed where it is")
    if args.markup and args.diff:
        raise ToegoError("--markup writes a new document, so it cannot go with --diff")
    run = _Run(args)
    run.inputs.each(run.fix_file)
    if run.inputs.done or not run.inputs.failures:
        verb = "Would fix" if args.diff else "Marked" if args.markup else "Fixed"
        left = f"; {run.left:,} left to read" + ("." if args.unsafe else ", or to apply with --unsafe.")
        run.tell(f"{verb} {count(run.fixed, 'finding')} in {count(run.changed, 'file')}{left if run.left else '.'}")
    return run.inputs.status(FOUND if (run.fixed if args.diff else run.left) else CLEAN)


class _Run:
    def __init__(self, args: Namespace) -> None:
        self.args, self.inputs = args, Inputs(args)
        self.fixed = self.left = self.changed = 0
        self.prints_data = args.diff or args.output == STDIN or (STDIN in args.paths and not args.output)

    def tell(self, text: str) -> None:
        sys.stdout.flush()
        print(printable(text), file=sys.stderr if self.prints_data else sys.stdout)

    def fix_file(self, path: str, settings: Settings) -> None:
        args, checker = self.args, self.inputs.checker(settings)
        stamp = _modified(path)
        document = original = self.inputs.read(path)
        findings, data, fixed = document.check(checker), None, 0
        if args.markup:
            data, fixed, findings = document.fix(findings, args.markup), len(findings), []
        for _ in range(MAX_PASSES):
            if not (chosen := [finding for finding in findings if finding.safe or args.unsafe]):
                break
            data, fixed = document.fix(chosen), fixed + len(chosen)
            document = parse_document(data, document.name)
            findings = document.check(checker)

        if args.diff:
            from toego.apps.commands.diffs import unified_diff

            write_data(unified_diff(document.name, original.text, document.text))
        elif fixed and document.in_place and not args.output and _modified(path) != stamp:
            raise ToegoError(f"{path}: it was saved again while it was being checked; nothing was written")
        elif fixed or args.output or path == STDIN:
            document.name = self._save(path, original, original.fix([]) if data is None else data)
        if not self.prints_data:
            ConciseReport().add(document, findings)
        self.fixed, self.left, self.changed = self.fixed + fixed, self.left + len(findings), self.changed + bool(fixed)

    def _save(self, path: str, document: Document, data: bytes) -> str:
        target: str = self.args.output or path
        if target == STDIN:
            write_data(data)
            return target
        if not document.in_place and not self.args.output:
            target = "{}.fixed{}".format(*os.path.splitext(path))
            if os.path.lexists(target):  # someone may have worked on it since
                raise ToegoError(f"{path}: {target} is already there; remove it, or name a file with --output")
        elif not document.in_place and path != STDIN and os.path.exists(target) and os.path.samefile(path, target):
            raise ToegoError(f"{path}: this kind of document is never overwritten; give --output another name")
        write_atomically(target, data, mode_of_copy(path) if _modified(path) else 0o666)
        if target != path:
            self.tell(f"Wrote {target}")
        return target


def _modified(path: str) -> int | None:
    """When a regular file was last written."""
    return os.stat(path).st_mtime_ns if path != STDIN and os.path.isfile(path) else None
