"""Finding people and palms in a whole picture, to start tracking them."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from gesture2vec.pose.region import Frame, Positions, Region, positions
from gesture2vec.pose.runtime import Network, sigmoid

MIN_SCORE = 0.5
SAME_OBJECT_OVERLAP = 0.3
# Below this score, a face may be a hand that is close to the camera.
SURE_SCORE = 0.7
# The detector misses a palm that fills the picture. It sees one in a view of this many palms.
PALMS_IN_VIEW = 12


class _Detection(NamedTuple):
    score: float
    centre: complex
    size: float
    keypoints: list[complex]


class _Detector:
    """A single-shot detector. `grids` lists each layer's stride and anchors a cell."""

    def __init__(self, network: Network, grids: dict[int, int]) -> None:
        self._network = network
        layers = []
        for stride, anchors in grids.items():
            cells = np.arange(stride / 2, network.pixels, stride)
            layers.append(np.repeat(cells + 1j * cells[:, None], anchors))
        self._anchors = np.concatenate(layers)

    def __call__(self, frame: Frame, margin: float = 1) -> Iterator[_Detection]:
        """Each object, the surest first, in a view that is `margin` times the picture's size."""
        whole, pixels = Region.around(frame), self._network.pixels
        view = Region(whole.centre, whole.across * margin)
        boxes, logits = self._network(view.crop(frame, pixels, cv2.BORDER_CONSTANT))
        scores = sigmoid(logits[:, 0])
        left = np.flatnonzero(scores >= MIN_SCORE)
        left = left[np.argsort(-scores[left], kind="stable")]
        while len(left):
            found = positions(boxes[left].reshape(len(left), -1, 2))  # centre, extent, keypoints
            at = np.delete(found, 1, axis=1) + self._anchors[left, None]
            same = _overlaps(at[:, 0], found[:, 1].real) > SAME_OBJECT_OVERLAP
            same[0] = True
            mean = np.average(at[same], axis=0, weights=scores[left][same]) / pixels
            size = np.average(found[same, 1].real, weights=scores[left][same]) / pixels
            centre, *keypoints = view.centre + view.across * (mean - (0.5 + 0.5j))
            yield _Detection(scores[left[0]], centre, size * view.size, keypoints)
            left = left[~same]


def _overlaps(centres: Positions, sides: NDArray[np.float64]) -> NDArray[np.float64]:
    """Intersection over union of upright squares with the first of them."""
    apart = centres - centres[0]
    shared = (sides + sides[0]) / 2 - abs(np.stack([apart.real, apart.imag]))
    area = np.clip(shared, 0, np.minimum(sides, sides[0])).prod(axis=0)
    return area / (sides**2 + sides[0] ** 2 - area)


def body_region(hips: complex, crown: complex) -> Region:
    """The square in which the body network expects a person."""
    return Region.upright(hips, 2.5 * (crown - hips))


class Person(NamedTuple):
    neck: complex
    region: Region


class Detectors:
    """People are found by their faces, and hands by their palms."""

    def __init__(self, threads: int) -> None:
        faces = Network("pose_detection", threads, (0, 1), black=-1)
        self._faces = _Detector(faces, {8: 2, 16: 2, 32: 6})
        self._palms = _Detector(Network("palm_detection_full", threads, (0, 1)), {8: 2, 16: 6})

    def people(self, frame: Frame) -> list[Person]:
        faces = list(self._faces(frame))
        doubtful = max((face.size for face in faces if face.score < SURE_SCORE), default=0)
        margin = max(PALMS_IN_VIEW * doubtful / Region.around(frame).size, 1)
        hands = self.hands(frame, margin) if doubtful else []
        return [
            Person(face.centre, body_region(*face.keypoints[:2]))
            for face in faces
            if face.score >= SURE_SCORE or all(hand.offsets(face.centre) > 0.55 for hand in hands)
        ]

    def hands(self, frame: Frame, margin: float) -> list[Region]:
        regions = []
        for _, centre, size, (wrist, _, knuckle, *_) in self._palms(frame, margin):
            up = size * np.exp(1j * np.angle(knuckle - wrist))
            regions.append(Region.upright(centre + up / 2, 2.6 * up))
        return regions
