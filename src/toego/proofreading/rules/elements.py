"""The elements that patterns are made of, as the rule files spell them, and the tests that need more than a token."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from toego.hangul.jamo import final_of, is_syllable
from toego.morphology.lexicon import load_lexicon
from toego.morphology.token import Token
from toego.proofreading.regexes import search_end

LEFT, RIGHT = -1, 1
REACH = 48  # characters that an expression can see
MOST_REPEATS = {"?": 1, "*": 12}  # bounded, so that matching stays linear in the text
_LOOK_BEHIND = 6  # characters before its place that an expression on the right can see
_START_OF_WORD = "(?<![가-힣A-Za-z0-9])"

Condition = Callable[[Sequence[Token], int, str], bool]  # of the token at an index, with the condition's argument
TextTest = Callable[[str, int], bool]  # of a position in the text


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
    negation, _, source = element.replace("_", " ").replace(r"\b", _START_OF_WORD).partition("~")
    wanted = not negation
    if way == LEFT:
        expression = f"({source})$"
        return lambda text, at: (search_end(expression, text[max(at - REACH, 0) : at]) >= 0) == wanted
    expression = f"^{'.' * _LOOK_BEHIND}({source})"
    return lambda text, at: (search_end(expression, _window(text, at)) >= 0) == wanted


def _window(text: str, at: int) -> str:
    return text[max(at - _LOOK_BEHIND, 0) : at].rjust(_LOOK_BEHIND) + text[at : at + REACH]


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
