"""The folders that OpenPose's `--write_json` fills: one file a frame."""

import json
import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gesture2vec.errors import InputError
from gesture2vec.formats.guards import reading, visible_entries
from gesture2vec.pose.people import Follower
from gesture2vec.skeleton import Clip
from gesture2vec.skeleton.clip import ASSUMED_FRAME_SECONDS
from gesture2vec.skeleton.known import OPENPOSE_67

MAX_FRAME_BYTES = 16 * 2**20
JOINTS = {"pose_keypoints_2d": 25, "hand_left_keypoints_2d": 21, "hand_right_keypoints_2d": 21}

_FRAME_NAME = re.compile(r"(.*?)(\d{1,12})(?:_keypoints\.json)", re.IGNORECASE)


def is_openpose_folder(folder: Path) -> bool:
    return any(_FRAME_NAME.fullmatch(path.name) for path in visible_entries(folder))


def read_openpose(
    folder: Path, *, height: float = 1000, rate: float = 1 / ASSUMED_FRAME_SECONDS
) -> Clip:
    """One person, followed through the frames. The files store neither `height` nor `rate`."""
    files = _frame_files(folder)
    time = np.array(list(files)) / rate
    points = np.empty((len(files), len(OPENPOSE_67.joints), 3), np.float32)
    confidence = np.empty(points.shape[:2], np.float32)
    follow = Follower()
    for row, path in enumerate(files.values()):
        points[row], confidence[row] = follow(_people(path), time[row])
    return Clip(points / height, time, OPENPOSE_67, confidence)


def _frame_files(folder: Path) -> dict[int, Path]:
    """The files in order, by frame number, so that a missing one leaves a gap in time."""
    names = [name for path in visible_entries(folder) if (name := _FRAME_NAME.fullmatch(path.name))]
    if not names:
        raise InputError(f"{folder}: no <video>_<frame>_keypoints.json files; check the path")
    if len(videos := {name[1] for name in names}) > 1:
        raise InputError(
            f"{folder}: it mixes the frames of {len(videos)} videos; give each a folder"
        )
    return dict(sorted((int(name[2]), folder / name[0]) for name in names))


def _people(path: Path) -> NDArray[np.float32]:
    """(people, 67, x y confidence), in pixels."""
    with (
        reading(path, "OpenPose JSON", "run OpenPose again", MAX_FRAME_BYTES),
        np.errstate(over="ignore"),
    ):
        people = [_person(person) for person in json.loads(path.read_bytes())["people"]]
        joints = np.array(people, np.float32).reshape(len(people), len(OPENPOSE_67.joints), 3)
        if (abs(joints) > 1e6).any():
            raise InputError("a keypoint lies far outside any picture; run OpenPose again")
        return joints


def _person(person: dict[str, Any]) -> list[float]:
    if not JOINTS.keys() & person.keys():
        raise InputError("no pose_keypoints_2d; run OpenPose 1.3 or later")
    numbers: list[float] = []
    for key, joints in JOINTS.items():
        part = person.get(key) or [0] * (3 * joints)  # a part that was not asked for is empty
        if len(part) != 3 * joints:
            raise InputError(
                f"{key} has {len(part) // 3} joints, not {joints}; use the BODY_25 model"
            )
        numbers += part
    return numbers
