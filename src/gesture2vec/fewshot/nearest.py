"""Heads that need no fitting."""

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.floating]


def unit(vectors: Vectors) -> Vectors:
    """Vectors scaled to length one along the last axis; zero stays zero."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def nearest_mean(examples: Vectors, queries: Vectors) -> NDArray[np.intp]:
    """For each query, the way of (ways, shots, dimensions) whose mean direction is closest."""
    return (queries @ unit(unit(examples).mean(axis=1)).T).argmax(axis=1)


def squared_distances(a: Vectors, b: Vectors) -> Vectors:
    """Squared Euclidean distances between rows, (len(a), len(b)), by one matrix product."""
    distances = (-2 * a) @ b.T
    distances += np.einsum("ij,ij->i", a, a)[:, None]
    distances += np.einsum("ij,ij->i", b, b)
    return np.maximum(distances, 0, out=distances)


def neighbour_votes(distances: Vectors, classes: NDArray[np.intp], most: int) -> NDArray[np.intp]:
    """What KNN(1) to KNN(most) predict from (queries, examples) distances, as (most, queries).

    A tied vote goes to the lowest class, as in scikit-learn.
    """
    nearest = classes[np.argsort(distances, axis=1, kind="stable")[:, :most]]
    votes = (nearest[..., None] == np.arange(classes.max() + 1)).cumsum(axis=1)
    return votes.argmax(axis=2).T
