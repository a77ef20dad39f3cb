"""What the words around a confusable word say, and the score that each candidate gets from them.

Nothing here may depend on which of the candidates was written: only right uses are seen in training.
Learnt rule files hold the names of these features, so a name must keep its meaning.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from operator import mul
from typing import NamedTuple

from toego.morphology.endings import canonical
from toego.morphology.token import Token
from toego.semantics.arguments import NOUN_TAGS, Dependent, find_dependents, find_head_noun
from toego.semantics.occurrences import Occurrence
from toego.semantics.rules import RuleSet, parse_weights
from toego.semantics.vectors import CONTENT_SUFFIXES, SCALE, ZERO, add_vectors
from toego.semantics.wordnet import Wordnet

REACH = 18  # morphemes a side
NEAR_WORDS = 4  # content words a side that count by name
WEIGHT_UNIT = 100  # weights are whole hundredths of a log-odds
PARTICLES = {"을": "를", "이": "가", "은": "는", "과": "와", "으로": "로", "한테": "에게", "께": "에게"}


class Context(NamedTuple):
    arguments: list[Dependent]  # the head of a relative clause is the last, with the relation "head"
    features: list[str]
    slots: tuple[Sequence[str], ...]  # words whose vectors count: the argument or the word before, the next, all


def read_context(tokens: Sequence[Token], at: Occurrence, wordnet: Wordnet) -> Context:
    before = _content_words(tokens[max(at.first - REACH, 0) : at.first][::-1])
    after = _content_words(tokens[at.last + 1 : at.last + 1 + REACH])
    left, left2 = _name(tokens, at.first - 1), _name(tokens, at.first - 2)
    right, right2, right3 = _name(tokens, at.last + 1), _name(tokens, at.last + 2), _name(tokens, at.last + 3)
    if at.rest:
        right, right2, right3 = at.rest, right, right2
    features = [
        "bias",
        f"-1:{left}",
        f"-2:{left2}+{left}",
        f"+1:{right}",
        f"+2:{right}+{right2}",
        f"+3:{right2}+{right3}",
        f"around:{left}+{right}",
        f"-tag:{tokens[at.first - 1].tag if at.first else ''}",
        f"before:{before[0] if before else ''}",
        f"after:{after[0] if after else ''}",
        *[f"near:{word}" for word in before[:NEAR_WORDS] + after[:NEAR_WORDS]],
    ]
    arguments = [
        d for d in find_dependents(tokens, at.first) if tokens[d.noun].tag != "NNB" or d.relation != "unmarked"
    ]
    if (head := find_head_noun(tokens, at.last)) is not None:
        arguments.append(Dependent(head, "head"))
    for noun, relation, particle in arguments:
        role = PARTICLES.get(particle, particle) if relation == "adverbial" else relation
        features += f"has:{role}", f"{role}:{tokens[noun].form}"
    main = _main_argument(tokens, arguments)
    if main:
        features += f"argument:{main}", *_class_features(main, wordnet)
    return Context(arguments, features, ([main] if main else before[:1], after[:1], before + after))


class Scorer:
    """A linear score for each word of a set. The difference of two scores is a log-odds."""

    def __init__(self, rule_set: RuleSet) -> None:
        self._weights = {word: parse_weights(table) for word, table in rule_set.weights.items()}
        self._vectors = {word: [(row, ZERO * sum(row)) for row in rows] for word, rows in rule_set.vectors.items()}

    def score(self, context: Context) -> dict[str, float]:
        scores: dict[str, float] = {
            word: sum(map(weights.get, context.features, repeat(0))) for word, weights in self._weights.items()
        }
        if self._vectors:
            slots = [add_vectors(words) for words in context.slots]
            for word, rows in self._vectors.items():
                for (row, offset), (vector, count) in zip(rows, slots, strict=True):
                    if count:
                        scores[word] += (sum(map(mul, row, vector)) - count * offset) / (SCALE * count**0.5)
        return {word: score / WEIGHT_UNIT for word, score in scores.items()}


def _main_argument(tokens: Sequence[Token], arguments: list[Dependent]) -> str:
    """The object, or else the nearest noun that is not adverbial."""
    nouns = [d for d in arguments if d.relation != "adverbial" and tokens[d.noun].tag in NOUN_TAGS]
    return tokens[min(nouns, key=lambda d: d.relation != "object").noun].form if nouns else ""


@lru_cache(maxsize=4096)
def _class_features(noun: str, wordnet: Wordnet) -> list[str]:
    return [f"class:{synset}" for synset in sorted(wordnet.classes(noun))]


def _content_words(tokens: Sequence[Token]) -> list[str]:
    words = []
    for token in tokens:
        if token.tag in CONTENT_SUFFIXES:
            words.append(token.form + CONTENT_SUFFIXES[token.tag])
        elif token.tag == "SF":
            break
    return words


def _name(tokens: Sequence[Token], at: int) -> str:
    """A morpheme without its allomorphy, which would give away the word before it."""
    if not 0 <= at < len(tokens):
        return "."
    form, tag = tokens[at].form, tokens[at].tag
    if tag[0] == "E":
        return "-" + canonical(form, tag)
    if tag[0] == "J":
        return PARTICLES.get(form, form)
    return "." if tag == "SF" else tag if tag[0] in "SW" else form
