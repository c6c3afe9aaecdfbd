"""The ready skeletons of GSL's clips that AI4Bharat's OpenHands published."""

import pickle
from pathlib import Path
from typing import Any

import numpy as np

from gesture2vec.formats.guards import reading
from gesture2vec.skeleton import Clip

ASPECT = 648 / 480
MAX_BYTES = 64 * 2**20


class ArraysOnly(pickle.Unpickler):
    """Builds numpy arrays and plain containers. Any other pickle could run a program."""

    def find_class(self, module: str, name: str) -> Any:
        allowed = {
            ("numpy", "ndarray"),
            ("numpy", "dtype"),
            ("numpy._core.multiarray", "_reconstruct"),
            ("numpy._core.numeric", "_frombuffer"),
        }
        module = module.replace("numpy.core", "numpy._core")
        if (module, name) not in allowed:
            raise pickle.UnpicklingError(f"it holds {module}.{name}, and only arrays are allowed")
        return super().find_class(module, name)


def read_pose(path: Path, rate: float) -> Clip:
    """One clip's `.pkl`, from MediaPipe's own units to picture heights."""
    with reading(path, "a skeleton", "download GSL.zip again", MAX_BYTES), path.open("rb") as file:
        keypoints = np.asarray(ArraysOnly(file).load()["keypoints"], dtype=np.float32)
        points = keypoints * np.array([ASPECT, 1, ASPECT])
        points[(keypoints == 0).all(axis=-1)] = np.nan
        return Clip(points, np.arange(len(points)) / rate)
