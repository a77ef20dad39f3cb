"""Builds the analyser's part of the model."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import log
from pathlib import Path

import numpy as np

from toego.hangul.jamo import from_jamo, to_jamo
from toego.hangul.particles import fit_particle
from toego.morphology.combining import PREDICATE_TAGS, combine, inflects
from toego.morphology.endings import long_form
from toego.morphology.entries import (
    AFTER_CONSONANT,
    AFTER_RIEUL,
    AFTER_VOWEL,
    ANYWHERE,
    FIRST_SOCKET,
    NAT,
    Entry,
    compile_entries,
    pack,
    split_stem,
)
from toego.morphology.recovery import recover
from toego.storage.arrays import write_arrays
from toego.storage.hashing import hash_text
from toego.training.conventions import learn_conventions
from toego.training.dictionaries import personal_names
from toego.training.frequent_words import Analyses, Analysis, count_analyses, find_contractions
from toego.training.inventory import SCRIPTS, UNKNOWN_NOUNS, USER_MORPHEMES, Inventory
from toego.training.keys import is_hangul, make_table
from toego.training.silver import BOUNDARY, Morpheme, Silver, load_silver
from toego.training.transitions import CONTENT_TAGS, associate, estimate, spell_unknown

FREQUENT = 3  # a word seen this often is analysed from memory
LEAST_SHARE = 0.002  # of a frequent word's occurrences, for an analysis to be remembered
OMITTED_STOPS = 0.15
SURE_ANALYSIS = 30  # a count that is enough whatever its share
SURE_CONTRACTION, LIKELY_CONTRACTION = 30, 3  # counts; the recovery model has to vouch for the second kind


def train(data: Path, cache: Path, model: Path, *, contractions: bool = True) -> None:
    silver = load_silver(data, cache)
    inventory = Inventory(silver, data)
    sequence = np.array([inventory.modelled_as(morpheme) for morpheme in silver.vocabulary])[silver.morphemes]
    spaced = (silver.text[silver.starts - 1] == ord(" ")) & (silver.starts != np.roll(silver.starts, 1))
    kept = ~_omitted_stops(silver)
    statistics = estimate(inventory, sequence[kept], spaced[kept])
    analyses = count_analyses(silver, FREQUENT)
    builder = Builder(inventory, silver, sequence)
    fixed = builder.add_fixed()
    words = builder.add_words(analyses)
    entries = [*builder.plain_entries(), *builder.tails(), *builder.contractions(analyses if contractions else {})]
    automaton, _ = compile_entries(entries, builder.records)
    shown_as = {
        inventory.number(lexeme): builder.add_record([Entry(builder.pieces(analysis))])
        for lexeme, analysis in learn_conventions(data, inventory.morphemes[:]).items()
    }

    morphemes = inventory.morphemes
    modelled = np.array([inventory.modelled_as(morpheme) for morpheme in morphemes])
    is_content = np.array([tag.startswith(CONTENT_TAGS) and bool(form) for form, tag in morphemes])
    is_ambiguous = np.isin(np.arange(len(morphemes)), list(builder.ambiguous)) & is_content
    tags, tag_numbers = np.unique([tag.partition("-")[0] for _, tag in morphemes], return_inverse=True)
    offsets = np.cumsum([0] + [len(form.encode("utf-16-le")) for form, _ in morphemes])
    rows = np.zeros((len(morphemes) + 1, 4), np.uint32)
    rows[:-1, 0] = is_content << 31 | is_ambiguous << 30 | statistics.classes[modelled] << 19 | modelled
    rows[:-1, 1] = statistics.weights[modelled]
    rows[:, 2] = offsets << 8 | np.append(tag_numbers, 0)
    rows[list(shown_as), 3] = list(shown_as.values())
    arrays = {
        "automaton": np.array(automaton, np.uint32),
        "records": np.array(builder.records, np.uint32),
        "words": make_table(list(words), list(words.values()), len(builder.records).bit_length()),
        "morphemes": rows,
        "spellings": "".join(form for form, _ in morphemes).encode("utf-16-le"),
        "tags": " ".join(tags),
        "bigrams": statistics.bigrams,
        "transitions": statistics.transitions.astype(np.uint32),
        "associations": associate(sequence, is_content, is_ambiguous),
        "unknown": spell_unknown(inventory, personal_names(data)).astype(np.uint16),
        "masks": np.array(list(builder.masks), np.uint64),
        "signatures": "\n" * FIRST_SOCKET + "\n".join(builder.stems),
        "fixed": np.array(fixed, np.uint32),
        "user_morphemes": np.array([inventory.number(morpheme) for morpheme in USER_MORPHEMES], np.uint32),
    }
    write_arrays(model / "analyser.safetensors", arrays)


class Builder:
    """Collects the entries and their records."""

    def __init__(self, inventory: Inventory, silver: Silver, sequence: np.ndarray) -> None:
        self.inventory, self.silver = inventory, silver
        self.counts = np.bincount(sequence, minlength=inventory.modelled) + 1
        ends_word = ~is_hangul(silver.text[np.minimum(silver.ends, len(silver.text) - 1)])
        self.ending_odds = (np.bincount(sequence, ends_word, inventory.modelled) + 0.5) / self.counts
        self.records = array("I", [0])
        self.masks = {ANYWHERE: 0}
        self.stems: dict[str, Morpheme] = {}  # for each socket's signature, a stem that has it
        self.ambiguous: set[int] = set()

    def add_record(self, entries: list[Entry]) -> int:
        at = len(self.records)
        self.records.extend(pack(entries, 0))
        return at

    def pieces(self, analysis: Analysis) -> tuple[tuple[int, int, int], ...]:
        return tuple((self.inventory.number(morpheme), start, end) for morpheme, start, end in analysis)

    def add_fixed(self) -> list[int]:
        """A record for each kind of segment, in the scanner's order, and then for the unknown nouns."""
        morphemes = [BOUNDARY] * 3 + SCRIPTS + UNKNOWN_NOUNS
        return [self.add_record([Entry(self.pieces(((morpheme, 0, 0),)))]) for morpheme in morphemes]

    def add_words(self, analyses: Analyses) -> dict[int, int]:
        """Records for the frequent words and the signs, the commonest first, by key."""
        signs: Analyses = defaultdict(Counter)
        for number, (form, tag) in enumerate(self.inventory.morphemes[: self.inventory.modelled]):
            if form and tag[0] == "S":
                signs[form][(((form, tag), 0, min(len(form), 31)),)] = self.counts[number] * (len(form) < 31)
        offsets = {}
        for word, counts in sorted((signs | analyses).items(), key=lambda item: -item[1].total()):
            least = min(LEAST_SHARE * counts.total(), SURE_ANALYSIS)
            kept = [(a, n) for a, n in counts.most_common(1 if word in signs else 8) if n > least and self._knows(a)]
            if kept:
                offsets[key := hash_text(word)] = len(self.records)
                self.records.append(key >> 32)
                self.add_record([Entry(self.pieces(a), self._word_cost(a, n), self._fits(a[0][0])) for a, n in kept])
                if len(firsts := {self.inventory.number(analysis[0][0]) for analysis, _ in kept}) > 1:
                    self.ambiguous |= firsts
        return offsets

    def plain_entries(self) -> Iterator[tuple[str, Entry]]:
        """Whole words, particles, and the heads of predicates."""
        for number, (form, tag) in enumerate(self.inventory.morphemes[: self.inventory.modelled]):
            if form and tag[0] not in "ES":
                yield self._opened(to_jamo(form), Entry(((number, 0, len(form)),), fits=self._fits((form, tag))))
        # 가야겠다 has lost the 하 between its ending and 겠.
        yield self._opened(to_jamo("겠"), Entry(self.pieces(((("겠", "EP"), 0, 1),)), fits=self._mask(AFTER_VOWEL)))

    def tails(self) -> Iterator[tuple[str, Entry]]:
        """Every ending after every class of stem, with what the stem keeps of its own end."""
        seen = {each for each in self.silver.vocabulary if each[0] and each[1][0] == "E" and each in self.inventory}
        listed = {each for each in self.inventory.morphemes[: self.inventory.modelled] if each[1][0] == "E"}
        endings = sorted({(long_form(form, tag), tag) for form, tag in seen | listed})
        for ending in endings:
            if ending[1] == "EP":
                self._socket(*ending)
        sockets: dict[tuple[str, Analysis], int] = defaultdict(int)
        for socket, (stem, stem_tag) in enumerate(list(self.stems.values()), FIRST_SOCKET):
            head = split_stem(stem, stem_tag)[0]
            for form, tag in endings:
                shown, spellings = combine(stem, stem_tag, form, tag)
                for spelling in spellings:
                    if spelling.startswith(head) and len(spelling) > len(head):
                        end = len(from_jamo(spelling)) - _syllables(spelling[: len(head) + 1]) + 1
                        analysis: Analysis = (((shown, tag), max(end - len(shown), 0), end),)
                        sockets[spelling[len(head) :], analysis] |= 1 << socket
        for (tail, analysis), mask in sockets.items():
            yield self._opened(tail, Entry(self.pieces(analysis), fits=self._mask(mask)))

    def contractions(self, analyses: Analyses) -> Iterator[tuple[str, Entry]]:
        for (spelling, analysis), count in find_contractions(analyses).items():
            (first, _, first_end), (last, _, _) = analysis[0], analysis[-1]
            if count < LIKELY_CONTRACTION or not self._knows(analysis) or last[1] in PREDICATE_TAGS:
                continue
            if count >= SURE_CONTRACTION or first_end == 0 or _recovered(spelling, analysis):
                cost = round(NAT * log(self.counts[self.inventory.modelled_as(first)] / count))
                fits = self._mask(AFTER_VOWEL) if first_end == 0 else 0
                yield self._opened(to_jamo(spelling), Entry(self.pieces(analysis), max(cost, 0), fits))

    def _opened(self, spelling: str, entry: Entry) -> tuple[str, Entry]:
        """An entry that ends in a stem or a prefinal ending gives up its changing end, and takes a socket."""
        form, tag = self.inventory.morphemes[entry.pieces[-1][0]]
        if not inflects(tag):
            return spelling, entry
        head, socket = self._socket(form, tag)
        return spelling[: max(len(spelling) - len(to_jamo(form)) + len(head), 1)], entry._replace(socket=socket)

    def _socket(self, stem: str, tag: str) -> tuple[str, int]:
        head, signature = split_stem(stem, tag)
        self.stems.setdefault(signature, (stem, tag))
        return head, FIRST_SOCKET + list(self.stems).index(signature)

    def _mask(self, mask: int) -> int:
        return self.masks.setdefault(mask, len(self.masks))

    def _fits(self, morpheme: Morpheme) -> int:
        """The mask of the sounds that a particle follows."""
        form, tag = morpheme
        if tag[0] != "J":
            return 0
        samples = (("가", AFTER_VOWEL), ("각", AFTER_CONSONANT), ("갈", AFTER_RIEUL))
        return self._mask(sum(bit for word, bit in samples if fit_particle(word, form) == form) or ANYWHERE)

    def _knows(self, analysis: Analysis) -> bool:
        return all(morpheme[0] and morpheme in self.inventory for morpheme, _, _ in analysis)

    def _word_cost(self, analysis: Analysis, count: int) -> int:
        """-log P(the rest | the first morpheme). That the word ends here is left for the next transition to price."""
        if len(analysis) == 1:
            return 0
        first, last = (self.inventory.modelled_as(analysis[i][0]) for i in (0, -1))
        return round(NAT * log(self.counts[first] / count * self.ending_odds[last]))


def _omitted_stops(silver: Silver) -> np.ndarray:
    """Some of the full stops after final endings, since people often leave them out."""
    is_final = np.array([tag == "EF" for _, tag in silver.vocabulary])
    stops = (silver.morphemes == silver.vocabulary.index((".", "SF"))) & np.roll(is_final[silver.morphemes], 1)
    return np.logical_and(stops, np.random.default_rng(0).random(len(stops)) < OMITTED_STOPS)


def _syllables(jamo: str) -> int:
    return sum("\u1100" <= letter <= "\u1112" for letter in jamo)


def _recovered(spelling: str, analysis: Analysis) -> bool:
    undone = to_jamo("".join(form for (form, _), _, _ in analysis))
    return any(to_jamo(form) == undone for form, _ in recover(spelling))
