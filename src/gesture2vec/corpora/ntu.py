"""NTU RGB+D's `.skeleton` files (Shahroudy et al. 2016, Liu et al. 2020)."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray

from gesture2vec.errors import InputError
from gesture2vec.formats.guards import reading
from gesture2vec.skeleton import Clip, Sample
from gesture2vec.skeleton.known import NTU_25

RATE = 30
MAX_BYTES = 64 << 20
MAX_METRES = 10_000
NAME = re.compile(r"S\d{3}C\d{3}(?P<performer>P\d{3})R\d{3}(?P<action>A\d{3})")
SHOULDERS = NTU_25.indices(("left_shoulder", "right_shoulder"))
# A joint's line: x y z, two in the depth picture, two in colour, a quaternion, a tracking state.
JOINT_FIELDS = 12

Points = NDArray[np.float64]


def skeleton_files(folder: Path) -> list[Path]:
    """The `.skeleton` files at any depth of a folder."""
    return sorted(path for path in folder.rglob("*.skeleton") if not path.name.startswith("."))


def read_ntu(folder: Path) -> list[Sample]:
    """A sample a file, labelled A001 to A120. Some of NTU's files show nobody, and are left out."""
    paths = skeleton_files(folder)
    names = [NAME.fullmatch(path.stem) for path in paths]
    if None in names:
        raise InputError(f"{paths[names.index(None)]}: name it as NTU does, SsssCcccPpppRrrrAaaa")
    clips = Parallel(n_jobs=-1 if len(paths) > 500 else 1)(map(delayed(read_skeleton), paths))
    return [
        Sample(name[0], clip, name["action"], name["performer"])
        for name, clip in zip(names, clips, strict=True)
        if name and clip is not None
    ]


def read_skeleton(path: Path) -> Clip | None:
    """The body that moves most, turned to face the camera; None when there is nobody."""
    with reading(path, "an NTU skeleton file", "unpack it again", MAX_BYTES):
        lines = iter([line for line in path.read_text("utf-8-sig").splitlines() if line.strip()])
        frames = int(next(lines))
        tracks: dict[str, dict[int, Points]] = defaultdict(dict)
        for frame in range(frames):
            for body, joints in _bodies(lines):
                tracks[body][frame] = joints
        if not tracks:
            return None
        track = max(tracks.values(), key=_movement)
        points = np.full((frames, len(NTU_25.joints), 3), np.nan)
        # A Kinect's x and y point the other way from ours.
        points[list(track)] = _facing_the_camera(np.stack(list(track.values())) * [-1, -1, 1])
        return Clip(points, np.arange(frames) / RATE, NTU_25)


def _bodies(lines: Iterator[str]) -> list[tuple[str, Points]]:
    bodies = []
    for _ in range(int(next(lines))):
        body, count = next(lines).split()[0], int(next(lines))
        rows = np.array([line.split() for line in islice(lines, count)], dtype=np.float64)
        rows = rows.reshape(len(NTU_25.joints), JOINT_FIELDS)
        if (abs(rows[:, :3]) > MAX_METRES).any():
            raise ValueError(f"a joint is more than {MAX_METRES} m away")
        bodies.append((body, np.where(rows[:, -1:] > 0, rows[:, :3], np.nan)))
    return bodies


def _movement(track: dict[int, Points]) -> float:
    return float(np.ma.masked_invalid(list(track.values())).var(0).filled(0).sum())


def _facing_the_camera(points: Points) -> Points:
    """NTU films from three sides, and "forward" must mean the same in all."""
    left, right = points[:5, SHOULDERS].swapaxes(0, 1)
    x, _, z = np.nansum(left - right, axis=0)
    angle = np.arctan2(z, x)
    cos, sin = np.cos(angle), np.sin(angle)
    return points @ np.array([[cos, 0, -sin], [0, 1, 0], [sin, 0, cos]])
