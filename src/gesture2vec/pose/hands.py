"""Reading a hand's 21 joints, and choosing where to look for it."""

from dataclasses import dataclass

import numpy as np

from gesture2vec.pose.region import Frame, Points, Region, positions
from gesture2vec.pose.runtime import Network

MIN_PRESENCE = 0.5
DEPTH_SCALE = 0.4
# The wrist and the two lowest joints of each finger, which stay put when the fingers curl.
PALM = [0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18]


@dataclass(frozen=True)
class Hand:
    points: Points
    side: int  # by its looks alone: 0 left, 1 right

    @property
    def region(self) -> Region:
        """The square in which the hand network expects this hand."""
        at = positions(self.points)
        up = np.exp(1j * np.angle((at[5] + 2 * at[9] + at[13]) / 4 - at[0]))
        palm = at[PALM] / up
        low = complex(palm.real.min(), palm.imag.min())
        extent = complex(palm.real.max(), palm.imag.max()) - low
        centre = low + extent / 2 + 0.1 * extent.real
        return Region.upright(centre * up, 2 * max(extent.real, extent.imag) * up)

    def fits(self, expected: Region) -> bool:
        """Whether this is the hand that the body has in a region."""
        region = self.region
        return bool(
            abs(np.angle(region.across / expected.across, deg=True)) <= 40
            and abs(region.size / expected.size - 1) <= 0.4
            and expected.offsets(region.centre) <= 0.2
            and expected.offsets(positions(self.points)).max() < 0.45
        )


class HandReader:
    def __init__(self, threads: int) -> None:
        self._recrop = Network("hand_recrop", threads, (0,))
        self._network = Network("hand_landmark_full", threads, (0, 1, 2))

    def locate(self, frame: Frame, wrist: complex, pinky: complex, index: complex) -> Region:
        """Where the hand is, from the body's rough joints of it."""
        knuckles = (2 * index + pinky) / 3
        rough = Region.upright(knuckles, 5.4 * (knuckles - wrist), lift=0.1 / 2.7)
        (found,) = self._recrop(rough.crop(frame, self._recrop.pixels))
        centre, base = positions(rough.to_picture(found.reshape(2, 2) / self._recrop.pixels))
        return Region.upright(centre, 2 * (centre - base), lift=0.1)

    def read(self, frame: Frame, region: Region) -> Hand | None:
        pixels = self._network.pixels
        landmarks, presence, handedness = self._network(region.crop(frame, pixels))
        if presence[0] <= MIN_PRESENCE:
            return None
        points = region.to_picture(landmarks.reshape(-1, 3) / pixels / (1, 1, DEPTH_SCALE))
        return Hand(points, side=int(handedness[0] > 0.5))
