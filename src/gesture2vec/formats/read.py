"""One way in for everything that holds a skeleton or shows a person."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from gesture2vec.formats.skeleton_files import is_skeleton_file, read_skeleton_file
from gesture2vec.skeleton import Clip

if TYPE_CHECKING:
    from gesture2vec.pose.estimators import EstimatorSettings


def read(path: str | PathLike[str], estimator: "EstimatorSettings | None" = None) -> Clip:
    """The skeleton in a video, a folder of frames or a skeleton file."""
    path = Path(path)
    if is_skeleton_file(path):
        return read_skeleton_file(path)
    # Imported here, so that a skeleton file does not wait for the video libraries.
    from gesture2vec.formats.video import read_frames, video_files
    from gesture2vec.pose.estimators import EstimatorSettings, open_estimator

    video_files(path)  # a wrong path is refused before the networks are fetched
    with open_estimator(estimator or EstimatorSettings()) as opened:
        return opened.track(read_frames(path))
