"""Recognition as people use it: through a gesture set, with its default settings."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from gesture2vec.fewshot.episodes import positions_by_group
from gesture2vec.metrics.accuracy import Estimate
from gesture2vec.metrics.events import INVALID, match_events
from gesture2vec.recognition.examples import shows_arms, study
from gesture2vec.recognition.gesture_set import GestureSet
from gesture2vec.recognition.matching import Gesture, Matcher
from gesture2vec.recognition.model import Model
from gesture2vec.skeleton import Event, Sample
from gesture2vec.skeleton.transforms import crop

LOOSE_CUT = 0.3  # seconds kept around an annotated example, as people do not cut exactly


@dataclass(frozen=True)
class OpenSet:
    """The shares of enrolled gestures that get their name, and of other gestures that get one."""

    right: Estimate
    impostors_accepted: Estimate


def open_set_scores(
    model: Model, samples: Sequence[Sample], ways: int = 10, shots: int = 4, episodes: int = 200
) -> OpenSet:
    """Enrol `ways` classes at random, and classify every other clip, of those classes or not."""
    samples = [sample for sample in samples if shows_arms(sample.clip)]
    examples = [study(model, sample.clip) for sample in samples]
    queries = np.stack([example.vectors[0, 0] for example in examples])
    classes = [c for c in positions_by_group([str(s.label) for s in samples]) if len(c) > shots]
    rng = np.random.default_rng(0)
    right, accepted = [], []
    for _ in range(episodes):
        drawn = [rng.permutation(classes[index]) for index in rng.permutation(len(classes))]
        gestures = {
            str(way): Gesture(tuple(examples[index] for index in clips[:shots]))
            for way, clips in enumerate(drawn[:ways])
        }
        scores = Matcher(model.network, gestures, []).scores(queries)
        named = np.where(scores.max(axis=1) > 0.5, scores.argmax(axis=1), -1)
        right.append(np.mean([np.mean(named[c[shots:]] == w) for w, c in enumerate(drawn[:ways])]))
        accepted.append(np.mean([np.mean(named[clips] >= 0) for clips in drawn[ways:]]))
    return OpenSet(Estimate.of(right), Estimate.of(accepted))


def enrol_first(
    model: Model, recordings: Sequence[Sample], shots: int = 4
) -> tuple[GestureSet, list[Sample]]:
    """A set of each class's first instances, and the recordings with those marked invalid."""
    gestures, taken, rest = GestureSet(model), Counter[str](), []
    for recording in recordings:
        segments = []
        for segment in recording.segments:
            if segment.label and segment.label != INVALID and taken[segment.label] < shots:
                example = crop(recording.clip, segment.start - LOOSE_CUT, segment.end + LOOSE_CUT)
                gestures.add(segment.label, [example])
                taken[segment.label] += 1
                segment = replace(segment, label=INVALID)
            segments.append(segment)
        rest.append(replace(recording, segments=tuple(segments)))
    return gestures, rest


@dataclass(frozen=True)
class Replay:
    """A recording pushed frame by frame: its events, how late the right ones came, and the cost."""

    events: list[Event]
    delays: list[float]
    cpu_seconds: float


def replay(gestures: GestureSet, recording: Sample) -> Replay:
    """Stream a recording. A delay runs from a gesture's true end to the frame that brought it."""
    clip, stream = recording.clip, gestures.stream(recording.clip.layout)
    start = time.process_time()
    given = {
        event: seconds
        for points, seconds in zip(clip.points, clip.time.tolist(), strict=True)
        for event in stream.push(points, seconds)
    }
    given |= dict.fromkeys(stream.flush(), clip.end)
    cost = time.process_time() - start
    pairs = match_events(list(given), recording.segments)
    delays = [given[ours] - true.end for ours, true in pairs if ours.label == true.label]
    return Replay(list(given), delays, cost)
