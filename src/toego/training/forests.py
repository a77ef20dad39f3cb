"""Fits boosted trees, and lays them out as the Forest reads them."""

from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from toego.proofreading.forest import DEPTH
from toego.storage.arrays import Arrays

TOTAL_RATE = 12  # the learning rate times the number of trees


def fit_forest(table: Any, trees: int, prior: float) -> Arrays:
    """A row of the table is a label, a weight and the features. `prior` is added to the log odds."""
    booster = HistGradientBoostingClassifier(
        max_iter=trees,
        learning_rate=TOTAL_RATE / trees,
        max_depth=DEPTH,
        max_leaf_nodes=None,
        min_samples_leaf=25,
        l2_regularization=3,
        max_features=0.5,
        early_stopping=False,
        random_state=0,
    ).fit(table[:, 2:], table[:, 0], sample_weight=table[:, 1])
    # scikit-learn has no public way to read its trees.
    full = np.array([_fill(tree.nodes) for [tree] in booster._predictors])
    inner, leaves = np.split(full, 2, axis=1)
    return {
        "features": inner["feature_idx"].astype(np.uint8),
        "thresholds": inner["num_threshold"].astype(np.float32),
        "leaves": (leaves["value"] + (booster._baseline_prediction.item() + prior) / trees).astype(np.float32),
    }


def _fill(nodes: Any) -> Any:
    """The nodes of a full tree, from index 1. A leaf that comes early stands for all the nodes below it."""
    order = [0, 0]
    for i in range(1, 1 << DEPTH):
        node = nodes[order[i]]
        order += [order[i]] * 2 if node["is_leaf"] else [node["left"], node["right"]]
    return nodes[order]
