"""The confusion sets as their data files give them, and uses of their words from the corpus."""

import heapq
import json
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from tqdm import tqdm

from toego.morphology.analyzer import Analyzer
from toego.semantics.messages import quote
from toego.semantics.occurrences import Finder
from toego.semantics.rules import Rule
from toego.training.corpora import DICTIONARY_EXAMPLES, SOURCES, Source, read_text

FOLDER = Path(__file__).parent / "data" / "confusions"
WRITTEN = "model-written"
SELECTED = (Source("verbs-wikipedia", 1), Source("verbs-gov-press", 1), Source("verbs-nsmc", 0))
NOISY = {source.name for source in SOURCES + SELECTED if not source.weight}
# How much likelier a use is to be kept: the big sources would crowd out the language of daily life.
PRIORITIES = {DICTIONARY_EXAMPLES: 20} | dict.fromkeys(
    (
        "wikipedia-1",
        "wikipedia-2",
        "gov-press-releases",
        "constitutional-court",
        "presidential-speeches",
        "verbs-wikipedia",
        "verbs-gov-press",
    ),
    1,
)
USUAL_PRIORITY = 3
MOST_USES = 4000
EXCERPT = 50  # characters a side


class Excerpt(NamedTuple):
    text: str
    start: int  # of the word
    source: str
    group: int  # excerpts of one pattern or one line stay together in cross-validation


class Entry(NamedTuple):
    """A set in the data files."""

    name: str
    means: list[str]
    uses: list[str]
    scope: str = ""
    article: int = 0
    misused: tuple[str, ...] = ()
    off: tuple[str, ...] = ()
    requires: dict[str, str] | None = None
    unless: dict[str, str] | None = None

    @property
    def words(self) -> list[str]:
        return self.name.split("/")

    @property
    def misused_words(self) -> list[str]:
        return [direction.partition(">")[0] for direction in self.misused]

    def is_common(self, rule: Rule) -> bool:
        """Whether a finding of this rule is likely beforehand: people make the slip, or a pattern has picked it out."""
        return bool(rule.requires) or _lists(self.misused, rule.word, rule.replacement)

    def find_scope(self) -> str:
        return self.scope or ("predicate" if all(word.endswith("다") for word in self.words) else "word")

    def rules(self) -> Iterator[Rule]:
        """A rule for each direction, with nothing learnt yet."""
        means = dict(zip(self.words, self.means, strict=True))
        for word, other in permutations(self.words, 2):
            yield Rule(
                word,
                self.find_scope(),
                f"{quote(word, '은')} “{means[word]}”, {quote(other, '은')} “{means[other]}”의 뜻입니다.",
                other,
                requires=(self.requires or {}).get(word, ""),
                unless=(self.unless or {}).get(word, ""),
                enabled=not _lists(self.off, word, other),
            )

    def written_uses(self, word: str) -> Iterator[Excerpt]:
        for group, pattern in enumerate(re.split(r"(?<=[.?!])\s+", self.uses[self.words.index(word)].strip())):
            choices = [choice.split("|") for choice in pattern[:-1].split()]
            random = Random(pattern)
            # Every choice is taken once in turn, and as many again at random, so that choices are not paired off.
            rows = [
                " ".join(options[number] if number < len(options) else random.choice(options) for options in choices)
                for number in range(2 * max(map(len, choices)))
            ]
            for row in dict.fromkeys(rows):
                yield Excerpt(row.replace("_", " ") + pattern[-1], -1, WRITTEN, group)


class Corpus(NamedTuple):
    uses: dict[str, list[Excerpt]]  # a random sample, in random order
    counts: Counter[str]  # in running text


def read_entries() -> list[Entry]:
    tables: dict[str, Any] = {}
    for path in sorted(FOLDER.glob("*.toml")):
        tables |= tomllib.loads(path.read_text("utf-8"))
    return [Entry(name, **table) for name, table in tables.items()]


def collect_uses(data: Path, cache: Path, entries: list[Entry], *, held_out: bool = False) -> Corpus:
    """The uses of the entries' words. The search is repeated only when a word is added."""
    words = {(word, entry.find_scope()) for entry in entries for word in entry.words}
    path = cache / "confusions" / ("held-out-uses.json" if held_out else "uses.json")
    saved = json.loads(path.read_text("utf-8")) if path.exists() else {"words": []}
    if not words <= set(map(tuple, saved["words"])):
        saved = _search(data, words, held_out)._asdict() | {"words": sorted(words)}
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(saved, ensure_ascii=False), "utf-8")
    return Corpus(
        {word: [Excerpt(*use) for use in uses] for word, uses in saved["uses"].items()}, Counter(saved["counts"])
    )


def _lists(directions: tuple[str, ...], word: str, replacement: str) -> bool:
    """A bare word stands for every direction that starts from it."""
    return word in directions or f"{word}>{replacement}" in directions


def _search(data: Path, words: set[tuple[str, str]], held_out: bool) -> Corpus:
    finder, analyzer, random = Finder(words), Analyzer(), Random(0)
    samples: dict[str, list[tuple[float, Excerpt]]] = defaultdict(list)
    counts: Counter[str] = Counter()
    for source in tqdm(SOURCES + SELECTED, "finding confusable words", unit="source"):
        priority = PRIORITIES.get(source.name, USUAL_PRIORITY)
        for number, line in enumerate(read_text(data, source.name, held_out=held_out)):
            for at in finder.find(line, analyzer.lexemes(line)):
                counts[at.word] += source not in SELECTED
                left = line.rfind(" ", 0, max(at.start - EXCERPT, 0)) + 1
                right = line.find(" ", at.end + EXCERPT)
                excerpt = Excerpt(
                    line[left:right] if right > 0 else line[left:], at.start - left, source.name, number // 20
                )
                sample = samples[at.word]
                keep = heapq.heappush if len(sample) < MOST_USES else heapq.heappushpop
                keep(sample, (-random.random() / priority, excerpt))
    return Corpus({word: [use for _, use in sorted(samples[word], reverse=True)] for word, _ in sorted(words)}, counts)
