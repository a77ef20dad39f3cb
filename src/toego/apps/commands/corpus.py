"""`toego corpus`."""

import hashlib
import os
import sys
from argparse import Namespace
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

import toego
from toego.apps.commands.inputs import load_settings
from toego.apps.corpus.job import Job
from toego.apps.corpus.lines import BATCH_CHARACTERS, COMPRESSIONS, JSON_SUFFIXES, JsonLines, TextLines
from toego.apps.corpus.spool import Spool, open_spool
from toego.apps.corpus.workers import on_cluster, on_cores
from toego.apps.terminal import count, printable
from toego.documents import mode_of_copy
from toego.errors import ToegoError

if TYPE_CHECKING:
    from toego.apps.corpus.tables import Parquet

BAR = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
SECONDS_A_LOG_LINE = 30


def corpus(args: Namespace) -> None:
    job, target = _job(args), Path(os.path.realpath(args.target))
    rows = _rows(job, args)
    job("")  # bad settings fail here, once, and not in every worker
    stat = args.source.stat()
    identity = repr((toego.__version__, BATCH_CHARACTERS, job, args.source.resolve(), stat.st_size, stat.st_mtime_ns))
    with open_spool(target, hashlib.sha256(identity.encode(errors="backslashreplace")).hexdigest()) as spool:
        _fill(spool, rows, args)
        output = rows.finish(spool.close())
        output.chmod(mode_of_copy(target if target.exists() else args.source))
        output.replace(target)
        spool.forget()
    done = spool.progress
    changed = "" if job.task == "analyze" else f", {done.changed:,} changed"
    bad = f", {done.faults:,} bad" if done.faults else ""
    _tell(f"Wrote {args.target}: {count(done.rows, 'row')}{changed}{bad}.")


def _fill(spool: Spool, rows: "TextLines | Parquet", args: Namespace) -> None:
    if spool.discarded:
        _tell("Starting again: the input or the options have changed since the unfinished run.")
    elif spool.progress.batches:
        _tell(f"Resuming after {count(spool.progress.rows, 'row')}.")
    batches = islice(rows.batches(), spool.progress.batches, None)
    results = (
        on_cluster(rows.convert, batches, args.scheduler)
        if args.scheduler
        else on_cores(rows.convert, batches, args.jobs)
    )
    interval = 0.2 if sys.stderr.isatty() else SECONDS_A_LOG_LINE
    bar = tqdm(total=1, initial=spool.progress.share, bar_format=BAR, mininterval=interval, disable=args.quiet)
    with bar, closing(results):
        for result in results:
            for number, cause in result.faults:
                _tell(f"{args.source}:{number}: passed through unchanged: {cause}")
            spool.add(result)
            bar.set_postfix_str(count(spool.progress.rows, "row"), refresh=False)
            bar.update(min(result.share, 1) - bar.n)


def _job(args: Namespace) -> Job:
    if args.reset and args.task != "space":
        raise ToegoError("--reset goes with --task space")
    field = args.field or "text"
    output = args.output_field or ("tokens" if args.task == "analyze" else field)
    return Job(load_settings(args), args.task, args.reset, field, output)


def _rows(job: Job, args: Namespace) -> "TextLines | Parquet":
    source, target = args.source, args.target
    if not source.is_file():
        raise ToegoError(f"{source}: {'it is not a regular file' if source.exists() else 'there is no such file'}")
    if target.exists() and (not target.is_file() or target.samefile(source)):
        raise ToegoError(f"{target}: the output must be a regular file, and not the input")
    if not target.absolute().parent.is_dir():
        raise ToegoError(f"{target}: there is no such folder")
    if _suffix(source) in (".csv", ".tsv", ".zip", ".zst", ".arrow", ".xlsx"):
        raise ToegoError(f"{source}: a corpus is plain text, JSON Lines or Parquet, not {_suffix(source)}")
    if (_suffix(source) == ".parquet") != (_suffix(target) == ".parquet"):
        raise ToegoError(f"{target}: the output has the input's format, so both or neither must end in .parquet")
    if _suffix(source) == ".parquet":
        from toego.apps.corpus.tables import Parquet

        return Parquet(job, source, target)
    named_text = _suffix(source) == ".txt"
    is_json = _suffix(source) in JSON_SUFFIXES or (bool(args.field) and not named_text)
    return (JsonLines if is_json else TextLines)(job, source, target)


def _suffix(path: Path) -> str:
    return (path.with_suffix("") if path.suffix.lower() in COMPRESSIONS else path).suffix.lower()


def _tell(text: str) -> None:
    tqdm.write(printable(text), file=sys.stderr)
