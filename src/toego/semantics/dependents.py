"""A partial dependency parser: the noun phrases that depend on a predicate, by the rules in data/dependencies.tsv."""

import os
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import cython
from cython.cimports.toego.morphology.token import Token

from toego.storage.tables import read_rows

NOUN_TAGS = frozenset({"NNG", "NNP", "NP", "SL", "SH"})
NAMING_TAGS = NOUN_TAGS - {"NP"}  # a pronoun has no class: 이 is no tooth
REACH = 24  # morphemes to the left of a predicate
HEAD_REACH = 5  # and to its right


class Dependent(NamedTuple):
    """What the words around a predicate show, whichever predicate it is."""

    noun: int
    relation: str  # a role, or "unmarked"
    particle: str = ""


def find_dependents(tokens: Sequence[Token], start: cython.Py_ssize_t) -> list[Dependent]:
    """The noun phrases that depend on the word which begins at token `start`, the nearest first."""
    rules: dict[str, dict[str, dict[str, str]]] = _rules()
    found = []
    governor, relation, particle = "predicate", "", ""
    objects_only = False  # a small clause was passed, and has taken the rest
    hidden = False  # this phrase is no argument of ours
    has_object = False
    at: cython.Py_ssize_t = start - 1
    limit: cython.Py_ssize_t = max(start - REACH, 0)
    while at >= limit:
        token: Token = tokens[at]
        step: str | None = _match(rules[governor], tokens, at)
        if step is None and governor != "predicate":
            governor, hidden = "predicate", False
            step = _match(rules[governor], tokens, at)
        if step is None or (step == "object" and has_object and not hidden):
            break
        if step in ("noun", "bare"):
            if step == "bare":
                relation, particle = "unmarked", ""
            governor = "particle" if token.tag == "XSN" else "noun"
            if governor == "noun" and not hidden and (relation == "object" or not objects_only):
                found.append(Dependent(at, relation, particle))
                has_object = has_object or relation == "object"
                hidden = token.tag == "NNB"  # 사과와 배 등을: the conjuncts belong to the bound noun
        elif step == "possessor":
            hidden = True
        elif step == "conjunct":
            if token.tag == "SP" and at > 1 and tokens[at - 2].tag in ("JKO", "JKB"):
                break  # 기록을 경신, 우승했다: the noun is a verb without its 하
            governor = "particle"
        elif step in ("clause", "phrase"):
            governor, hidden, objects_only = "predicate", step == "phrase", objects_only or step == "clause"
        elif step != "skip":
            governor, relation, particle = "particle", step, token.form
        if at and token.tag[0] == "E":  # an ending is read together with its stem, and a suffix with its root
            at -= 1 + (tokens[at - 1].tag in ("XSA", "VCP"))
        at -= 1
    return found


def find_head_noun(tokens: Sequence[Token], predicate: cython.Py_ssize_t) -> int | None:
    """The noun that a predicate's relative clause modifies: 학생 in 내가 가르친 학생."""
    ending = find_relative_ending(tokens, predicate)
    if ending is None:
        return None
    head = None
    following: cython.Py_ssize_t
    for following in range(ending + 1, min(ending + 1 + HEAD_REACH, len(tokens))):
        tag = tokens[following].tag
        if tag in NOUN_TAGS:
            head = following
        elif head is not None or tag not in ("MM", "XPN", "SS"):
            break
    return None if head is None or tokens[head].form in adjunct_nouns() else head


def find_relative_ending(tokens: Sequence[Token], predicate: cython.Py_ssize_t) -> int | None:
    """The ending that makes a predicate, with its auxiliaries, a relative clause."""
    at: cython.Py_ssize_t = predicate + 1
    while at + 1 < len(tokens) and (tokens[at].tag in ("EP", "VX") or tokens[at + 1].tag == "VX"):
        at += 1
    return at if at < len(tokens) and tokens[at].tag == "ETM" else None


def is_postposition(tokens: Sequence[Token], predicate: int) -> bool:
    """Whether the predicate works as a particle does, like 대하다 in 이에 대해."""
    if tokens[predicate].tag != "VV" or predicate + 1 == len(tokens):
        return False
    return "phrase" in [_match(rules, tokens, predicate + 1) for rules in _rules().values()]


@cache
def adjunct_nouns() -> frozenset[str]:
    with open(os.path.join(os.path.dirname(__file__), "data", "adjunct-nouns.txt"), encoding="utf-8") as file:
        return frozenset([word for line in file if not line.startswith("#") for word in line.split()])


@cython.cfunc
def _match(rules: dict[str, dict[str, str]], tokens: Sequence[Token], at: cython.Py_ssize_t) -> str | None:
    """The relation that the most exact rule gives a token."""
    token: Token = tokens[at]
    if token.tag[0] != "E" or not at:
        return _look_up(rules, token.tag, token.form, "")
    stem: Token = tokens[at - 1]
    ending = token.form.replace("아", "어", 1)
    return _look_up(rules, f"{stem.form}+", ending, token.tag) or _look_up(rules, f"{stem.tag}+", ending, token.tag)


@cython.cfunc
def _look_up(rules: dict[str, dict[str, str]], key: str, exact: str, general: str) -> str | None:
    relations: dict[str, str] | None = rules.get(key)
    return None if relations is None else relations.get(exact) or relations.get(general)


@cache
def _rules() -> dict[str, dict[str, dict[str, str]]]:
    """By governor, then by tag and form, or by stem and ending."""
    rules: dict[str, dict[str, dict[str, str]]] = {}
    for row in read_rows(__file__, "dependencies.tsv"):
        for dependent in row["dependent"].split():
            stem, plus, ending = dependent.partition("+")
            form, _, tag = dependent.rpartition("/")
            key, detail = (stem + plus, ending) if plus else (tag, form)
            rules.setdefault(row["governor"], {}).setdefault(key, {})[detail] = row["relation"]
    return rules
