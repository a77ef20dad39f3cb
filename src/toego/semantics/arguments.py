"""The nouns that are a predicate's subject, object and adverbial arguments, also where no particle says so."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, cast

from toego.morphology.token import Token
from toego.semantics.dependents import (
    NOUN_TAGS,
    adjunct_nouns,
    find_dependents,
    find_head_noun,
    find_relative_ending,
    is_postposition,
)
from toego.semantics.wordnet import open_wordnet
from toego.storage.arrays import load_part
from toego.storage.hashing import Table, hash_text

Role = Literal["subject", "object", "adverbial"]
ROLES = "subject", "object", "adverbial"

PREDICATE_TAGS = frozenset({"VV", "VA", "XSV", "XSA"})
AGENTS = frozenset({"00007846-n", "07950920-n"})  # people and their groups, in the shipped wordnet
TOPICS = frozenset({"은", "는", "ㄴ"})
LIMITS = frozenset({"까지", "부터"})  # these make adverbials more often than they replace a case particle


class Argument(NamedTuple):
    """Indices of tokens. The predicate of 공부하다 is its 하."""

    predicate: int
    noun: int
    role: Role


def find_arguments(tokens: Sequence[Token]) -> list[Argument]:
    """The arguments of each predicate among the lexemes of a text. Bound nouns (것, 등) are left out."""
    return [
        Argument(predicate, noun, role)
        for predicate, token in enumerate(tokens)
        if token.tag in PREDICATE_TAGS
        for noun, role in sorted(_assign_roles(tokens, predicate))
        if tokens[noun].tag in NOUN_TAGS
    ]


def _assign_roles(tokens: Sequence[Token], predicate: int) -> Iterator[tuple[int, Role]]:
    start = predicate - (tokens[predicate].tag[0] == "X" and predicate > 0)
    is_verb = tokens[predicate].tag[-1] == "V"
    dependents = find_dependents(tokens, start)
    if as_particle := is_postposition(tokens, predicate):
        dependents = dependents[:1]
    for noun, relation, _ in dependents:
        if relation in ROLES and (is_verb or relation != "object"):
            yield noun, cast(Role, relation)
    if as_particle:
        return
    is_relative = find_relative_ending(tokens, predicate) is not None
    # A topic belongs to the main clause. A bare noun before 하다 is mostly an adverb or part of its noun.
    open_nouns = [
        noun
        for noun, relation, particle in dependents
        if relation == "unmarked" and tokens[noun].form not in adjunct_nouns()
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


def _quotes(tokens: Sequence[Token], start: int) -> bool:
    """Whether a quoted clause stands in for the object: 비가 온다고 기상청은 전했다."""
    return any(
        token.tag in ("EC", "JKQ") and token.form.endswith(("다고", "라고"))
        for token in tokens[max(start - 4, 0) : start]
    )


def _is_agent(token: Token) -> bool:
    return token.tag in ("NP", "NNP", "SL") or not AGENTS.isdisjoint(open_wordnet().classes(token.form))
