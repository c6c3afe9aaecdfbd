"""A video with the skeleton and the events drawn on it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from gesture2vec.formats.events import UNNAMED
from gesture2vec.formats.guards import printable
from gesture2vec.formats.video import Frame, read_frames, write_timed_video
from gesture2vec.skeleton import Clip, Event
from gesture2vec.skeleton.transforms import TIME_TOLERANCE

COLOURS = {"left_hand": (255, 170, 0), "right_hand": (0, 200, 255)}
BODY_COLOUR, BACKDROP = (235, 235, 235), (24, 26, 32)
CANVAS_HEIGHT, CANVAS_WIDTH = 480, 640
# Pillow's own font has no Greek. Linux, macOS and Windows each have one of these.
FONTS = ("DejaVuSans.ttf", "Arial Unicode.ttf", "arial.ttf")


def write_overlay(
    path: Path, clip: Clip, events: Sequence[Event], video: Path | None = None
) -> None:
    """Draw `clip` and `events` on `video`, or else on a plain backdrop."""
    if video:
        frames = read_frames(video)
    else:
        backdrop = np.full((CANVAS_HEIGHT, CANVAS_WIDTH, 3), BACKDROP, np.uint8)
        frames, clip = ((backdrop, float(seconds)) for seconds in clip.time), _fitted(clip)
    write_timed_video(path, _drawn(frames, clip, events), 1 / clip.frame_seconds)


def _drawn(
    frames: Iterator[tuple[Frame, float]], clip: Clip, events: Sequence[Event]
) -> Iterator[tuple[Frame, float]]:
    starts, ends = np.reshape([(e.start, e.end) for e in events], (-1, 2)).T - TIME_TOLERANCE
    colours = _edge_colours(clip)
    for frame, seconds in frames:
        picture = frame.copy()
        row = int(np.searchsorted(clip.time, seconds - TIME_TOLERANCE).clip(max=len(clip) - 1))
        _draw_bones(picture, clip.points[row][clip.layout.edge_indices, :2], colours)
        under_way = np.flatnonzero((starts <= seconds) & (seconds < ends)).tolist()
        if active := [events[index] for index in under_way]:
            picture = _captioned(picture, ", ".join(e.label or UNNAMED for e in active))
        yield picture, seconds


def _edge_colours(clip: Clip) -> list[tuple[int, int, int]]:
    part_of = {joint: part for part, joints in clip.layout.parts for joint in joints}
    return [COLOURS.get(part_of.get(joint, ""), BODY_COLOUR) for joint, _ in clip.layout.edges]


def _draw_bones(
    picture: Frame, bones: NDArray[np.float32], colours: list[tuple[int, int, int]]
) -> None:
    thickness = max(len(picture) // 240, 1)
    for bone, colour in zip(bones.clip(-10, 10) * len(picture), colours, strict=True):
        if not np.isnan(bone).any():
            start, end = bone.round().astype(int).tolist()
            cv2.line(picture, start, end, colour, thickness, cv2.LINE_AA)


def _captioned(picture: Frame, text: str) -> Frame:
    image, size = Image.fromarray(picture), max(len(picture) // 14, 10)
    ImageDraw.Draw(image).text(
        (size // 2, size // 2),
        printable(text)[:80],
        "white",
        _font(size),
        stroke_width=size // 10,
        stroke_fill="black",
    )
    return np.asarray(image)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)


def _fitted(clip: Clip) -> Clip:
    """The clip moved and scaled to fill the canvas, since skeleton files come in any unit."""
    seen = clip.points[~np.isnan(clip.points[..., :2]).any(axis=-1)]
    if not len(seen):
        return clip
    low, high = np.percentile(seen[:, :2], [0.5, 99.5], axis=0)
    canvas = np.array([CANVAS_WIDTH / CANVAS_HEIGHT, 1])
    scale = 0.85 * (canvas / np.maximum(high - low, 1e-6)).min()
    points = clip.points.copy()
    points[..., :2] = (points[..., :2] - (low + high) / 2) * scale + canvas / 2
    return Clip(points, clip.time, clip.layout)
