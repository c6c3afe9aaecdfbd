"""Telling our person from one who passes by, from the colours of a face and a chest."""

import cv2
import numpy as np
from numpy.typing import NDArray

from gesture2vec.pose.region import Frame, Region

PIXELS, CELLS = 24, 6
SAME_LEVELS = 24
# Shares of a part's cells that have kept their colour.
ALIKE, CLEARLY_MORE = 0.4, 0.4


class Likeness:
    """Some parts of a person, as one frame showed them."""

    def __init__(self, frame: Frame, parts: list[Region]) -> None:
        self._parts, self._colours = parts, _colours(frame, parts)

    def is_at(self, frame: Frame, parts: list[Region]) -> bool:
        """Whether the person is in this place."""
        return bool(self._shares(frame, parts).min() >= ALIKE)

    def stayed(self, frame: Frame, instead_of: list[Region]) -> bool:
        """Whether the person is still where they were, and the other place shows someone else."""
        here, there = self._shares(frame, self._parts), self._shares(frame, instead_of)
        return bool(there.min() < ALIKE <= here.min() and (here - there).max() >= CLEARLY_MORE)

    def _shares(self, frame: Frame, parts: list[Region]) -> NDArray[np.float64]:
        apart = abs(_colours(frame, parts) - self._colours).max(axis=-1)
        return np.mean(apart < SAME_LEVELS, axis=(1, 2))


def _colours(frame: Frame, parts: list[Region]) -> NDArray[np.int16]:
    """(parts, cells, cells, 3)"""
    crops = (part.crop(frame, PIXELS) for part in parts)
    cells = [cv2.resize(crop, (CELLS, CELLS), interpolation=cv2.INTER_AREA) for crop in crops]
    return np.array(cells, dtype=np.int16)
