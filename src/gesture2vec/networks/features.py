"""What encoders see of normalised points. This is where NaN ends."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from gesture2vec.networks.normalise import (
    HANDS_PER_SHOULDER_WIDTH,
    Normalise,
    Pick,
    PickHands,
    first_seen,
    hand_size,
    length,
    seen_mean,
)
from gesture2vec.networks.sampling import Sampling, sample
from gesture2vec.skeleton import Clip, Layout
from gesture2vec.skeleton.known import HAND, MEDIAPIPE_75, SIDES, hand_joints

# Each finger's first joint hangs on the wrist.
_PARENTS = [0 if joint % 4 == 1 else joint - 1 for joint in range(1, len(HAND))]
_BODY_JOINT_OF = {"thumb": "thumb", "index": "index", "middle": "index", "ring": "pinky"}
_LIMIT = 8.0  # a tracking glitch must not swamp a clip


def filled(values: Tensor) -> Tensor:
    """Zero for what is not seen."""
    return first_seen(values, 0.0).clamp(-_LIMIT, _LIMIT)


def seen(points: Tensor) -> Tensor:
    """1 where a point is seen and 0 elsewhere: (..., coordinates) to (..., 1)."""
    return (~points[..., :1].isnan()).to(points.dtype)


def change(values: Tensor) -> Tensor:
    """The step from the frame before, for (batch, frames, ...)."""
    return values - torch.cat([values[:, :1], values[:, :-1]], dim=1)


def finger_positions(hands: Tensor) -> Tensor:
    """Joints from the wrist in hand sizes, (..., 21, 3)."""
    return (hands - hands[..., :1, :]) / hand_size(hands)


class JointFeatures(nn.Module):
    """For graph encoders: (batch, frames, joints, channels).

    The thesis's channels are the positions, where a missing hand lies on the body joints that it
    is attached to. `detailed` adds movement, finger positions and whether the joint is seen.
    """

    def __init__(self, layout: Layout, detailed: bool) -> None:
        super().__init__()
        self.detailed = detailed
        self.channels = 9 if detailed else 3
        self.attachment = Pick(layout, *(_attachment(joint, layout) for joint in layout.joints))
        self.hands = PickHands(layout)
        hands = Layout("hands", (*hand_joints("left"), *hand_joints("right")), (), (), ())
        self.from_hands = Pick(hands, *layout.joints)

    def forward(self, points: Tensor) -> Tensor:
        positions = torch.where(points[..., :1].isnan(), self.attachment(points), points)
        if not self.detailed:
            return filled(positions)
        fingers = self.from_hands(finger_positions(self.hands(points)).flatten(2, 3))
        flat = positions[..., :2]
        # The body's depth is too noisy, and too often absent, to carry over between corpora.
        movement = [flat - seen_mean(flat, 1), 4 * change(flat)]
        return filled(torch.cat([flat, *movement, fingers[..., :2], seen(points)], dim=-1))


def _attachment(joint: str, layout: Layout) -> str:
    side, in_hand, name = joint.partition("_hand_")
    if not in_hand:
        return joint
    finger = name.partition("_")[0]
    on_body = f"{side}_{_BODY_JOINT_OF.get(finger, finger)}"
    return on_body if on_body in layout.joints else f"{side}_wrist"


class HandFeatures(nn.Module):
    """Each hand's shape and own movement, whatever the body does: (batch, frames, 2, channels).

    The left hand is reflected, so that one network reads both. With `lead_first` their order is
    by which is seen more, moves more and is higher, so that a mirror changes nothing.
    """

    channels = 20 * 3 + 20 * 3 + 9
    reflection: Tensor

    def __init__(self, layout: Layout, lead_first: bool = False) -> None:
        super().__init__()
        self.hands, self.lead_first = PickHands(layout), lead_first
        reflection = torch.tensor([[[-1.0, 1, 1]], [[1, 1, 1]]])
        self.register_buffer("reflection", reflection, persistent=False)

    def forward(self, points: Tensor) -> Tensor:
        hands = self.hands(points)
        size = hand_size(hands)
        unit = HANDS_PER_SHOULDER_WIDTH * seen_mean(size, 1, 2)[..., 0]
        fingers = finger_positions(hands) * self.reflection
        bones = filled(fingers[..., 1:, :] - fingers[..., _PARENTS, :])
        palm = hands[..., ::4, :2].mean(-2) / unit  # (batch, frames, 2, xy)
        reflection = self.reflection[:, 0, :2]
        step, apart = filled(10 * change(palm)), filled((palm - palm.flip(2)).tanh())
        parts = [
            fingers[..., 1:, :].flatten(-2),
            (bones / (length(bones) + 0.05)).flatten(-2),
            3 * (palm - seen_mean(palm, 1)) * reflection,
            step * reflection,
            2 * apart * reflection,
            3 * (size / seen_mean(size, 1)).log()[..., 0],
            seen(palm),
            seen(hands[..., 0, 2:]),
        ]
        features = filled(torch.cat(parts, dim=-1))
        if not self.lead_first:
            return features
        busy = seen(palm) * (1 + length(step).clamp(max=2)) - apart[..., 1:]
        left, right = busy.mean(1, keepdim=True).chunk(2, dim=2)
        return torch.where(left > right, features, features.flip(2))


class Arms(nn.Module):
    """The wrists, elbows and hands' directions in the picture, each (batch, frames, 2, xy).

    The body's own joints are preferred, since they do not come and go as a hand does.
    """

    def __init__(self, layout: Layout) -> None:
        super().__init__()
        names = ("wrist", "hand_wrist", "elbow", "index", "hand_index_mcp")
        self.joints = Pick(layout, *(f"{side}_{name}" for side in SIDES for name in names))

    def forward(self, points: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        joints = self.joints(points)[..., :2].unflatten(2, (2, -1))
        wrist, hand_wrist, elbow, index, knuckle = joints.unbind(3)
        pointing = first_seen(index - wrist, knuckle - hand_wrist)
        return first_seen(wrist, hand_wrist), elbow, pointing


class PathFeatures(nn.Module):
    """Where the arms are on the body, and how they move: (batch, frames, channels)."""

    channels = 2 * 12

    def __init__(self, layout: Layout) -> None:
        super().__init__()
        self.arms = Arms(layout)

    def forward(self, points: Tensor) -> Tensor:
        wrist, elbow, pointing = self.arms(points)
        features = [
            wrist,
            elbow,
            3 * (wrist - seen_mean(wrist, 1)),
            10 * change(wrist),
            pointing / (length(pointing) + 0.1),
            seen(wrist),
            seen(elbow),
        ]
        return filled(torch.cat(features, dim=-1).flatten(2))


def pose_features(clips: Sequence[Clip], frames: int = 16) -> NDArray[np.float32]:
    """The temporal encoder's input, (clips, frames, features), for methods with no network."""
    layout = MEDIAPIPE_75
    normalise, hands, path = Normalise(layout), HandFeatures(layout), PathFeatures(layout)
    batches = []
    for start in range(0, len(clips), 256):
        points = normalise(sample(clips[start : start + 256], layout, Sampling(frames=frames)))
        batches.append(torch.cat([hands(points).flatten(2), path(points)], dim=-1))
    return torch.cat(batches).numpy()
