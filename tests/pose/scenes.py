"""Drawn scenes whose true skeleton is known, for the tests that need pictures."""

from functools import cache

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


def distances(a, b):
    """How far apart two sets of points are in the picture's plane; NaN where either is missing."""
    return np.linalg.norm((a - b)[..., :2], axis=-1)
