from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toego.semantics.treecut import Node, description_length, find_cut, grow_tree, share_counts
from toego.semantics.wordnet import Synset, Wordnet, pack_synsets


def parent(children):
    return Node(0, sum(child.seen for child in children), sum(child.size for child in children), children)


def all_cuts(node):
    yield [node]
    if node.children:
        for cuts in product(*map(all_cuts, node.children)):
            yield [member for cut in cuts for member in cut]


def bits(cut, total):
    return sum(description_length(cut, total))


# The objects of 먹다 in So, Lee and Kwon (2011): 사과 자두 살구 건과 복숭아, and 애호박 오이 죽순 양파.
FRUITS = [Node(0, seen, 1) for seen in (4, 2, 0, 0, 4)]
VEGETABLES = [Node(0, seen, 1) for seen in (2, 4, 0, 4)]
FRUIT, VEGETABLE = parent(FRUITS), parent(VEGETABLES)
PRODUCE = parent([FRUIT, VEGETABLE])


@pytest.mark.parametrize(
    ("cut", "model", "data", "total"),
    [
        ([PRODUCE], 0, 63.3985, 63.3985),
        ([FRUIT, VEGETABLE], 2.1609, 63.2193, 65.3802),
        ([FRUIT, *VEGETABLES], 8.6439, 58.4386, 67.0825),
        ([*FRUITS, VEGETABLE], 10.8048, 55.2193, 66.0241),  # also the worked example of Table 3
        ([*FRUITS, *VEGETABLES], 17.2878, 50.4386, 67.7264),
    ],
)
def test_published_tables_3_and_4(cut, model, data, total):
    length = description_length(cut, 20)
    assert (*length, sum(length)) == pytest.approx((model, data, total), abs=5e-4)


def test_published_choices():
    assert (bits(FRUITS, 20), bits([FRUIT], 20)) == pytest.approx((33.8631, 33.2192), abs=5e-4)
    assert find_cut(PRODUCE) == [PRODUCE]


leaves = st.builds(lambda seen, size: Node(0, seen, size), st.integers(0, 30), st.integers(1, 4))
trees = st.recursive(leaves, lambda nodes: st.lists(nodes, min_size=1, max_size=3).map(parent), max_leaves=10)


@given(trees.filter(lambda tree: tree.seen))
def test_full_recursion_matches_brute_force(tree):
    shortest = min(bits(cut, tree.seen) for cut in all_cuts(tree))
    assert bits(find_cut(tree), tree.seen) == pytest.approx(shortest)
    assert bits(find_cut(tree, stop_early=True), tree.seen) >= shortest - 1e-9


def test_stopping_early_can_miss_the_minimum():
    tree = parent([parent([Node(0, 4, 1), Node(0, 0, 1)]), *(Node(0, 2, 1) for _ in range(6))])
    assert find_cut(tree) == [tree]
    assert len(find_cut(tree, stop_early=True)) == 8


WORDNET = Wordnet(
    pack_synsets(
        [
            Synset("top", "", "", ["배"]),
            Synset("food", "top", "", []),
            Synset("fruit", "food", "", ["배", "사과"]),
            Synset("tool", "top", "", ["망치"]),
        ]
    )
)


def test_a_count_is_split_over_senses():
    shares = share_counts({"배": 4, "사과": 1, "없는말": 9}, WORDNET)
    assert shares == {0: {"배": 2}, 2: {"배": 2, "사과": 1}}
    assert grow_tree(shares, WORDNET)[1:3] == (5, 4)


def test_the_depth_limit_drops_senses_near_the_root():
    assert share_counts({"배": 4, "사과": 1}, WORDNET, limit_depth=True) == {2: {"배": 4, "사과": 1}}
