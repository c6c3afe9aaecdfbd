"""Following one person's 33 body joints."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from gesture2vec.pose.detectors import Detectors, Person, body_region
from gesture2vec.pose.likeness import Likeness
from gesture2vec.pose.people import PATIENCE_SECONDS
from gesture2vec.pose.region import Frame, Points, Region, positions
from gesture2vec.pose.runtime import Network, sigmoid
from gesture2vec.pose.smoothing import OneEuroFilter

JOINTS = 33  # two more points follow them, which frame the person
MIN_PRESENCE = 0.5
VISIBILITY_KEPT = 0.9  # over a thirtieth of a second
PEAK_WINDOW = np.arange(-3, 4)
MIN_PEAK = 0.5
SHOULDERS = [11, 12]
NOSE_AND_SHOULDERS = [0, *SHOULDERS]
# A person is in their place within this many shoulder widths, and this factor in size.
HOME_RADIUS, HOME_SCALE = 0.5, 1.6
ASKING_SECONDS = 0.195
JOLT = 0.2  # shoulder widths between two looks, past which it may be someone else
DOUBT_SECONDS = 0.445  # for how long we overrule the network while nothing covers our person


@dataclass(frozen=True)
class Body:
    points: Points
    visibility: NDArray[np.floating]
    region: Region
    seconds: float

    @property
    def neck(self) -> complex:
        """Halfway from the nose to the shoulders, where the detector centres a person."""
        nose, left, right = positions(self.points[NOSE_AND_SHOULDERS])
        return complex(nose / 2 + (left + right) / 4)

    @property
    def width(self) -> float:
        """The shoulders' width; seen from the side, the head's height stands in for it."""
        nose, left, right = positions(self.points[NOSE_AND_SHOULDERS])
        return float(max(abs(left - right), abs((left + right) / 2 - nose)))

    @property
    def face_and_chest(self) -> list[Region]:
        nose, left, right = positions(self.points[NOSE_AND_SHOULDERS])
        width = self.width
        return [Region(nose, 0.35 * width), Region((left + right) / 2 + 0.3j * width, 0.7 * width)]

    def jolted_from(self, before: "Body") -> bool:
        steps = positions(self.points[SHOULDERS] - before.points[SHOULDERS])
        return bool(abs(steps).max() > JOLT * before.width)


class BodyTracker:
    """Finds the largest person, then looks for them where they last were.

    The network jumps to someone who passes close by. When the colours show that, our person is
    `hidden`, and keeps their last body for a while. When they do not, and the body has left its
    place or is lost, we keep asking the detector whether our person is in fact still there.
    """

    def __init__(self, detectors: Detectors, threads: int) -> None:
        self._detectors = detectors
        self._network = Network("pose_landmark_full", threads, (0, 1, 3))
        self.reset()

    def reset(self) -> None:
        self._home: Body | None = None
        self._last_at_home = self._last_asked = -np.inf
        self._lose()

    def _lose(self) -> None:
        self.body: Body | None = None
        self.hidden = False
        self._likeness: Likeness | None = None
        self._last_seen = self._last_covered = -np.inf
        self._joint_filter = OneEuroFilter(min_cutoff=0.05, beta=80)
        self._region_filter = OneEuroFilter(min_cutoff=0.01, beta=10)

    def update(self, frame: Frame, seconds: float) -> None:
        """Look at the body in this frame; `body` is None when there is none."""
        region = self._where_to_look(frame, seconds)
        seen = self._look(frame, seconds, region) if region else None
        self.hidden = self._is_hidden(frame, seconds, seen)
        if self.body and self.hidden:
            body = replace(self.body, seconds=seconds)
        elif seen:
            body = self._smoothed(seen)
            self._likeness, self._last_seen = Likeness(frame, body.face_and_chest), seconds
        else:
            self._lose()
            return
        self.body = body
        if not self._home or not 0 <= seconds - self._last_at_home <= PATIENCE_SECONDS:
            self._home = body
        if self._at_home(body):
            self._last_at_home = seconds

    def _is_hidden(self, frame: Frame, seconds: float, seen: Body | None) -> bool:
        body, likeness = self.body, self._likeness
        if not (body and likeness and 0 <= seconds - self._last_seen <= PATIENCE_SECONDS):
            return False
        if not self.hidden:
            return bool(
                seen and seen.jolted_from(body) and likeness.stayed(frame, seen.face_and_chest)
            )
        if not likeness.is_at(frame, body.face_and_chest):
            self._last_covered = seconds
        is_back = seen and likeness.is_at(frame, seen.face_and_chest)
        return not is_back and seconds - max(self._last_seen, self._last_covered) < DOUBT_SECONDS

    def _where_to_look(self, frame: Frame, seconds: float) -> Region | None:
        body = self.body
        if body and (self._at_home(body) or 0 <= seconds - self._last_asked < ASKING_SECONDS):
            return body.region
        people, self._last_asked = self._detectors.people(frame), seconds
        for person in filter(self._at_home, people):
            if not body or abs(person.neck - body.neck) > HOME_RADIUS * body.width / 2:
                self._lose()
                return person.region
        if body:
            return body.region
        return max((person.region for person in people), key=lambda r: r.size, default=None)

    def _at_home(self, someone: Body | Person) -> bool:
        home = self._home
        return (
            home is not None
            and abs(someone.neck - home.neck) <= HOME_RADIUS * home.width
            and 1 / HOME_SCALE <= someone.region.size / home.region.size <= HOME_SCALE
        )

    def _look(self, frame: Frame, seconds: float, region: Region) -> Body | None:
        """The network's own reading, which ends with the two points that frame the person."""
        pixels = self._network.pixels
        landmarks, presence, heatmaps = self._network(region.crop(frame, pixels))
        if presence[0] <= MIN_PRESENCE:
            return None
        landmarks = landmarks.reshape(-1, 5)[: JOINTS + 2]  # x, y, z, visibility, presence
        points = region.to_picture(_refine(landmarks[:, :3] / pixels, heatmaps))
        return Body(points, sigmoid(landmarks[:JOINTS, 3]), region, seconds)

    def _smoothed(self, seen: Body) -> Body:
        """A look's joints without their jitter, and the region for the next look."""
        points, visibility, seconds = seen.points, seen.visibility, seen.seconds
        size = 2 * abs(np.diff(positions(points[JOINTS:]))[0])
        if self.body:
            kept = VISIBILITY_KEPT ** (30 * max(seconds - self.body.seconds, 0))
            visibility = kept * self.body.visibility + (1 - kept) * visibility
        return Body(
            self._joint_filter(points[:JOINTS], seconds, size),
            visibility,
            body_region(*positions(self._region_filter(points[JOINTS:], seconds, size))),
            seconds,
        )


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
