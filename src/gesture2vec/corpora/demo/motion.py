"""Signs to arm movement.

Movement is an array (frames, 2, 25): the left arm, then the right, each as its wrist's position,
its hand's rotation as a quaternion, and its `Shape.angles`. The left arm is stored as its mirror
image, so that one set of formulas serves both.
"""

import numpy as np
from scipy.spatial.transform import Rotation

from gesture2vec.corpora.demo.hands import SHAPES, Array, unit
from gesture2vec.corpora.demo.signers import Signer
from gesture2vec.corpora.demo.signs import DIRECTIONS, PLACES, SIZES, TURNS, Sign

WRIST, ROTATION, ANGLES = slice(0, 3), slice(3, 7), slice(7, 25)
MIRROR = np.array([-1, 1, 1])
DIAGONALS = {"rising": (-0.7, -0.7, 0), "falling": (-0.7, 0.7, 0)}
CIRCLES = {"circle": ("up", "inward"), "wheel": ("up", "forward"), "stir": ("back", "inward")}
# Signers turn an edge-on hand a little, so that its shape can be read.
TO_THE_VIEWER = np.array([0, 0, -0.5])
STROKE_SECONDS, REPETITION_SECONDS = 0.5, 0.28


def stroke(sign: Sign, signer: Signer, rng: np.random.Generator, rate: float) -> Array:
    """One performance of a sign, without the way there and back."""
    seconds = STROKE_SECONDS + REPETITION_SECONDS * (sign.repetitions - 1)
    seconds *= (1.4 if sign.path in (*CIRCLES, "zigzag") else 1) * rng.uniform(0.85, 1.15)
    frames = max(round((seconds + sign.hold) / signer.speed * rate), 3)
    progress = np.minimum(np.linspace(0, 1 + sign.hold / seconds, frames), 1)
    progress **= rng.uniform(0.85, 1.15)
    size = SIZES[sign.size] * signer.reach * rng.uniform(0.85, 1.15)
    shift = signer.offset + rng.normal(0, 0.018 * signer.sloppiness, 3)
    place = PLACES[sign.place] + shift
    if sign.hands in ("mirrored", "alternating", "parallel"):
        # Hands that move together keep to their own sides, so that they never pass through.
        sideways = np.abs(_path(sign.path, progress, sign.repetitions, lag=0)[:, 0]).max()
        place[0] = min(place[0], -0.09 - size * sideways * (sign.hands != "parallel"))

    def arm(lag: int = 0, axes: Array | int = 1) -> Array:
        path = size * axes * _path(sign.path, progress, sign.repetitions, lag)
        return _arm(sign, place, path, _swing(progress, sign.repetitions, lag), signer, rng)

    if sign.hands in ("right", "left"):
        arms = [rest(signer, frames)[:, 0], arm()]
        return np.stack(arms if sign.hands == "right" else arms[::-1], axis=1)
    if sign.hands == "supported":
        support = Sign("flat", sign.place, fingers="inward", palm="up")
        below = np.array([-0.02, place[1] + 0.08 + size / 2, place[2]])
        left = _arm(support, below, np.zeros((frames, 3)), progress, signer, rng)
    else:
        left = arm(int(sign.hands == "alternating"), MIRROR if sign.hands == "parallel" else 1)
    return np.stack([left, arm()], axis=1)


def rest(signer: Signer, frames: int) -> Array:
    """Both arms hanging loosely."""
    wrist = [-0.55 * signer.shoulder_width, signer.rest_height - 0.06, -0.1]
    rotation = _rotation(unit(np.array([0.2, 1, -0.3])), np.array([0.6, 0, 0.8]))
    return np.tile(np.r_[wrist, rotation.as_quat(), SHAPES["relaxed"].angles], (frames, 2, 1))


def transition(start: Array, end: Array, signer: Signer, rate: float) -> Array:
    """The frames between two poses (2, 25). A longer way takes longer."""
    distance = np.linalg.norm((end - start)[:, WRIST], axis=1, keepdims=True)
    frames = max(round((0.2 + 0.28 * float(distance.max())) / signer.speed * rate), 1)
    end = end.copy()
    # A quaternion and its negative are one rotation; blending the nearer takes the short way.
    agreement = (start[:, ROTATION] * end[:, ROTATION]).sum(axis=1, keepdims=True)
    end[:, ROTATION] *= np.where(agreement < 0, -1, 1)
    share = _swing(np.linspace(0, 1, frames + 2)[1:-1], 1, lag=0)[:, None, None]
    poses = start + share * (end - start)
    poses[..., 2:3] -= 0.8 * distance * share * (1 - share)  # around the body, not through it
    return poses


def _arm(
    sign: Sign, place: Array, path: Array, swing: Array, signer: Signer, rng: np.random.Generator
) -> Array:
    fingers = np.array(DIRECTIONS[sign.fingers], dtype=float)
    tilt = Rotation.from_rotvec(signer.tilt + rng.normal(0, 0.11 * signer.sloppiness, 3))
    turn = Rotation.from_rotvec(np.outer(swing - 0.5, TURNS[sign.turn]))
    rotation = tilt * _rotation(fingers, DIRECTIONS[sign.palm] + TO_THE_VIEWER) * turn
    first, last = SHAPES[sign.shape].angles, SHAPES[sign.end_shape or sign.shape].angles
    angles = first + np.outer(swing, last - first) + rng.normal(0, 0.06 * signer.sloppiness, 18)
    wrist = place - 0.6 * signer.palm_length * fingers + tilt.apply(path)
    return np.hstack([wrist, rotation.as_quat(), angles])


def _rotation(fingers: Array, palm: Array) -> Rotation:
    thumb = unit(np.cross(fingers, palm))
    return Rotation.from_matrix(np.stack([thumb, fingers, np.cross(thumb, fingers)], axis=1))


def _swing(progress: Array, repetitions: int, lag: int) -> Array:
    """From 0 to 1 smoothly, and back and forth again for each repetition; from 1 with a lag."""
    return (1 - np.cos(np.pi * (progress * (2 * repetitions - 1) + lag))) / 2


def _path(name: str, progress: Array, repetitions: int, lag: int) -> Array:
    """Offsets (frames, 3) along a path of size one, around its middle."""
    along = _swing(progress, repetitions, lag) - 0.5
    if name in CIRCLES:
        angle = np.pi * (2 * repetitions * progress + lag)
        axes = np.array([DIRECTIONS[axis] for axis in CIRCLES[name]])
        return np.stack([np.cos(angle), np.sin(angle)], axis=1) @ axes / 2
    if name == "arc":
        return np.stack([-along, 2 * along**2 - 0.25, 0 * along], axis=1)
    if name == "zigzag":
        return np.stack([0.35 * np.sin(3 * np.pi * along), along, 0 * along], axis=1)
    return np.outer(along, (DIRECTIONS | DIAGONALS).get(name, (0, 0, 0)))
