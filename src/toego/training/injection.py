"""Errors put into correct text, of the kinds that people make."""

import re
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from random import Random

from toego.hangul.jamo import FINALS, INITIALS, final_of, is_syllable, make_syllable, split_syllable
from toego.morphology.analyzer import Analyzer
from toego.training.channel import POSITIONS, differing_jamo, listed_pairs
from toego.training.keyboard import slip_weight

_WORD = re.compile("[가-힣]{2,}")
_ATTACHED = ("J", "XS", "VCP")


class Injector:
    """Each method makes one error, or returns the text as it is where that error cannot be made."""

    def __init__(self, data: Path, seed: int) -> None:
        self.random, self.analyzer = Random(seed), Analyzer()
        self.sound_alikes: dict[tuple[int, str], list[str]] = defaultdict(list)
        for pair in listed_pairs(data):
            if len(found := differing_jamo(*pair)) == 1:
                self.sound_alikes[found[0][0] % 3, found[0][2]].append(found[0][1])

    def misspell(self, text: str) -> str:
        kinds: dict[Callable[[str, int], str], int] = {
            self._press_another_key: 36,
            self._spell_alike: 30,
            self._spell_by_sound: 10,
            self._leave_a_jamo: 6,
            self._swap_keys: 3,
            lambda word, i: word[: i + 1] + word[i:]: 5,
            lambda word, i: word[:i] + word[i + 1 :] if len(word) > 3 and 0 < i < len(word) - 1 else word: 10,
            lambda word, i: word[:i] + word[i : i + 2][::-1] + word[i + 2 :]: 4,
        }
        if not (words := list(_WORD.finditer(text))):
            return text
        [found] = self.random.choices(words, [len(word[0]) for word in words])
        [slip] = self.random.choices(list(kinds), list(kinds.values()))
        return text[: found.start()] + slip(found[0], self.random.randrange(len(found[0]))) + text[found.end() :]

    def drop_space(self, text: str) -> str:
        """Mostly beside a short word, as people do."""
        words = text.split(" ")
        if len(words) < 2:
            return text
        weights = [1 / max(min(len(a), len(b)), 1) ** 2 for a, b in pairwise(words)]
        [i] = self.random.choices(range(len(words) - 1), weights)
        return " ".join([*words[:i], words[i] + words[i + 1], *words[i + 2 :]])

    def run_together(self, text: str) -> str:
        return self.drop_spaces(text, self.random.choice((1, 1, 0.7, 0.4)))

    def drop_spaces(self, text: str, share: float) -> str:
        return re.sub(" ", lambda _: " " * (self.random.random() >= share), text)

    def add_space(self, text: str) -> str:
        """Mostly before a particle or a suffix."""
        weights = {i: 0.1 for i in range(1, len(text)) if is_syllable(text[i]) and text[i - 1] != " "}
        for token in self.analyzer.lexemes(text):
            if token.start in weights and token.tag.startswith(_ATTACHED):
                weights[token.start] = 0.2 + 0.4 * len(token.form) if token.tag[0] == "J" else 2
        if not weights:
            return text
        [i] = self.random.choices(list(weights), list(weights.values()))
        return f"{text[:i]} {text[i:]}"

    def _press_another_key(self, word: str, i: int) -> str:
        jamo = split_syllable(word[i])
        options = [(position, typed) for position, letters in enumerate(POSITIONS) for typed in letters]
        [chosen] = self.random.choices(options, [slip_weight(jamo[position], typed) for position, typed in options])
        return _with_jamo(word, i, *chosen)

    def _spell_alike(self, word: str, i: int) -> str:
        jamo = enumerate(split_syllable(word[i]))
        options = [(position, typed) for position, meant in jamo for typed in self.sound_alikes[position, meant]]
        return _with_jamo(word, i, *self.random.choice(options)) if options else word

    def _spell_by_sound(self, word: str, _: int) -> str:
        for i in range(len(word) - 1):
            final = final_of(word[i])
            if (
                final
                and final in INITIALS.replace("ㅇ", "").replace("ㅎ", "")
                and split_syllable(word[i + 1])[0] == "ㅇ"
            ):
                return _with_jamo(_with_jamo(word, i, 2, ""), i + 1, 0, final)
        return word

    def _swap_keys(self, word: str, _: int) -> str:
        for i in range(len(word) - 1):
            final, (initial, medial, last) = final_of(word[i]), split_syllable(word[i + 1])
            if final and final in INITIALS and initial in FINALS and not last:
                return _with_jamo(word, i, 2, "")[: i + 1] + make_syllable(final, medial, initial) + word[i + 2 :]
        return word

    def _leave_a_jamo(self, word: str, i: int) -> str:
        initial, medial, final = split_syllable(word[i])
        left = [word[i] + final, make_syllable(initial, medial) + final, word[i] + medial, initial + word[i]]
        return word[:i] + self.random.choice(left if final in FINALS[1:] else [initial, *left[2:]]) + word[i + 1 :]


def _with_jamo(word: str, i: int, position: int, typed: str) -> str:
    jamo = list(split_syllable(word[i]))
    jamo[position] = typed
    return word[:i] + make_syllable(*jamo) + word[i + 1 :]
