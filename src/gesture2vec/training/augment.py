"""Random changes that leave a gesture what it is. Each acts on a whole batch, on its device."""

from functools import reduce

import torch
from pydantic import Field
from torch import Tensor, nn

from gesture2vec.networks.features import Arms
from gesture2vec.networks.normalise import Normalise, PickHands, hand_size, seen_mean
from gesture2vec.settings import Settings
from gesture2vec.skeleton import Layout
from gesture2vec.skeleton.known import SIDES


class Augmentation(Settings):
    """Strengths, where 1 is usual, and chances for each clip. Zero turns a step off."""

    timing: float = Field(default=1.0, ge=0, le=2, description="crop the ends and warp time")
    camera: float = Field(
        default=1.0, ge=0, le=3, description="roll, stretch and shear the picture"
    )
    style: float = Field(default=1.0, ge=0, le=3, description="move, turn and reshape each hand")
    tracking: float = Field(default=1.0, ge=0, le=3, description="jitter, lose and swap hands")
    mirror: float = Field(default=0.0, ge=0, le=1)
    resting_hand: float = Field(
        default=0.0, ge=0, le=1, description="show a hand that was out of view"
    )
    drop_body: float = Field(default=0.3, ge=0, le=1)
    drop_hands: float = Field(default=0.1, ge=0, le=1)
    drop_depth: float = Field(default=0.3, ge=0, le=1)


def chance(probability: float, like: Tensor, *shape: int) -> Tensor:
    """True with `probability`, of shape (batch, *shape)."""
    return torch.rand(len(like), *shape, device=like.device) < probability


def noise(deviation: float, like: Tensor, *shape: int) -> Tensor:
    """Normal noise of shape (batch, *shape)."""
    return deviation * torch.randn(len(like), *shape, device=like.device)


def vary_timing(phases: Tensor, strength: float) -> Tensor:
    """Where to read each frame of a stretched clip: without its very ends, at an uneven pace."""
    lead, tail = 0.25 * strength * torch.rand(2, len(phases), 1, device=phases.device) ** 1.5
    for waves in (1, 2, 3):
        phases = (
            phases + noise(0.06 * strength / waves, phases, 1) * (waves * torch.pi * phases).sin()
        )
    return lead + (1 - lead - tail) * phases.clamp(0, 1)


def transform(points: Tensor, matrices: Tensor) -> Tensor:
    """Multiply points by matrices. Written out, so that mixed precision does not round them."""
    columns = (points[..., axis, None] * matrices[..., axis] for axis in range(points.shape[-1]))
    return reduce(torch.add, columns)


class Augment(nn.Module):
    """Varies points of shape (batch, frames, joints, 3), and says which clips it mirrored."""

    mirror_order: Tensor
    in_hand: Tensor
    hand_joints: Tensor
    forearm: Tensor

    def __init__(self, settings: Augmentation, layout: Layout) -> None:
        super().__init__()
        self.settings = settings
        self.normalise, self.hands, self.arms = Normalise(layout), PickHands(layout), Arms(layout)
        self.has_hands = not self.hands.absent.any()
        pull = {"elbow": 0.5, "wrist": 1, "palm": 1, "pinky": 1, "index": 1, "thumb": 1, "hand": 1}
        buffers = {
            "mirror_order": layout.mirror_order,
            "in_hand": [["_hand_" in joint] for joint in layout.joints],
            "hand_joints": self.hands.positions,
            # How far each joint follows when the left or the right hand is moved: (joints, 2)
            "forearm": [
                [float(pull.get(name[1], 0)) if name[0] == side else 0.0 for side in SIDES]
                for name in (f"{joint}_".split("_") for joint in layout.joints)
            ],
        }
        for name, values in buffers.items():
            self.register_buffer(name, torch.as_tensor(values), persistent=False)

    def forward(self, points: Tensor) -> tuple[Tensor, Tensor]:
        points = self.move_arms(self.normalise(points))
        if self.has_hands:
            hands = self.mistrack(self.restyle(self.rest(self.hands(points))))
            points = points.index_copy(2, self.hand_joints, self.cut_off(hands).flatten(2, 3))
        mirrored = chance(self.settings.mirror, points)
        reflected = points[:, :, self.mirror_order]
        reflected[..., 0] *= -1
        points = torch.where(mirrored[:, None, None, None], reflected, points)
        return self.drop_parts(self.move_camera(points)), mirrored

    def move_arms(self, points: Tensor) -> Tensor:
        """Larger or smaller movements, a little elsewhere on the body, with some sway."""
        strength = self.settings.style
        flat = points[..., :2]
        pull = self.forearm.sum(1, keepdim=True)
        wrists = self.arms(points)[0]  # (batch, frames, side, xy)
        swing = (wrists - seen_mean(wrists, 1)).nan_to_num()
        ramp = torch.linspace(-1, 1, points.shape[1], device=points.device).view(1, -1, 1, 1)
        shift = swing * noise(0.2 * strength, points, 1, 1, 1).expm1()
        shift = shift + noise(0.03 * strength, points, 1, 2, 2)
        shift = shift + noise(0.03 * strength, points, 1, 1, 2) * ramp
        moved = flat + self.forearm[:, :1] * shift[:, :, :1] + self.forearm[:, 1:] * shift[:, :, 1:]
        moved = moved + pull * noise(0.06 * strength, points, 1, 1, 2)
        jitter = noise(0.012 * self.settings.tracking, points, 1, 1, 1) * torch.randn_like(moved)
        return torch.cat([moved + jitter * ~self.in_hand, points[..., 2:]], dim=-1)

    def rest(self, hands: Tensor) -> Tensor:
        """Put another clip's first hand, low and still, where a hand is never seen."""
        if not self.settings.resting_hand:
            return hands
        unseen = hands[..., :1, :1].isnan().all(1, keepdim=True)
        shown = unseen & chance(self.settings.resting_hand, hands, 1, 1, 1, 1)
        donor = hands.roll(1, 0)[:, :1]
        donor = donor - donor[..., :1, :].nan_to_num()
        hanging = torch.where(chance(0.6, hands, 1, 1, 1, 1), -1.0, 1.0)
        place = noise(0.3, hands, 1, 2, 1, 2) + seen_mean(hands[..., :2], 1, 2, 3)
        place[..., 1] += 1.3
        place[:, :, 0, :, 0] += 1.0
        place[:, :, 1, :, 0] -= 1.0
        resting = donor * nn.functional.pad(hanging, (1, 1), value=1) + nn.functional.pad(
            place, (0, 1)
        )
        return torch.where(shown, resting, hands)

    def restyle(self, hands: Tensor) -> Tensor:
        """Turn each hand about its wrist, and change its size and its fingers a little."""
        strength = self.settings.style
        wrists = hands[..., :1, :]
        local = (hands - wrists).nan_to_num()
        spin = noise(0.11 * strength, hands, 1, 2, 1, 3, 3)
        stretch = noise(0.05 * strength, hands, 1, 2, 1, 3, 3)
        size = noise(0.12 * strength, hands, 1, 1, 1, 1).exp()
        turned = size * (local + transform(local, spin - spin.mT + stretch))
        bends = noise(0.03 * strength, hands, 1, 2, 5, 4, 3).cumsum(-2).flatten(3, 4)
        bends = nn.functional.pad(bends, (0, 0, 1, 0)) * hand_size(hands)
        return hands + (turned - local) + bends

    def mistrack(self, hands: Tensor) -> Tensor:
        """What estimators do wrong: jitter, a hand lost for a while, left taken for right."""
        strength, frames = self.settings.tracking, hands.shape[1]
        shakiness = noise(0.025 * strength, hands, 1, 1, 1, 1) * hand_size(hands)
        hands = hands + shakiness * torch.randn_like(hands)
        phase = torch.linspace(0, 1, frames, device=hands.device).view(1, -1, 1)
        middle, width = torch.rand(2, len(hands), 1, 3, device=hands.device)
        spell = ((phase - middle).abs() < 0.2 * width) & chance(0.25 * strength, hands, 1, 3)
        flicker = chance(0.15, hands, frames, 2) & chance(0.2 * strength, hands, 1, 2)
        swapped = spell[..., 2:] & chance(0.3, hands, 1, 1)
        hands = torch.where(swapped[..., None, None], hands.flip(2), hands)
        return hands.masked_fill((spell[..., :2] | flicker)[..., None, None], torch.nan)

    def cut_off(self, hands: Tensor) -> Tensor:
        """Lose low hands below the picture's edge, as a close camera does."""
        heights = hands[..., :1, 1:2]
        highest = heights.nan_to_num(torch.inf).amin((1, 2), keepdim=True)
        edge = (1.2 + noise(0.2, hands, 1, 1, 1, 1)).maximum(highest + 0.7)
        close = chance(0.4 * self.settings.tracking, hands, 1, 1, 1, 1)
        return hands.masked_fill(close & (heights > edge), torch.nan)

    def move_camera(self, points: Tensor) -> Tensor:
        """Roll, shear and stretch the picture."""
        strength = self.settings.camera
        roll = noise(0.06 * strength, points, 1, 1, 2, 2)
        matrices = roll - roll.mT + noise(0.07 * strength, points, 1, 1, 2, 2)
        flat = points[..., :2] + transform(points[..., :2], matrices)
        depth = points[..., 2:] * noise(0.2 * strength, points, 1, 1, 1).exp()
        return torch.cat([flat, depth], dim=-1)

    def drop_parts(self, points: Tensor) -> Tensor:
        """Hide the body, the hands or the depth, as other corpora do, but never everything."""
        settings = self.settings
        draw = torch.rand(len(points), 1, 1, 1, device=points.device)
        hidden = torch.where(
            self.in_hand, draw > 1 - settings.drop_hands, draw < settings.drop_body
        )
        kept = points.masked_fill(hidden, torch.nan)
        nothing_left = kept[..., :1].isnan().flatten(1).all(1)[:, None, None, None]
        kept = torch.where(nothing_left, points, kept)
        kept[..., 2].masked_fill_(chance(settings.drop_depth, points, 1, 1), torch.nan)
        return kept
