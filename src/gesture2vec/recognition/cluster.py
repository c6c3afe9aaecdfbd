"""The gestures that recur in recordings with no labels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from gesture2vec.errors import InputError
from gesture2vec.recognition.examples import around, shows_arms
from gesture2vec.recognition.matching import USUAL_AGREEMENT, closeness, threshold
from gesture2vec.recognition.model import Model
from gesture2vec.skeleton import Clip, Event

MOST_GESTURES = 10_000  # every pair is compared


@dataclass(frozen=True)
class Occurrence:
    """One performance: the position of its recording in the input, its span and its frames."""

    recording: int
    event: Event
    clip: Clip


def find_recurring(
    model: Model, recordings: Sequence[Clip], fewest: int = 2
) -> dict[str, list[Occurrence]]:
    """Groups of at least `fewest` like gestures, the largest first, named gesture-1 and so on."""
    spans = [
        (number, event, around(recording, event.start, event.end))
        for number, recording in enumerate(recordings)
        for event in model.segment(recording)
    ]
    spans = [span for span in spans if shows_arms(span[2])]
    if len(spans) > MOST_GESTURES:
        raise InputError(
            f"{len(spans)} gestures are past the limit of {MOST_GESTURES}; give fewer recordings"
        )
    if len(spans) < 2:
        return {}
    vectors = model.embed([clip for *_, clip in spans])
    distances = squareform(1 - closeness(model.network, vectors, vectors), checks=False).clip(min=0)
    # Alike enough that one, enrolled, would recognise the other.
    cut = 1 - threshold(np.array(USUAL_AGREEMENT))
    numbers = fcluster(linkage(distances, "average"), cut, "distance")
    groups = [np.flatnonzero(numbers == number) for number in dict.fromkeys(numbers)]
    groups = sorted((group for group in groups if len(group) >= fewest), key=len, reverse=True)
    return {
        (label := f"gesture-{rank}"): [
            Occurrence(number, Event(event.start, event.end, label, event.score), clip)
            for number, event, clip in (spans[index] for index in group)
        ]
        for rank, group in enumerate(groups, start=1)
    }
