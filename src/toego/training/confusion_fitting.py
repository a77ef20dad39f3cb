"""Logistic regression over a context's sparse features and its dense word vectors."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.feature_extraction.text import CountVectorizer

from toego.semantics.context import DIMENSIONS, SCALE, Context
from toego.storage.arrays import load_part
from toego.storage.hashing import Table, hash_text

# The prior's deviation for a weight. A noun has many classes, and a word many neighbours, which would together
# outweigh all else. The endings that follow tell more about the kind of text than about the word.
SPREADS = {"before": 0.8, "role": 0.9, "argument": 0.9, "follows": 0.8, "bias": 2.0, "class": 0.3}
SPREADS |= dict.fromkeys(("near", "+1", "+2", "+3", "around"), 0.35)
FEATURE_SPREAD, VECTOR_SPREAD = 0.55, 0.9
MOST_STEPS = 60


class Design(NamedTuple):
    """A row a use. The two blocks stay apart, as one sparse matrix of both is ten times slower to fit."""

    names: list[str]
    features: Any
    vectors: Any

    @classmethod
    def from_contexts(cls, contexts: Sequence[Context]) -> "Design":
        vectoriser = CountVectorizer(analyzer=list, min_df=2, dtype=np.float32)
        features = vectoriser.fit_transform([context.features for context in contexts])
        vectors = _add_vectors([slot for context in contexts for slot in context.slots])
        return cls(vectoriser.get_feature_names_out().tolist(), features, vectors.reshape(len(contexts), -1))

    def take(self, rows: Any) -> "Design":
        return Design(self.names, self.features[rows], self.vectors[rows])

    def score(self, weights: Any) -> Any:
        return self.features @ weights[: len(self.names)] + self.vectors @ weights[len(self.names) :]

    def fit(self, labels: Any, importance: Any, classes: int) -> Any:
        """A column of weights for each class: the features', then the vectors'."""
        own = [SPREADS.get(name.partition(":")[0], FEATURE_SPREAD) for name in self.names]
        spreads = np.array(own + [VECTOR_SPREAD] * self.vectors.shape[1])[:, None]
        truth, importance = np.eye(classes)[labels], importance[:, None]

        def loss(flat: Any) -> tuple[float, Any]:
            logs = log_softmax(self.score((flat.reshape(-1, classes) * spreads).astype(np.float32)), axis=1)
            errors = ((np.exp(logs) - truth) * importance).astype(np.float32)
            slope = np.vstack([self.features.T @ errors, self.vectors.T @ errors]) * spreads
            return flat @ flat / 2 - (logs * truth * importance).sum(), flat + slope.ravel()

        start, options = np.zeros(len(spreads) * classes), {"maxiter": MOST_STEPS, "ftol": 1e-4, "maxcor": 6}
        return minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x.reshape(-1, classes) * spreads


def _add_vectors(slots: Sequence[Sequence[str]]) -> Any:
    """Each slot's sum, as `Scorer` scales it."""
    part = load_part("word-vectors")
    table, vectors = Table(part["rows"]), np.array(part["vectors"], np.float32).reshape(-1, DIMENSIONS) / SCALE
    rows = [[row for word in slot if 0 <= (row := table.get(hash_text(word))) < len(vectors)] for slot in slots]
    sizes = np.array([len(each) for each in rows])
    cells = (
        np.repeat(sizes.clip(1) ** -0.5, sizes),
        [row for each in rows for row in each],
        np.append(0, sizes.cumsum()),
    )
    return sparse.csr_matrix(cells, (len(slots), len(vectors)), np.float32) @ vectors
