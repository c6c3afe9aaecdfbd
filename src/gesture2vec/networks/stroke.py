"""The telling part of a clip: the leading hand's stroke, without the way there and back."""

from dataclasses import dataclass

import torch
from torch import Tensor

from gesture2vec.networks.normalise import (
    Pick,
    PickHands,
    first_seen,
    hand_size,
    length,
    seen_mean,
)
from gesture2vec.skeleton import Layout
from gesture2vec.skeleton.known import SIDES

CLIP_FRAMES, STROKE_FRAMES = 48, 24
RESTING_HEIGHT = 1.05  # shoulder widths below the shoulders
APPROACH_SPEED = 0.9  # shoulder widths a second
USUAL_NOSE_HEIGHT = 0.6


@dataclass(frozen=True)
class Stroke:
    """A batch of strokes, mirrored where the left hand leads, so that +x is across the body.

    Lengths are in shoulder widths, and what the clip does not show is NaN.

    Attributes:
        lead: the leading palm, (clips, frames, 3). Its z is known up to a constant.
        other: the other palm.
        whole: the leading palm throughout the clip, its rise and fall included.
        hand: the leading hand's joints, (clips, frames, 21, 3).
        nose: (clips, xy); NaN when no body is seen.
        both: the share of the stroke in which the other hand is raised, (clips,).
        left: whether the left hand leads, (clips,).
    """

    lead: Tensor
    other: Tensor
    whole: Tensor
    hand: Tensor
    nose: Tensor
    both: Tensor
    left: Tensor


def find_strokes(points: Tensor, seconds: Tensor, layout: Layout) -> Stroke:
    """The strokes in normalised clips, which may be cut tightly or begin and end at rest."""
    left = _left_leads(_palms(points, layout))
    reflected = points[:, :, layout.mirror_order] * torch.tensor([-1, 1, 1])
    points = torch.where(left[:, None, None, None], reflected, points)
    other, lead = _palms(points, layout).unbind(2)
    raised = _ends(lead[..., 1] < RESTING_HEIGHT)
    lead = _bridged(lead)
    at = _between(*_without_approach(lead, seconds, *raised))
    return Stroke(
        lead=_smoothed(lead[at]),
        other=_smoothed(_bridged(other)[at]),
        whole=_smoothed(lead),
        hand=_smoothed(_bridged(PickHands(layout)(points)[:, :, 1])[at]),
        nose=_nose(points, layout),
        both=(other[at][..., 1] < RESTING_HEIGHT).float().mean(1),
        left=left,
    )


def _palms(points: Tensor, layout: Layout) -> Tensor:
    """(clips, frames, left and right, 3)."""
    names = (f"{side}_{name}" for side in SIDES for name in ("wrist", "index", "palm"))
    on_body = seen_mean(Pick(layout, *names)(points).unflatten(2, (2, -1)), 3)[:, :, :, 0]
    if not len(layout.part("right_hand")):
        return on_body
    hands = PickHands(layout)(points)
    flat = first_seen(hands[..., [0, 5, 17], :2].mean(-2), on_body[..., :2])
    # A depth estimated from one picture is noise. The hand's apparent size tells more.
    size = hand_size(hands)[..., 0]
    return torch.cat([flat, -1.5 * (size / seen_mean(size, 1)).log()], -1)


def _left_leads(palms: Tensor) -> Tensor:
    height = (RESTING_HEIGHT + 0.3 - palms[..., 1]).clamp(min=0).nan_to_num()
    steps = length(palms[..., :2].diff(dim=1))[..., 0].nan_to_num() * (height[:, 1:] > 0)
    left, right = (height.mean(1) + 0.3 * steps.sum(1)).unbind(1)
    return left > 1.1 * right


def _without_approach(
    palm: Tensor, seconds: Tensor, first: Tensor, last: Tensor
) -> tuple[Tensor, Tensor]:
    """The frames at which the hand's rise ends and its fall starts."""
    frames = torch.arange(CLIP_FRAMES)
    (velocity,) = torch.gradient(_smoothed(palm)[..., 1], dim=1)
    velocity = velocity * CLIP_FRAMES / seconds[:, None]
    start, _ = _ends((frames >= first) & ~(velocity < -APPROACH_SPEED))
    _, end = _ends((frames <= last) & ~(velocity > APPROACH_SPEED))
    # A rise or a fall that takes up half of the time is the gesture itself.
    half, most = (last - first) / 2, 0.35 * (last - first)
    return (
        torch.where(start - first > half, first, start.minimum(first + most)),
        torch.where(last - end > half, last, end.maximum(last - most)),
    )


def _between(start: Tensor, end: Tensor) -> tuple[Tensor, Tensor]:
    """An index of each clip's evenly spaced frames."""
    frames = start + (end - start) * torch.linspace(0, 1, STROKE_FRAMES)
    return torch.arange(len(frames))[:, None], frames.round().long()


def _ends(mask: Tensor) -> tuple[Tensor, Tensor]:
    """The first and last true frame, each (clips, 1); the whole clip where none is."""
    first, from_end = (m.int().argmax(1, keepdim=True) for m in (mask, mask.flip(1)))
    return first, mask.shape[1] - 1 - from_end


def _bridged(track: Tensor) -> Tensor:
    """Each frame in which the track is lost takes the nearest in which it is not."""
    frames = torch.arange(track.shape[1])
    lost = track.flatten(2)[..., 0].isnan()
    distance = (frames[:, None] - frames).abs() + len(frames) * lost[:, None, :]
    return track[torch.arange(len(track))[:, None], distance.argmin(-1)]


def _smoothed(track: Tensor) -> Tensor:
    padded = torch.cat([track[:, :1], track, track[:, -1:]], 1)
    return (padded[:, :-2] + 2 * track + padded[:, 2:]) / 4


def _nose(points: Tensor, layout: Layout) -> Tensor:
    joints = Pick(layout, "left_shoulder", "nose", "head")(points)[..., :2]
    shoulder, nose, head = seen_mean(joints, 1)[:, 0].unbind(1)
    usual = torch.tensor([0, -USUAL_NOSE_HEIGHT]).expand_as(nose)
    return first_seen(nose, first_seen(head, usual)).masked_fill(shoulder.isnan(), torch.nan)
