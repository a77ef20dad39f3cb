"""The elements that patterns are made of: tests of one morpheme, and tests of one place in the text."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from toego.hangul.jamo import final_of, is_syllable
from toego.morphology.lexicon import load_lexicon
from toego.morphology.token import Token

LEFT, RIGHT = -1, 1
REACH = 40  # characters that a regular expression to the left of the focus can see
# Stands in for [가-힣], which takes `re` a millisecond to compile each time. It lets Chinese characters in too.
_SYLLABLE = r"[^\W\x00-\xffㄱ-ㅣ]"

MorphemeTest = Callable[[Sequence[Token], int], bool]
# Given the text, its tokens, the index of the next token outwards from the focus, and the position reached.
PlaceTest = Callable[[str, Sequence[Token], int, int], bool]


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
def compile_morpheme(element: str) -> MorphemeTest:
    """`A,B!C,D` is a morpheme that is A or B, and neither C nor D."""
    wanted, _, barred = element.partition("!")
    wanted_tests = [_compile_choice(choice) for choice in read_choices(wanted)]
    barred_tests = [_compile_choice(choice) for choice in read_choices(barred)] if barred else []
    if len(wanted_tests) == 1 and not barred:
        return wanted_tests[0]

    def test(tokens: Sequence[Token], index: int) -> bool:
        for is_wanted in wanted_tests:
            if is_wanted(tokens, index):
                return not any(is_barred(tokens, index) for is_barred in barred_tests)
        return False

    return test


@cache
def compile_place(element: str, way: int) -> PlaceTest:
    if element in "_+":
        spaced = element == "_"
        if way == LEFT:
            return lambda text, tokens, index, at: (index < 0 or tokens[index].end < at) == spaced
        return lambda text, tokens, index, at: (index >= len(tokens) or tokens[index].start > at) == spaced
    if element == "#":
        if way == LEFT:
            return lambda text, tokens, index, at: not text[at - 1 : at].isalnum()
        return lambda text, tokens, index, at: not text[at : at + 1].isalnum()
    if element.startswith("final="):
        finals = element.removeprefix("final=").split("|")
        return lambda text, tokens, index, at: _ends_in(text[at - 1 : at], finals)
    if element.startswith("after="):
        tag = element.removeprefix("after=")
        return lambda text, tokens, index, at: _ends_in_word(text[max(at - 5, 0) : at], tag)
    negation, _, source = element.replace("_", " ").replace("[가-힣]", _SYLLABLE).partition("~")
    wanted = not negation
    if way == LEFT:
        search = re.compile(f"(?:{source})$").search
        return lambda text, tokens, index, at: bool(search(text, max(at - REACH, 0), at)) == wanted
    match = re.compile(source).match
    return lambda text, tokens, index, at: bool(match(text, at)) == wanted


def _compile_choice(choice: Choice) -> MorphemeTest:
    tags = choice.tags
    has_form: Callable[[str], object] = bool
    if choice.forms:
        has_form = re.compile(choice.forms).fullmatch if choice.is_regex else set(choice.forms.split("|")).__contains__
    name, _, argument = choice.condition.partition(":")
    condition = _CONDITIONS[name] if name else None

    def test(tokens: Sequence[Token], index: int) -> bool:
        token = tokens[index]
        if not (token.tag.startswith(tags) and has_form(token.form)):
            return False
        return condition is None or condition(tokens, index, argument)

    return test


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


_CONDITIONS: dict[str, Callable[[Sequence[Token], int, str], bool]] = {
    "standard": _is_standard,
    "compound": _is_compound,
    "final": lambda tokens, index, finals: _ends_in(tokens[index].form, finals.split("|")),
}
