"""The morphological analyser."""

import os
import re
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from toego.hangul.normal import Normal, normalise
from toego.morphology.entries import NAT
from toego.morphology.joining import join
from toego.morphology.lattice import Lattice
from toego.morphology.matches import WINDOW  # type: ignore[attr-defined]
from toego.morphology.model import Model
from toego.morphology.token import Token, share_out
from toego.morphology.user_words import Paths, Word, compile_words, gather
from toego.storage.arrays import Arrays, load_part

if TYPE_CHECKING:
    from toego.morphology.sentences import Sentence

__all__ = ["WINDOW", "Analyzer", "windows"]

MOST_ANALYSES = 100
_BATCH = 256  # texts
_NARROW_WINDOW = 512  # characters, where many paths are kept


class Weight(NamedTuple):
    cost: float  # of the best analysis, in nats
    unknown: int  # syllables in nouns that the lexicon lacks
    lexemes: list[Token]


class Analyzer:
    """Splits Korean into morphemes with Sejong tags. It is thread-safe and picklable.

    `words` are the user's own: a name or a predicate's dictionary form, or a (form, tag) pair.
    `dictionaries` are files of them, in the format of Kiwi's user dictionaries.
    """

    def __init__(self, words: Iterable[Word] = (), dictionaries: Paths = ()) -> None:
        self.__setstate__({"words": gather(words, dictionaries)})

    def __getstate__(self) -> dict[str, Any]:
        return {"words": self.words}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.words = state["words"]
        self.use_model(load_part("analyser"))

    def use_model(self, arrays: Arrays) -> None:
        """Switch to other arrays than the shipped ones, to compare them."""
        self._model = Model(arrays, *compile_words(self.words, arrays))
        self._scratch = _Scratch(self._model)

    def analyze(self, text: str) -> list[Token]:
        """The likeliest analysis, in the conventions of the KLUE treebank."""
        return self._tokens(text, True)

    def lexemes(self, text: str) -> list[Token]:
        """As `analyze`, but dictionary words stay whole: 들어가/VV, not 들/VV + 어/EC + 가/VV."""
        return self._tokens(text, False)

    def analyze_top(self, text: str, k: int = 5) -> list[tuple[list[Token], float]]:
        """Up to `k` different analyses, the likeliest first, each with its log probability."""
        if not 1 <= k <= MOST_ANALYSES:
            raise ValueError(f"k is from 1 to {MOST_ANALYSES}")
        if normal := normalise(text):
            return [(_placed(tokens, normal), score) for tokens, score in self.analyze_top(normal.text, k)]
        text = text[:]  # as in _tokens
        lattice = Lattice(self._model, _NARROW_WINDOW, 4 * k + 4)  # paths may differ and still read the same
        best: list[tuple[int, tuple[list[Token], ...]]] = [(0, ())]
        for start, end in windows(text, _NARROW_WINDOW):
            lattice.solve(text, start, end, True)
            readings: dict[tuple[tuple[str, str], ...], tuple[int, list[Token]]] = {}
            for cost, node in lattice.paths():
                lattice.read(tokens := list[Token](), text, start, True, node)
                readings.setdefault(tuple((t.form, t.tag) for t in tokens), (cost, tokens))
            longer = [(cost + more, (*parts, part)) for cost, parts in best for more, part in readings.values()]
            best = sorted(longer, key=lambda each: each[0])[:k]
        return [([token for part in parts for token in part], -cost / NAT) for cost, parts in best]

    def analyze_many(self, texts: Iterable[str]) -> Iterator[list[Token]]:
        """Analyse texts on all cores, in order, reading only a little ahead."""
        from concurrent.futures import Future, ThreadPoolExecutor

        texts, workers = iter(texts), os.cpu_count() or 1
        pending: deque[Future[list[list[Token]]]] = deque()
        with ThreadPoolExecutor(workers) as pool:
            while batch := list(islice(texts, _BATCH)):
                pending.append(pool.submit(self._analyze_batch, batch))
                if len(pending) > 2 * workers:
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()

    def pos(self, text: str) -> list[tuple[str, str]]:
        return [(token.form, token.tag) for token in self.analyze(text)]

    def morphs(self, text: str) -> list[str]:
        return [token.form for token in self.analyze(text)]

    def nouns(self, text: str) -> list[str]:
        return [token.form for token in self.lexemes(text) if token.tag in ("NNG", "NNP")]

    def split_sentences(self, text: str) -> "list[Sentence]":
        from toego.morphology.sentences import Sentence, find_sentences

        if normal := normalise(text):
            spans = (normal.span(sentence.start, sentence.end) for sentence in self.split_sentences(normal.text))
            return [Sentence(text[start:end], start, end) for start, end in spans]
        return find_sentences(text, self.lexemes(text))

    join = staticmethod(join)

    def weigh(self, text: str) -> Weight:
        """How well a short, composed text analyses."""
        lattice, tokens = self._scratch.lattice, list[Token]()
        lattice.solve(text, 0, len(text), True)
        lattice.read(tokens, text, 0, False)
        return Weight(lattice.cost / NAT, lattice.unknown_syllables(), tokens)

    def _tokens(self, text: str, klue: bool) -> list[Token]:
        if normal := normalise(text):
            return _placed(self._tokens(normal.text, klue), normal)
        lattice, text = self._scratch.lattice, text[:]  # the kernels take no subclass of str, such as NumPy's
        tokens: list[Token] = []
        for start, end in windows(text):
            lattice.solve(text, start, end)
            lattice.read(tokens, text, start, klue)
        return tokens

    def _analyze_batch(self, texts: list[str]) -> list[list[Token]]:
        """Many short texts go through the lattice as one, so that the GIL is seldom needed."""
        joined = "\n".join(texts)
        if normalise(joined):
            return [self.analyze(text) for text in texts]
        return share_out(self._tokens(joined, True), [len(text) + 1 for text in texts])


class _Scratch(threading.local):
    def __init__(self, model: Model) -> None:
        self.lattice = Lattice(model, WINDOW)


def windows(text: str, size: int = WINDOW) -> Iterable[tuple[int, int]]:
    """The text in stretches that the kernels can hold. Each ends with a line if it can, or else with a word."""
    if len(text) <= size:
        return [(0, len(text))]
    return map(re.Match.span, re.finditer(rf"(?s).{{1,{size}}}(?:\Z|(?<=\n))|.{{1,{size}}}(?<=\s)|.{{{size}}}", text))


def _placed(tokens: list[Token], normal: Normal) -> list[Token]:
    return [Token(token.form, token.tag, *normal.span(token.start, token.end)) for token in tokens]
