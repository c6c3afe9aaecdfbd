"""The thesis's check for classes that are one sign under two names."""

from dataclasses import dataclass

import numpy as np

from gesture2vec.fewshot.embeddings import Embeddings
from gesture2vec.fewshot.episodes import positions_by_group
from gesture2vec.fewshot.nearest import unit


@dataclass(frozen=True)
class SimilarPair:
    """Two classes, and the cosine between their mean embeddings."""

    first: str
    second: str
    cosine: float


def similar_classes(known: Embeddings, count: int = 10) -> list[SimilarPair]:
    """The `count` pairs of classes that look most alike to the model, the closest first."""
    labels = np.unique(known.labels).tolist()
    vectors = unit(known.features)
    means = unit(np.array([vectors[rows].mean(0) for rows in positions_by_group(known.labels)]))
    first, second = np.triu_indices(len(labels), 1)
    cosines = (means @ means.T)[first, second]
    return [
        SimilarPair(labels[first[n]], labels[second[n]], float(cosines[n]))
        for n in np.argsort(-cosines)[:count]
    ]
