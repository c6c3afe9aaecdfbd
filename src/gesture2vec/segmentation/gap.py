"""The thesis's ways to tell, from a window's class probabilities, whether it shows a gesture."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gesture2vec.segmentation.windows import Floats


def softmax(logits: Floats, masked: Sequence[int] = ()) -> Floats:
    """(windows, classes) probabilities, with none left to the masked classes."""
    shifted = logits.astype(np.float32)
    shifted[:, list(masked)] = -np.inf
    shifted -= shifted.max(axis=1, keepdims=True)
    np.exp(shifted, out=shifted)
    return shifted / shifted.sum(axis=1, keepdims=True)


def least_tau(probabilities: Floats, kappas: Sequence[int]) -> Floats:
    """The least tau at which each window has a pronounced gap, (windows, kappas).

    That is the share of the squared probabilities outside the kappa + 1 largest: as in the
    thesis's published run, the dimensionality k counts from zero.
    """
    # Summing from the smallest up keeps shares far below float32's precision of one.
    below = np.cumsum(np.sort(np.square(probabilities), axis=1), axis=1)
    outside = probabilities.shape[1] - 1 - np.asarray(kappas)
    return below[:, np.maximum(outside - 1, 0)] * (outside > 0) / below[:, -1:]


def pronounced_gap(probabilities: Floats, tau: float, kappa: int) -> NDArray[np.bool_]:
    """Whether each window is a blend of few classes (the thesis's equation 3.1)."""
    return least_tau(probabilities, [kappa])[:, 0] <= tau


def background_like(in_idle: Floats, in_gestures: Floats, count: int) -> list[int]:
    """Up to `count` classes whose mean probability in idle time most exceeds that in gestures."""
    excess = in_idle - in_gestures
    return [int(n) for n in np.argsort(-excess, kind="stable")[:count] if excess[n] > 0]
