"""The thesis's few-shot tables against one fit a query, and the headline protocol at two sizes."""

import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from bench.timing import Row, cpu_seconds, main
from gesture2vec.evaluation import few_shot_grid as grid
from gesture2vec.evaluation.few_shot import dtw_accuracy, embedding_accuracy
from gesture2vec.fewshot.dtw import DTW_FRAMES
from gesture2vec.fewshot.episodes import draw_episodes
from gesture2vec.fewshot.fitted import CLASSIFIERS

THESIS_QUERIES, VOTES, EPISODES = 13_000, 10, 100
# Three models by three embeddings.
COLUMNS = 9
FEATURES = 282
FOUR_SHOT_HEADS = ("SVC", "RandomForest", "MLP")


def rows(data: Path) -> Iterator[Row]:
    with np.load(data / "thesis" / "ninja-embeddings.npz") as arrays:
        vectors, classes = arrays["embeddings"], np.unique(arrays["labels"], return_inverse=True)[1]
    baseline, ours = (COLUMNS * cost(vectors, classes) / 60 for cost in (fit_a_query, our_grid))
    yield Row(
        "Tables 4.3 to 4.10, projected from a sample of fits", baseline, ours, "CPU min", "50×"
    )

    episodes = draw_episodes(classes, shots=4, count=EPISODES).episodes
    accuracy = grid.fitted_in_episodes("SVC", vectors, episodes, VOTES)
    theirs = 1.96 * np.sqrt(accuracy.mean * (1 - accuracy.mean) / THESIS_QUERIES)
    yield Row(
        "The 95% interval of SVC at 4 shots", 100 * theirs, 100 * accuracy.interval, "points", "1×"
    )

    for clips, count in ((1751, 30), (40_000, 310)):
        seconds = cpu_seconds(partial(headline, *made_up(clips, count)))
        yield Row(
            f"Headline protocol with DTW, 1 and 4 shots, {clips:,} clips", None, seconds, "CPU s"
        )


def fit_a_query(vectors: np.ndarray, classes: np.ndarray) -> float:
    """Seconds for one embedding's column of every table, as the thesis fits them."""

    def fit(classifier, examples: np.ndarray) -> float:
        with warnings.catch_warnings(action="ignore"):
            return cpu_seconds(
                lambda: classifier.fit(vectors[examples], classes[examples]).predict(vectors[:1]), 3
            )

    four = draw_episodes(classes, shots=4, count=1).episodes[0].examples.ravel()
    rest = np.arange(1, len(vectors))
    a_query = (2 + 6) * fit(KNeighborsClassifier(1), four)
    a_query += VOTES * sum(fit(CLASSIFIERS[head](0), four) for head in FOUR_SHOT_HEADS)
    left_out = 12 * fit(KNeighborsClassifier(1), rest)
    left_out += VOTES * sum(fit(build(0), rest) for build in CLASSIFIERS.values())
    return THESIS_QUERIES * a_query + len(vectors) * left_out


def our_grid(vectors: np.ndarray, classes: np.ndarray, sample: int = 3) -> float:
    """Seconds for the same column. The MLPs and forests that repeat run `sample` times."""
    one, four = (draw_episodes(classes, shots=shots).episodes for shots in (1, 4))
    known = np.random.default_rng(0).random((320 * 5, vectors.shape[1]), dtype=np.float32)
    works = [
        (1, partial(grid.neighbours_in_episodes, vectors, one, 1)),
        (1, partial(grid.neighbour_among_distractors, vectors, one, known, np.arange(1600) // 5)),
        (1, partial(grid.neighbours_in_episodes, vectors, four, 6)),
        (1, partial(grid.neighbours_leaving_one_out, vectors, classes, 12)),
    ]
    for head in FOUR_SHOT_HEADS:
        work = partial(grid.fitted_in_episodes, head, vectors, four[:sample], VOTES)
        works.append((EPISODES / sample, work))
    for head in CLASSIFIERS:
        clips = 2 * sample if head == "MLP" else len(vectors)
        work = partial(grid.fitted_leaving_one_out, head, vectors, classes, VOTES, clips)
        works.append((len(vectors) / clips, work))
    return sum(times * cpu_seconds(work) for times, work in works)


def made_up(clips: int, classes: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Random embeddings and inputs of the real sizes, whose values do not change the cost."""
    rng = np.random.default_rng(0)
    features = rng.random((clips, DTW_FRAMES, FEATURES), dtype=np.float32)
    return rng.random((clips, 384), dtype=np.float32), features, np.arange(clips) % classes


def headline(embeddings: np.ndarray, features: np.ndarray, labels: np.ndarray) -> None:
    for shots in (1, 4):
        drawn = draw_episodes(labels, shots=shots)
        embedding_accuracy(embeddings, drawn)
        dtw_accuracy(features, drawn)


if __name__ == "__main__":
    main(rows)
