"""The headline few-shot protocol: the nearest mean embedding, with DTW as the baseline."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gesture2vec.fewshot.dtw import nearest_example
from gesture2vec.fewshot.episodes import Episode, Episodes, draw_episodes
from gesture2vec.fewshot.nearest import Vectors, nearest_mean
from gesture2vec.metrics.accuracy import Estimate, macro_accuracy

Head = Callable[[Vectors, Vectors], NDArray[np.intp]]

# A query costs DTW hundreds of times what it costs an embedding. Fewer widen the interval a little.
DTW_QUERIES = 2


def episode_accuracy(head: Head, clips: Vectors, episodes: Iterable[Episode]) -> Estimate:
    """A head's accuracy over episodes, each weighing its classes equally."""
    return Estimate.of(
        [macro_accuracy(head(clips[e.examples], clips[e.queries]), e.targets) for e in episodes]
    )


def embedding_accuracy(embeddings: Vectors, drawn: Episodes) -> Estimate:
    """The accuracy of the nearest mean by cosine, for (clips, dimensions) embeddings."""
    return episode_accuracy(nearest_mean, embeddings, drawn.episodes)


def dtw_accuracy(features: Vectors, drawn: Episodes) -> Estimate:
    """The accuracy of the nearest example by DTW, for (clips, frames, features) inputs."""
    # Parts that the corpus lacks are constant, and add nothing to a distance.
    varying = np.ptp(features, axis=(0, 1)) > 0
    if varying.any() and not varying.all():
        features = np.compress(varying, features, axis=2)
    episodes = (episode.fewer_queries(DTW_QUERIES) for episode in drawn.episodes)
    return episode_accuracy(nearest_example, features, episodes)


def few_shot_accuracy(
    embeddings: Vectors,
    labels: ArrayLike,
    signers: Iterable[str | None] | None = None,
    shots: int = 1,
) -> Estimate:
    """The headline protocol in one call: 13 ways and 1,000 seeded episodes."""
    return embedding_accuracy(embeddings, draw_episodes(labels, signers, shots=shots))
