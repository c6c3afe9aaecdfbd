"""Following one of a person's hands, with as few looks as give the same points."""

import numpy as np

from gesture2vec.pose.body import Body
from gesture2vec.pose.hands import Hand, HandReader
from gesture2vec.pose.motion import Patch
from gesture2vec.pose.people import PATIENCE_SECONDS
from gesture2vec.pose.region import Frame, Points, Positions, Region, positions
from gesture2vec.skeleton.known import HAND, MEDIAPIPE_75

MIN_WRIST_VISIBILITY = 0.1
# How far a hand may go, in shoulder widths, before the elbow is worth a new look at the body.
MOST_STRAY = 0.3
MOST_OFFSET = 0.6  # in sides of the region where the body has the hand
OWN_SECONDS = 0.445  # a newer hand than this may have come with a passer-by
# The body's joints that move with a hand: which of the hand's joints they follow, and how far.
FOLLOWERS = {
    "wrist": ("wrist", 1.0),
    "pinky": ("pinky_mcp", 1.0),
    "index": ("index_mcp", 1.0),
    "thumb": ("thumb_mcp", 1.0),
    "elbow": ("wrist", 0.3),
}
LEADERS = [HAND.index(joint) for joint, _ in FOLLOWERS.values()]
SHARES = np.array([[share] for _, share in FOLLOWERS.values()])


class Arm:
    """One side's hand, if it is seen, and what the picture showed at the last look for it."""

    def __init__(self, side: str, reader: HandReader) -> None:
        self._joints = MEDIAPIPE_75.indices(f"{side}_{joint}" for joint in FOLLOWERS)
        self._reader = reader
        self.hand: Hand | None = None
        self.looked = -np.inf
        self._patch: Patch | None = None
        self._anchor: Hand | None = None  # the hand when the body was last looked at
        self._latest: Hand | None = None
        self._first_seen = self._last_seen = -np.inf
        self._missed: tuple[Region, float] | None = None

    def stirred(self, frame: Frame) -> bool:
        """Whether anything has moved where a missing hand would appear."""
        return self._patch is None or self._patch.changed(frame)

    def follow(self, frame: Frame, seconds: float, body: Body) -> bool:
        """Read the hand where it was. Fails where only a new look at the body can place it."""
        if not (self.hand and self.hand.fits(self._expected(frame, self.moved(body.points)))):
            return False
        return self.read(frame, seconds, self.hand.region)

    def find(self, frame: Frame, seconds: float, body: Body, *, anywhere: bool) -> None:
        """Look for the hand at the end of the arm; with `anywhere`, also outside the picture."""
        ends = positions(body.points[self._joints[:3]])
        wanted = anywhere or self.hand or _in_view(frame, ends)
        if wanted and body.visibility[self._joints[0]] > MIN_WRIST_VISIBILITY:
            expected = self._expected(frame, body.points)
            regions = [expected] if anywhere or _in_view(frame, expected.centre) else []
            # Its last place is worth a try too, but not if it has slid off to someone else's hand.
            if self.hand and expected.offsets(self.hand.region.centre) < MOST_OFFSET:
                regions.insert(0 if self.hand.fits(expected) else 1, self.hand.region)
            if any(self.read(frame, seconds, region) for region in regions):
                return
        self.hand, self.looked = None, seconds
        self._patch = Patch(frame, Region(complex(_nearest(frame, ends[0])), body.width))

    def wait(self, frame: Frame, seconds: float) -> None:
        """While someone hides the body, look for the hand where it last was."""
        if self._last_seen - self._first_seen < OWN_SECONDS:
            self.hand = None
        elif self._latest and 0 < seconds - self._last_seen <= PATIENCE_SECONDS:
            self.hand = None
            self.read(frame, seconds, self._latest.region)

    def read(self, frame: Frame, seconds: float, region: Region) -> bool:
        """Take the hand in a region as this one, if there is any."""
        if self._missed == (region, seconds) or not (hand := self._reader.read(frame, region)):
            self._missed = region, seconds
            return False
        self.hand, self.looked, self._patch = hand, seconds, None
        if seconds - self._last_seen > PATIENCE_SECONDS:
            self._first_seen = seconds
        self._latest, self._last_seen = hand, seconds
        return True

    def anchor(self) -> None:
        """Note that the body's joints are those of this frame."""
        self._anchor = self.hand

    def strayed(self, body: Body) -> bool:
        return bool(np.linalg.norm(self._shift()[0]) > MOST_STRAY * body.width)

    def moved(self, points: Points) -> Points:
        """A body's points, with this arm moved as its hand has since the anchor."""
        points = points.copy()
        points[self._joints, :2] += self._shift()
        return points

    def _shift(self) -> Points:
        if not (self.hand and self._anchor):
            return np.zeros((len(LEADERS), 2))
        return SHARES * (self.hand.points - self._anchor.points)[LEADERS, :2]

    def _expected(self, frame: Frame, points: Points) -> Region:
        return self._reader.locate(frame, *positions(points[self._joints[:3]]))


def _nearest(frame: Frame, at: Positions | complex) -> Positions:
    """The picture's nearest positions."""
    aspect = frame.shape[1] / frame.shape[0]
    at = np.asarray(at)
    return at.real.clip(0, aspect) + 1j * at.imag.clip(0, 1)


def _in_view(frame: Frame, at: Positions | complex) -> bool:
    return bool(np.any(_nearest(frame, at) == at))
