"""The choice of pose estimator, and what all of them offer."""

from array import array
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, Self

import numpy as np
from numpy.typing import NDArray

from gesture2vec.errors import InputError
from gesture2vec.settings import Settings
from gesture2vec.skeleton import Clip, Layout

if TYPE_CHECKING:
    from gesture2vec.pose.region import Frame


class EstimatorSettings(Settings):
    """Which estimator turns pictures into points.

    Attributes:
        every_frame: `mediapipe` runs every network on every frame, as stock Holistic does.
        python: `holistic` runs in this interpreter, which has mediapipe; by default in ours.
        models: `openpose` finds its weights in this folder.
    """

    name: Literal["mediapipe", "holistic", "openpose"] = "mediapipe"
    every_frame: bool = False
    python: str | None = None
    models: str | None = None


class Estimator:
    """Follows one person through the frames of a video or a camera."""

    layout: Layout

    def __call__(self, frame: "Frame", seconds: float) -> NDArray[np.float32]:
        """The (joints, 3) points of an RGB frame, in picture heights; NaN where not seen."""
        if frame.ndim != 3 or frame.shape[2] != 3 or frame.dtype != np.uint8 or not frame.size:
            raise InputError(
                f"a frame must be RGB, (height, width, 3) uint8; got {frame.shape} {frame.dtype}"
            )
        return self._estimate(np.ascontiguousarray(frame), seconds)

    def track(self, frames: Iterable[tuple["Frame", float]]) -> Clip:
        """The skeleton of one whole video, whatever was seen before it."""
        self.reset()
        points, time = array("f"), array("d")  # these grow in place, where a list is copied
        for frame, seconds in frames:
            points.frombytes(self(frame, seconds).tobytes())
            time.append(seconds)
        return Clip(np.reshape(points, (len(time), len(self.layout.joints), 3)), time, self.layout)

    def _estimate(self, frame: "Frame", seconds: float) -> NDArray[np.float32]:
        raise NotImplementedError

    def reset(self) -> None:
        """Forget earlier frames, before another video."""
        raise NotImplementedError

    def close(self) -> None:
        """Stop what runs outside this object."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_estimator(settings: EstimatorSettings, threads: int | None = None) -> Estimator:
    """Start an estimator. `threads` changes its speed, never its points."""
    if settings.name == "holistic":
        from gesture2vec.pose.holistic import Holistic

        return Holistic(settings.python)
    if settings.name == "openpose":
        from gesture2vec.pose.openpose import OpenPose

        return OpenPose(settings.models)
    from gesture2vec.pose.tracker import Tracker

    return Tracker(every_frame=settings.every_frame, threads=threads)
