"""What a model makes of one clip that a user gave."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gesture2vec.errors import InputError
from gesture2vec.recognition.model import Model, followable
from gesture2vec.recognition.motion import has_direction, is_held
from gesture2vec.skeleton import Clip, Event
from gesture2vec.skeleton.clip import same_points
from gesture2vec.skeleton.known import MEDIAPIPE_75, SIDES
from gesture2vec.skeleton.transforms import convert, crop, mirror, trim

MARGIN = 0.13  # seconds around a span that are embedded with it; less than the look-ahead
SAME_GESTURE = 0.5  # a pause shorter than this may lie inside one gesture
LONGEST_EXAMPLE = 120.0
_WRISTS = MEDIAPIPE_75.indices(f"{side}_wrist" for side in SIDES)
_HANDS = MEDIAPIPE_75.indices(f"{side}_hand_wrist" for side in SIDES)


@dataclass(frozen=True)
class Example:
    """A clip as it was given, and the model's reading of it.

    Attributes:
        vectors: (gestures found, as given and mirrored, dimensions). Only a counter-example
            counts as more than one gesture.
    """

    clip: Clip
    vectors: NDArray[np.float32]
    held: bool = False
    directed: bool = False


def study(model: Model, clip: Clip) -> Example:
    """An example of a gesture, which need not be trimmed."""
    core = gesture_in(model, checked(clip))
    return Example(_own(clip), _both_ways(model, [core]), is_held(core), has_direction(core))


def study_counter_example(model: Model, clip: Clip) -> Example:
    """A clip in which nothing should fire, however many movements it has."""
    spans = model.segment(checked(clip))
    parts = [around(clip, event.start, event.end) for event in spans]
    return Example(_own(clip), _both_ways(model, [_longest_run(clip, spans), *parts]))


def with_new(known: tuple[Example, ...], examples: Iterable[Example]) -> tuple[Example, ...]:
    """`known` and the examples that it lacks. A copy would pass for perfect agreement."""
    for example in examples:
        if not any(same_points(example.clip, old.clip) for old in known):
            known = (*known, example)
    return known


def gesture_in(model: Model, clip: Clip) -> Clip:
    """Where a clip's gesture is: the longest run of spans, or everywhere if none is found."""
    return _longest_run(clip, model.segment(clip))


def _longest_run(clip: Clip, spans: Sequence[Event]) -> Clip:
    runs: list[list[Event]] = []
    for event in spans:
        if runs and event.start - runs[-1][-1].end < SAME_GESTURE:
            runs[-1].append(event)
        else:
            runs.append([event])
    if not runs:
        return trim(clip)
    run = max(runs, key=lambda events: sum((e.end - e.start) * e.score for e in events))
    core = around(clip, run[0].start, run[-1].end)
    return core if shows_arms(core) else trim(clip)


def around(clip: Clip, start: float, end: float) -> Clip:
    """The frames that stand for a span."""
    return crop(clip, start - MARGIN, end + MARGIN)


def shows_arms(clip: Clip) -> bool:
    """Whether a hand or a wrist is seen in enough frames to tell anything."""
    return _shows(clip, np.append(_WRISTS, _HANDS))


def shows_hands(clip: Clip) -> bool:
    """Whether a hand is seen in enough frames to tell its shape."""
    return _shows(clip, _HANDS)


def _shows(clip: Clip, joints: NDArray[np.intp]) -> bool:
    seen = ~np.isnan(convert(clip, MEDIAPIPE_75).points[:, joints, 0])
    return int(seen.any(axis=1).sum()) >= min(3, max(len(clip), 1))


def checked(clip: Clip) -> Clip:
    """The clip, if it can serve as an example."""
    if not shows_arms(clip):
        raise InputError("no person or hand is seen in the example; record it with both in view")
    if followable(clip).duration > LONGEST_EXAMPLE:
        raise InputError(
            f"an example of {clip.duration:.0f} s is past the limit of {LONGEST_EXAMPLE:.0f} s; "
            "cut it down to the gesture"
        )
    return clip


def _own(clip: Clip) -> Clip:
    """A copy, since the caller may fill its arrays with the next take before the set is saved."""
    return clip[np.arange(len(clip))]


def _both_ways(model: Model, clips: Sequence[Clip]) -> NDArray[np.float32]:
    vectors = model.embed([view for clip in clips for view in (clip, mirror(clip))])
    return vectors.reshape(len(clips), 2, -1)
