"""From verdicts on frames to clean spans of time."""

import math

import numpy as np
from numpy.typing import NDArray

from gesture2vec.metrics.spans import Spans, lengths
from gesture2vec.segmentation.windows import Floats
from gesture2vec.skeleton.transforms import TIME_TOLERANCE

# One frame of the thesis's recordings. A step in seconds treats every frame rate alike.
STEP = 1 / 15


def active_spans(active: NDArray[np.bool_], edges: Floats) -> Spans:
    """The runs of true steps, where step i lasts from `edges[i]` to `edges[i + 1]`."""
    changes = np.flatnonzero(np.diff(active, prepend=False, append=False))
    return edges[changes].reshape(-1, 2).astype(float)


def denoise(spans: Spans, gesture_min: float, gap_min: float) -> Spans:
    """Drop gestures, then close gaps, of growing length up to the minima (Figure 3.8)."""
    for n in range(1, math.ceil(max(gesture_min, gap_min) / STEP) + 1):
        spans = spans[lengths(spans) > min(n * STEP, gesture_min) + TIME_TOLERANCE]
        spans = close_gaps(spans, min(n * STEP, gap_min))
    return spans


def close_gaps(spans: Spans, longest: float) -> Spans:
    """Join neighbours that are at most `longest` seconds apart."""
    keep = np.ones(spans.shape, dtype=bool)
    keep[1:, 0] = keep[:-1, 1] = spans[1:, 0] - spans[:-1, 1] > longest + TIME_TOLERANCE
    return spans[keep].reshape(-1, 2)
