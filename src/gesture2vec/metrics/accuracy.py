"""How often a classifier is right."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

NORMAL_95 = 1.96


@dataclass(frozen=True)
class Estimate:
    """A mean, and half the width of its 95% interval."""

    mean: float
    interval: float

    @classmethod
    def of(cls, trials: ArrayLike) -> "Estimate":
        """From independent trials. One trial says nothing about the spread of an accuracy."""
        values = np.asarray(trials, dtype=float)
        error = values.std(ddof=1) / np.sqrt(len(values)) if len(values) > 1 else 1 / NORMAL_95
        return cls(float(values.mean()), float(NORMAL_95 * error))


def top_k_accuracy(scores: NDArray[np.floating], targets: ArrayLike, k: int = 1) -> float:
    """The share of rows of (clips, classes) whose target is among the k highest scores.

    A tie or a NaN counts against the target, so a network that has diverged scores nothing.
    """
    own = np.take_along_axis(scores, np.asarray(targets)[:, None], axis=1)
    return float(np.mean((~(scores < own)).sum(axis=1) <= k))


def class_weights(targets: ArrayLike) -> NDArray[np.float64]:
    """Weights that sum to one, and to the same for each class that occurs in `targets`."""
    _, classes, sizes = np.unique(np.asarray(targets), return_inverse=True, return_counts=True)
    return 1 / (sizes[classes] * len(sizes))


def macro_accuracy(predicted: ArrayLike, targets: ArrayLike) -> float:
    """The mean of the accuracies of the classes that occur in `targets`."""
    return float(np.average(np.equal(predicted, targets), weights=class_weights(targets)))


def confusion(predicted: ArrayLike, targets: ArrayLike) -> list[tuple[int, int, int]]:
    """The confusion matrix's filled cells, as (target, predicted, clips)."""
    cells, counts = np.unique(np.column_stack([targets, predicted]), axis=0, return_counts=True)
    return [(int(t), int(p), int(count)) for (t, p), count in zip(cells, counts, strict=True)]


@dataclass(frozen=True)
class Classification:
    """A classifier's scores on held-out clips. `confusion` counts by position in `labels`."""

    top1: float
    top5: float
    macro: float
    labels: list[str]
    confusion: list[tuple[int, int, int]]


def classification_scores(
    logits: NDArray[np.floating], targets: ArrayLike, labels: Sequence[str]
) -> Classification:
    """Score (clips, outputs) logits. Outputs past the labels, such as background, are errors."""
    predicted = np.minimum(logits.argmax(axis=1), len(labels))
    return Classification(
        top1=top_k_accuracy(logits, targets, 1),
        top5=top_k_accuracy(logits, targets, 5),
        macro=macro_accuracy(predicted, targets),
        labels=list(labels),
        confusion=confusion(predicted, targets),
    )
