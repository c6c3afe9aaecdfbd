"""Stock MediaPipe Holistic, in a process of its own because it pins old libraries."""

import struct
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gesture2vec.errors import InputError
from gesture2vec.pose.estimators import Estimator
from gesture2vec.pose.region import Frame
from gesture2vec.skeleton.known import MEDIAPIPE_75

SERVER = Path(__file__).with_name("holistic_server.py")
ANSWER_BYTES = 75 * 3 * 4


class Holistic(Estimator):
    """Sends frames to `holistic_server.py`, run by an interpreter that has mediapipe."""

    layout = MEDIAPIPE_75

    def __init__(self, python: str | None = None) -> None:
        self._python = python or sys.executable
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as the process)
        try:
            self.process = subprocess.Popen(
                [str(Path(self._python).expanduser()), "-I", str(SERVER)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
            )
        except OSError as error:
            raise self._missing(str(error.strerror)) from error
        try:
            self.reset()
        except RuntimeError as error:
            raise self._missing(str(error)) from error

    def _missing(self, cause: str) -> InputError:
        self._log.close()
        return InputError(
            f"{self._python}: cannot run stock Holistic ({cause}); install mediapipe==0.10.21 "
            "in a venv with Python 3.12 or older, and give its python in the estimator's settings"
        )

    def reset(self) -> None:
        self._ask(np.empty((0, 0, 3), dtype=np.uint8))

    def _estimate(self, frame: Frame, seconds: float) -> NDArray[np.float32]:
        aspect = frame.shape[1] / frame.shape[0]  # MediaPipe divides x and z by the width
        return self._ask(frame) * np.array([aspect, 1, aspect], dtype=np.float32)

    def _ask(self, frame: Frame) -> NDArray[np.float32]:
        assert self.process.stdin and self.process.stdout
        with suppress(OSError):  # a dead server shows in its answer
            self.process.stdin.write(struct.pack("II", *frame.shape[:2]) + frame.tobytes())
            self.process.stdin.flush()
        answer = self.process.stdout.read(ANSWER_BYTES)
        if len(answer) < ANSWER_BYTES:
            self.process.communicate()
            self._log.seek(0)
            last_words = self._log.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise RuntimeError(last_words or "the process ended")
        return np.frombuffer(answer, dtype=np.float32).reshape(75, 3)

    def close(self) -> None:
        if self.process.returncode is None:
            self.process.communicate()
        self._log.close()
