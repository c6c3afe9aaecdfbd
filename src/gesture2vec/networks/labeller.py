"""A small network that says of each frame whether a gesture is under way, whichever it is."""

import torch
from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt
from torch import Tensor, nn

from gesture2vec.networks.features import Arms, change, filled, finger_positions, seen
from gesture2vec.networks.normalise import Normalise, PickHands, length
from gesture2vec.settings import Settings
from gesture2vec.skeleton.known import MEDIAPIPE_75

_LANDMARKS = [4, 5, 8, 12, 16, 17, 20]  # the fingertips and the outer knuckles


class LabellerConfig(Settings):
    """A gesture lasts while its probability is above `off`, and counts if that passes `on`.

    Whether a rising arm was a gesture or only the way to one shows later. So each verdict also
    judges the `hindsight` frames before its own again, which delays nothing.
    """

    rate: PositiveFloat = 15.0
    frames_ahead: NonNegativeInt = 3
    hindsight: NonNegativeInt = 24
    width: PositiveInt = 64
    dilations: tuple[PositiveInt, ...] = (1, 2, 4, 8, 2, 1)
    on: float = Field(default=0.7, gt=0, lt=1)
    off: float = Field(default=0.3, gt=0, lt=1)
    shortest: PositiveFloat = Field(default=0.25, description="seconds")

    @property
    def look_ahead(self) -> float:
        """Seconds by which a verdict follows its frame."""
        return self.frames_ahead / self.rate

    @property
    def context(self) -> int:
        """The frames that a verdict needs beside its own, those ahead included."""
        return 2 * sum(self.dilations) + 1

    @property
    def judged(self) -> int:
        """The frames that a verdict is on: its own, and the hindsight that is in view."""
        return 1 + min(self.hindsight, self.context - self.frames_ahead)


class FrameFeatures(nn.Module):
    """(batch, frames, 75, 3) to (batch, frames, channels), each from its frame and the last."""

    channels = 2 * 33

    def __init__(self) -> None:
        super().__init__()
        self.normalise = Normalise(MEDIAPIPE_75)
        self.arms, self.hands = Arms(MEDIAPIPE_75), PickHands(MEDIAPIPE_75)

    def forward(self, points: Tensor) -> Tensor:
        unit = self.normalise.unit(points.flatten(0, 1)[:, None]).view(*points.shape[:2], 1, 1)
        neck = self.normalise.shoulders(points)[..., :2].mean(2, keepdim=True)
        wrist, elbow, pointing = self.arms(points)
        hands = self.hands(points)
        fingers = finger_positions(hands)[..., _LANDMARKS, :2]
        wrist_step, palm_step = change(wrist) / unit, change(hands[..., 9, :2]) / unit
        speeds = [length(wrist_step), length(palm_step), length(change(fingers)).mean(-2) / 2]
        features = [
            (wrist - neck) / unit,
            (elbow - neck) / unit,
            pointing / (length(pointing) + 0.1 * unit),
            ((wrist - wrist.flip(2)) / unit).tanh(),
            (6 * wrist_step).tanh(),
            (6 * palm_step).tanh(),
            (30 * torch.cat(speeds, dim=-1)).log1p(),
            fingers.flatten(-2) / 2,
            seen(wrist),
            seen(elbow),
            seen(palm_step),
            seen(hands[..., 0, :]),
        ]
        return filled(torch.cat(features, dim=-1).flatten(2))


class CausalBlock(nn.Module):
    """A dilated convolution with no padding, so the output is shorter by twice the dilation."""

    def __init__(self, width: int, dilation: int) -> None:
        super().__init__()
        self.dilation = dilation
        self.norm = nn.LayerNorm(width)
        self.mix = nn.Sequential(
            nn.Linear(3 * width, width), nn.GELU(), nn.Dropout(0.1), nn.Linear(width, width)
        )

    def forward(self, x: Tensor) -> Tensor:  # (batch, frames, width)
        step, y = self.dilation, self.norm(x)
        taps = torch.cat([y[:, : -2 * step], y[:, step:-step], y[:, 2 * step :]], dim=-1)
        return x[:, 2 * step :] + self.mix(taps)


class Labeller(nn.Module):
    """Points (batch, context + n, 75, 3) at `rate` to logits (batch, n, judged).

    The last row runs back in time from the frame that lies `frames_ahead` before the last given.
    """

    def __init__(self, config: LabellerConfig) -> None:
        super().__init__()
        self.config = config
        self.features = FrameFeatures()
        self.layers = nn.Sequential(
            nn.Linear(FrameFeatures.channels, config.width),
            *(CausalBlock(config.width, dilation) for dilation in config.dilations),
            nn.LayerNorm(config.width),
            nn.Linear(config.width, config.judged),
        )

    def forward(self, points: Tensor) -> Tensor:
        return self.layers(self.features(points)[:, 1:])
