"""Trains the model a part at a time, and runs the evaluations."""

import os
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path

from toego.errors import ToegoError

# Each names a module here. A part may use those before it.
PARTS = ("recovery", "dictionaries", "analyser", "cleaning", "syllables", "gaps", "channel", "confusions", "judge")
TOPICS = {
    "corrector": "corrector_evaluation",
    "analyser": "analyser_evaluation",
    "recovery": "recovery",
    "confusions": "confusions",
}


def train(data: Path, cache: Path, model: Path, parts: Sequence[str] = ()) -> None:
    chosen = _choose(parts, PARTS, "part")
    model.mkdir(parents=True, exist_ok=True)
    os.environ["TOEGO_MODEL"] = os.fspath(model)
    for part in chosen:
        print(f"training {part}", flush=True)
        # A fresh process reads the parts just written, and gives its memory back.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            pool.submit(_train_part, part, data, cache, model).result()


def evaluate(data: Path, cache: Path, topics: Sequence[str] = ()) -> None:
    for topic in _choose(topics, list(TOPICS), "topic"):
        import_module(f"toego.training.{TOPICS[topic]}").evaluate(data, cache)


def _train_part(part: str, data: Path, cache: Path, model: Path) -> None:
    import_module(f"toego.training.{part}").train(data, cache, model)


def _choose(asked: Sequence[str], known: Sequence[str], noun: str) -> list[str]:
    if unknown := [name for name in asked if name not in known]:
        raise ToegoError(f"unknown {noun} {unknown[0]!r}; the {noun}s are {', '.join(known)}")
    return [name for name in known if name in asked or not asked]
