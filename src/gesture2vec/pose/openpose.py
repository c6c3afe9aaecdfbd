"""OpenPose, through the Python binding of a user's own build."""

import sys
from importlib import import_module
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gesture2vec.errors import InputError
from gesture2vec.pose.estimators import Estimator
from gesture2vec.pose.people import Follower
from gesture2vec.pose.region import Frame
from gesture2vec.skeleton.known import OPENPOSE_67

BINDING = "pyopenpose" if sys.platform == "win32" else "openpose.pyopenpose"


class OpenPose(Estimator):
    """BODY_25 and both hands, without depth. OpenPose allows one of these a process."""

    layout = OPENPOSE_67

    def __init__(self, models: str | None = None) -> None:
        try:
            self._binding = import_module(BINDING)
        except ImportError as error:
            raise InputError(
                "pyopenpose is not installed; build OpenPose with BUILD_PYTHON by its own guide, "
                "and put its build/python folder on PYTHONPATH"
            ) from error
        folder = Path(models or "models").expanduser()
        if not (folder / "pose").is_dir():
            raise InputError(
                f"{folder}: OpenPose's weights are not there; "
                "give its models folder in the estimator's settings"
            )
        self._wrapper = self._binding.WrapperPython()
        # Everyone is kept: OpenPose's own choice of one person changes from frame to frame.
        self._wrapper.configure(
            {"model_folder": str(folder), "hand": True, "number_people_max": -1, "render_pose": 0}
        )
        self._wrapper.start()
        self.reset()

    def reset(self) -> None:
        self._follower = Follower()

    def _estimate(self, frame: Frame, seconds: float) -> NDArray[np.float32]:
        datum = self._binding.Datum()
        datum.cvInputData = np.ascontiguousarray(frame[..., ::-1])
        if not self._wrapper.emplaceAndPop(self._binding.VectorDatum([datum])):
            raise RuntimeError("OpenPose stopped working")
        parts = [] if datum.poseKeypoints is None else [datum.poseKeypoints, *datum.handKeypoints]
        people = np.concatenate(parts, axis=1) if parts else np.empty((0, 67, 3))
        points, _ = self._follower(people, seconds)
        return points / np.float32(len(frame))

    def close(self) -> None:
        self._wrapper.stop()
