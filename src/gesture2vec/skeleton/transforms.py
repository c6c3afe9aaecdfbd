"""Pure functions from clips to clips."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from gesture2vec.errors import InputError
from gesture2vec.skeleton.clip import Clip
from gesture2vec.skeleton.layout import Layout

# Times that were rounded in a table still mean the frame they were taken from.
TIME_TOLERANCE = 1e-3


def crop(clip: Clip, start: float, end: float) -> Clip:
    """The frames from `start` up to, but not including, `end` seconds."""
    first, last = np.searchsorted(clip.time, [start - TIME_TOLERANCE, end - TIME_TOLERANCE])
    return clip[first:last]


def trim(clip: Clip) -> Clip:
    """The clip without the frames at either end in which nothing is seen."""
    seen = np.flatnonzero(~np.isnan(clip.points[..., 0]).all(axis=1))
    return clip[seen[0] : seen[-1] + 1] if len(seen) else clip


def mirror(clip: Clip) -> Clip:
    """The clip as a mirror shows it: x negated, left and right swapped."""
    order = clip.layout.mirror_order
    confidence = None if clip.confidence is None else clip.confidence[:, order]
    points = clip.points[:, order] * np.array([-1, 1, 1], dtype=np.float32)
    return Clip(points, clip.time, clip.layout, confidence)


def points_at(clip: Clip, times: NDArray[np.float64]) -> NDArray[np.float32]:
    """Points interpolated at `times`, (times, joints, 3).

    A joint that one of the two neighbouring frames lacks follows the nearer frame, and times
    outside the clip take its first or last frame.
    """
    position = np.interp(times, clip.time, np.arange(len(clip)))
    before = position.astype(np.intp)
    share = (position - before).astype(np.float32)[:, None, None]
    a, b = clip.points[before], clip.points[np.minimum(before + 1, len(clip) - 1)]
    blend = a + share * (b - a)
    return np.where(np.isnan(blend), np.where(share < 0.5, a, b), blend)


def resample(clip: Clip, rate: float) -> Clip:
    """The clip at `rate` frames a second, starting at its first frame."""
    frames = int((clip.time[-1] - clip.time[0] + TIME_TOLERANCE) * rate) + 1
    times = clip.time[0] + np.arange(frames) / rate
    return Clip(points_at(clip, times), times, clip.layout)


def stretch(clip: Clip, frames: int) -> NDArray[np.float32]:
    """Points at `frames` evenly spaced times from the first frame to the last."""
    return points_at(clip, np.linspace(clip.time[0], clip.time[-1], frames))


def convert(clip: Clip, layout: Layout) -> Clip:
    """The clip in another layout. Joints are matched by name, and the rest are not seen."""
    if clip.layout == layout:
        return clip
    source, target = _shared_joints(clip.layout, layout)
    points = np.full((len(clip), len(layout.joints), 3), np.nan, dtype=np.float32)
    points[:, target] = clip.points[:, source]
    return Clip(points, clip.time, layout)


@cache
def _shared_joints(source: Layout, target: Layout) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    shared = [joint for joint in target.joints if joint in source.joints]
    if not shared:
        raise InputError(
            f"layout {source.name} has no joint of {target.name}; name its joints as that one does"
        )
    return source.indices(shared), target.indices(shared)
