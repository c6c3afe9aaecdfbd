"""RGB frames to 75 joints, with MediaPipe's networks."""

import os

import numpy as np
from joblib import cpu_count
from numpy.typing import NDArray

from gesture2vec.pose.arms import Arm
from gesture2vec.pose.body import BodyTracker
from gesture2vec.pose.detectors import Detectors
from gesture2vec.pose.estimators import Estimator
from gesture2vec.pose.hands import HandReader
from gesture2vec.pose.motion import Patch
from gesture2vec.pose.region import Frame, Region
from gesture2vec.skeleton.known import MEDIAPIPE_75, SIDES

MOST_THREADS = 4
# However still the picture, a person gets a look this often, and so does an empty scene. Both
# lie between the frames of the usual rates, so that rounded timestamps give the same schedule.
WAIT_SECONDS, EMPTY_WAIT_SECONDS = 0.245, 0.995
# Lone hands are searched for in the picture as it is, and in a wider view that suits a close-up.
MARGINS = (1.0, 2.5)
BODY = MEDIAPIPE_75.part("body")
HANDS = [MEDIAPIPE_75.part(f"{side}_hand") for side in SIDES]


class Tracker(Estimator):
    """Follows one person through the frames of a video or a camera.

    Args:
        every_frame: run every network on every frame. Otherwise the body is looked at only when
            a hand needs it, and a missing hand is searched for only when something moves.
        threads: for the networks; by default `OMP_NUM_THREADS`, or one a core up to four.

    Example:
        with Tracker() as tracker:
            points = tracker(rgb_frame, seconds)  # (75, 3), NaN where not seen
    """

    layout = MEDIAPIPE_75

    def __init__(self, *, every_frame: bool = False, threads: int | None = None) -> None:
        cores = int(os.environ.get("OMP_NUM_THREADS") or cpu_count())
        threads = threads or min(cores, MOST_THREADS)
        self._every_frame = every_frame
        self._detectors = Detectors(threads)
        self._bodies = BodyTracker(self._detectors, threads)
        self._reader = HandReader(threads)
        self.reset()

    def reset(self) -> None:
        self._bodies.reset()
        self._arms = [Arm(side, self._reader) for side in SIDES]
        self._scene: Patch | None = None
        self._searched = -np.inf
        self._margins = MARGINS

    def _estimate(self, frame: Frame, seconds: float) -> NDArray[np.float32]:
        if self._bodies.body:
            self._follow_person(frame, seconds)
        else:
            self._search(frame, seconds)
        points = np.full((len(self.layout.joints), 3), np.nan, dtype=np.float32)
        if body := self._bodies.body:
            left, right = self._arms
            points[BODY] = left.moved(right.moved(body.points))
        for joints, arm in zip(HANDS, self._arms, strict=True):
            if arm.hand:
                points[joints] = arm.hand.points
        return points

    def _overdue(self, looked: float, seconds: float, wait: float = WAIT_SECONDS) -> bool:
        return self._every_frame or not 0 <= seconds - looked < wait

    def _follow_person(self, frame: Frame, seconds: float) -> None:
        body = self._bodies.body
        assert body
        unsettled = [arm for arm in self._arms if arm.hand or arm.stirred(frame)]
        if not self._overdue(body.seconds, seconds) and all(arm.hand for arm in unsettled):
            unsettled = [arm for arm in unsettled if not arm.follow(frame, seconds, body)]
            if not (unsettled or any(arm.strayed(body) for arm in self._arms)):
                return
        self._bodies.update(frame, seconds)
        if self._bodies.hidden:
            for arm in self._arms:
                arm.wait(frame, seconds)
        elif self._bodies.body:
            self._find_hands(frame, seconds, unsettled)
        else:
            self._follow_lone_hands(frame, seconds, detect=True)

    def _find_hands(self, frame: Frame, seconds: float, unsettled: list[Arm]) -> None:
        assert self._bodies.body
        for arm in self._arms:
            if arm in unsettled or self._overdue(arm.looked, seconds):
                arm.find(frame, seconds, self._bodies.body, anywhere=self._every_frame)
            arm.anchor()

    def _search(self, frame: Frame, seconds: float) -> None:
        """With nobody in view: look for a person, and failing that for hands alone."""
        if self._scene and not any(arm.hand for arm in self._arms):
            due = self._overdue(self._searched, seconds, EMPTY_WAIT_SECONDS)
            due = due or self._scene.changed(frame)
        else:
            due = self._overdue(self._searched, seconds)
        if due:
            self._scene, self._searched = Patch(frame, Region.around(frame)), seconds
            self._bodies.update(frame, seconds)
        if self._bodies.body:
            self._find_hands(frame, seconds, self._arms)
        else:
            self._follow_lone_hands(frame, seconds, detect=due)

    def _follow_lone_hands(self, frame: Frame, seconds: float, *, detect: bool) -> None:
        """With no body to say which hand is which, a hand keeps the side that it first looked."""
        for arm in self._arms:
            if arm.hand and not arm.read(frame, seconds, arm.hand.region):
                arm.hand, detect = None, True
        if not detect or all(arm.hand for arm in self._arms):
            return
        regions = self._detectors.hands(frame, self._margins[0])
        if not regions:
            self._margins = self._margins[::-1]
        for region in regions:
            known = [arm.hand.region for arm in self._arms if arm.hand]
            if len(known) == 2 or any(other.offsets(region.centre) < 0.25 for other in known):
                continue
            if rough := self._reader.read(frame, region):
                # The side is often wrong until the crop is the hand's own.
                hand = self._reader.read(frame, rough.region) or rough
                taken = self._arms[hand.side].hand is not None
                self._arms[hand.side ^ taken].hand = hand
