"""A sign as data: the words that both its movement and its description are made from.

Vectors are in metres from between the shoulders, in the picture's axes, for the right hand.
The left hand is its mirror image, so `inward` always leads across the body.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from gesture2vec.corpora.demo.hands import SHAPES

T = TypeVar("T")

DIRECTIONS = {
    "up": (0, -1, 0),
    "down": (0, 1, 0),
    "inward": (1, 0, 0),
    "outward": (-1, 0, 0),
    "forward": (0, 0, -1),
    "back": (0, 0, 1),
}
# Where the middle of the palm is.
PLACES = {
    "forehead": (-0.1, -0.24, -0.17),
    "ear": (-0.19, -0.17, -0.08),
    "cheek": (-0.12, -0.1, -0.15),
    "chin": (-0.04, 0.0, -0.19),
    "shoulder": (-0.28, -0.02, -0.2),
    "far shoulder": (0.12, 0.07, -0.17),
    "chest": (-0.06, 0.14, -0.17),
    "front": (-0.17, 0.13, -0.3),
    "side": (-0.36, 0.14, -0.22),
    "belly": (-0.1, 0.3, -0.24),
}
PATHS = ("still", *DIRECTIONS, "rising", "falling", "arc", "circle", "wheel", "stir", "zigzag")
# Turns of the wrist, as a rotation vector in the hand's own frame.
TURNS = {"none": (0, 0, 0), "wave": (0, 0, 0.9), "twist": (0, 1.9, 0), "nod": (-1.1, 0, 0)}
SIZES = {"small": 0.09, "medium": 0.18, "large": 0.32}
TWO_HANDED = ("mirrored", "alternating", "parallel", "supported")

# The (fingers, palm) directions that a wrist takes without strain.
ORIENTATIONS = (
    *(("up", palm) for palm in ("forward", "forward", "back", "inward")),
    *(("inward", palm) for palm in ("back", "back", "down", "up")),
    *(("forward", palm) for palm in ("down", "up", "inward")),
)


@dataclass(frozen=True)
class Sign:
    """One gesture.

    Attributes:
        shape: a key of `SHAPES`.
        place: a key of `PLACES`, the middle of the movement.
        path: one of `PATHS`. A repeated path that is not closed goes there and back.
        fingers: where straight fingers would point, a key of `DIRECTIONS`.
        palm: where the palm faces, at a right angle to `fingers`.
        hands: `right`, `left` or one of `TWO_HANDED`. When `supported`, the left palm lies still
            under the right hand.
        end_shape: the shape that the hand changes to as it moves.
        turn: a key of `TURNS`.
        size: the path's length, a key of `SIZES`.
        repetitions: how often the movement is made.
        hold: seconds for which the last pose is held.
    """

    shape: str
    place: str
    path: str = "still"
    fingers: str = "up"
    palm: str = "forward"
    hands: str = "right"
    end_shape: str | None = None
    turn: str = "none"
    size: str = "medium"
    repetitions: int = 1
    hold: float = 0.0

    @property
    def is_pose(self) -> bool:
        """Whether nothing moves once the hands are in place."""
        return self.path == "still" and self.turn == "none" and self.end_shape is None


def pick(rng: np.random.Generator, options: Sequence[T]) -> T:
    """One of the options, as its own type, where `rng.choice` would give a numpy one."""
    return options[int(rng.integers(len(options)))]


def random_sign(rng: np.random.Generator) -> Sign:
    """A sign that a person could make, out of some millions."""
    shape, end_shape = (str(name) for name in rng.choice(list(SHAPES), 2, replace=False))
    fingers, palm = pick(rng, ORIENTATIONS)
    hands = pick(rng, TWO_HANDED) if rng.random() < 0.45 else "right"
    places = ("chest", "front") if hands == "supported" else tuple(PLACES)
    path = "still" if rng.random() < 0.25 else pick(rng, PATHS[1:])
    turn = pick(rng, tuple(TURNS)[1:]) if rng.random() < 0.25 else "none"
    changes_shape = rng.random() < 0.25
    if path == "still" and turn == "none" and not changes_shape:
        return Sign(shape, pick(rng, places), path, fingers, palm, hands, hold=0.3)
    return Sign(
        shape,
        pick(rng, places),
        path,
        fingers,
        palm,
        hands,
        end_shape if changes_shape else None,
        turn,
        size=pick(rng, tuple(SIZES)),
        repetitions=pick(rng, (1, 1, 1, 2, 2, 3)),
        hold=pick(rng, (0.0, 0.0, 0.0, 0.2)),
    )
