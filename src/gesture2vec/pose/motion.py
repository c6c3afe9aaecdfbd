"""Telling what has moved since a network last looked, at a hundredth of the network's cost."""

import cv2
import numpy as np

from gesture2vec.pose.region import Frame, Region

PIXELS = 96
# Change is judged on averages over cells, in which a camera's noise cancels out.
CELLS = 24
CHANGED_LEVELS = 16
CHANGED_SHARE = 0.02


class Patch:
    """A region of one frame, to compare later frames with."""

    def __init__(self, frame: Frame, region: Region) -> None:
        self._region = region
        self._grey = self._crop(frame)

    def _crop(self, frame: Frame) -> cv2.typing.MatLike:
        crop = self._region.crop(frame, PIXELS, cv2.BORDER_CONSTANT)
        return cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY)

    def changed(self, frame: Frame) -> bool:
        before, now = (
            cv2.resize(grey, (CELLS, CELLS), interpolation=cv2.INTER_AREA)
            for grey in (self._grey, self._crop(frame))
        )
        return bool(np.mean(cv2.absdiff(before, now) > CHANGED_LEVELS) > CHANGED_SHARE)
