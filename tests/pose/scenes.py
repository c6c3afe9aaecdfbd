"""Drawn scenes whose true skeleton is known, for the tests that need pictures."""

from functools import cache

import cv2
import numpy as np

from gesture2vec.corpora.demo.drawing import draw_clip
from gesture2vec.corpora.demo.signers import numbered_signer
from gesture2vec.corpora.demo.takes import take
from gesture2vec.skeleton.transforms import crop, resample

RATE = 15
SIGNER = 3
LEFT, RIGHT = slice(33, 54), slice(54, 75)


def pictures(clip, signer=SIGNER, **size):
    return list(draw_clip(clip, numbered_signer(signer), **size))


def timed(frames, rate=RATE):
    return [(frame, index / rate) for index, frame in enumerate(frames)]


@cache
def open_palm(signer=SIGNER):
    """The true skeleton and the pictures of a right hand that is held up."""
    recording = take("palm", signer, [0.1, "stop", 0.1])
    (event,) = recording.events
    clip = resample(crop(recording.clip, event.start, event.start + 0.5), RATE)
    return clip, pictures(clip, signer)


def middle_of(label, signer):
    """The true skeleton of a gesture's middle 0.4 seconds."""
    recording = take("c", signer, [0.1, label, 0.1])
    (event,) = recording.events
    middle = (event.start + event.end) / 2
    return resample(crop(recording.clip, middle - 0.2, middle + 0.2), RATE)[:6]


def close_up(frames, hand):
    """Pictures that a hand fills, and the hand's (frames, 21, 2) points in them."""
    pixels = hand[..., :2] * len(frames[0])
    zoom = 200 / np.ptp(pixels, axis=1).max()
    shift = (210, 180) - zoom * pixels.mean(axis=(0, 1))
    matrix = np.column_stack([zoom * np.eye(2), shift])
    return [cv2.warpAffine(f, matrix, (420, 360)) for f in frames], (zoom * pixels + shift) / 360


def passed_by(frames, scale, in_front):
    """The pictures, with someone else crossing from the left to the right."""
    (other,) = pictures(take("passing", 5, [0.5, "stop"]).clip[:1], signer=5)
    height, width = other.shape[:2]
    outline, scene = _figure(other).astype(np.uint8), []
    for ours, x in zip(frames, np.linspace(-0.8, 0.8, len(frames)) * width, strict=True):
        move = np.array([[scale, 0, x + (1 - scale) * width / 2], [0, scale, (1 - scale) * height]])
        covered = cv2.warpAffine(outline, move, (width, height)) > 0
        covered &= in_front | ~_figure(ours)
        passing = cv2.warpAffine(other, move, (width, height))
        scene.append(np.where(covered[..., None], passing, ours))
    return scene


def _figure(picture):
    """The drawn person's pixels: what a fill from the wall's corners does not reach."""
    wall = np.zeros((picture.shape[0] + 2, picture.shape[1] + 2), dtype=np.uint8)
    for corner in ((0, 0), (picture.shape[1] - 1, 0)):
        cv2.floodFill(picture.copy(), wall, corner, 0, (2, 2, 2), (2, 2, 2))
    return wall[1:-1, 1:-1] == 0


def distances(a, b):
    """How far apart two sets of points are in the picture's plane; NaN where either is missing."""
    return np.linalg.norm((a - b)[..., :2], axis=-1)
