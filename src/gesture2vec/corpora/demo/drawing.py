"""A skeleton to a picture of a person, real enough for MediaPipe's networks."""

from collections.abc import Iterator
from functools import lru_cache, partial

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from gesture2vec.corpora.demo.hands import Array
from gesture2vec.corpora.demo.signers import Colour, Looks, Signer
from gesture2vec.skeleton import Clip
from gesture2vec.skeleton.known import MEDIAPIPE_75, SIDES

Picture = NDArray[np.uint8]
HEIGHT = 360
# OpenCV takes positions in fixed point, so that slow movement does not jump from pixel to pixel.
SHIFT = 4
TROUSERS, WHITE, DARK = (52, 58, 72), (246, 244, 240), (34, 26, 24)
PALM = [0, 1, 2, 5, 9, 13, 17]
# The right half of the shirt, from the collar down: shoulder widths across, trunk lengths down.
SHIRT = np.array([(0.16, -0.115), (0.5, -0.06), (0.54, 0.2), (0.42, 0.7), (0.46, 1.0)])


class Canvas:
    """A picture to paint on, with positions in picture heights and sizes in metres."""

    def __init__(self, picture: Picture, zoom: float) -> None:
        self.picture = picture
        self.zoom = zoom

    def _fixed(self, points: ArrayLike) -> NDArray[np.int32]:
        return (np.asarray(points)[..., :2] * (len(self.picture) << SHIFT)).astype(np.int32)

    def line(self, points: ArrayLike, width: float, colour: Colour) -> None:
        pixels = max(round(width * self.zoom * len(self.picture)), 1)
        cv2.polylines(
            self.picture, [self._fixed(points)], False, colour, pixels, cv2.LINE_AA, SHIFT
        )

    def polygon(self, points: ArrayLike, colour: Colour) -> None:
        cv2.fillPoly(self.picture, [self._fixed(points)], colour, cv2.LINE_AA, SHIFT)

    def oval(self, centre: Array, across: float, down: float, colour: Colour) -> None:
        self.polygon(centre[:2] + _CIRCLE * (across * self.zoom, down * self.zoom), colour)

    def limb(self, points: Array, width: float, colour: Colour) -> None:
        """A rounded, shaded tube."""
        self.line(points, width, shade(colour, 0.72))
        self.line(points, width * 0.8, shade(colour, 0.93))
        self.line(points - width * 0.06, width * 0.45, shade(colour, 1.03))


_CIRCLE = np.array([(np.cos(a), np.sin(a)) for a in np.linspace(0, 2 * np.pi, 32, endpoint=False)])


def shade(colour: Colour, light: float) -> Colour:
    """The colour in more or less light. Shadows keep more of their red, as they do on skin."""
    red, green, blue = (
        min(round(value * light**power), 255)
        for value, power in zip(colour, (0.85, 1.05, 1.1), strict=True)
    )
    return red, green, blue


def draw_clip(clip: Clip, signer: Signer, height: int = HEIGHT) -> Iterator[Picture]:
    """The clip's frames as 4:3 RGB pictures."""
    return (draw(points, signer, height) for points in clip.points.astype(float))


def draw(points: Array, signer: Signer, height: int = HEIGHT) -> Picture:
    """One frame's points (75, 3) as a 4:3 RGB picture."""
    canvas = Canvas(_wall(signer.looks.wall, height).copy(), signer.zoom)
    joint = dict(zip(MEDIAPIPE_75.joints, points, strict=True))
    _draw_trunk(canvas, joint, signer.looks)
    _draw_head(canvas, joint, signer.looks)
    far_to_near = sorted(SIDES, key=lambda side: -joint[f"{side}_wrist"][2])
    for side in far_to_near:
        shoulder, elbow, wrist = (joint[f"{side}_{at}"] for at in ("shoulder", "elbow", "wrist"))
        _draw_arm(canvas, shoulder, elbow, wrist, signer.looks)
    for side in far_to_near:
        _draw_hand(canvas, points[MEDIAPIPE_75.part(f"{side}_hand")], signer)
    return np.asarray(cv2.GaussianBlur(canvas.picture, (3, 3), 0), dtype=np.uint8)


@lru_cache(maxsize=8)
def _wall(colour: Colour, height: int) -> Picture:
    down, across = np.mgrid[:height, : height * 4 // 3] / height
    light = 1.03 - 0.2 * ((across - 0.55) ** 2 + (down - 0.3) ** 2)
    return np.clip(light[..., None] * colour, 0, 255).astype(np.uint8)


def _draw_trunk(canvas: Canvas, joint: dict[str, Array], looks: Looks) -> None:
    neck = (joint["left_shoulder"] + joint["right_shoulder"]) / 2
    head = (joint["left_ear"] + joint["right_ear"]) / 2
    across = joint["left_shoulder"] - joint["right_shoulder"]
    down = (joint["left_hip"] + joint["right_hip"]) / 2 - neck
    if looks.long_hair:
        canvas.oval(head + 0.05 * down, 0.112, 0.15, shade(looks.hair, 0.85))
    legs = np.array([(-0.45, 0.95), (0.45, 0.95), (0.5, 1.6), (-0.5, 1.6)])
    canvas.polygon(neck + legs @ [across, down], TROUSERS)
    outline = np.vstack([SHIRT, SHIRT[::-1] * (-1, 1)])
    canvas.polygon(neck + outline @ [across, down], shade(looks.shirt, 0.86))
    canvas.polygon(neck + (outline * (0.84, 1)) @ [across, down], looks.shirt)
    canvas.oval(neck - 0.1 * down, 0.07, 0.052, shade(looks.shirt, 0.7))
    canvas.oval(neck - 0.11 * down, 0.056, 0.044, shade(looks.skin, 0.9))
    canvas.line([head, neck - 0.13 * down], 0.088, shade(looks.skin, 0.86))


def _draw_head(canvas: Canvas, joint: dict[str, Array], looks: Looks) -> None:
    head = (joint["left_ear"] + joint["right_ear"])[:2] / 2
    skin = partial(shade, looks.skin)

    def near(name: str, *offsets: tuple[float, float]) -> Array:
        origin = head if name == "head" else joint[name][:2]
        return np.squeeze(origin + np.array(offsets) * canvas.zoom)

    canvas.oval(near("head", (0, -0.035)), 0.094, 0.097, looks.hair)
    for side in SIDES:
        canvas.oval(joint[f"{side}_ear"], 0.013, 0.025, skin(0.88))
    canvas.oval(head, 0.082, 0.11, skin(0.9))
    canvas.oval(near("head", (-0.003, -0.003)), 0.074, 0.103, looks.skin)
    canvas.oval(near("head", (-0.022, -0.092)), 0.06, 0.03, looks.hair)
    canvas.oval(near("head", (0.046, -0.083)), 0.034, 0.028, looks.hair)
    for eye in ("left_eye", "right_eye"):
        canvas.oval(near(eye, (0, -0.002)), 0.017, 0.0095, skin(0.7))
        canvas.oval(joint[eye], 0.015, 0.007, WHITE)
        canvas.oval(joint[eye], 0.0082, 0.008, DARK)
        canvas.line(near(eye, (-0.018, -0.02), (0, -0.025), (0.018, -0.02)), 0.004, looks.hair)
    canvas.line(near("nose", (0.006, -0.028), (0.012, 0.002)), 0.004, skin(0.88))
    canvas.line(near("nose", (-0.013, 0.006), (0, 0.012), (0.013, 0.006)), 0.004, skin(0.72))
    left, right = joint["mouth_left"][:2], joint["mouth_right"][:2]
    across = np.linspace(0, 1, 7)[:, None]
    smile = left + across * (right - left) + across * (1 - across) * (0, 0.036 * canvas.zoom)
    red, green, blue = skin(0.8)
    canvas.line(smile, 0.006, (red, green * 3 // 4, blue * 7 // 8))


def _draw_arm(canvas: Canvas, shoulder: Array, elbow: Array, wrist: Array, looks: Looks) -> None:
    top, cuff = shoulder + 0.06 * (elbow - shoulder), wrist + 0.3 * (elbow - wrist)
    canvas.limb(np.array([top, elbow]), 0.092, looks.shirt)
    canvas.limb(np.array([elbow, cuff]), 0.08, looks.shirt)
    canvas.line([top, elbow], 0.074, shade(looks.shirt, 0.97))  # hides the elbow's seam
    canvas.limb(np.array([cuff, wrist]), 0.06, looks.skin)


def _draw_hand(canvas: Canvas, hand: Array, signer: Signer) -> None:
    """The palm and each finger's two halves, the farthest first."""
    skin, width = signer.looks.skin, 0.235 * signer.palm_length

    def palm() -> None:
        hull = cv2.convexHull(hand[PALM, :2].astype(np.float32))[:, 0]
        rim = np.vstack([hull, hull[:1]])
        canvas.line(rim, width * 1.35, shade(skin, 0.78))
        canvas.line(rim, width * 1.15, shade(skin, 0.97))
        canvas.polygon(hull, skin)
        canvas.line([hand[0], 0.8 * hand[0] + 0.2 * hand[9]], 0.048, shade(skin, 0.98))

    def finger(joints: Array, thickness: float) -> None:
        # The outline starts a little way out, or it would cut the finger off from the palm.
        outline = np.vstack([0.6 * joints[0] + 0.4 * joints[1], joints[1:]])
        canvas.line(outline, thickness, shade(skin, 0.66))
        canvas.line(joints, thickness * 0.76, shade(skin, 0.96))
        canvas.line(joints, thickness * 0.36, shade(skin, 1.05))

    layers = [(hand[PALM, 2].mean(), partial(palm))]
    for root, girth in zip(range(1, 21, 4), (1.15, 1, 1, 0.96, 0.88), strict=True):
        for joints in (hand[root : root + 2], hand[root + 1 : root + 4]):
            layers.append((joints[:, 2].mean(), partial(finger, joints, width * girth)))
    for _, paint in sorted(layers, key=lambda layer: -layer[0]):
        paint()
