"""`toego train` and `toego eval`."""

import os
from argparse import Namespace
from pathlib import Path

from toego.errors import ToegoError
from toego.storage.arrays import MODEL_DIR


def train(args: Namespace) -> None:
    data, cache = _folders(args)
    from toego.training import pipeline

    pipeline.train(data, cache, args.model or Path(MODEL_DIR), args.parts)


def evaluate(args: Namespace) -> None:
    data, cache = _folders(args)
    from toego.training import pipeline

    pipeline.evaluate(data, cache, args.topics)


def _folders(args: Namespace) -> tuple[Path, Path]:
    if not args.data.is_dir():
        raise ToegoError(f"{args.data}: there is no such folder of training data")
    cache = args.cache or Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "toego"
    cache.mkdir(parents=True, exist_ok=True)
    return args.data, cache
