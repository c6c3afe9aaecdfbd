"""Degrees of truth, from 0 to 1 or NaN, about tracks of shape (clips, frames, ...)."""

from functools import reduce

import torch
from torch import Tensor

Facts = dict[str, Tensor]


def ramp(value: Tensor, false_at: float, true_at: float) -> Tensor:
    """A threshold with a soft edge."""
    return ((value - false_at) / (true_at - false_at)).clamp(0, 1)


def all_of(*degrees: Tensor) -> Tensor:
    return reduce(torch.minimum, degrees)


def any_of(*degrees: Tensor) -> Tensor:
    """The truest of those that are known."""
    return reduce(torch.fmax, degrees)


def for_a_while(degree: Tensor) -> Tensor:
    """How true it is in its best third of the frames: a gesture may have two shapes or places."""
    return degree.topk(degree.shape[1] // 3, dim=1).values.mean(1)


def extent(track: Tensor) -> Tensor:
    return track.amax(1) - track.amin(1)


def gain(track: Tensor) -> Tensor:
    """The longest rise, discounted by half of what is given back."""
    longest = (track - track.cummin(1).values).amax(1)
    return (longest + track[:, -3:].mean(1) - track[:, :3].mean(1)) / 2


def swinging(track: Tensor, least: float) -> Tensor:
    """Whether a track goes to and fro, by `least` or more, and then goes again."""
    travel = track.diff(dim=1).abs().sum(1)
    return all_of(
        ramp(extent(track), least / 2, least), ramp(travel / (extent(track) + 1e-6), 2, 3)
    )
