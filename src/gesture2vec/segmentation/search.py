"""Threshold detectors, and the grid search that tunes them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.ndimage import uniform_filter

from gesture2vec.metrics.events import Timeline
from gesture2vec.metrics.spans import Spans
from gesture2vec.segmentation.denoise import active_spans, denoise
from gesture2vec.segmentation.windows import Steps
from gesture2vec.skeleton import Event, Sample

Objective = Literal["f1", "overlap"]


@dataclass(frozen=True)
class Axis:
    """A parameter, and the values that the search tries."""

    name: str
    values: list[float]


@dataclass(frozen=True)
class Setting:
    """A point of a detector's grid, or any other."""

    threshold: float
    variant: float = 0


@dataclass(frozen=True)
class Detector:
    """Finds gestures where a signal passes a threshold, and denoises them.

    Attributes:
        signal: a recording's values, with a column for each of the given variants, such as kappas.
        passes: compares the values with a threshold.
        reach: how many seconds ahead a variant's signal looks.
        minima: the longest gesture to drop and the longest gap to close, in seconds.
    """

    signal: Callable[[Sample, Sequence[float]], Steps]
    passes: np.ufunc
    thresholds: Axis
    variants: Axis
    reach: Callable[[float], float]
    minima: tuple[float, float]

    def spans(self, steps: Steps, column: int, threshold: float) -> Spans:
        """The gestures in one column of a signal."""
        active = self.passes(steps.values[:, column], threshold)
        return denoise(active_spans(active, steps.edges), *self.minima)

    def find(self, recording: Sample, setting: Setting) -> list[Event]:
        """The gestures in a recording."""
        spans = self.spans(self.signal(recording, [setting.variant]), 0, setting.threshold)
        return [Event(start, end) for start, end in spans.tolist()]

    def named(self, setting: Setting) -> dict[str, float]:
        """A setting's values under their parameters' names."""
        values = {self.thresholds.name: setting.threshold, self.variants.name: setting.variant}
        return {name: value for name, value in values.items() if name}

    def look_ahead(self, setting: Setting) -> float:
        """Seconds past a gesture's end that it takes to know that the gap will not be closed."""
        return self.reach(setting.variant) + self.minima[1]


@dataclass(frozen=True)
class Search:
    """A grid's scores, [variant][threshold], and its best setting."""

    thresholds: Axis
    variants: Axis
    f1: list[list[float]]
    overlap_error: list[list[float]]
    best: Setting


def grid_search(detector: Detector, recordings: Sequence[Sample], objective: Objective) -> Search:
    """Score every setting of the detector's grid on annotated recordings."""
    timeline = Timeline(recordings)
    variants, thresholds = detector.variants.values, detector.thresholds.values
    steps = _joined([detector.signal(recording, variants) for recording in recordings], timeline)
    scores = [
        [timeline.score(detector.spans(steps, column, threshold)) for threshold in thresholds]
        for column in range(len(variants))
    ]
    f1 = [[round(cell.f1, 4) for cell in row] for row in scores]
    error = [[round(cell.overlap.ratio, 4) for cell in row] for row in scores]
    row, column = _summit(np.array(f1) if objective == "f1" else -np.array(error))
    best = Setting(thresholds[column], variants[row])
    return Search(detector.thresholds, detector.variants, f1, error, best)


def _joined(signals: Sequence[Steps], timeline: Timeline) -> Steps:
    # A row of NaN, which passes no threshold, covers the space after each recording.
    spacer = np.full((1, signals[0].values.shape[1]), np.nan, dtype=signals[0].values.dtype)
    edges = [steps.edges + offset for steps, offset in zip(signals, timeline.offsets, strict=True)]
    values = [part for steps in signals for part in (steps.values, spacer)]
    return Steps(np.concatenate(edges), np.asfortranarray(np.concatenate(values[:-1])))


def _summit(merit: np.ndarray) -> tuple[int, int]:
    # Among equals, the one with the best neighbours is the least likely to be luck.
    around = np.where(merit == merit.max(), uniform_filter(merit, 5, mode="nearest"), -np.inf)
    return divmod(int(around.argmax()), merit.shape[1])
