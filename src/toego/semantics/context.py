"""What the words around a confusable word say, and the score that each candidate gets from them.

Nothing here may depend on which of the candidates was written: only right uses are seen in training.
Learnt rule files hold the names of these features, so a name must keep its meaning.
"""

from array import array
from collections.abc import Iterable, Mapping, Sequence

import cython
from cython.cimports.libc.math import sqrt
from cython.cimports.toego.morphology.token import Token
from cython.cimports.toego.storage.hashing import Table, extend

from toego.morphology.endings import canonical
from toego.semantics.dependents import NOUN_TAGS, Dependent, find_dependents, find_head_noun
from toego.semantics.occurrences import Occurrence
from toego.semantics.rules import GREATEST_WEIGHT
from toego.semantics.wordnet import Wordnet
from toego.storage.arrays import Arrays, load_part
from toego.storage.hashing import build_table

REACH = 18  # morphemes a side
NEAR_WORDS = 4  # content words a side that count by name
WEIGHT_UNIT = 100  # weights are whole hundredths of a log-odds
DIMENSIONS, SCALE = 96, 127  # of word vectors; a coordinate x of a unit vector is stored as SCALE * x
PARTICLES = {"을": "를", "이": "가", "은": "는", "과": "와", "으로": "로", "한테": "에게", "께": "에게"}
# The tags of content words, and what makes a dictionary form of each.
CONTENT_SUFFIXES = {"NNG": "", "NNP": "", "NP": "", "XR": "", "MAG": "", "VV": "다", "VA": "다"}


@cython.final
@cython.cclass
class Context:
    """The features of an occurrence. Checking needs only their hashes; with `named`, their names are kept too."""

    features = cython.declare(list, visibility="readonly")
    # Where the word is or makes a predicate. The head of a relative clause is the last, with the relation "head".
    arguments = cython.declare(list, visibility="readonly")
    # Words whose vectors count: the main argument or the word before, another before, the next word, and all.
    slots = cython.declare(tuple, visibility="readonly")
    keys: cython.ulonglong[256]
    size: cython.int
    named: cython.bint

    def __init__(self, tokens: Sequence[Token], at: Occurrence, wordnet: Wordnet, named: bool = False) -> None:
        self.features, self.named = [], named
        first: cython.Py_ssize_t = at.first
        last: cython.Py_ssize_t = at.last
        before, after = _content_words(tokens, first, -1), _content_words(tokens, last, 1)
        self.add_neighbours(tokens, first, last, at.rest)
        self.add("before:", before[0] if before else "")
        self.add("after:", after[0] if after else "")
        for word in before[:NEAR_WORDS] + after[:NEAR_WORDS]:
            self.add("near:", word)
        following: str = tokens[last + 1].tag if last + 1 < len(tokens) else "SF"
        dependents = [] if following[0] == "J" else self.add_dependents(tokens, first, last)
        self.arguments = dependents if following[0] == "E" or following in ("XSV", "XSA") else []
        main: cython.Py_ssize_t = _main_argument(tokens, dependents)
        if main >= 0:
            self.add_argument(tokens, main, wordnet)
        nearest = [tokens[main].form] if main >= 0 else before[:1]
        self.slots = nearest, [word for word in before[:2] if word not in nearest][:1], after[:1], before + after

    @cython.cfunc
    def add_neighbours(
        self, tokens: Sequence[Token], first: cython.Py_ssize_t, last: cython.Py_ssize_t, rest: str
    ) -> None:
        left, left2 = _name(tokens, first - 1), _name(tokens, first - 2)
        right, right2, right3 = _name(tokens, last + 1), _name(tokens, last + 2), _name(tokens, last + 3)
        if rest:
            right, right2, right3 = rest, right, right2
        self.add("bias", "")
        self.add("-1:", left)
        self.add("-2:", left2, left)
        self.add("+1:", right)
        self.add("+2:", right, right2)
        self.add("+3:", right2, right3)
        self.add("around:", left, right)
        self.add("-tag:", tokens[first - 1].tag if first else "")

    @cython.cfunc
    def add_dependents(
        self, tokens: Sequence[Token], first: cython.Py_ssize_t, last: cython.Py_ssize_t
    ) -> list[Dependent]:
        dependents = [
            d for d in find_dependents(tokens, first) if tokens[d.noun].tag != "NNB" or d.relation != "unmarked"
        ]
        head = find_head_noun(tokens, last)
        if head is not None:
            dependents.append(Dependent(head, "head"))
        for dependent in dependents:
            role = dependent.relation
            if role == "adverbial":
                role = PARTICLES.get(dependent.particle, dependent.particle)
            self.add("has:", role)
            self.add("role:", role, tokens[dependent.noun].form)
        return dependents

    @cython.cfunc
    def add_argument(self, tokens: Sequence[Token], at: cython.Py_ssize_t, wordnet: Wordnet) -> None:
        noun: Token = tokens[at]
        self.add("argument:", noun.form)
        self.add("ends:", noun.form[len(noun.form) - 1 :])
        self.add("follows:", tokens[at - 1].tag if at else "SF")
        seen: list[int] = []
        ids: list[str] = wordnet.ids
        parents = wordnet.parents
        for synset in wordnet.senses(noun.form) if noun.tag != "NP" else ():
            while synset >= 0 and synset not in seen:
                self.add("class:", ids[synset])
                seen.append(synset)
                synset = parents[synset]

    @cython.cfunc
    def add(self, kind: str, first: str, second: str = "") -> None:
        if self.size < 256:
            key: cython.ulonglong = _hash_onto(_hash_onto(0, kind), first)
            self.keys[self.size] = _hash_onto(_hash_onto(key, "+"), second) if second else key
            self.size += 1
            if self.named:
                self.features.append(f"{kind}{first}+{second}" if second else kind + first)


@cython.final
@cython.cclass
class Scorer:
    """Linear scores over features and word vectors, a column of weights a word. Two scores differ by a log-odds."""

    weights: Table
    vector_weights: cython.const[cython.short][::1]  # by column, slot and dimension; learnt rule files have none
    rows: Table
    vectors: cython.const[cython.schar][::1]

    def __init__(self, arrays: Arrays) -> None:
        self.weights, self.vector_weights = Table(arrays["weights"]), arrays["vector-weights"]
        part = load_part("word-vectors")
        self.rows, self.vectors = Table(part["rows"]), part["vectors"]

    def score(self, context: Context, columns: dict[str, int]) -> dict[str, float]:
        """A word with a negative column has no weights."""
        return {word: self.weigh(context, column) if column >= 0 else 0.0 for word, column in columns.items()}

    @cython.cfunc
    def weigh(self, context: Context, column: cython.Py_ssize_t) -> cython.double:
        total: cython.double = 0
        zero: cython.int = GREATEST_WEIGHT
        i: cython.Py_ssize_t
        for i in range(context.size):
            stored: cython.int = self.weights.find(extend(context.keys[i], column))
            if stored >= 0:
                total += stored - zero
        if self.vector_weights.shape[0]:
            for i in range(len(context.slots)):
                total += self.weigh_words(context.slots[i], column * len(context.slots) + i)
        return total / WEIGHT_UNIT

    @cython.cfunc
    def weigh_words(self, words: list[str], row: cython.Py_ssize_t) -> cython.double:
        """A row of weights times the words' vectors, whose sum is scaled by the root of their number."""
        width: cython.Py_ssize_t = DIMENSIONS
        total: cython.longlong = 0
        count: cython.int = 0
        i: cython.Py_ssize_t
        for word in words:
            start: cython.Py_ssize_t = self.rows.find(_hash_onto(0, word)) * width
            if 0 <= start < self.vectors.shape[0]:
                count += 1
                for i in range(width):
                    total += self.vector_weights[row * width + i] * self.vectors[start + i]
        return total / (SCALE * sqrt(count)) if count else 0


def pack_weights(columns: Iterable[Mapping[str, int]]) -> Sequence[int]:
    """The slots of a `Scorer`'s table."""
    keys, values = array("Q"), array("I")
    for column, weights in enumerate(columns):
        for feature, weight in weights.items():
            keys.append(extend(_hash_onto(0, feature), column))
            values.append(weight + GREATEST_WEIGHT)
    return build_table(keys, values, (2 * GREATEST_WEIGHT).bit_length())


@cython.cfunc
@cython.inline
def _hash_onto(key: cython.ulonglong, text: str) -> cython.ulonglong:
    character: cython.Py_UCS4
    for character in text:
        key = extend(key, character)
    return key


@cython.cfunc
def _main_argument(tokens: Sequence[Token], dependents: list[Dependent]) -> cython.Py_ssize_t:
    """The object, or else the nearest noun that is not adverbial, or else -1."""
    nearest: cython.Py_ssize_t = -1
    for dependent in dependents:
        token: Token = tokens[dependent.noun]
        if dependent.relation != "adverbial" and token.tag in NOUN_TAGS:
            if dependent.relation == "object":
                return dependent.noun
            if nearest < 0:
                nearest = dependent.noun
    return nearest


@cython.cfunc
def _content_words(tokens: Sequence[Token], at: cython.Py_ssize_t, step: cython.Py_ssize_t) -> list[str]:
    """Those on one side of a token and in its sentence, the nearest first."""
    words = []
    left: cython.Py_ssize_t = min(at if step < 0 else len(tokens) - at - 1, REACH)
    for _ in range(left):
        at += step
        token: Token = tokens[at]
        suffix = CONTENT_SUFFIXES.get(token.tag)
        if suffix is not None:
            words.append(token.form + suffix)
        elif token.tag == "SF":
            break
    return words


@cython.cfunc
def _name(tokens: Sequence[Token], at: cython.Py_ssize_t) -> str:
    """A morpheme without its allomorphy, which would give away the word before it."""
    if not 0 <= at < len(tokens):
        return "."
    token: Token = tokens[at]
    if token.tag[0] == "E":
        return "-" + canonical(token.form, token.tag)
    if token.tag[0] == "J":
        return PARTICLES.get(token.form, token.form)
    return "." if token.tag == "SF" else token.tag if token.tag[0] in "SW" else token.form
