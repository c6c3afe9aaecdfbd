"""MS-G3D (Liu et al. 2020), as section 2.3.3 of the thesis gives it."""

from contextlib import nullcontext
from typing import Annotated, Literal, Self

import torch
from pydantic import Field, PositiveInt, model_validator
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint

from gesture2vec.networks.graph import (
    JointNorm,
    Norm,
    NormReLU,
    OverTime,
    Shortcut,
    disentangled_adjacency,
    graph_convolution,
    saves_memory,
    scale_weights,
    temporal_convolution,
)
from gesture2vec.networks.graph_windows import windowed_graph_convolution
from gesture2vec.settings import Settings
from gesture2vec.skeleton import Layout

TEMPORAL_DILATIONS = (1, 2, 3, 4)
BRANCHES = len(TEMPORAL_DILATIONS) + 2  # and one that pools, and a plain 1×1


class MSG3DConfig(Settings):
    """The defaults are the thesis's published run; its text has windows (8,), dilations (1, 2, 2).

    Attributes:
        channels: each block's width. Every block after the first halves time.
        scales: how many hop distances, from 0, each graph convolution tells apart.
        windows: the frames of each G3D pathway's window; the pathways run side by side.
        dilations: each block's step between the frames of a window.
    """

    kind: Literal["msg3d"] = "msg3d"
    channels: tuple[Annotated[int, Field(gt=0, multiple_of=BRANCHES)], ...] = Field(
        default=(96, 192, 384), min_length=1
    )
    scales: PositiveInt = 8
    windows: tuple[PositiveInt, ...] = (3, 5)
    dilations: tuple[PositiveInt, ...] = (1, 1, 1)

    @model_validator(mode="after")
    def _has_a_dilation_for_each_block(self) -> Self:
        if len(self.dilations) != len(self.channels):
            raise ValueError("dilations needs one entry for each entry of channels")
        return self

    def build(self, layout: Layout, channels: int) -> "MSG3D":
        return MSG3D(self, layout, channels)


class MSGCN(nn.Module):
    """Multi-scale graph convolution, with a learned residual on each scale's adjacency."""

    adjacency: Tensor

    def __init__(self, adjacency: Tensor, inputs: int, outputs: int) -> None:
        super().__init__()
        self.register_buffer("adjacency", adjacency, persistent=False)
        self.residual = nn.Parameter(torch.empty_like(adjacency).uniform_(-1e-6, 1e-6))
        self.weight = scale_weights(len(adjacency), inputs, outputs)
        self.activate = NormReLU(outputs)

    def forward(self, x: Tensor) -> Tensor:
        return self.activate(graph_convolution(x, self.adjacency + self.residual, self.weight))


class G3D(MSGCN):
    """MS-GCN over a sliding window whose frames are all connected, then a learned collapse."""

    def __init__(
        self, adjacency: Tensor, widths: tuple[int, int, int], window: int, stride: int, step: int
    ) -> None:
        inputs, hidden, outputs = widths
        # Equation 2.16. Tiling multiplies every degree by the window.
        super().__init__(adjacency.tile(window, window) / window, inputs, hidden)
        self.stride, self.step = stride, step
        self.collapse = nn.Linear(window * hidden, outputs, bias=False)
        self.norm = Norm(outputs)

    def forward(self, x: Tensor) -> Tensor:
        adjacency = self.adjacency + self.residual
        y = windowed_graph_convolution(x, adjacency, self.weight, self.stride, self.step)
        if saves_memory(self.weight):
            contexts = nullcontext(), self.activate.repeating()
            y = checkpoint(self._collapsed, y, use_reentrant=False, context_fn=lambda: contexts)
            return self.norm(y)
        return self.norm(self._collapsed(y))

    def _collapsed(self, windows: Tensor) -> Tensor:
        return self.collapse(self.activate(windows).flatten(3))


class MSTCN(nn.Module):
    """Dilated temporal convolutions, a pooling and a 1×1 side by side, plus a residual path."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1) -> None:
        super().__init__()
        self.width, self.stride = outputs // BRANCHES, stride
        self.reduce = nn.Linear(inputs, outputs - self.width, bias=False)
        self.reduce_norm = NormReLU(outputs - self.width)
        self.branches = nn.ModuleList(
            [temporal_convolution(self.width, 3, stride, d) for d in TEMPORAL_DILATIONS]
        )
        self.branches.append(OverTime(nn.MaxPool2d((3, 1), (stride, 1), (1, 0))))
        self.plain = nn.Linear(inputs, self.width, bias=False)
        self.norm = Norm(outputs)
        self.shortcut = Shortcut(inputs, outputs, stride)

    def forward(self, x: Tensor) -> Tensor:
        reduced = self.reduce_norm(self.reduce(x)).split(self.width, -1)
        branches = [branch(part) for branch, part in zip(self.branches, reduced, strict=True)]
        joined = torch.cat([*branches, self.plain(x[:, :: self.stride])], -1)
        return self.norm(joined) + self.shortcut(x)


class Block(nn.Module):
    """The factorised pathway plus the G3D pathways, then one more MS-TCN."""

    def __init__(self, config: MSG3DConfig, adjacency: Tensor, depth: int, inputs: int) -> None:
        super().__init__()
        outputs, step = config.channels[depth], config.dilations[depth]
        # Later blocks mix joints at their input's width, and widen only as they halve time.
        hidden, stride = (inputs, 2) if depth else (outputs, 1)
        self.factorised = nn.Sequential(
            MSGCN(adjacency, inputs, hidden),
            MSTCN(hidden, outputs, stride),
            nn.ReLU(inplace=True),
            MSTCN(outputs, outputs),
        )
        self.windowed = nn.ModuleList(
            G3D(adjacency, (inputs, hidden, outputs), window, stride, step)
            for window in config.windows
        )
        self.temporal = MSTCN(outputs, outputs)

    def forward(self, x: Tensor) -> Tensor:
        pathways = sum((pathway(x) for pathway in self.windowed), self.factorised(x))
        return self.temporal(pathways.relu_()).relu_()


class MSG3D(nn.Module):
    """Maps (batch, frames, joints, channels) to the pooled feature, (batch, dimensions)."""

    def __init__(self, config: MSG3DConfig, layout: Layout, channels: int) -> None:
        super().__init__()
        adjacency = disentangled_adjacency(layout, config.scales)
        widths = (channels, *config.channels[:-1])
        self.dimensions = config.channels[-1]
        self.norm = JointNorm(len(layout.joints), channels)
        self.blocks = nn.Sequential(
            *(Block(config, adjacency, depth, inputs) for depth, inputs in enumerate(widths))
        )

    def forward(self, x: Tensor) -> Tensor:
        return self.blocks(self.norm(x)).mean((0, 1))
