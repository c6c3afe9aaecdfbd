"""Take the camera's position and distance out of points. NaN stays NaN."""

import torch
from torch import Tensor, nn

from gesture2vec.skeleton import Layout
from gesture2vec.skeleton.known import HAND, SIDES, hand_joints

HANDS_PER_SHOULDER_WIDTH = 3.6
_KNUCKLES = [HAND.index(f"{finger}_mcp") for finger in ("index", "middle", "ring", "pinky")]


def seen_mean(values: Tensor, *dims: int) -> Tensor:
    """The mean over `dims` of what is not NaN, keeping them; NaN where nothing is seen."""
    missing = values.isnan()
    count = (~missing).to(values.dtype).sum(dims, keepdim=True)
    return values.masked_fill(missing, 0).sum(dims, keepdim=True) / count


def first_seen(preferred: Tensor, fallback: Tensor | float) -> Tensor:
    """`preferred` where it is not NaN, `fallback` elsewhere."""
    return torch.where(preferred.isnan(), fallback, preferred)


def length(vectors: Tensor) -> Tensor:
    """The length along the last axis, which is kept."""
    return vectors.square().sum(-1, keepdim=True).sqrt()


def hand_size(hands: Tensor) -> Tensor:
    """From the wrist to the knuckles in the picture: (..., 21, 3) to (..., 1, 1).

    A palm that points at the camera looks short, and then its width stands in.
    """
    knuckles = hands[..., _KNUCKLES, :2]
    long = length(knuckles - hands[..., :1, :2]).mean(-2, keepdim=True)
    wide = length(knuckles[..., :1, :] - knuckles[..., -1:, :])
    return long.maximum(1.5 * wide).clamp(min=1e-6)


class Pick(nn.Module):
    """Joints by name: (..., joints, 3) to (..., names, 3), NaN for those the layout lacks."""

    positions: Tensor
    absent: Tensor

    def __init__(self, layout: Layout, *names: str) -> None:
        super().__init__()
        positions = [layout.joints.index(name) if name in layout.joints else 0 for name in names]
        absent = [[name not in layout.joints] for name in names]
        self.register_buffer("positions", torch.tensor(positions), persistent=False)
        self.register_buffer("absent", torch.tensor(absent), persistent=False)

    def forward(self, points: Tensor) -> Tensor:
        return points.index_select(-2, self.positions).masked_fill(self.absent, torch.nan)


class PickHands(Pick):
    """(..., joints, 3) to (..., left and right, 21, 3)."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout, *(joint for side in SIDES for joint in hand_joints(side)))

    def forward(self, points: Tensor) -> Tensor:
        return super().forward(points).unflatten(-2, (2, len(HAND)))


class Normalise(nn.Module):
    """Points of shape (batch, frames, joints, 3), in shoulder widths from between the shoulders.

    Without shoulders, the origin is the mean of what is seen and the unit comes from the hands.
    """

    has_depth_origin: Tensor

    def __init__(self, layout: Layout) -> None:
        super().__init__()
        self.shoulders = Pick(layout, "left_shoulder", "right_shoulder")
        self.hands = PickHands(layout)
        # A hand's z is already relative to its wrist.
        in_hand = {joint for side in SIDES for joint in hand_joints(side)}
        shifted = [[True, True, joint not in in_hand] for joint in layout.joints]
        self.register_buffer("has_depth_origin", torch.tensor(shifted), persistent=False)

    def forward(self, points: Tensor) -> Tensor:
        neck = seen_mean(self.shoulders(points).mean(2, keepdim=True), 1)
        origin = first_seen(neck, seen_mean(points, 1, 2))
        return (points - torch.where(self.has_depth_origin, origin, 0.0)) / self.unit(points)

    def unit(self, points: Tensor) -> Tensor:
        """A shoulder width, (batch, 1, 1, 1)."""
        left, right = self.shoulders(points)[..., :2].chunk(2, dim=2)
        width = seen_mean(length(left - right), 1)
        # The fallbacks are a fifth of a live frame's cost. An exported graph cannot branch.
        if torch.compiler.is_exporting() or width.isnan().any():
            hands = seen_mean(hand_size(self.hands(points)), 1, 2)[:, 0]
            spread = seen_mean(length((points - seen_mean(points, 1, 2))[..., :2]), 1, 2)
            width = first_seen(width, first_seen(HANDS_PER_SHOULDER_WIDTH * hands, spread))
        return width.clamp(min=1e-6)
