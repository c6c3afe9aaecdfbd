"""Runs stock Holistic for `holistic.py`, in an environment that need not have this package.

A request is a frame's height, width and RGB bytes; an empty frame starts a new video. The answer
is (75, 3) float32 in MediaPipe's units.
"""

import struct
import sys

import numpy as np

PARTS = {"pose_landmarks": 0, "left_hand_landmarks": 33, "right_hand_landmarks": 54}


def serve() -> None:
    from mediapipe.python.solutions.holistic import Holistic

    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    with Holistic(model_complexity=1) as holistic:
        used = False
        while header := requests.read(8):
            height, width = struct.unpack("II", header)
            points = np.full((75, 3), np.nan, dtype=np.float32)
            if height:
                pixels = np.frombuffer(requests.read(height * width * 3), dtype=np.uint8)
                result = holistic.process(pixels.reshape(height, width, 3))
                for part, first in PARTS.items():
                    if found := getattr(result, part):
                        joints = [(joint.x, joint.y, joint.z) for joint in found.landmark]
                        points[first : first + len(joints)] = joints
            elif used:
                holistic.reset()
            used = bool(height)
            answers.write(points.tobytes())
            answers.flush()


if __name__ == "__main__":
    serve()
