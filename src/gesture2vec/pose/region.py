"""Rotated squares of a picture.

Positions are complex numbers x + iy in picture heights, so that one multiplication turns and
scales them.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

Frame = NDArray[np.uint8]  # (height, width, 3) RGB
Points = NDArray[np.float64]  # (joints, 3)
Positions = NDArray[np.complex128]


def positions(points: NDArray[np.floating]) -> Positions:
    """The x and y of points, as positions."""
    return points[..., 0] + np.complex128(1j) * points[..., 1]


@dataclass(frozen=True)
class Region:
    """A square: its centre, and the vector from its left side to its right side."""

    centre: complex
    across: complex

    @classmethod
    def upright(cls, centre: complex, up: complex, lift: float = 0.0) -> "Region":
        """The square whose bottom-to-top vector is `up`, moved `lift` sides in that direction."""
        return cls(complex(centre + lift * up), complex(1j * up))

    @classmethod
    def around(cls, frame: Frame) -> "Region":
        """The smallest square that holds a whole picture."""
        aspect = frame.shape[1] / frame.shape[0]
        return cls(complex(aspect, 1) / 2, max(aspect, 1))

    @property
    def size(self) -> float:
        return abs(self.across)

    def to_picture(self, inside: NDArray[np.floating]) -> Points:
        """Points given in the square's own units, 0 to 1, as points of the picture."""
        at = self.centre + self.across * (positions(inside) - (0.5 + 0.5j))
        return np.column_stack([at.real, at.imag, inside[:, 2:] * self.size])

    def offsets(self, at: Positions | complex) -> NDArray[np.float64]:
        """How far positions are from the centre along the farther axis; the edge is at 0.5."""
        inside = (np.asarray(at) - self.centre) / self.across
        return np.maximum(abs(inside.real), abs(inside.imag))

    def crop(self, frame: Frame, pixels: int, border: int = cv2.BORDER_REPLICATE) -> Frame:
        """The square's content, (pixels, pixels, 3), sampled as MediaPipe samples it."""
        step = self.across * len(frame) / pixels
        corner = (self.centre - self.across * (0.5 + 0.5j)) * len(frame)
        matrix = np.array(
            [[step.real, -step.imag, corner.real], [step.imag, step.real, corner.imag]]
        )
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        crop = cv2.warpAffine(frame, matrix, (pixels, pixels), flags=flags, borderMode=border)
        return np.asarray(crop, dtype=np.uint8)
