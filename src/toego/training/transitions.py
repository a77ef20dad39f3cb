"""The analyser's statistics: morpheme bigrams that back off to classes, spaces, associations, unknown nouns."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from toego.hangul.jamo import FIRST_SYLLABLE, SYLLABLE_COUNT, final_of, is_syllable
from toego.morphology.entries import NAT, OWN_CLASSES
from toego.morphology.matches import LONGEST_UNKNOWN
from toego.training.inventory import Inventory
from toego.training.keys import Floats, Ints, key_of, make_table

DISCOUNT = 0.8
LEAST_GAIN = 1.6  # nats over the whole corpus, for which a bigram is worth its slot
COSTLIEST_MISSING_SPACE, COSTLIEST_STRAY_SPACE = 6.0, 9.0
ASSOCIATION_WEIGHT = 1.0
PEOPLE = 0.6  # the share of unknown proper nouns that are people's names
CONTENT_TAGS = ("NNG", "NNP", "VV", "VA")


class Statistics(NamedTuple):
    classes: Ints
    weights: Ints  # for each morpheme, packed as the model reads them
    transitions: Ints
    bigrams: NDArray[np.uint32]


def to_cost(probability: Floats, most: int = 1023) -> Ints:
    return np.clip(np.rint(-NAT * np.log(np.maximum(probability, 1e-30))), 0, most).astype(np.int64)


def estimate(inventory: Inventory, sequence: Ints, spaced: NDArray[np.bool_]) -> Statistics:
    """Interpolated Kneser-Ney. `spaced` says whether a space comes before each morpheme of the sequence."""
    size = inventory.modelled
    pairs, counts = np.unique(sequence[:-1] * size + sequence[1:], return_counts=True)
    left, right = pairs // size, pairs % size
    classes, tags = _classify(inventory, left, right, counts)
    # Rare events are counted by the number of their contexts, since only a new context backs off.
    is_unknown = np.array([not form for form, _ in inventory.morphemes[:size]])
    contexts = np.where(is_unknown[left] | is_unknown[right], counts**0.8, counts**0.25)
    prior = np.array([inventory.prior[morpheme] for morpheme in inventory.morphemes[:size]], float)
    weight = np.bincount(right, contexts, size) + prior + 1e-3
    emission = weight / np.bincount(classes, weight)[classes]
    between = _class_transitions(classes[left], classes[right], contexts, tags, np.bincount(classes, weight))
    lower = between[classes[left], classes[right]] * emission[right]

    totals = np.maximum(np.bincount(left, counts, size), 1)
    kept = (counts > 1) & ((counts - DISCOUNT) * np.log1p((counts - DISCOUNT) / totals[left] / lower) > LEAST_GAIN)
    own = kept * (counts - DISCOUNT) / (totals[left] + 1)
    backoff = 1 - np.bincount(left, own, size)
    costs, class_costs = to_cost(own + backoff[left] * lower), to_cost(between)
    common = slice(OWN_CLASSES)
    class_costs[common, common] = to_cost(between[common, common] * backoff[common, None] * emission[common])
    dense = np.maximum(left, right) < OWN_CLASSES
    class_costs[left[dense], right[dense]] = costs[dense]
    hashed = kept & ~dense
    bigrams = make_table(key_of(left[hashed], right[hashed]), costs[hashed], 10)
    starts, ends = (np.bincount(side[hashed], minlength=size) > 0 for side in (left, right))
    space = _space_odds(classes[sequence], spaced, tags)
    joined_cost, spaced_cost = (
        to_cost(1 - space, int(COSTLIEST_MISSING_SPACE * NAT)),
        to_cost(space, int(COSTLIEST_STRAY_SPACE * NAT)),
    )
    joined_cost[0] = spaced_cost[0] = joined_cost[:, 0] = spaced_cost[:, 0] = 0
    transitions = class_costs << 16 | spaced_cost << 8 | joined_cost
    return Statistics(
        classes, ends << 21 | starts << 20 | to_cost(emission) << 10 | to_cost(backoff), transitions, bigrams
    )


def associate(sequence: Ints, is_content: NDArray[np.bool_], is_ambiguous: NDArray[np.bool_]) -> NDArray[np.uint32]:
    """How much likelier an ambiguous morpheme is after a content word than its neighbour alone would say."""
    size = len(is_content)
    latest = np.maximum.accumulate(np.where(is_content[sequence] | (sequence == 0), np.arange(len(sequence)), 0))
    at = np.flatnonzero(is_ambiguous[sequence[1:]] & (latest[:-1] < np.arange(len(sequence) - 1)))
    at = at[sequence[latest[at]] > 0]
    topics, morphemes = sequence[latest[at]], sequence[at + 1]
    pairs, counts = np.unique(topics * size + morphemes, return_counts=True)
    topic, morpheme = pairs // size, pairs % size
    expected = np.bincount(topics)[topic] * np.bincount(morphemes)[morpheme] / len(at)
    bonus = np.rint(ASSOCIATION_WEIGHT * NAT * np.log((counts + 0.1) / (expected + 0.3))).astype(np.int64)
    kept = (counts > 1) & (bonus > NAT)
    return make_table(key_of(topic[kept], morpheme[kept]), np.minimum(bonus[kept], 6 * NAT), 8)


def spell_unknown(inventory: Inventory, names: list[str]) -> Ints:
    """For common and then proper nouns: the costs of inner syllables, of last ones and of lengths, from rare words.

    Then the costs of the three syllables of a person's name.
    """
    tables: list[Floats] = []
    for wanted in ("NNG", "NNP"):
        words = [form for form, tag in inventory.rare if tag == wanted and all(map(is_syllable, form))]
        tables += _shares("".join(word[:-1] for word in words)), _shares(word[-1] for word in words)
        lengths = np.bincount([len(word) - 1 for word in words])[:LONGEST_UNKNOWN]
        tables.append(lengths / len(words))
    surnames, *given = map(_shares, zip(*names, strict=True))
    return to_cost(np.concatenate([*tables, PEOPLE * surnames, *given]))


def _shares(syllables: Iterable[str]) -> Floats:
    counts = np.bincount([ord(c) - FIRST_SYLLABLE for c in syllables], minlength=SYLLABLE_COUNT) + 0.05
    return counts / counts.sum()


def _classify(inventory: Inventory, left: Ints, right: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Each morpheme's class, and each class's tag. Nouns are grouped by their last sound and by taking 하다."""
    morphemes = inventory.morphemes[: inventory.modelled]
    totals = np.bincount(left, counts, len(morphemes)) + 1

    def share_before(*wanted: str) -> Floats:
        is_wanted = np.array([tag in wanted for _, tag in morphemes])
        return np.bincount(left, counts * is_wanted[right], len(morphemes)) / totals

    habits = (share_before("XSV") > 0.05) + 2 * (share_before("XSA") > 0.05)
    names: dict[tuple[object, ...], int] = {}
    classes = []
    for i, (form, tag) in enumerate(morphemes):
        base, _, mark = tag.partition("-")
        name: tuple[object, ...] = (base,)
        if i < OWN_CLASSES or not (form or mark):
            name = (base, i)
        elif base in ("NNG", "NNP") and form:
            name = (base, bool(final_of(form)), min(habits[i], 2) * (base == "NNG"), len(form) == 1)
        elif base in ("NNG", "NNP"):  # a user's noun behaves as an unknown one does
            name = (base, inventory.number(("", base)))
        classes.append(names.setdefault(name, len(names)))
    return np.array(classes), np.unique([str(name[0]) for name in names], return_inverse=True)[1]


def _class_transitions(left: Ints, right: Ints, weights: Floats, tags: Ints, sizes: Floats) -> Floats:
    """P(class | class), smoothed by P(tag | tag)."""
    by_class = _tally(left, right, weights, len(tags))
    by_tag = _tally(tags[left], tags[right], weights, tags.max() + 1) + 1e-4
    by_tag /= by_tag.sum(1, keepdims=True)
    smoothed = by_class + 8 * by_tag[tags][:, tags] * sizes / np.bincount(tags, sizes)[tags]
    return smoothed / smoothed.sum(1, keepdims=True)


def _space_odds(classes: Ints, spaced: NDArray[np.bool_], tags: Ints) -> Floats:
    """P(space | the two classes), smoothed by their tags."""
    spaces, joins = (_tally(classes[:-1], classes[1:], 1.0 * (spaced[1:] == each), len(tags)) for each in (True, False))
    seen = spaces + joins
    members = np.eye(tags.max() + 1)[tags]
    by_tag = (members.T @ spaces @ members + 0.5) / (members.T @ seen @ members + 1)
    return (spaces + 2 * by_tag[tags][:, tags]) / (seen + 2)


def _tally(rows: Ints, columns: Ints, weights: Floats, size: int) -> Floats:
    return np.bincount(rows * size + columns, weights, size * size).reshape(size, size)
