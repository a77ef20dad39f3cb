"""A rule's decision by argument and class, with its exception for nouns of several senses."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from toego.morphology.token import Token
from toego.semantics.dependents import NAMING_TAGS, Dependent
from toego.semantics.rules import OWN_NOUNS, NounClass, Rule
from toego.semantics.wordnet import Wordnet


class Evidence(NamedTuple):
    """An argument with a sense in one of the rule's classes."""

    noun: str
    noun_class: NounClass
    kind: str  # the nearest name above the class, for where the class is the noun alone
    excused: bool  # the written word takes the noun too
    ambiguous: bool  # and it does so in another sense: 말 is taught as language, and pointed at as a horse


def find_evidence(
    rule: Rule, reverse: Rule | None, tokens: Sequence[Token], arguments: Sequence[Dependent], wordnet: Wordnet
) -> Evidence | None:
    """The first argument that calls for the replacement, objects first. `reverse` has the written word's classes."""
    if any(argument.relation == "object" for argument in arguments):  # then the subject says little
        arguments = [argument for argument in arguments if argument.relation in ("object", "adverbial")]
    for noun, relation, _ in sorted(arguments, key=lambda argument: _RANKS[argument.relation]):
        form, side = tokens[noun].form, "after" if relation == "head" else "before"
        if tokens[noun].tag not in NAMING_TAGS or rule.direction not in (side, "both"):
            continue
        roles = ("object", "subject") if relation in ("unmarked", "head") else (relation,)
        if wanted := dict(_match_senses(rule, roles, form, wordnet)):
            own = dict(_match_senses(reverse, roles, form, wordnet)) if reverse else {}
            sense = max(wanted, key=lambda sense: wanted[sense].seen)
            names = (wordnet.names[ancestor] for ancestor in wordnet.ancestry(sense))
            kind = next((name for name in names if name not in ("", form)), "")
            ambiguous = bool(own.keys() - wanted.keys() and wanted.keys() - own.keys())
            return Evidence(form, wanted[sense], kind, bool(own), ambiguous)
    return None


_RANKS = {"object": 0, "subject": 1, "unmarked": 1, "head": 2, "adverbial": 3}


def _match_senses(rule: Rule, roles: Sequence[str], noun: str, wordnet: Wordnet) -> Iterator[tuple[int, NounClass]]:
    classes, ids = rule.classes(), wordnet.ids
    for sense in wordnet.senses(noun):
        keys = [ids[sense] + OWN_NOUNS, *(ids[ancestor] for ancestor in wordnet.ancestry(sense))]
        for found in filter(None, (classes.get((role, key)) for role in roles for key in keys)):
            yield sense, found
            break
