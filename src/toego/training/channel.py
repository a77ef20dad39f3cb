"""Trains the error channel, and counts the words of edited and of noisy text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import pairwise, product
from math import log, log2
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from toego.correction.channel import LONGEST_PATTERN, PAIRED_SYMBOLS, Slip
from toego.correction.gaps import SYMBOL_BITS
from toego.correction.skeleton import Symbol
from toego.hangul.jamo import FINALS, INITIALS, MEDIALS, split_syllable
from toego.morphology.analyzer import Analyzer
from toego.morphology.entries import NAT
from toego.storage.arrays import Arrays, write_arrays
from toego.storage.hashing import hash_text
from toego.storage.tables import read_rows
from toego.training.corpora import SOURCES, read_table, read_text
from toego.training.edited_text import EDITED, Symbols, edited_lines, load_symbols
from toego.training.keyboard import slip_weight
from toego.training.keys import make_table

POSITIONS = (INITIALS, MEDIALS, FINALS)
SLIP_RATE = 0.012  # that one jamo of a syllable is wrong, in a word that the screen doubts
SLIP_COSTS = {Slip.DOUBLED: 6, Slip.EXTRA: 10.5, Slip.SWAPPED: 8, Slip.STRAY: 3.5, Slip.KEYS: 6.5}  # in nats
DROP_COST, PATTERN_COST = 7.5, 4.5
DROPPED_SYLLABLES = "니습하이다는기지에시리로을고어서있되스합들으해가"  # the commonest inside words
VOCABULARY_SIZE = 900_000

Pair = tuple[str, str]  # typed, meant
_RUN = re.compile("[가-힣]+")


def train(data: Path, cache: Path, model: Path) -> None:
    write_arrays(model / "channel.safetensors", build_channel(data, cache))


def build_channel(data: Path, cache: Path) -> Arrays:
    edited = _count_words(line for source in EDITED for line in edited_lines(data, cache, source))
    noisy = _count_words(line for source in SOURCES if not source.weight for line in read_text(data, source.name))
    listed, real = listed_pairs(data), real_pairs(data)
    pairs = Counter(dict.fromkeys(listed, 1)) + real
    pairs.update(dict.fromkeys(_mined_pairs(edited, noisy), 1))
    text = load_symbols(data, cache)
    alphabet = text.alphabet
    characters = np.zeros(1 << SYMBOL_BITS, np.uint16)
    characters[alphabet] = np.arange(len(alphabet))
    slips = np.zeros(len(Slip), np.uint8)
    slips[list(SLIP_COSTS)] = [_cost(nats) for nats in SLIP_COSTS.values()]
    words = [word for word, _ in (edited + Counter({w: n // 3 for w, n in noisy.items()})).most_common(VOCABULARY_SIZE)]
    levels = [min(_level(edited[word]), 31) << 5 | min(_level(noisy[word]), 31) for word in words]
    return {
        "changes": _changes(pairs, edited),
        **_across(pairs, edited),
        **_patterns([*listed, *(pair for pair, count in real.items() if count > 1)], alphabet, edited),
        "dropped": np.array(
            [_cost(DROP_COST + i / 12) << 16 | ord(c) for i, c in enumerate(DROPPED_SYLLABLES)], np.uint32
        ),
        "slips": slips,
        "pairs": _pair_costs(text),
        "characters": characters,
        "vocabulary": make_table([hash_text(word) for word in words], levels, 10),
    }


def listed_pairs(data: Path) -> list[Pair]:
    """Public lists of misspellings, and our own model-written one."""
    rows = [row for path in sorted(data.glob("errors/words-*.tsv")) for row in read_table(path)]
    pairs = ((row["wrong"], row["right"]) for row in rows + read_rows(__file__, "slips.tsv"))
    return [pair for pair in dict.fromkeys(pairs) if all(map(_RUN.fullmatch, pair))]


def real_pairs(data: Path) -> Counter[Pair]:
    """The words whose letters people fixed, each with the number of projects in which they did."""
    projects = defaultdict(set)
    for row in read_table(data / "errors/real-fixes.tsv"):
        wrong, right = _RUN.findall(row["wrong"]), _RUN.findall(row["right"])
        for _, i, i_end, j, j_end in SequenceMatcher(None, wrong, right, autojunk=False).get_opcodes():
            if i_end - i == j_end - j == 1 and wrong[i] != right[j] and row["kind"] == "spelling":
                projects[wrong[i], right[j]].add(row["origin"].partition("@")[0])
    return Counter({pair: len(found) for pair, found in projects.items()})


def differing_jamo(typed: str, meant: str) -> list[tuple[int, str, str]]:
    """For words of one length: each jamo that differs, as its number in the word, as typed and as meant."""
    if len(typed) != len(meant):
        return []
    jamo = ([each for syllable in word for each in split_syllable(syllable)] for word in (typed, meant))
    return [(i, a, b) for i, (a, b) in enumerate(zip(*jamo, strict=True)) if a != b]


def _count_words(lines: Iterable[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for line in lines:
        counts.update(_RUN.findall(line))
    return counts


def _level(count: int) -> int:
    return round(2 * log2(count + 1))


def _cost(nats: float) -> int:
    return round(NAT * min(nats, 15.9))


def _pair_costs(text: Symbols) -> NDArray[np.uint8]:
    """The last symbol stands for any one rare symbol."""
    symbols = np.minimum(np.insert(text.symbols, np.flatnonzero(text.spaced), Symbol.SPACE), PAIRED_SYMBOLS - 1)
    counts = np.bincount(symbols[:-1].astype(np.int32) * PAIRED_SYMBOLS + symbols[1:], minlength=PAIRED_SYMBOLS**2)
    seen = counts.reshape(PAIRED_SYMBOLS, PAIRED_SYMBOLS) + 1e-3
    seen[:, -1] /= 500
    smoothed = seen + 20 * seen.sum(0) / seen.sum()
    return np.minimum(np.rint(-8 * np.log(smoothed / smoothed.sum(1, keepdims=True))), 160).astype(np.uint8)


def _mined_pairs(edited: Counter[str], noisy: Counter[str]) -> Iterator[Pair]:
    """Words of noisy text that edited text lacks, one jamo from a common word that analyses far better."""
    common = defaultdict(list)
    for word, count in noisy.items():
        if count >= 30 and edited[word] >= 30 and 2 < len(word) < 7:
            for i in range(len(word)):
                common[word[:i], word[i + 1 :]].append(word)
    analyzer = Analyzer()
    for word, count in noisy.items():
        if edited[word] <= 1:
            near = (each for i in range(min(len(word), 7)) for each in common.get((word[:i], word[i + 1 :]), ()))
            meant = [each for each in near if noisy[each] > 10 * count and len(differing_jamo(word, each)) == 1]
            if meant and analyzer.weigh(word)[0] > analyzer.weigh(best := max(meant, key=noisy.__getitem__))[0] + 6:
                yield word, best


def _jamo_shares(edited: Counter[str]) -> tuple[Counter[tuple[int, str]], Counter[Pair]]:
    """How often each jamo occurs in each position, and each final before each initial, among common words."""
    single: Counter[tuple[int, str]] = Counter()
    double: Counter[Pair] = Counter()
    for word, _ in edited.most_common(30_000):
        jamo = [split_syllable(syllable) for syllable in word]
        single.update(each for syllable in jamo for each in enumerate(syllable))
        double.update((left[2], right[0]) for left, right in pairwise(jamo))
    return single, double


def _changes(pairs: Counter[Pair], edited: Counter[str]) -> NDArray[np.uint8]:
    """-log P(typed | meant) for each position. The keyboard supplies the slips that the pairs happen to lack."""
    seen = Counter(
        (each[0][0] % 3, *each[0][1:]) for pair in pairs.elements() if len(each := differing_jamo(*pair)) == 1
    )
    shares = _jamo_shares(edited)[0]
    scale = SLIP_RATE * shares.total() / 3 / seen.total()
    costs = np.full((3, 28, 28), 255, np.uint8)
    for position, letters in enumerate(POSITIONS):
        for (i, typed), (j, meant) in product(enumerate(letters), repeat=2):
            learnt = scale * seen[position, typed, meant] / (shares[position, meant] + 150)
            costs[position, i, j] = _cost(-log(learnt + 3e-4 * slip_weight(meant, typed) + 4e-6))
    return costs


def _across(pairs: Counter[Pair], edited: Counter[str]) -> Arrays:
    """Learnt changes of a final and the next initial, and the spelling by sound of every final before ㅇ."""
    seen: Counter[tuple[Pair, Pair]] = Counter()
    for pair in pairs:
        found = differing_jamo(*pair)
        if len(found) == 2 and found[0][0] % 3 == 2 and found[1][0] == found[0][0] + 1:
            seen[(found[0][1], found[1][1]), (found[0][2], found[1][2])] += 1
    for typed, meant in _linkings():
        seen[typed, meant] += 1
        seen[meant, typed] += 0.1  # type: ignore[assignment]
    shares = _jamo_shares(edited)[1]
    rows: list[list[int]] = [[] for _ in range(len(FINALS) * len(INITIALS))]
    for ((final, initial), meant), count in sorted(seen.items()):
        cost = _cost(-log(0.03 * count / (shares[meant] + 100)))
        meant_code = FINALS.index(meant[0]) << 8 | INITIALS.index(meant[1])
        rows[len(INITIALS) * FINALS.index(final) + INITIALS.index(initial)].append(cost << 16 | meant_code)
    index = np.cumsum([0, *map(len, rows)], dtype=np.uint32)
    return {"across": np.array([each for row in rows for each in row], np.uint32), "across_index": index}


def _linkings() -> Iterator[tuple[Pair, Pair]]:
    """A final moves into an empty initial when spoken: 먹어 [머거], 읽어 [일거], 많이 [마니], 같이 [가치]."""
    yield from ((("", final), (final, "ㅇ")) for final in FINALS if final and final in INITIALS and final != "ㅇ")
    for final, spoken in zip("ㄵㄺㄻㄼㄾㅄㅄ", ["ㄴㅈ", "ㄹㄱ", "ㄹㅁ", "ㄹㅂ", "ㄹㅌ", "ㅂㅅ", "ㅂㅆ"], strict=True):
        yield (spoken[0], spoken[1]), (final, "ㅇ")
    yield from ((("", spoken), (final, "ㅇ")) for final, spoken in zip("ㄶㅀㅌㄷ", "ㄴㄹㅊㅈ", strict=True))
    with_hieuh = ("ㅎ", ""), ("ㄶ", "ㄴ"), ("ㅀ", "ㄹ")
    for (final, kept), (plain, aspirated) in product(with_hieuh, zip("ㄱㄷㅈ", "ㅋㅌㅊ", strict=True)):
        yield (kept, aspirated), (final, plain)


def _patterns(pairs: list[Pair], alphabet: NDArray[np.uint16], edited: Counter[str]) -> Arrays:
    """What differs in each pair, with a syllable of context on either side: 어케 -> 어떻게."""
    outputs = defaultdict(set)
    for typed, meant in pairs:
        if edited[typed] > edited[meant]:
            continue
        while len(typed) > 2 and typed[:2] == meant[:2]:
            typed, meant = typed[1:], meant[1:]
        while len(typed) > 2 and typed[-2:] == meant[-2:]:
            typed, meant = typed[:-1], meant[:-1]
        symbols = [int(alphabet[ord(syllable)]) for syllable in meant]
        if typed != meant and max(len(typed), len(meant)) <= LONGEST_PATTERN and min(symbols) >= Symbol.FIRST_CHARACTER:
            key = int.from_bytes(typed.encode("utf-16-be"))
            cost = _cost(PATTERN_COST + 2 * (len(typed) == 1))
            outputs[key].add(cost << 48 | sum(symbol << SYMBOL_BITS * i for i, symbol in enumerate(symbols)))
    rows = [[each | (i < len(found)) << 63 for i, each in enumerate(sorted(found), 1)] for found in outputs.values()]
    starts = np.cumsum([0, *map(len, rows)])[:-1]
    patterns = np.array([each for row in rows for each in row], np.uint64)
    return {"patterns": patterns, "pattern_index": make_table(list(outputs), starts, len(patterns).bit_length())}
