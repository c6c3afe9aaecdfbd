"""A skeleton as adjacency matrices, and the layers that the graph encoders share.

Inside the encoders a tensor is (joints, frames, batch, channels). Mixing joints and mixing
channels are then each one matrix product over memory as it lies, with no transposed copy.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint

from gesture2vec.skeleton import Layout

RECOMPUTE_FROM_SCALES = 6


def hop_distances(layout: Layout) -> Tensor:
    """The fewest edges between each two joints, (joints, joints); infinite where none lead."""
    hops = torch.full((len(layout.joints),) * 2, torch.inf)
    a, b = torch.from_numpy(layout.edge_indices).T
    hops[a, b] = hops[b, a] = 1
    hops.fill_diagonal_(0)
    for via in range(len(hops)):  # Floyd and Warshall
        hops = hops.minimum(hops[:, via, None] + hops[via])
    return hops


def normalised(adjacency: Tensor) -> Tensor:
    """D^-1/2 A D^-1/2 over the last two axes (equation 2.10)."""
    scale = adjacency.sum(-1).clamp(min=1).rsqrt()
    return scale[..., :, None] * adjacency * scale[..., None, :]


def disentangled_adjacency(layout: Layout, scales: int) -> Tensor:
    """Scale k joins joints exactly k hops apart, and each to itself (equation 2.14)."""
    hops = hop_distances(layout)
    return normalised(torch.stack([(hops == k) | (hops == 0) for k in range(scales)]).float())


def saves_memory(weight: Tensor) -> bool:
    """Whether the backward pass redoes cheap steps: with many scales memory runs out first."""
    return torch.is_grad_enabled() and len(weight) >= RECOMPUTE_FROM_SCALES


def graph_convolution(x: Tensor, adjacency: Tensor, weight: Tensor) -> Tensor:
    """The sum over scales k of A_k X W_k.

    Args:
        x: (joints, frames, batch, inputs)
        adjacency: (scales, output joints, joints)
        weight: (scales, inputs, outputs)
    """
    # What lies between the two products is `scales` times the input's size, and quick to redo.
    if saves_memory(weight):
        return checkpoint(_two_products, x, adjacency, weight, use_reentrant=False)
    return _two_products(x, adjacency, weight)


def _two_products(x: Tensor, adjacency: Tensor, weight: Tensor) -> Tensor:
    joints, frames, batch, inputs = x.shape
    scales, _, outputs = weight.shape
    if inputs < outputs:  # Joints are mixed on whichever side has fewer channels.
        mixed = adjacency.flatten(0, 1) @ x.flatten(1)  # (scales * joints, the rest)
        y = mixed.view(scales, -1, inputs).transpose(0, 1).flatten(1) @ weight.flatten(0, 1)
    else:
        projected = torch.bmm(x.reshape(1, -1, inputs).expand(scales, -1, -1), weight)
        y = adjacency.transpose(0, 1).flatten(1) @ projected.view(scales * joints, -1)
    return y.view(-1, frames, batch, outputs)


def scale_weights(scales: int, inputs: int, outputs: int) -> nn.Parameter:
    """One channel matrix a scale, initialised as one linear layer over all scales would be."""
    bound = (scales * inputs) ** -0.5
    return nn.Parameter(torch.empty(scales, inputs, outputs).uniform_(-bound, bound))


class Norm(nn.BatchNorm1d):
    """Batch normalisation of the last axis."""

    def forward(self, x: Tensor) -> Tensor:
        return super().forward(x.flatten(0, -2)).view(x.shape)


class NormReLU(nn.BatchNorm1d):
    """Batch normalisation of the last axis, rectified in place."""

    momentum: float

    def forward(self, x: Tensor) -> Tensor:
        return super().forward(x.flatten(0, -2)).relu_().view(x.shape)

    @contextmanager
    def repeating(self) -> Iterator[None]:
        """A batch that passes a second time must not move the running statistics again."""
        momentum, self.momentum = self.momentum, 0.0
        try:
            yield
        finally:
            self.momentum = momentum


class JointNorm(nn.BatchNorm1d):
    """Standardises each channel of each joint, and moves the batch to the encoders' order."""

    def __init__(self, joints: int, channels: int) -> None:
        # A large epsilon, or a part that the training corpus lacked is later amplified 300 times.
        super().__init__(joints * channels, eps=0.05, affine=False)

    def forward(self, x: Tensor) -> Tensor:
        """(batch, frames, joints, channels) to (joints, frames, batch, channels)."""
        return (
            super().forward(x.flatten(2).flatten(0, 1)).view(x.shape).transpose(0, 2).contiguous()
        )


class OverTime(nn.Module):
    """Applies a 2D convolution or pooling whose kernel is (frames, 1)."""

    def __init__(self, layer: nn.Module) -> None:
        super().__init__()
        self.layer = layer

    def forward(self, x: Tensor) -> Tensor:
        # To torch this is a channels-last picture a joint, so neither permutation copies.
        return self.layer(x.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)


def temporal_convolution(channels: int, kernel: int, stride: int, dilation: int = 1) -> OverTime:
    """A convolution along time that keeps each joint apart, padded with zeros."""
    padding = (dilation * (kernel // 2), 0)
    return OverTime(
        nn.Conv2d(channels, channels, (kernel, 1), (stride, 1), padding, (dilation, 1), bias=False)
    )


class Shortcut(nn.Module):
    """A residual path: the identity, or a strided 1×1 convolution where the shape changes."""

    def __init__(self, inputs: int, outputs: int, stride: int) -> None:
        super().__init__()
        self.stride = stride
        self.project = (
            nn.Identity()
            if inputs == outputs and stride == 1
            else nn.Sequential(nn.Linear(inputs, outputs, bias=False), Norm(outputs))
        )

    def forward(self, x: Tensor) -> Tensor:
        return self.project(x if self.stride == 1 else x[:, :: self.stride])
