"""The elements that patterns are made of, as the rule files spell them, and the tests that need more than a token."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from toego.hangul.jamo import final_of, is_syllable
from toego.morphology.lexicon import load_lexicon
from toego.morphology.token import Token

LEFT, RIGHT = -1, 1
REACH = 40  # characters that a regular expression to the left of the focus can see
MOST_REPEATS = {"?": 1, "*": 12}  # bounded, so that matching stays linear in the text
# Stands in for [가-힣], which takes `re` a millisecond to compile each time. It lets Chinese characters in too.
_SYLLABLE = r"[^\W\x00-\xffㄱ-ㅣ]"

Condition = Callable[[Sequence[Token], int, str], bool]  # of the token at an index, with the condition's argument
TextTest = Callable[[str, int], object]  # of a position in the text


class Choice(NamedTuple):
    """`forms/TAGS@condition`, any part of which may be missing. A tag stands for all that begin with it."""

    forms: str
    tags: tuple[str, ...]
    condition: str

    @property
    def is_regex(self) -> bool:
        return "." in self.forms or "[" in self.forms


def read_choices(source: str) -> list[Choice]:
    choices = []
    for choice in source.split(","):
        choice, _, condition = choice.partition("@")
        forms, slash, tags = choice.rpartition("/")
        if not slash and not tags.isascii():
            forms, tags = tags, ""
        choices.append(Choice(forms, tuple(tags.split("|")), condition))
    return choices


def is_place(element: str) -> bool:
    return element in ("_", "+", "#") or element.startswith(("~", "!~", "final=", "after="))


@cache
def compile_text_test(element: str, way: int) -> TextTest:
    if element.startswith("final="):
        finals = element.removeprefix("final=").split("|")
        return lambda text, at: _ends_in(text[at - 1 : at], finals)
    if element.startswith("after="):
        tag = element.removeprefix("after=")
        return lambda text, at: _ends_in_word(text[max(at - 5, 0) : at], tag)
    negation, _, source = element.replace("_", " ").partition("~")
    test = _compile_words(source, way) or _compile_regex(source.replace("[가-힣]", _SYLLABLE), way)
    return (lambda text, at: not test(text, at)) if negation else test


def _compile_regex(source: str, way: int) -> TextTest:
    if way == RIGHT:
        return re.compile(source).match
    search = re.compile(f"(?:{source})$").search
    return lambda text, at: search(text, max(at - REACH, 0), at)


def _compile_words(source: str, way: int) -> TextTest | None:
    """Many expressions only list words, and `re` takes longer to compile one than to check a paragraph."""
    listed = source.removeprefix(r"\b(?:") if way == LEFT else source
    starts_word = listed != source
    words = tuple(listed.removeprefix("(?:").removeprefix("(").removesuffix(")").split("|"))
    if not "".join(words).replace(" ", "").isalpha():
        return None
    if way == RIGHT:
        return lambda text, at: text.startswith(words, at)
    return lambda text, at: (
        text.endswith(words, 0, at)
        and any(
            text.endswith(word, 0, at) and not (starts_word and text[at - len(word) - 1 : at - len(word)].isalnum())
            for word in words
        )
    )


def _ends_in(word: str, finals: Sequence[str]) -> bool:
    if not is_syllable(word[-1:]):
        return False
    final = final_of(word)
    return (final in finals or "any" in finals) if final else "none" in finals


def _ends_in_word(text: str, tag: str) -> bool:
    return any(load_lexicon().is_standard(text[start:], tag) for start in range(len(text) - 1))


def _is_standard(tokens: Sequence[Token], index: int, argument: str) -> bool:
    suffix, _, tag = argument.partition(":")
    return load_lexicon().is_standard(tokens[index].form + suffix, tag or None)


def _is_compound(tokens: Sequence[Token], index: int, argument: str) -> bool:
    return index + 1 < len(tokens) and _is_standard(tokens, index, f"{tokens[index + 1].form}:{argument}")


CONDITIONS: dict[str, Condition] = {
    "standard": _is_standard,
    "compound": _is_compound,
    "final": lambda tokens, index, finals: _ends_in(tokens[index].form, finals.split("|")),
}
