"""An offline Korean proofreader with its own morphological analyser.

The functions here use default options; `Checker` and `Analyzer` take others. Nothing is loaded until it is used.
"""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from toego.errors import ToegoError

if TYPE_CHECKING:
    from toego.morphology.analyzer import Analyzer
    from toego.morphology.joining import join
    from toego.morphology.recovery import recover
    from toego.morphology.sentences import Sentence
    from toego.morphology.token import Token
    from toego.proofreading.checker import Checker
    from toego.proofreading.finding import Finding

__version__ = "0.1.0"
__all__ = [
    "Analyzer",
    "Checker",
    "Finding",
    "Sentence",
    "ToegoError",
    "Token",
    "analyze",
    "check",
    "correct",
    "join",
    "recover",
    "space",
    "split_sentences",
]

_HOMES = {
    "Analyzer": "morphology.analyzer",
    "Checker": "proofreading.checker",
    "Finding": "proofreading.finding",
    "Sentence": "morphology.sentences",
    "Token": "morphology.token",
    "join": "morphology.joining",
    "recover": "morphology.recovery",
}


def check(text: str) -> "list[Finding]":
    """The errors in the text, in order."""
    return _checker().check(text)


def correct(text: str) -> str:
    """The text with every finding's first suggestion applied."""
    return _checker().correct(text)


def space(text: str, reset: bool = False) -> str:
    """The text with spaces changed, and never a letter. `reset` ignores the spaces given."""
    return _checker().space(text, reset)


def analyze(text: str) -> "list[Token]":
    """The text's morphemes, with Sejong tags."""
    return _analyzer().analyze(text)


def split_sentences(text: str) -> "list[Sentence]":
    return _analyzer().split_sentences(text)


@cache
def _checker() -> "Checker":
    from toego.proofreading.checker import Checker

    return Checker()


@cache
def _analyzer() -> "Analyzer":
    from toego.morphology.analyzer import Analyzer

    return Analyzer()


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'toego' has no attribute {name!r}")
    return getattr(import_module(f"toego.{_HOMES[name]}"), name)


def __dir__() -> Iterable[str]:
    return __all__
