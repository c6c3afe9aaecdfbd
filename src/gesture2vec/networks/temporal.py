"""The fast encoder: one stream for what the hands do, one for where the arms go."""

from typing import Literal, NamedTuple

import torch
from pydantic import Field, PositiveInt
from torch import Tensor, nn
from torch.nn import functional as F

from gesture2vec.networks.features import HandFeatures, PathFeatures
from gesture2vec.settings import Settings
from gesture2vec.skeleton import Layout

HEAD_WIDTH = 32


class Stream(NamedTuple):
    """A stretch of an embedding. A `handed` one tells a gesture from its mirror image."""

    dimensions: int
    handed: bool


class TemporalConfig(Settings):
    """The streams.

    Attributes:
        phases: a stream sums up a clip this many times, from its start to its end.
        readers: hand streams, each with its own loss. They err in different ways, so several
            narrow ones beat a wide one.
        dimensions: of a hand stream's embedding; by default its `width`.
        lead_first: give the busier hand first, which makes the hand streams blind to mirroring.
        flat: leave out the fingers' depth, which differs between estimators.
        path_share: the path stream's part of a cosine.
    """

    kind: Literal["temporal"] = "temporal"
    width: int = Field(default=128, gt=0, multiple_of=HEAD_WIDTH)
    depth: PositiveInt = 4
    phases: PositiveInt = 1
    readers: PositiveInt = 1
    dimensions: PositiveInt | None = None
    lead_first: bool = False
    flat: bool = False
    path_width: int = Field(default=64, gt=0, multiple_of=HEAD_WIDTH)
    path_depth: PositiveInt = 2
    path_share: float = Field(default=0.2, gt=0, lt=1)
    dropout: float = Field(default=0.1, ge=0, lt=1)


class Block(nn.Module):
    """Mixes neighbouring frames, optionally all frames, then channels."""

    def __init__(self, width: int, attend: bool, dropout: float) -> None:
        super().__init__()
        # As a picture one pixel high, which is twice as fast on a CPU as Conv1d.
        self.neighbours = nn.Conv2d(width, width, (1, 5), padding=(0, 2), groups=width)
        self.attend = attend
        if attend:
            self.query_key_value = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
            self.attended = nn.Linear(width, width)
        self.channels = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.GELU(), nn.Linear(2 * width, width)
        )
        self.skip = nn.Dropout1d(dropout)

    def forward(self, x: Tensor) -> Tensor:  # (batch, frames, width)
        if self.attend:
            heads = self.query_key_value(x).unflatten(-1, (3, -1, HEAD_WIDTH))
            query, key, value = heads.permute(2, 0, 3, 1, 4)  # each (batch, heads, frames, width)
            attended = F.scaled_dot_product_attention(query, key, value).transpose(1, 2).flatten(2)
            x = x + self._sometimes(self.attended(attended))
        nearby = self.neighbours(x.mT[:, :, None])[:, :, 0].mT
        return x + self._sometimes(self.channels(x + nearby))

    def _sometimes(self, branch: Tensor) -> Tensor:
        """Stochastic depth: in training, a clip skips a whole branch."""
        return self.skip(branch.flatten(1)).view_as(branch) if self.training else branch


class Trunk(nn.Module):
    """Frames of features to one unit vector."""

    def __init__(
        self, widths: tuple[int, int, int], depth: int, dropout: float, phases: int
    ) -> None:
        super().__init__()
        channels, width, dimensions = widths
        self.entry = nn.Linear(channels, width)
        self.blocks = nn.Sequential(*(Block(width, i % 2 == 1, dropout) for i in range(depth)))
        self.norm = nn.LayerNorm(width)
        self.importance = nn.Linear(width, phases)
        self.exit = nn.Sequential(
            nn.Dropout(dropout),
            nn.Linear(phases * width, dimensions),
            nn.BatchNorm1d(dimensions, affine=False),
        )

    def forward(self, features: Tensor) -> Tensor:
        frames = self.norm(self.blocks(self.entry(features)))
        importance = self.importance(frames)  # (batch, frames, phases)
        if importance.shape[2] > 1:  # the first phase leans to early frames, and the last to late
            time, phase = (
                torch.linspace(-1, 1, n, device=frames.device) for n in importance.shape[1:]
            )
            importance = importance + 2 * time[:, None] * phase
        pooled = (importance.softmax(1).mT @ frames).flatten(1)
        return F.normalize(self.exit(pooled).float(), dim=-1)


class HandReader(nn.Module):
    """Both hands' features (batch, frames, 2, channels) to one unit vector."""

    def __init__(self, config: TemporalConfig) -> None:
        super().__init__()
        width = config.width
        self.each = nn.Sequential(
            nn.Linear(HandFeatures.channels, width), nn.GELU(), nn.Linear(width, width), nn.GELU()
        )
        widths = (2 * width, width, config.dimensions or width)
        self.both = Trunk(widths, config.depth, config.dropout, config.phases)

    def forward(self, features: Tensor) -> Tensor:
        return self.both(self.each(features).flatten(2))


class TemporalEncoder(nn.Module):
    """Normalised points (batch, frames, joints, 3) to the hand streams, then the path stream.

    A hand stream never sees the body, so what it learns from hands-only corpora holds when there
    is one. It is zero for a clip with no hands.
    """

    def __init__(self, config: TemporalConfig, layout: Layout) -> None:
        super().__init__()
        self.config = config
        hands = Stream(config.dimensions or config.width, handed=False)
        self.streams = (*[hands] * config.readers, Stream(config.path_width, handed=True))
        self.hand_features = HandFeatures(layout, config.lead_first)
        self.path_features = PathFeatures(layout)
        self.readers = nn.ModuleList(HandReader(config) for _ in range(config.readers))
        path_widths = (PathFeatures.channels, config.path_width, config.path_width)
        self.path = Trunk(path_widths, config.path_depth, config.dropout, config.phases)

    def forward(self, points: Tensor) -> Tensor:
        if self.config.flat:
            points = F.pad(points[..., :2], (0, 1), value=torch.nan)
        features = self.hand_features(points)
        has_hands = (features.flatten(1).abs().amax(1, keepdim=True) > 0).to(points.dtype)
        hands = torch.cat([reader(features) for reader in self.readers], dim=1) * has_hands
        path, share = self.path(self.path_features(points)), self.config.path_share
        return torch.cat([hands * ((1 - share) / len(self.readers)) ** 0.5, path * share**0.5], 1)
