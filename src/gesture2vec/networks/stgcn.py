"""ST-GCN (Yan et al. 2018), as section 2.3.2 of the thesis gives it."""

from typing import Literal

import torch
from pydantic import Field, PositiveInt, field_validator
from torch import Tensor, nn

from gesture2vec.networks.graph import (
    JointNorm,
    Norm,
    Shortcut,
    graph_convolution,
    hop_distances,
    normalised,
    scale_weights,
    temporal_convolution,
)
from gesture2vec.settings import Settings
from gesture2vec.skeleton import Layout


class STGCNConfig(Settings):
    """One layer for each entry of `channels`. Time is halved wherever they widen."""

    kind: Literal["stgcn"] = "stgcn"
    channels: tuple[PositiveInt, ...] = Field(
        default=(64, 64, 64, 128, 128, 128, 256, 256, 256), min_length=1
    )
    kernel: PositiveInt = 9

    @field_validator("kernel")
    @classmethod
    def _is_odd(cls, kernel: int) -> int:
        if kernel % 2 == 0:
            raise ValueError("must be odd, so that it is centred on a frame")
        return kernel

    def build(self, layout: Layout, channels: int) -> "STGCN":
        return STGCN(self, layout, channels)


def spatial_partitions(layout: Layout) -> Tensor:
    """Each joint itself, its neighbours towards the skeleton's centre, and the other neighbours."""
    hops = hop_distances(layout)
    depth = hops[hops.clamp(max=len(hops)).sum(1).argmin()]
    inward = depth[None, :] < depth[:, None]
    partitions = torch.stack([hops == 0, (hops == 1) & inward, (hops == 1) & ~inward])
    return normalised((hops <= 1).float()) * partitions


class Layer(nn.Module):
    """Equations 2.12 and 2.13: a graph convolution, a temporal one and a residual path."""

    partitions: Tensor

    def __init__(self, layout: Layout, inputs: int, outputs: int, kernel: int, stride: int) -> None:
        super().__init__()
        self.register_buffer("partitions", spatial_partitions(layout), persistent=False)
        self.importance = nn.Parameter(torch.ones_like(self.partitions))
        self.weight = scale_weights(len(self.partitions), inputs, outputs)
        self.temporal = nn.Sequential(
            Norm(outputs), nn.ReLU(), temporal_convolution(outputs, kernel, stride), Norm(outputs)
        )
        self.shortcut = Shortcut(inputs, outputs, stride)

    def forward(self, x: Tensor) -> Tensor:
        spatial = graph_convolution(x, self.importance * self.partitions, self.weight)
        return torch.relu(self.temporal(spatial) + self.shortcut(x))


class STGCN(nn.Module):
    """Maps (batch, frames, joints, channels) to the pooled feature, (batch, dimensions)."""

    def __init__(self, config: STGCNConfig, layout: Layout, channels: int) -> None:
        super().__init__()
        self.dimensions = config.channels[-1]
        self.norm = JointNorm(len(layout.joints), channels)
        self.layers = nn.Sequential()
        for depth, outputs in enumerate(config.channels):
            stride = 2 if depth and outputs > channels else 1
            self.layers.append(Layer(layout, channels, outputs, config.kernel, stride))
            channels = outputs

    def forward(self, x: Tensor) -> Tensor:
        return self.layers(self.norm(x)).mean((0, 1))
