"""Skeletons and gesture sets as the JSON that the page draws."""

import hashlib
import math
from dataclasses import asdict
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gesture2vec.recognition.gesture_set import GestureSet
from gesture2vec.skeleton import Clip, Layout
from gesture2vec.skeleton.known import MEDIAPIPE_75
from gesture2vec.skeleton.transforms import resample

Json = dict[str, Any]
MAX_VIDEO_BYTES = 4 * 2**30
REPLAY_RATE = 10
# The legs are mostly guessed, and the face and the rough hands would hide the real ones.
DRAWN_BODY = ("head", "neck", "spine", "shoulder", "elbow", "wrist", "hip")
EARS = ("left_ear", "right_ear")


def example_id(clip: Clip) -> str:
    """A name that stays right when another tab adds or deletes examples, as an index would not."""
    return hashlib.sha256(clip.points.tobytes()).hexdigest()[:16]


def points_view(points: NDArray[np.float32]) -> list[list[float] | None]:
    """One frame's x and y, with None where a joint is not seen."""
    rounded = points[:, :2].astype(float).round(4).tolist()
    return [None if math.isnan(x + y) else [x, y] for x, y in rounded]


@cache
def bones_view(layout: Layout) -> dict[str, list[list[int]]]:
    """The edges that are drawn, by part."""
    parts = {name: set(joints) for name, joints in layout.parts}
    if "body" in parts:
        parts["body"] = {j for j in parts["body"] if any(word in j for word in DRAWN_BODY)}
    return {
        name: [layout.indices(edge).tolist() for edge in layout.edges if set(edge) <= joints]
        for name, joints in parts.items()
    }


def replay_view(clip: Clip) -> Json:
    """An example, to be played as an animation."""
    frames = [points_view(points) for points in resample(clip, REPLAY_RATE).points]
    ears = [index for index, joint in enumerate(clip.layout.joints) if joint in EARS]
    return {"frames": frames, "bones": bones_view(clip.layout), "ears": ears}


def gestures_view(gestures: GestureSet) -> Json:
    """All that the page shows of a set."""
    return {
        "gestures": [
            {
                "label": label,
                "examples": [example_id(clip) for clip in gestures.examples(label)],
                "descriptions": gestures.descriptions(label),
            }
            for label in gestures
        ],
        "counter_examples": [example_id(clip) for clip in gestures.counter_examples],
        "advice": [asdict(advice) for advice in gestures.advice()],
        "sensitivity": gestures.sensitivity,
        "bones": bones_view(MEDIAPIPE_75),
        "max_video_bytes": MAX_VIDEO_BYTES,
        "can_describe": find_spec("sentence_transformers") is not None,
    }
