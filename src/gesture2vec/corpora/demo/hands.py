"""Hand shapes, and the kinematics that turn one into 21 joints.

The hand's own frame has its origin at the wrist, and its axes point towards the thumb, along the
fingers and out of the palm. The unit is the palm's length, from the wrist to the middle knuckle.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

# Index to little finger.
KNUCKLES = np.array([[0.26, 0.96, 0], [0.03, 1, 0], [-0.18, 0.95, 0], [-0.37, 0.85, 0]])
FINGER_BONES = np.outer([0.93, 1, 0.94, 0.76], [0.43, 0.27, 0.22])
FAN = np.array([0.22, 0.03, -0.17, -0.42])
THUMB_BASE = np.array([0.22, 0.17, 0.06])
THUMB_BONES = np.array([0.37, 0.31, 0.26])

# Radians at the knuckle and at the middle joint: straight, loose, curved, bent, hooked, folded.
BENDS = {
    "|": (0.05, 0.05),
    "(": (0.3, 0.4),
    "c": (0.65, 0.9),
    "7": (1.25, 0.15),
    "?": (0.1, 1.4),
    ".": (1.4, 1.7),
}
# Where the thumb's three bones point.
THUMBS = {
    "out": [(0.8, 0.6, 0.1), (0.85, 0.5, 0), (0.95, 0.25, 0)],
    "up": [(0.7, 0.7, 0.1), (0.95, 0.3, 0), (1, 0, 0)],
    "beside": [(0.55, 0.8, 0.2), (0.2, 0.95, 0.15), (0.1, 1, 0.1)],
    "across": [(0.3, 0.75, 0.6), (-0.45, 0.7, 0.55), (-0.9, 0.4, 0.1)],
    "opposed": [(0.3, 0.45, 0.85), (0, 0.5, 0.85), (-0.1, 0.7, 0.7)],
    "touching": [(0.35, 0.7, 0.6), (0, 0.85, 0.5), (-0.25, 0.9, 0.35)],
}


@dataclass(frozen=True)
class Shape:
    """The four fingers' bends, from the index on, the thumb, and how far the fingers fan out."""

    fingers: str
    thumb: str
    spread: float = 0.15

    @property
    def angles(self) -> Array:
        """The shape as 18 numbers that can be blended: 4 × 2 bends, the spread, 3 × 3 thumb."""
        bends = [BENDS[finger] for finger in self.fingers]
        return np.concatenate([np.ravel(bends), [self.spread], np.ravel(THUMBS[self.thumb])])


SHAPES = {
    "open": Shape("||||", "out", 1),
    "flat": Shape("||||", "beside"),
    "relaxed": Shape("((((", "beside", 0.5),
    "four": Shape("||||", "across", 1),
    "fist": Shape("....", "across"),
    "thumb": Shape("....", "up"),
    "point": Shape("|...", "across"),
    "hook": Shape("?...", "across"),
    "little": Shape("...|", "across", 0.8),
    "two": Shape("||..", "across", 0),
    "victory": Shape("||..", "across", 2),
    "three": Shape("|||.", "across", 1.2),
    "tripod": Shape("||..", "out", 1.5),
    "corner": Shape("|...", "up"),
    "horns": Shape("|..|", "across", 0.8),
    "phone": Shape("...|", "up", 1.3),
    "love": Shape("|..|", "out", 0.8),
    "ring": Shape("c|||", "touching", 1),
    "pinch": Shape("c...", "touching"),
    "round": Shape("cccc", "touching"),
    "cup": Shape("((((", "opposed"),
    "claw": Shape("????", "out", 1),
    "bent": Shape("7777", "beside"),
    "beak": Shape("7777", "touching", 0),
}


def unit(vectors: Array) -> Array:
    """Vectors along the last axis, scaled to length one."""
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def hand_points(angles: Array) -> Array:
    """The joints (frames, 21, 3) in the hand's own frame, for `Shape.angles` (frames, 18)."""
    frames = len(angles)
    knuckle, middle = angles[:, 0:8:2], angles[:, 1:8:2]
    # A finger's last joint follows its middle one. (frames, fingers, bones)
    bend = np.stack([knuckle, knuckle + middle, knuckle + 1.6 * middle], axis=-1)
    fan = (angles[:, 8:9] * FAN)[..., None]
    pointing = np.stack([np.sin(fan) * np.cos(bend), np.cos(fan) * np.cos(bend), np.sin(bend)], -1)
    thumb = unit(angles[:, 9:].reshape(frames, 1, 3, 3)) * THUMB_BONES[:, None]
    bones = np.concatenate([thumb, pointing * FINGER_BONES[..., None]], axis=1)
    roots = np.broadcast_to(np.vstack([THUMB_BASE, KNUCKLES])[:, None], (frames, 5, 1, 3))
    digits = np.concatenate([roots, bones], axis=2).cumsum(axis=2).reshape(frames, 20, 3)
    return np.concatenate([np.zeros((frames, 1, 3)), digits], axis=1)
