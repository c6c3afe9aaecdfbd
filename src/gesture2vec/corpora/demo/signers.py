"""The people: their build, their way of signing, their looks and how the camera sees them."""

from dataclasses import dataclass, replace

import numpy as np

Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Looks:
    """What only the drawing needs. Colours are RGB."""

    skin: Colour
    hair: Colour
    shirt: Colour
    wall: Colour
    long_hair: bool


LOOKS = (
    Looks((226, 172, 138), (74, 48, 36), (38, 112, 128), (226, 232, 236), long_hair=True),
    Looks((172, 118, 84), (30, 26, 26), (58, 78, 138), (232, 228, 218), long_hair=False),
    Looks((230, 178, 150), (164, 112, 58), (62, 104, 76), (176, 196, 216), long_hair=False),
    Looks((140, 94, 68), (26, 22, 22), (206, 216, 228), (168, 196, 200), long_hair=True),
    Looks((214, 164, 120), (36, 30, 30), (92, 66, 128), (222, 230, 220), long_hair=True),
    Looks((232, 182, 152), (128, 126, 126), (56, 62, 74), (206, 214, 226), long_hair=False),
    Looks((194, 140, 102), (52, 36, 28), (44, 98, 160), (230, 226, 232), long_hair=False),
)


@dataclass(frozen=True)
class Signer:
    """One person in front of one camera. Lengths are metres, and angles radians."""

    looks: Looks = LOOKS[0]
    shoulder_width: float = 0.37
    arm_length: float = 0.57
    palm_length: float = 0.105
    speed: float = 1.0
    reach: float = 1.0  # how large their movements are
    sloppiness: float = 1.0  # how much one performance differs from the next
    offset: tuple[float, ...] = (0, 0, 0)  # where they sign, from the usual place
    tilt: tuple[float, ...] = (0, 0, 0)  # how they hold their wrists, a rotation vector
    rest_height: float = 0.6  # of resting palms, below the shoulders
    yaw: float = 0.0
    zoom: float = 0.95  # picture heights a metre
    centre: tuple[float, ...] = (0.667, 0.44)  # between the shoulders, in picture heights


def random_signer(rng: np.random.Generator) -> Signer:
    """Someone who fits a 4:3 picture from the hips up."""
    return Signer(
        looks=LOOKS[rng.integers(len(LOOKS))],
        shoulder_width=rng.uniform(0.33, 0.41),
        arm_length=rng.uniform(0.54, 0.6),
        palm_length=rng.uniform(0.095, 0.112),
        speed=rng.uniform(0.82, 1.22),
        reach=rng.uniform(0.75, 1.2),
        sloppiness=rng.uniform(0.7, 1.4),
        offset=tuple(rng.normal(0, 0.02, 3)),
        tilt=tuple(rng.normal(0, 0.13, 3)),
        rest_height=rng.uniform(0.52, 0.64),
        yaw=rng.normal(0, 0.1),
        zoom=rng.uniform(0.88, 1.0),
        centre=(rng.uniform(0.61, 0.72), rng.uniform(0.42, 0.47)),
    )


def numbered_signer(number: int) -> Signer:
    """The same person for the same number, and other looks than the next six have."""
    signer = random_signer(np.random.default_rng(number))
    return replace(signer, looks=LOOKS[(number - 1) % len(LOOKS)])
