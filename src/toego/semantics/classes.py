"""The classes of nouns that a word takes as its arguments."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from toego.morphology.token import Token
from toego.semantics.arguments import ROLES
from toego.semantics.dependents import NAMING_TAGS, Dependent
from toego.semantics.rules import OWN_NOUNS, NounClass
from toego.semantics.treecut import Node, find_cut, grow_tree, share_counts
from toego.semantics.wordnet import NO_PARENT, Wordnet

SAMPLE_NOUNS = 4

NounCounts = Mapping[str, Counter[str]]  # a role -> its nouns


def count_nouns(uses: Iterable[tuple[Sequence[Token], Sequence[Dependent]]]) -> NounCounts:
    """The arguments whose role is certain, in some uses of a word."""
    counts: dict[str, Counter[str]] = {role: Counter() for role in ROLES}
    for tokens, arguments in uses:
        for noun, relation, _ in arguments:
            if relation in counts and tokens[noun].tag in NAMING_TAGS:
                counts[relation][tokens[noun].form] += 1
    return counts


def learn_classes(
    counts: NounCounts, wordnet: Wordnet, *, stop_early: bool = True, limit_depth: bool = True
) -> Iterator[NounClass]:
    """For each role, the classes of the cut whose nouns are likelier there than by chance, the commonest first."""
    for role, nouns in counts.items():
        shares = share_counts(nouns, wordnet, limit_depth=limit_depth)
        if not shares:
            continue
        under: dict[int, Counter[str]] = defaultdict(Counter)
        for synset, own in shares.items():
            for ancestor in wordnet.ancestry(synset):
                under[ancestor].update(own)
        root = grow_tree(shares, wordnet)
        for node in sorted(find_cut(root, stop_early=stop_early), key=lambda node: -node.seen):
            if node.synset != NO_PARENT and node.seen / node.size > root.seen / root.size * (1 + 1e-9):
                yield _describe(role, node, (under if node.children else shares)[node.synset], wordnet)


def format_decision(classes: Iterable[NounClass]) -> str:
    return "".join(f"{noun_class.line()}\n" for noun_class in classes)


def _describe(role: str, node: Node, nouns: Counter[str], wordnet: Wordnet) -> NounClass:
    synset = wordnet.ids[node.synset] + ("" if node.children else OWN_NOUNS)
    commonest = [noun for noun, _ in nouns.most_common(SAMPLE_NOUNS)]
    return NounClass(role, synset, round(node.seen, 1), wordnet.names[node.synset] or "-", commonest)
