"""Arm movement to the 75 points that a camera sees."""

import numpy as np
from scipy.spatial.transform import Rotation

from gesture2vec.corpora.demo.hands import Array, hand_points, unit
from gesture2vec.corpora.demo.motion import ANGLES, MIRROR, ROTATION, WRIST
from gesture2vec.corpora.demo.signers import Signer
from gesture2vec.skeleton.known import HAND, MEDIAPIPE_75, SIDES

CAMERA_DISTANCE = 2.2
# The right side, in metres from between the shoulders. `*` stands for the side.
HEAD = {
    "nose": (0, -0.185, -0.11),
    "*_eye_inner": (-0.02, -0.222, -0.085),
    "*_eye": (-0.035, -0.222, -0.085),
    "*_eye_outer": (-0.05, -0.222, -0.08),
    "*_ear": (-0.083, -0.205, 0),
    "mouth_*": (-0.027, -0.146, -0.085),
}
LEG = {
    "*_hip": (-0.11, 0.52, 0),
    "*_knee": (-0.11, 0.94, -0.02),
    "*_ankle": (-0.11, 1.33, 0.03),
    "*_heel": (-0.11, 1.38, 0.06),
    "*_foot_index": (-0.13, 1.41, -0.12),
}
# The body has a rough hand of its own.
ON_HAND = {
    "*_wrist": "wrist",
    "*_pinky": "pinky_mcp",
    "*_index": "index_mcp",
    "*_thumb": "thumb_ip",
}


def body_points(movement: Array, time: Array, signer: Signer, rng: np.random.Generator) -> Array:
    """The skeleton (frames, 75, 3) in picture heights, swaying a little as people do."""
    points = np.empty((len(time), len(MEDIAPIPE_75.joints), 3))
    head_shift = 0.005 * _drift(time, rng)
    for index, side in enumerate(SIDES):
        flip = MIRROR if side == "left" else np.ones(3)
        arm = movement[:, index].copy()
        arm[:, WRIST] += 0.004 * _drift(time, rng)
        joints = {name: at + head_shift * flip for name, at in HEAD.items()} | _limbs(arm, signer)
        for name, position in joints.items():
            points[:, MEDIAPIPE_75.joints.index(name.replace("*", side))] = position * flip
    return _photograph(points, 0.012 * _drift(time, rng), signer)


def _limbs(arm: Array, signer: Signer) -> dict[str, Array]:
    axes = Rotation.from_quat(arm[:, ROTATION]).as_matrix()
    shoulder = np.array([-signer.shoulder_width / 2, 0, 0])
    elbow, wrist = _reach(shoulder, arm[:, WRIST], axes[..., 1], signer.arm_length)
    hand = wrist[:, None] + signer.palm_length * hand_points(arm[:, ANGLES]) @ axes.swapaxes(1, 2)
    return (
        {"*_shoulder": shoulder, "*_elbow": elbow}
        | {name: np.array(position) for name, position in LEG.items()}
        | {name: hand[:, HAND.index(joint)] for name, joint in ON_HAND.items()}
        | {f"*_hand_{joint}": hand[:, index] for index, joint in enumerate(HAND)}
    )


def _reach(shoulder: Array, target: Array, fingers: Array, length: float) -> tuple[Array, Array]:
    """The elbow and the wrist of an arm of two equal bones that reaches for `target`."""
    direction = unit(target - shoulder)
    span = np.minimum(np.linalg.norm(target - shoulder, axis=1, keepdims=True), 0.99 * length)
    # The elbow hangs down and out, and gives way so that the wrist need not bend far.
    pull = np.array([-0.45, 1, 0.35]) - 0.45 * fingers
    bulge = unit(pull - direction * (pull * direction).sum(axis=1, keepdims=True))
    elbow = shoulder + direction * span / 2 + bulge * np.sqrt(length**2 - span**2) / 2
    return elbow, shoulder + direction * span


def _drift(time: Array, rng: np.random.Generator) -> Array:
    """Slow, smooth wandering (frames, 3) of about unit size."""
    cycles = time[:, None, None] * rng.uniform(0.1, 0.6, (3, 2)) + rng.random((3, 2))
    return np.sin(2 * np.pi * cycles).sum(axis=-1)


def _photograph(points: Array, sway: Array, signer: Signer) -> Array:
    hips = np.array([0, LEG["*_hip"][1], 0])
    lean = Rotation.from_rotvec(sway + np.array([0, signer.yaw, 0])).as_matrix()
    points = (points - hips) @ lean.swapaxes(1, 2) + hips
    points *= signer.zoom * CAMERA_DISTANCE / (CAMERA_DISTANCE + points[..., 2:])
    points[..., :2] += signer.centre
    for side in SIDES:
        hand = MEDIAPIPE_75.part(f"{side}_hand")
        points[:, hand, 2] -= points[:, hand[:1], 2]
    return points
