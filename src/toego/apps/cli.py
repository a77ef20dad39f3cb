"""The `toego` command: starting up, and ending cleanly whatever happens."""

import io
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module

from toego.apps.arguments import build_parser
from toego.apps.terminal import FAILED, complain
from toego.errors import ToegoError

INTERRUPTED, PIPE_CLOSED, TERMINATED = 130, 141, 143  # what a shell reports for SIGINT, SIGPIPE and SIGTERM


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        _prepare_process()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if _holds_hangul(stream.encoding) else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        status = _run(build_parser().parse_args(argv))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return PIPE_CLOSED
    except ToegoError as error:
        complain(error)
        return FAILED
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error)
        try:
            sys.stdout.flush()
        except OSError:
            _discard_output()
        return FAILED
    except Exception:  # Python's own status, 1, would read as "there are findings"
        sys.excepthook(*sys.exc_info())
        return FAILED
    return status


def _prepare_process() -> None:
    if not _holds_hangul(sys.getfilesystemencoding()):
        # Arguments and file names were decoded wrongly, and only a new interpreter can do it again.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    if sys.getfilesystemencoding() == "euc_kr":
        # The C library decodes these bytes of a name in UTF-8 as controls, which Python cannot encode again.
        sys.argv = [argument.translate({byte: 0xDC00 + byte for byte in range(0x80, 0xA0)}) for argument in sys.argv]
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(TERMINATED))  # clears workers and unfinished files away
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # the caller closed it
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115


def _run(args: Namespace) -> int:
    """Import the command's module only now: start-up has no time for the others."""
    module, _, function = args.run.partition(":")
    try:
        status: int | None = getattr(import_module(f"toego.apps.commands.{module}"), function)(args)
    except ModuleNotFoundError as error:
        if not args.extra or (error.name or "").startswith("toego"):
            raise
        raise ToegoError(
            f"this needs the extra toego[{args.extra}] ({error}); "
            f'in toego\'s source folder, run: pip install ".[{args.extra}]"'
        ) from error
    return status or 0


def _holds_hangul(encoding: str) -> bool:
    return bool("가".encode(encoding, "ignore").decode(encoding))


def _discard_output() -> None:
    """Keep Python from failing again when it flushes the stream on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
