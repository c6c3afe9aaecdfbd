"""Following one person's 33 body joints."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gesture2vec.pose.detectors import PersonDetector, body_region
from gesture2vec.pose.region import Frame, Points, Region, positions
from gesture2vec.pose.runtime import Network, sigmoid
from gesture2vec.pose.smoothing import OneEuroFilter

JOINTS = 33  # two more points follow them, which frame the person
MIN_PRESENCE = 0.5
VISIBILITY_KEPT = 0.9  # over a thirtieth of a second
PEAK_WINDOW = np.arange(-3, 4)
MIN_PEAK = 0.5


@dataclass(frozen=True)
class Body:
    points: Points
    visibility: NDArray[np.floating]
    region: Region
    seconds: float


class BodyTracker:
    """Finds a person, then looks for them where they last were."""

    def __init__(self, threads: int) -> None:
        self._detector = PersonDetector(threads)
        self._network = Network("pose_landmark_full", threads, (0, 1, 3))
        self.reset()

    def reset(self) -> None:
        self.body: Body | None = None
        self._joint_filter = OneEuroFilter(min_cutoff=0.05, beta=80)
        self._region_filter = OneEuroFilter(min_cutoff=0.01, beta=10)

    def update(self, frame: Frame, seconds: float) -> None:
        regions = [self.body.region] if self.body else self._detector(frame)
        if not (regions and self._look(frame, seconds, regions[0])):
            self.reset()

    def _look(self, frame: Frame, seconds: float, region: Region) -> bool:
        pixels = self._network.pixels
        landmarks, presence, heatmaps = self._network(region.crop(frame, pixels))
        if presence[0] <= MIN_PRESENCE:
            return False
        landmarks = landmarks.reshape(-1, 5)[: JOINTS + 2]  # x, y, z, visibility, presence
        points = region.to_picture(_refine(landmarks[:, :3] / pixels, heatmaps))
        size = 2 * abs(np.diff(positions(points[JOINTS:]))[0])
        visibility = sigmoid(landmarks[:JOINTS, 3])
        if self.body:
            kept = VISIBILITY_KEPT ** (30 * max(seconds - self.body.seconds, 0))
            visibility = kept * self.body.visibility + (1 - kept) * visibility
        self.body = Body(
            self._joint_filter(points[:JOINTS], seconds, size),
            visibility,
            body_region(*positions(self._region_filter(points[JOINTS:], seconds, size))),
            seconds,
        )
        return True


def _refine(points: NDArray[np.floating], heatmaps: NDArray[np.floating]) -> NDArray[np.floating]:
    """Move each point to the centre of mass of its heat map's peak, where that is near."""
    side = len(heatmaps)
    cells = (points[:, :2] * side).astype(int)
    columns = cells[:, 0, None, None] + PEAK_WINDOW  # (joints, 1, 7)
    rows = cells[:, 1, None, None] + PEAK_WINDOW[:, None]  # (joints, 7, 1)
    joints = np.arange(len(points))[:, None, None]
    inside = (rows >= 0) & (rows < side) & (columns >= 0) & (columns < side)
    heat = sigmoid(heatmaps[rows % side, columns % side, joints]) * inside
    sure = inside[:, 3, 3] & (heat.max(axis=(1, 2)) >= MIN_PEAK)
    refined = points.copy()
    for axis, index in enumerate((columns, rows)):
        refined[sure, axis] = (heat * index)[sure].sum((1, 2)) / heat[sure].sum((1, 2)) / side
    return refined
