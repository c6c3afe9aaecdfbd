"""The thesis's few-shot scenarios, for one embedding matrix.

The thesis fits a head for every query. Here each fit scores all the queries of its episode, and
one sort of the distances serves every k, which estimates the same figures from far fewer fits.
"""

from collections.abc import Sequence

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import ArrayLike

from gesture2vec.fewshot.episodes import Episode, Indices, positions_by_group
from gesture2vec.fewshot.fitted import DETERMINISTIC, FittedHead, out_of_bag_vote, plurality_vote
from gesture2vec.fewshot.nearest import Vectors, neighbour_votes, squared_distances
from gesture2vec.metrics.accuracy import Estimate, macro_accuracy

Scores = dict[str, Estimate]


def neighbours_in_episodes(vectors: Vectors, episodes: Sequence[Episode], most: int) -> Scores:
    """KNN(1) to KNN(most)."""
    trials = []
    for episode in episodes:
        distances = squared_distances(vectors[episode.queries], vectors[episode.examples.ravel()])
        right = neighbour_votes(distances, episode.example_targets, most) == episode.targets
        trials.append(right @ episode.weights)
    return _by_k(np.transpose(trials))


def neighbour_among_distractors(
    vectors: Vectors, episodes: Sequence[Episode], known: Vectors, known_labels: ArrayLike
) -> Scores:
    """KNN(1) when each episode also has one example of every class that was trained on."""
    rng = np.random.default_rng(0)
    groups = positions_by_group(known_labels)
    sizes = np.array([len(group) for group in groups])
    known = known[np.concatenate(groups)]
    asked = np.unique(np.concatenate([episode.queries for episode in episodes]))
    to_known = squared_distances(vectors[asked], known)
    trials = []
    for episode in episodes:
        drawn = np.cumsum(sizes) - sizes + rng.integers(sizes)
        rival = to_known[np.ix_(np.searchsorted(asked, episode.queries), drawn)].min(axis=1)
        distances = squared_distances(vectors[episode.queries], vectors[episode.examples.ravel()])
        right = episode.example_targets[distances.argmin(axis=1)] == episode.targets
        trials.append((right & (distances.min(axis=1) <= rival)) @ episode.weights)
    return _by_k([trials])


def neighbours_leaving_one_out(vectors: Vectors, classes: Indices, most: int) -> Scores:
    """KNN(1) to KNN(most), with each clip in turn the query and all others its examples."""
    distances = squared_distances(vectors, vectors)
    np.fill_diagonal(distances, np.inf)
    return _by_k(neighbour_votes(distances, classes, min(most, len(vectors) - 1)) == classes)


def fitted_in_episodes(
    head: FittedHead, vectors: Vectors, episodes: Sequence[Episode], votes: int
) -> Estimate:
    """A fitted head's accuracy over episodes."""
    tasks = [(e.examples.ravel(), e.example_targets, e.queries) for e in episodes]
    predictions = _predict(head, vectors, tasks, votes)
    return Estimate.of(
        [macro_accuracy(p, e.targets) for p, e in zip(predictions, episodes, strict=True)]
    )


def fitted_leaving_one_out(
    head: FittedHead, vectors: Vectors, classes: Indices, votes: int, at_most: int | None = None
) -> Estimate:
    """A fitted head's accuracy with each clip, or a seeded choice of them, left out in turn."""
    if head == "RandomForest":
        return Estimate.of(out_of_bag_vote(vectors, classes, votes) == classes)
    clips = np.arange(len(vectors))
    left_out = np.random.default_rng(0).permutation(clips)[:at_most]
    tasks = [(np.delete(clips, n), np.delete(classes, n), clips[[n]]) for n in left_out]
    return Estimate.of(np.concatenate(_predict(head, vectors, tasks, votes)) == classes[left_out])


def _predict(
    head: FittedHead, vectors: Vectors, tasks: list[tuple[Indices, Indices, Indices]], votes: int
) -> list[Indices]:
    # Starting workers takes seconds, which only the slow heads earn back.
    worth_sharing = head not in DETERMINISTIC and len(tasks) * votes >= 100
    return Parallel(n_jobs=None if worth_sharing else 1)(
        delayed(plurality_vote)(head, vectors[examples], classes, vectors[queries], votes, seed)
        for seed, (examples, classes, queries) in enumerate(tasks)
    )


def _by_k(trials: ArrayLike) -> Scores:
    return {f"KNN({k})": Estimate.of(row) for k, row in enumerate(np.asarray(trials), start=1)}
