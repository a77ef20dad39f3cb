"""Edits made over several passes, as whole-word edits to the text as it first was."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import cython

from toego.proofreading.finding import apply_edits
from toego.proposal import Proposal

_LONGEST_WORD = cython.declare(cython.int, 40)  # characters by which an edit is widened at most

T = TypeVar("T")


def trim(text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t, new: str) -> tuple[int, int, str]:
    """The least that replacing `text[start:end]` with `new` changes."""
    while start < end and new and text[start] == new[0]:
        start, new = start + 1, new[1:]
    while start < end and new and text[end - 1] == new[len(new) - 1]:
        end, new = end - 1, new[: len(new) - 1]
    return start, end, new


def widen(text: str, edits: Sequence[Proposal]) -> list[Proposal]:
    """Make each edit cover whole words. Those that share a word become one."""
    spans = [(*_words_around(text, edit), edit) for edit in edits]
    widened = []
    for start, end, group in _clusters(spans):
        if len(group) > 1:
            widened.append(_as_one(start, end, (apply_edits(text, group, start, end),), group))
        else:  # only a lone edit keeps its other suggestions: combined ones would multiply
            [edit] = group
            whole = tuple([text[start : edit.start] + each + text[edit.end : end] for each in edit.suggestions])
            widened.append(Proposal(start, end, whole, *edit[3:]))
    return widened


def compose(earlier: Sequence[Proposal], revised: str, later: Sequence[Proposal]) -> list[Proposal]:
    """`earlier` made `revised` out of some text, and `later` edits that. Both as edits to the first text."""
    spans: list[tuple[int, int, tuple[bool, Proposal]]] = [(edit.start, edit.end, (True, edit)) for edit in later]
    growth = 0
    for edit in earlier:
        spans.append((edit.start + growth, edit.start + growth + len(edit.suggestions[0]), (False, edit)))
        growth += growth_of(edit)
    composed, growth = [], 0
    for start, end, group in _clusters(sorted(spans)):
        old, new = ([edit for is_later, edit in group if is_later == wanted] for wanted in (False, True))
        first_start, growth = start - growth, growth + sum(map(growth_of, old))
        suggestions = (apply_edits(revised, new, start, end),) if len(group) > 1 else group[0][1].suggestions
        composed.append(_as_one(first_start, end - growth, suggestions, old + new))
    return composed


def growth_of(edit: Proposal) -> int:
    return len(edit.suggestions[0]) - edit.end + edit.start


def _words_around(text: str, edit: Proposal) -> tuple[int, int]:
    start: cython.Py_ssize_t = edit.start
    end: cython.Py_ssize_t = edit.end
    first, last = max(start - _LONGEST_WORD, 0), min(end + _LONGEST_WORD, len(text))
    if not text[start:end].strip():  # a gap is shown with what stands on either side of it
        start, end = start - (start > 0 and _is_shown(text[start - 1])), end + (end < last and _is_shown(text[end]))
    while first < start < len(text) and text[start - 1].isalnum() and text[start].isalnum():
        start -= 1
    while 0 < end < last and text[end - 1].isalnum() and text[end].isalnum():
        end += 1
    return start, end


@cython.cfunc
def _is_shown(character: cython.Py_UCS4) -> cython.bint:
    return not character.isspace() and character != "\ufffc"


def _clusters(spans: Iterable[tuple[int, int, T]]) -> Iterator[tuple[int, int, list[T]]]:
    """Spans in order of their starts, with those that overlap gathered together."""
    low = high = 0
    group: list[T] = []
    for start, end, item in spans:
        if group and start >= high:
            yield low, high, group
            group = []
        low, high = (min(low, start), max(high, end)) if group else (start, end)
        group.append(item)
    if group:
        yield low, high, group


def _as_one(start: int, end: int, suggestions: tuple[str, ...], edits: Sequence[Proposal]) -> Proposal:
    """It goes by the name of a change of letters, if there is one, and is as doubtful as its most doubtful part."""
    main = min(edits, key=lambda edit: edit.kind == "spacing")
    reasons = dict.fromkeys(reason for edit in (main, *edits) for reason in edit.message.split("\n"))
    confidence, safe = min(edit.confidence for edit in edits), all(edit.safe for edit in edits)
    return Proposal(start, end, suggestions, main.rule, "\n".join(list(reasons)[:3]), main.kind, confidence, safe)
