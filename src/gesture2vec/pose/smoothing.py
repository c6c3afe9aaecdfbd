"""The 1€ filter (Casiez et al. 2012): smooth when slow, prompt when fast."""

import numpy as np

from gesture2vec.pose.region import Points

SPEED_CUTOFF = 1.0


class OneEuroFilter:
    """A low-pass filter whose cutoff, in hertz, rises by `beta` for each body size a second."""

    def __init__(self, min_cutoff: float, beta: float) -> None:
        self._min_cutoff, self._beta = min_cutoff, beta
        self._seconds: float | None = None

    def __call__(self, points: Points, seconds: float, size: float) -> Points:
        if self._seconds is None or seconds <= self._seconds:
            self._smooth, self._speed = points, np.zeros_like(points)
        else:
            elapsed = seconds - self._seconds
            speed = (points - self._raw) / size / elapsed
            self._speed = _low_pass(self._speed, speed, SPEED_CUTOFF, elapsed)
            cutoff = self._min_cutoff + self._beta * abs(self._speed)
            self._smooth = _low_pass(self._smooth, points, cutoff, elapsed)
        self._raw: Points = points
        self._seconds = seconds
        return self._smooth


def _low_pass(old: Points, new: Points, cutoff: Points | float, elapsed: float) -> Points:
    return old + (new - old) / (1 + 1 / (2 * np.pi * cutoff * elapsed))
