"""The single gestures in a corpus."""

from collections.abc import Iterable

import numpy as np

from gesture2vec.metrics.events import INVALID
from gesture2vec.skeleton import Clip, Sample
from gesture2vec.skeleton.transforms import crop

HELD_OUT = ("val", "test")


def gesture_clips(samples: Iterable[Sample]) -> list[Sample]:
    """Labelled clips and the labelled segments of recordings, less those that show nobody."""
    gestures = []
    for sample in samples:
        if sample.label and not sample.segments:
            gestures.append(sample)
        gestures += [
            cut(sample, event.start, event.end, event.label)
            for event in sample.segments
            if event.label and event.label != INVALID
        ]
    return [gesture for gesture in gestures if shows_someone(gesture.clip)]


def learned_from(samples: Iterable[Sample]) -> list[Sample]:
    """The samples that are not held out."""
    return [sample for sample in samples if sample.split not in HELD_OUT]


def cut(sample: Sample, start: float, end: float, label: str | None = None) -> Sample:
    """A span of a sample, with that sample's signer and split."""
    name = f"{sample.name}@{start:.3f}"
    return Sample(name, crop(sample.clip, start, end), label, sample.signer, sample.split)


def shows_someone(clip: Clip) -> bool:
    return not np.isnan(clip.points[..., 0]).all()
