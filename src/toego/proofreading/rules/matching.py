"""Tests a pattern's elements against a text and its morphemes, outwards from the focus."""

from collections.abc import Sequence
from functools import lru_cache

import cython
from cython.cimports.toego.morphology.token import Token

from toego.proofreading.regexes import search_end
from toego.proofreading.rules.elements import (
    CONDITIONS,
    LEFT,
    MOST_REPEATS,
    REACH,
    RIGHT,
    Choice,
    compile_text_test,
    is_place,
    read_choices,
)

MORPHEME = cython.declare(cython.int, 0)
SPACED = cython.declare(cython.int, 1)
JOINED = cython.declare(cython.int, 2)
EDGE = cython.declare(cython.int, 3)
FINAL = cython.declare(cython.int, 4)
TEXT = cython.declare(cython.int, 5)


@cython.final
@cython.cclass
class _Choice:
    tags: tuple  # type: ignore[type-arg]
    forms: frozenset  # type: ignore[type-arg]
    expression: str
    condition: object
    argument: str

    def __init__(self, choice: Choice) -> None:
        self.tags = choice.tags
        self.forms = frozenset(choice.forms.split("|") if choice.forms and not choice.is_regex else ())
        self.expression = f"^({choice.forms})$" if choice.is_regex else ""
        name, _, self.argument = choice.condition.partition(":")
        self.condition = CONDITIONS[name] if name else None

    @cython.cfunc
    def accepts(self, tokens: list[Token], index: cython.Py_ssize_t) -> cython.bint:
        token: Token = tokens[index]
        return (
            token.tag.startswith(self.tags)
            and (not self.forms or token.form in self.forms)
            and (not self.expression or (len(token.form) <= REACH and search_end(self.expression, token.form) >= 0))
            and (self.condition is None or self.condition(tokens, index, self.argument))  # type: ignore[operator]
        )


@cython.final
@cython.cclass
class _Step:
    """One element. `A,B!C,D` is a morpheme that is A or B, and neither C nor D; the others are places."""

    kind: cython.int
    element: str
    way: cython.int
    test: object
    wanted: list[_Choice]
    barred: list[_Choice]
    repeats: cython.int  # if not 0, the morpheme is optional and may occur this many times
    passes_at_edge: cython.bint

    def __init__(self, element: str, way: int) -> None:
        self.element, self.way = element, way
        if is_place(element):
            self.kind = {"_": SPACED, "+": JOINED, "#": EDGE, "f": FINAL}.get(element[0], TEXT)
            return
        self.kind, self.repeats = MORPHEME, MOST_REPEATS.get(element[len(element) - 1], 0)
        wanted, _, barred = (element[: len(element) - 1] if self.repeats else element).partition("!")
        self.wanted = [_Choice(choice) for choice in read_choices(wanted)]
        self.barred = [_Choice(choice) for choice in read_choices(barred)] if barred else []
        self.passes_at_edge = not wanted and not self.repeats

    @cython.cfunc
    def accepts(self, tokens: list[Token], index: cython.Py_ssize_t) -> cython.bint:
        return _any_accepts(self.wanted, tokens, index) and not _any_accepts(self.barred, tokens, index)

    @cython.cfunc
    def holds(self, text: str, tokens: list[Token], index: cython.Py_ssize_t, at: cython.Py_ssize_t) -> cython.bint:
        """Whether this place is at `at`, with the token at `index` next beyond it."""
        if self.kind == EDGE:
            at -= self.way < 0
            return not (0 <= at < len(text) and text[at].isalnum())
        if self.kind in (SPACED, JOINED):
            if not 0 <= index < len(tokens):
                return self.kind == SPACED
            token: Token = tokens[index]
            return (token.end < at if self.way < 0 else token.start > at) == (self.kind == SPACED)
        if self.test is None:  # made only now, since few patterns get this far on a page
            self.test = compile_text_test(self.element, self.way)
        return bool(self.test(text, at))  # type: ignore[operator]


_step = lru_cache(maxsize=None)(_Step)


@cython.final
@cython.cclass
class Matcher:
    """`focus` is an element if the focus is a morpheme. Both sides run outwards from it."""

    focus: _Step | None
    left: list[_Step]
    right: list[_Step]

    def __init__(self, left: Sequence[str], focus: str, right: Sequence[str]) -> None:
        self.focus = _step(focus, RIGHT) if focus else None
        self.left, self.right = [_step(each, LEFT) for each in left], [_step(each, RIGHT) for each in right]

    def matches(
        self,
        text: str,
        tokens: list[Token],
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        before: cython.Py_ssize_t,
        after: cython.Py_ssize_t,
    ) -> bool:
        """Whether the focus at `text[start:end]`, between the tokens `before` and `after`, has this context."""
        if self.focus is not None and not (before + 1 < len(tokens) and self.focus.accepts(tokens, before + 1)):
            return False
        with_text: cython.int
        for with_text in range(2):  # expressions are slow, so all else is tried without them first
            if not _walk(self.right, 0, text, tokens, after, end, with_text):
                return False
            if not _walk(self.left, 0, text, tokens, before, start, with_text):
                return False
        return True


@cython.cfunc
def _any_accepts(choices: list[_Choice], tokens: list[Token], index: cython.Py_ssize_t) -> cython.bint:
    choice: _Choice
    for choice in choices:  # noqa: SIM110 (a generator would not be compiled to a plain loop)
        if choice.accepts(tokens, index):
            return True
    return False


@cython.cfunc
def _walk(
    steps: list[_Step],
    first: cython.Py_ssize_t,
    text: str,
    tokens: list[Token],
    index: cython.Py_ssize_t,
    at: cython.Py_ssize_t,
    with_text: cython.bint,
) -> cython.bint:
    number: cython.Py_ssize_t
    for number in range(first, len(steps)):
        step: _Step = steps[number]
        if step.kind != MORPHEME:
            if (with_text or step.kind != TEXT) and not step.holds(text, tokens, index, at):
                return False
            continue
        _: cython.int
        for _ in range(max(step.repeats, 1)):
            if step.repeats and _walk(steps, number + 1, text, tokens, index, at, with_text):
                return True
            if not 0 <= index < len(tokens):
                return step.passes_at_edge
            if not step.accepts(tokens, index):
                return False
            token: Token = tokens[index]
            at = max(at, token.end) if step.way > 0 else min(at, token.start)
            index += step.way
    return True
