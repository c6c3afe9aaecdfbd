"""The data that every part of the library exchanges."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gesture2vec.errors import InputError
from gesture2vec.skeleton.known import layout_of
from gesture2vec.skeleton.layout import Layout

ASSUMED_FRAME_SECONDS = 1 / 30


class Clip:
    """A skeleton over time.

    Args:
        points: (frames, joints, 3): x right, y down, z away, in one unit. NaN means not seen.
        time: (frames,) seconds, strictly increasing.
        layout: a `Layout`, or a known layout's name.
        confidence: optionally (frames, joints).
    """

    __slots__ = ("confidence", "layout", "points", "time")

    def __init__(
        self,
        points: ArrayLike,
        time: ArrayLike,
        layout: Layout | str | Mapping[str, Any] = "mediapipe-75",
        confidence: ArrayLike | None = None,
    ) -> None:
        self.layout = layout_of(layout)
        self.points: NDArray[np.float32] = np.asarray(points, dtype=np.float32)
        self.time: NDArray[np.float64] = np.asarray(time, dtype=np.float64)
        self.confidence = None if confidence is None else np.asarray(confidence, dtype=np.float32)
        shape = (self.time.size, len(self.layout.joints))
        if self.time.ndim != 1 or self.points.shape != (*shape, 3):
            raise InputError(
                f"{self.layout.name} needs points of shape (frames, {shape[1]}, 3) and time of "
                f"shape (frames,), got {self.points.shape} and {self.time.shape}"
            )
        if self.confidence is not None and self.confidence.shape != shape:
            raise InputError(f"confidence needs shape {shape}, got {self.confidence.shape}")
        if not (np.isfinite(self.time).all() and (self.time[1:] > self.time[:-1]).all()):
            raise InputError("time must be finite seconds that increase from frame to frame")
        if np.isinf(self.points).any():
            raise InputError("points hold an infinite value; use NaN for a joint that is not seen")

    def __len__(self) -> int:
        return len(self.time)

    def __getitem__(self, frames: slice | NDArray[Any]) -> "Clip":
        confidence = None if self.confidence is None else self.confidence[frames]
        return Clip(self.points[frames], self.time[frames], self.layout, confidence)

    @property
    def frame_seconds(self) -> float:
        """The usual time from one frame to the next."""
        return float(np.median(np.diff(self.time))) if len(self) > 1 else ASSUMED_FRAME_SECONDS

    @property
    def end(self) -> float:
        """When the last frame ends, in seconds."""
        return float(self.time[-1]) + self.frame_seconds if len(self) else 0.0

    @property
    def duration(self) -> float:
        """Seconds from the first frame's start to the last frame's end."""
        return self.end - float(self.time[0]) if len(self) else 0.0

    def __repr__(self) -> str:
        return f"Clip({len(self)} frames, {self.duration:.2f} s, {self.layout.name})"


@dataclass(frozen=True)
class Event:
    """A span of a recording, in seconds, the end exclusive. An unnamed span has no label."""

    start: float
    end: float
    label: str | None = None
    score: float = 1.0


@dataclass(frozen=True)
class Sample:
    """One row of a corpus: an isolated gesture with a label, or a recording with segments."""

    name: str
    clip: Clip
    label: str | None = None
    signer: str | None = None
    split: str | None = None
    segments: tuple[Event, ...] = ()


def same_points(a: Clip, b: Clip) -> bool:
    """Whether two clips are one recording, read twice."""
    return a is b or np.array_equal(a.points, b.points, equal_nan=True)


def clean_label(label: str) -> str:
    """One spelling for labels that look the same: composed accents, no outer blanks."""
    return unicodedata.normalize("NFC", label).strip()
