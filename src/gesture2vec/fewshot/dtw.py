"""Dynamic time warping, the baseline that needs no training."""

import numpy as np
from numpy.typing import NDArray

from gesture2vec.fewshot.nearest import Vectors, squared_distances

DTW_FRAMES = 16


def dtw_distances(a: Vectors, b: Vectors) -> Vectors:
    """The least sum of Euclidean frame distances over all alignments, (len(a), len(b)).

    Both are (clips, frames, features). Every pair advances through the recurrence together.
    """
    costs = squared_distances(*(clips.reshape(-1, clips.shape[2]) for clips in (b, a)))
    # (frames of a, frames of b, clips of b, clips of a)
    costs = np.sqrt(costs.reshape(*b.shape[:2], *a.shape[:2]).transpose(3, 1, 0, 2), order="C")
    # totals[j + 1] is the best path to frame j of b; totals[0] is where paths may start.
    totals = np.full((b.shape[1] + 1, len(b), len(a)), np.inf, dtype=a.dtype)
    totals[0] = 0
    for cost in costs:
        totals[1:] = np.minimum(totals[1:], totals[:-1]) + cost
        totals[0] = np.inf
        for j in range(1, len(cost)):
            np.minimum(totals[j + 1], totals[j] + cost[j], out=totals[j + 1])
    return totals[-1].T


def nearest_example(examples: Vectors, queries: Vectors) -> NDArray[np.intp]:
    """For each query, the way of (ways, shots, frames, features) that holds its nearest clip."""
    distances = dtw_distances(queries, examples.reshape(-1, *examples.shape[2:]))
    return distances.argmin(axis=1) // examples.shape[1]
