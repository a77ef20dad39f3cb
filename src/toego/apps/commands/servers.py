"""`toego serve` and `toego lsp`."""

import signal
from argparse import Namespace
from functools import partial

from toego.apps.commands.inputs import load_settings


def serve(args: Namespace) -> None:
    from toego.apps.web import server

    server.serve(load_settings(args), host=args.host, port=args.port, allow_origins=args.allow_origin, jobs=args.jobs)


def lsp(args: Namespace) -> None:
    from toego.apps.lsp.server import build_server

    for ending in signal.SIGINT, signal.SIGTERM:  # an orderly exit would wait for the thread that reads the input
        signal.signal(ending, signal.SIG_DFL)
    build_server(partial(load_settings, args)).start_io()
