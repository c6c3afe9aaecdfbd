"""RGB frames to 75 joints, with MediaPipe's networks."""

import os

import numpy as np
from joblib import cpu_count
from numpy.typing import NDArray

from gesture2vec.pose.body import Body, BodyTracker
from gesture2vec.pose.estimators import Estimator
from gesture2vec.pose.hands import Hand, HandReader
from gesture2vec.pose.region import Frame, positions
from gesture2vec.skeleton.known import MEDIAPIPE_75, SIDES

MOST_THREADS = 4
BODY_SECONDS = 0.06
MIN_WRIST_VISIBILITY = 0.1
BODY = MEDIAPIPE_75.part("body")
HANDS = [MEDIAPIPE_75.part(f"{side}_hand") for side in SIDES]
ARM_ENDS = [MEDIAPIPE_75.indices(f"{s}_{j}" for j in ("wrist", "pinky", "index")) for s in SIDES]


class Tracker(Estimator):
    """Follows one person through a video or a camera's frames."""

    layout = MEDIAPIPE_75

    def __init__(self, *, every_frame: bool = False, threads: int | None = None) -> None:
        threads = threads or min(
            int(os.environ.get("OMP_NUM_THREADS") or cpu_count()), MOST_THREADS
        )
        self._every_frame = every_frame
        self._bodies = BodyTracker(threads)
        self._reader = HandReader(threads)
        self.reset()

    def reset(self) -> None:
        """Forget earlier frames, before another video."""
        self._bodies.reset()
        self._hands: list[Hand | None] = [None, None]

    def _estimate(self, frame: Frame, seconds: float) -> NDArray[np.float32]:
        body = self._bodies.body
        if self._every_frame or not body or not 0 <= seconds - body.seconds < BODY_SECONDS:
            self._bodies.update(frame, seconds)
        points = np.full((75, 3), np.nan, dtype=np.float32)
        if body := self._bodies.body:
            points[BODY] = body.points
        self._hands = [self._hand(frame, body, side) if body else None for side in range(2)]
        for joints, hand in zip(HANDS, self._hands, strict=True):
            if hand:
                points[joints] = hand.points
        return points

    def _hand(self, frame: Frame, body: Body, side: int) -> Hand | None:
        hand = self._hands[side]
        wrist, pinky, index = positions(body.points[ARM_ENDS[side]])
        if body.visibility[ARM_ENDS[side][0]] <= MIN_WRIST_VISIBILITY:
            return None
        if not (self._every_frame or hand) and min(wrist.imag, index.imag) > 1:
            return None
        expected = self._reader.locate(frame, wrist, pinky, index)
        return self._reader.read(frame, hand.region if hand and hand.fits(expected) else expected)
