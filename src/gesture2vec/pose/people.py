"""Following one person among those that OpenPose lists in no stable order."""

import numpy as np
from numpy.typing import NDArray

from gesture2vec.skeleton.known import OPENPOSE_67

# How far a person's joints typically move between two frames at most, in their own sizes.
MAX_STEP = 0.5
# After this long out of view, the person is taken to have left for good.
PATIENCE_SECONDS = 2.0


class Follower:
    """Picks the largest person at first, and from then on the one who continues them."""

    def __init__(self) -> None:
        self._last: NDArray[np.floating] | None = None
        self._seconds = 0.0

    def __call__(
        self, people: NDArray[np.floating], seconds: float
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Our person's (67, 3) points, NaN where not seen and in z, and (67,) confidence.

        Args:
            people: (people, 67, 3) as OpenPose gives them: x, y and confidence, 0 if not seen.
        """
        at = np.where(people[..., 2:] > 0, people[..., :2], np.nan)
        points = np.full((people.shape[1], 3), np.nan, dtype=np.float32)
        if (choice := self._choose(at[:, OPENPOSE_67.part("body")], seconds)) is None:
            return points, np.zeros(len(points), dtype=np.float32)
        points[:, :2] = at[choice]
        return points, people[choice, :, 2].astype(np.float32)

    def _choose(self, bodies: NDArray[np.floating], seconds: float) -> int | None:
        seen = {i: body for i, body in enumerate(bodies) if not np.isnan(body).all()}
        if not seen:
            return None
        if self._last is None or seconds - self._seconds > PATIENCE_SECONDS:
            choice = max(seen, key=lambda i: _size(seen[i]))
        else:
            steps = {i: _distance(self._last, person) for i, person in seen.items()}
            choice = min(steps, key=steps.__getitem__)
            if steps[choice] > MAX_STEP * max(_size(self._last), _size(seen[choice])):
                return None
        self._last, self._seconds = seen[choice], seconds
        return choice


def _size(person: NDArray[np.floating]) -> float:
    return float(np.hypot(*np.nanstd(person, axis=0)))


def _distance(a: NDArray[np.floating], b: NDArray[np.floating]) -> float:
    """The median over the joints that both have, so that a swinging arm does not count."""
    distances = np.linalg.norm(a - b, axis=1)
    return np.inf if np.isnan(distances).all() else float(np.nanmedian(distances))
