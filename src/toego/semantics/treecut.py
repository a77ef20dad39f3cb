"""Generalising nouns to classes: the tree cut of minimum description length (Li and Abe, 1998)."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import log2
from statistics import fmean
from typing import NamedTuple

from toego.semantics.wordnet import NO_PARENT, Wordnet


class Node(NamedTuple):
    synset: int
    seen: float  # f(C), the occurrences of nouns in the class
    size: int  # |C|, the nouns in the class
    children: Sequence["Node"] = ()


class Length(NamedTuple):
    """Description lengths in bits."""

    model: float
    data: float


def description_length(cut: Sequence[Node], total: float) -> Length:
    """`total` is |S|, the size of the whole sample, also where the cut covers only a subtree."""
    data = -sum(node.seen * log2(node.seen / (total * node.size)) for node in cut if node.seen)
    return Length((len(cut) - 1) / 2 * log2(total), data)


def find_cut(root: Node, *, stop_early: bool = False) -> list[Node]:
    """The shortest cut. With `stop_early`, a node is not tried once one below it has lost to its children."""

    def best(node: Node) -> list[Node]:
        if not node.children:
            return [node]
        cuts = [best(child) for child in node.children]
        below = [member for cut in cuts for member in cut]
        if stop_early and any(cut[0] is not child for cut, child in zip(cuts, node.children, strict=True)):
            return below
        return min([node], below, key=lambda cut: sum(description_length(cut, root.seen)))

    return best(root)


def share_counts(
    counts: Mapping[str, float], wordnet: Wordnet, *, limit_depth: bool = False
) -> dict[int, Counter[str]]:
    """Each noun's count, split evenly over its synsets.

    With `limit_depth`, the senses of a noun that lie nearer the root than the mean of all senses are left out,
    unless the noun has no other.
    """
    senses = {noun: list(wordnet.senses(noun)) for noun in counts}
    if limit_depth and any(senses.values()):
        depths = {sense: len(list(wordnet.ancestry(sense))) for own in senses.values() for sense in own}
        mean = fmean(depths[sense] for own in senses.values() for sense in own)
        senses = {noun: [sense for sense in own if depths[sense] >= mean] or own for noun, own in senses.items()}
    shares: dict[int, Counter[str]] = defaultdict(Counter)
    for noun, own in senses.items():
        for sense in own:
            shares[sense][noun] = counts[noun] / len(own)  # type: ignore[assignment]
    return dict(shares)


def grow_tree(shares: Mapping[int, Counter[str]], wordnet: Wordnet) -> Node:
    """The wordnet with counts. A branch in which nothing was seen is one leaf: no cut would divide it."""
    reached = {NO_PARENT} | {ancestor for synset in shares for ancestor in wordnet.ancestry(synset)}

    def grow(synset: int) -> Node:
        if synset not in reached:
            return Node(synset, 0, wordnet.sizes[synset])
        children = [grow(child) for child in wordnet.children.get(synset, ()) if wordnet.sizes[child]]
        if own_size := wordnet.own_sizes[synset]:
            # A synset's own nouns are synonyms, so they make one leaf beside its hyponyms.
            own = shares.get(synset, Counter())
            children.append(Node(synset, own.total(), own_size))
        return Node(synset, sum(child.seen for child in children), wordnet.sizes[synset], children)

    return grow(NO_PARENT)
