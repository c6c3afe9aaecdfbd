"""One figure for the seen and the unseen classes of generalised zero-shot learning."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def harmonic_mean(seen: ArrayLike, unseen: ArrayLike) -> NDArray[np.float64]:
    """High only when both accuracies are."""
    return 2 * np.multiply(seen, unseen) / np.maximum(np.add(seen, unseen), 1e-12)
