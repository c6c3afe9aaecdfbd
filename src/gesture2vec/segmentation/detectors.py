"""The thesis's two detectors and the baseline, each with the grid that tunes it."""

from collections.abc import Sequence

import numpy as np

from gesture2vec.metrics.events import INVALID
from gesture2vec.metrics.spans import seconds_inside, spans_of
from gesture2vec.segmentation.energy import motion_energy
from gesture2vec.segmentation.gap import background_like, least_tau, softmax
from gesture2vec.segmentation.search import Axis, Detector
from gesture2vec.segmentation.windows import Steps, WindowScores, batches
from gesture2vec.skeleton import Sample

Minima = tuple[float, float]


def _rounded(values: np.ndarray) -> list[float]:
    return [float(f"{value:.2g}") for value in values]


TAUS = Axis("tau", _rounded(np.geomspace(1e-7, 1, 50)))
KAPPAS = Axis("kappa", [*range(11), 12, 14, 16, 18, 20, 24, 28, 32, 40])
# Evenly spaced in log odds, since a background class is mostly very sure, one way or the other.
PROBABILITIES = Axis("threshold", (1 / (1 + np.geomspace(2e3, 5e-4, 49))).round(4).tolist())
SPEEDS = Axis("speed", _rounded(np.geomspace(0.05, 10, 40)))
SMOOTHINGS = Axis("smoothing", [0.1, 0.2, 0.3, 0.4, 0.6, 0.8, 1.0, 1.5])
NO_VARIANTS = Axis("", [0])


def gap_detector(scores: WindowScores, minima: Minima, masked: Sequence[int] = ()) -> Detector:
    """A gesture wherever a window's probabilities have a pronounced gap."""

    def signal(recording: Sample, kappas: Sequence[float]) -> Steps:
        logits = scores.logits[recording.name]
        whole = [int(kappa) for kappa in kappas]
        taus = [least_tau(softmax(batch, masked), whole) for batch in batches(logits.values)]
        return Steps(logits.edges, np.concatenate(taus))

    return Detector(signal, np.less_equal, TAUS, KAPPAS, lambda _: scores.seconds / 2, minima)


def background_detector(scores: WindowScores, minima: Minima) -> Detector:
    """A gesture wherever the background class, the output after the labels, is improbable."""

    def signal(recording: Sample, _: Sequence[float]) -> Steps:
        logits = scores.logits[recording.name]
        shares = [softmax(batch)[:, [len(scores.labels)]] for batch in batches(logits.values)]
        return Steps(logits.edges, np.concatenate(shares))

    return Detector(
        signal, np.less, PROBABILITIES, NO_VARIANTS, lambda _: scores.seconds / 2, minima
    )


def energy_detector(minima: Minima) -> Detector:
    """A gesture wherever a wrist moves fast."""

    def signal(recording: Sample, smoothings: Sequence[float]) -> Steps:
        return motion_energy(recording.clip, smoothings)

    return Detector(signal, np.greater, SPEEDS, SMOOTHINGS, lambda seconds: seconds / 2, minima)


def classes_to_mask(scores: WindowScores, recordings: Sequence[Sample], count: int) -> list[int]:
    """The background-like classes, found from annotated recordings."""
    totals = np.zeros((2, len(scores.labels)))
    seconds = np.zeros((2, 1))
    for recording in recordings:
        logits = scores.logits[recording.name]
        seen = ~np.isnan(logits.values[:, 0])
        steps = np.column_stack([logits.edges[:-1], logits.edges[1:]])[seen]
        segments = sorted(recording.segments, key=lambda event: event.start)
        idle = np.diff(logits.edges)[seen] - seconds_inside(steps, spans_of(segments))
        gestures = seconds_inside(steps, spans_of(s for s in segments if s.label != INVALID))
        weights = np.column_stack([idle, gestures])
        for weight, batch in zip(batches(weights), batches(logits.values[seen]), strict=True):
            totals += weight.T @ softmax(batch)[:, : len(scores.labels)]
        seconds += weights.sum(axis=0)[:, None]
    in_idle, in_gestures = totals / np.maximum(seconds, 1e-6)
    return background_like(in_idle, in_gestures, count)
