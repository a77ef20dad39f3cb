"""A partial dependency parser: the nouns that are a predicate's subject, object and adverbial arguments."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple, cast

from toego.morphology.token import Token
from toego.semantics.wordnet import open_wordnet
from toego.storage.arrays import load_part
from toego.storage.hashing import Table, hash_text

Role = Literal["subject", "object", "adverbial"]
ROLES = "subject", "object", "adverbial"

PREDICATE_TAGS = frozenset({"VV", "VA", "XSV", "XSA"})
NOUN_TAGS = frozenset({"NNG", "NNP", "NP", "SL", "SH"})
REACH = 24  # morphemes to the left of a predicate
AGENTS = frozenset({"00007846-n", "07950920-n"})  # people and their groups, in the shipped wordnet
TOPICS = frozenset({"은", "는", "ㄴ"})
LIMITS = frozenset({"까지", "부터"})  # these make adverbials more often than they replace a case particle


class Argument(NamedTuple):
    """Indices of tokens. The predicate of 공부하다 is its 하."""

    predicate: int
    noun: int
    role: Role


class Dependent(NamedTuple):
    """What the words around a predicate show, whichever predicate it is."""

    noun: int
    relation: str  # a role, or "unmarked"
    particle: str = ""


def find_arguments(tokens: Sequence[Token]) -> list[Argument]:
    """The arguments of each predicate among the lexemes of a text. Bound nouns (것, 등) are left out."""
    return [
        Argument(predicate, noun, role)
        for predicate, token in enumerate(tokens)
        if token.tag in PREDICATE_TAGS
        for noun, role in sorted(_assign_roles(tokens, predicate))
        if tokens[noun].tag in NOUN_TAGS
    ]


def find_dependents(tokens: Sequence[Token], start: int) -> list[Dependent]:
    """The noun phrases that depend on the word which begins at token `start`, the nearest first."""
    rules, found = _rules(), []
    governor, relation, particle = "predicate", "", ""
    objects_only = False  # a small clause was passed, and has taken the rest
    hidden = False  # this phrase is no argument of ours
    has_object = False
    at, limit = start - 1, max(start - REACH, 0)
    while at >= limit:
        token = tokens[at]
        kinds, first = _kinds(tokens, at)
        step = _match(rules[governor], kinds)
        if step is None and governor != "predicate":
            governor, hidden = "predicate", False
            step = _match(rules[governor], kinds)
        if step is None or (step == "object" and has_object and not hidden):
            break
        if step == "noun" or step == "bare":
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
        elif step == "clause" or step == "phrase":
            governor, hidden, objects_only = "predicate", step == "phrase", objects_only or step == "clause"
        elif step != "skip":
            governor, relation, particle = "particle", step, token.form
        at = first - 1
    return found


def find_head_noun(tokens: Sequence[Token], predicate: int) -> int | None:
    """The noun that a predicate's relative clause modifies: 학생 in 내가 가르친 학생."""
    at = _find_ending(tokens, predicate)
    if not _is_relative(tokens, at):
        return None
    head = None
    for following in range(at + 1, min(at + 6, len(tokens))):
        tag = tokens[following].tag
        if tag in NOUN_TAGS:
            head = following
        elif head is not None or tag not in ("MM", "XPN", "SS"):
            break
    return None if head is None or tokens[head].form in _adjunct_nouns() else head


@cache
def _adjunct_nouns() -> frozenset[str]:
    return frozenset(word for line in _read_data("adjunct-nouns.txt") for word in line.split())


def _assign_roles(tokens: Sequence[Token], predicate: int) -> Iterator[tuple[int, Role]]:
    start = predicate - (tokens[predicate].tag[0] == "X" and predicate > 0)
    is_verb = tokens[predicate].tag[-1] == "V"
    dependents = find_dependents(tokens, start)
    if is_postposition := _is_postposition(tokens, predicate):
        dependents = dependents[:1]
    for noun, relation, _ in dependents:
        if relation in ROLES and (is_verb or relation != "object"):
            yield noun, cast(Role, relation)
    if is_postposition:
        return
    is_relative = _is_relative(tokens, _find_ending(tokens, predicate))
    # A topic belongs to the main clause. A bare noun before 하다 is mostly an adverb or part of its noun.
    open_nouns = [
        noun
        for noun, relation, particle in dependents
        if relation == "unmarked" and tokens[noun].form not in _adjunct_nouns()
        if not (particle in TOPICS and is_relative) and particle not in LIMITS and (particle or start == predicate)
    ]
    if (head := find_head_noun(tokens, predicate)) is not None:
        open_nouns.append(head)
    taken = {dependent.relation for dependent in dependents}
    lemma = "".join(token.form for token in tokens[start : predicate + 1]) + "다"
    if not is_verb or Table(load_part("transitive-verbs")["rows"]).get(hash_text(lemma)) < 0 or _quotes(tokens, start):
        taken.add("object")
    for noun in open_nouns:
        is_object = "object" not in taken and ("subject" in taken or not _is_agent(tokens[noun]))
        role: Role = "object" if is_object else "subject"
        if role not in taken:
            taken.add(role)
            yield noun, role


def _is_postposition(tokens: Sequence[Token], predicate: int) -> bool:
    """Whether the predicate works as a particle does, like 대하다 in 이에 대해."""
    kinds = _kinds(tokens, predicate + 1)[0] if predicate + 1 < len(tokens) else ()
    return tokens[predicate].tag == "VV" and any(_match(rules, kinds) == "phrase" for rules in _rules().values())


def _quotes(tokens: Sequence[Token], start: int) -> bool:
    """Whether a quoted clause stands in for the object: 비가 온다고 기상청은 전했다."""
    return any(
        token.tag in ("EC", "JKQ") and token.form.endswith(("다고", "라고"))
        for token in tokens[max(start - 4, 0) : start]
    )


def _find_ending(tokens: Sequence[Token], predicate: int) -> int:
    """The index of the ending that closes a predicate and its auxiliaries."""
    at = predicate + 1
    while at + 1 < len(tokens) and (tokens[at].tag in ("EP", "VX") or tokens[at + 1].tag == "VX"):
        at += 1
    return at


def _is_relative(tokens: Sequence[Token], ending: int) -> bool:
    return ending < len(tokens) and tokens[ending].tag == "ETM"


def _is_agent(token: Token) -> bool:
    return token.tag in ("NP", "NNP", "SL") or not AGENTS.isdisjoint(open_wordnet().classes(token.form))


def _kinds(tokens: Sequence[Token], at: int) -> tuple[tuple[str, ...], int]:
    """The names under which a token may stand in the rules, the most exact first, and where its word begins."""
    token = tokens[at]
    if token.tag[0] != "E" or not at:
        return (f"{token.form}/{token.tag}", token.tag), at
    stem = tokens[at - 1]
    ending = token.form.replace("아", "어", 1)
    kinds = f"{stem.form}+{ending}", f"{stem.form}+{token.tag}", f"{stem.tag}+{ending}", f"{stem.tag}+{token.tag}"
    return kinds, at - 1 - (stem.tag in ("XSA", "VCP"))


def _match(rules: dict[str, str], kinds: tuple[str, ...]) -> str | None:
    for kind in kinds:
        if kind in rules:
            return rules[kind]
    return None


@cache
def _rules() -> dict[str, dict[str, str]]:
    rules: dict[str, dict[str, str]] = {}
    for line in _read_data("dependencies.tsv")[1:]:
        dependents, governor, relation = line.split("\t")
        rules.setdefault(governor, {}).update(dict.fromkeys(dependents.split(), relation))
    return rules


def _read_data(name: str) -> list[str]:
    with open(os.path.join(os.path.dirname(__file__), "data", name), encoding="utf-8") as file:
        return [line.rstrip("\n") for line in file if line.strip() and not line.startswith("#")]
