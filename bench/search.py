"""The grid search over 1,000 (tau, kappa) pairs on `slides`, and on ten times as much."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from scipy.ndimage import uniform_filter1d

from bench.timing import Row, cpu_seconds, main
from gesture2vec.formats.corpus import read_corpus
from gesture2vec.segmentation.detectors import gap_detector
from gesture2vec.segmentation.search import grid_search
from gesture2vec.segmentation.windows import Steps, WindowScores
from gesture2vec.skeleton import Clip

CLASSES = 350


def rows(data: Path) -> Iterator[Row]:
    slides = read_corpus(data / "corpora" / "slides")
    rng = np.random.default_rng(0)
    logits = {recording.name: restless_logits(recording.clip, rng) for recording in slides}
    detector = gap_detector(WindowScores([""] * CLASSES, 1.0, logits), (0.2, 0.2))
    pairs = len(detector.thresholds.values) * len(detector.variants.values)
    for times, target in ((1, "5 s"), (10, "")):
        seconds = cpu_seconds(partial(grid_search, detector, slides * times, "f1"))
        work = f"Grid search, {pairs:,} (tau, kappa) pairs, {times} × `slides`, a window a frame"
        yield Row(work, None, seconds, "CPU s", target)


def restless_logits(clip: Clip, rng: np.random.Generator) -> Steps:
    """Noise that wavers between sure and unsure, so that most settings leave many spans."""
    noise = uniform_filter1d(rng.normal(size=(len(clip), CLASSES + 1)), 9, axis=0) * 3
    logits = noise[:, 1:] * np.exp(0.7 + 0.6 * noise[:, :1])
    return Steps(np.append(clip.time, clip.end), logits.astype(np.float16))


if __name__ == "__main__":
    main(rows)
