"""Movement that is no gesture: what lies between gestures, or is made to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gesture2vec.corpora.gestures import cut, gesture_clips, shows_someone
from gesture2vec.skeleton import Clip, Sample
from gesture2vec.skeleton.known import SIDES
from gesture2vec.skeleton.transforms import points_at, trim

MIN_FRAMES = 4
# A longer gap is cut into pieces, since a network judges about a second at a time.
MAX_SECONDS = 1.5
TRANSITION_SECONDS = (0.3, 0.7)
# How far the wrists must rise from rest, in shoulder widths, for a clip to have a lead-in and out.
MIN_RISE = 0.6


def background_clips(
    samples: Sequence[Sample], rng: np.random.Generator, per_gesture: float | None = None
) -> list[Sample]:
    """Unlabelled clips, each with the signer and split of the sample that it is from.

    They are the gaps between the segments of recordings. Where most gestures are isolated clips,
    their lead-ins and lead-outs and transitions made between them are added.

    Args:
        per_gesture: keep no more than this many for each gesture in `samples`.
    """
    gestures = len(gesture_clips(samples))
    isolated = gesture_clips(sample for sample in samples if not sample.segments)
    found = [gap for sample in samples for gap in gaps(sample)]
    if 2 * len(isolated) > gestures:
        found += [lead for sample in isolated for lead in leads(sample)]
        found += transitions(isolated, rng)
    found = [s for s in found if len(s.clip) >= MIN_FRAMES and shows_someone(s.clip)]
    count = len(found) if per_gesture is None else max(round(per_gesture * gestures), 1)
    return [found[index] for index in sorted(rng.permutation(len(found))[:count])]


def gaps(recording: Sample) -> Iterator[Sample]:
    """The spans of an annotated recording that no segment covers."""
    if not recording.segments:
        return
    segments = sorted(recording.segments, key=lambda event: event.start)
    starts = [recording.clip.time[0], *(event.end for event in segments)]
    ends = [*(event.start for event in segments), recording.clip.end]
    for start, end in zip(starts, ends, strict=True):
        pieces = max(int(np.ceil((end - start) / MAX_SECONDS)), 0)
        edges = np.linspace(start, end, pieces + 1)
        yield from (cut(recording, edges[i], edges[i + 1]) for i in range(pieces))


def leads(sample: Sample) -> list[Sample]:
    """The way from rest to the gesture and back, if the clip shows it."""
    clip, stroke = sample.clip, _stroke(sample.clip)
    return [
        Sample(f"{sample.name}@{name}", clip[frames], None, sample.signer, sample.split)
        for name, frames in (("in", slice(stroke.start)), ("out", slice(stroke.stop, None)))
    ]


def transitions(gestures: Sequence[Sample], rng: np.random.Generator) -> Iterator[Sample]:
    """For each gesture, a glide from its end to the start of another of the same split."""
    alike = defaultdict(list)
    for gesture in gestures:
        stroke = trim(gesture.clip[_stroke(gesture.clip)])
        alike[stroke.layout, gesture.split, _shoulders(stroke) is None].append((gesture, stroke))
    for group in alike.values():
        for (gesture, stroke), other in zip(group, rng.permutation(len(group)), strict=True):
            glide = _glide(stroke, group[other][1], rng.uniform(*TRANSITION_SECONDS))
            yield replace(gesture, name=f"{gesture.name}@onward", clip=glide, label=None)


def _glide(first: Clip, second: Clip, seconds: float) -> Clip:
    goal = second.points[0].copy()
    here, there = _shoulders(first), _shoulders(second)
    if here and there:  # the body stays where it is, whoever signs next
        goal[:, :2] = (goal[:, :2] - there[0]) * here[1] / there[1] + here[0]
    time = np.arange(max(round(seconds / first.frame_seconds), MIN_FRAMES)) * first.frame_seconds
    eased = (1 - np.cos(np.pi * time / time[-1])) / 2
    ends = Clip([first.points[-1], goal], [0, 1], first.layout)
    return Clip(points_at(ends, eased), time, first.layout)


def _stroke(clip: Clip) -> slice:
    """The frames from where the wrists have risen halfway to where they have fallen halfway."""
    shoulders, wrists = _shoulders(clip), _both(clip, "wrist")
    if shoulders is None or np.isnan(wrists).all():
        return slice(0, len(clip))
    height = -np.fmin(wrists[:, 0, 1], wrists[:, 1, 1])
    seen = height[~np.isnan(height)]
    rest, top = max(seen[0], seen[-1]), seen.max()
    if top - rest < MIN_RISE * shoulders[1] or rest > -shoulders[0][1] - shoulders[1]:
        return slice(0, len(clip))
    raised = np.flatnonzero(height > (rest + top) / 2)
    return slice(raised[0], raised[-1] + 1)


def _shoulders(clip: Clip) -> tuple[NDArray[np.float32], float] | None:
    """Their usual middle and width."""
    shoulders = _both(clip, "shoulder")
    seen = shoulders[~np.isnan(shoulders).any(axis=(1, 2))]
    if not len(seen):
        return None
    left, right = seen.mean(axis=0)
    width = float(np.linalg.norm(left - right))
    return ((left + right) / 2, width) if width else None


def _both(clip: Clip, joint: str) -> NDArray[np.float32]:
    """A joint's x and y on each side, (frames, 2, 2)."""
    names = [f"{side}_{joint}" for side in SIDES]
    if not set(names) <= set(clip.layout.joints):
        return np.full((len(clip), 2, 2), np.nan, dtype=np.float32)
    return clip.points[:, clip.layout.indices(names), :2]
