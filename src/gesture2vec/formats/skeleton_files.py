"""Any file that holds one clip's skeletons, told apart by its name and columns."""

from pathlib import Path

import pyarrow.parquet as pq

from gesture2vec.errors import InputError
from gesture2vec.formats import kaggle
from gesture2vec.formats.guards import reading
from gesture2vec.formats.openpose_json import is_openpose_folder, read_openpose
from gesture2vec.formats.parquet import read_parquet, write_parquet
from gesture2vec.formats.pose_file import read_pose, write_pose
from gesture2vec.skeleton import Clip

SUFFIXES = (".parquet", ".pose")


def is_skeleton_file(path: Path) -> bool:
    return is_openpose_folder(path) if path.is_dir() else path.suffix.lower() in SUFFIXES


def read_skeleton_file(path: Path) -> Clip:
    """The clip in our Parquet, Kaggle's Parquet, a .pose file or a folder of OpenPose JSON."""
    if path.is_dir():
        return read_openpose(path)
    if path.suffix.lower() == ".pose":
        return read_pose(path)
    with reading(path, "a Parquet file", "export it again"):
        columns = pq.read_schema(path).names
    if "landmark_index" in columns:
        return kaggle.read_kaggle(path)
    if "x_right_hand_0" in columns:
        raise InputError(
            f"{path}: one column a landmark is not read; reshape it to {', '.join(kaggle.COLUMNS)}"
        )
    clips = list(read_parquet(path).values())
    if len(clips) != 1:
        raise InputError(f"{path}: it holds {len(clips)} clips, not one; give its corpus folder")
    return clips[0]


def write_skeleton_file(path: Path, clip: Clip) -> None:
    """Write our Parquet or a .pose file, as the name's ending says."""
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(
            f"{path}: unknown skeleton format; end the name in {' or '.join(SUFFIXES)}"
        )
    if path.suffix.lower() == ".pose":
        write_pose(path, clip)
    else:
        write_parquet(path, {path.stem: clip})
