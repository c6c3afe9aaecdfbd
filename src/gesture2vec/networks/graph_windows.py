"""Graph convolution over a sliding window of frames, in fewer products than its definition takes.

The learned residual makes a window's adjacency dense, but it is still a row of blocks, one for
each frame of the window. That is a filter along time whose taps are matrices, and Toom-Cook
filtering (Winograd 1980) applies: neighbouring windows share products. Four windows of five
frames, two frames apart, take 11 graph convolutions instead of 20.
"""

from functools import cache

import numpy as np
import torch
from numpy.polynomial.chebyshev import chebpts1
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import pad

from gesture2vec.networks.graph import graph_convolution

# Larger values save more products, and lose more than the last two digits of a float32.
WINDOWS_AT_ONCE = 4
TAPS_AT_ONCE = 3

Matrix = NDArray[np.float64]


def windowed_graph_convolution(
    x: Tensor, adjacency: Tensor, weight: Tensor, stride: int, dilation: int
) -> Tensor:
    """The graph convolution of each window of equation 2.17.

    Args:
        x: (joints, frames, batch, inputs)
        adjacency: (scales, window * joints, window * joints)
        weight: (scales, inputs, outputs)

    Returns:
        (joints, ceil(frames / stride), batch, window, outputs)
    """
    joints, frames, _, inputs = x.shape
    window, count = adjacency.shape[-1] // joints, -(-frames // stride)
    reach, before = dilation * (window - 1), dilation * (window // 2)
    half_precision = x.element_size() < 4 or torch.is_autocast_enabled(x.device.type)
    if half_precision or inputs < weight.shape[-1]:
        # Sharing needs digits to spare, and saves nothing on a narrow input.
        windows = _spans(x, count, reach + 1, stride, before)[::dilation]
        y = graph_convolution(windows.flatten(0, 1), adjacency, weight)
        return y.unflatten(0, (window, joints)).movedim(0, 3).contiguous()

    of_frames, of_taps, to_windows = map(x.new_tensor, _toom_cook(window, stride, dilation))
    groups = -(-count // WINDOWS_AT_ONCE)
    spans = _spans(x, groups, of_frames.shape[1], stride * WINDOWS_AT_ONCE, before)
    taps = adjacency.unflatten(2, (window, joints)).permute(2, 1, 0, 3)  # (tap, row, scale, joint)
    pairs = zip(
        torch.tensordot(of_frames, spans, 1), torch.tensordot(of_taps, taps, 1), strict=True
    )
    products = torch.stack([graph_convolution(a, b.transpose(0, 1), weight) for a, b in pairs])
    y = torch.tensordot(to_windows, products, 1).unflatten(1, (window, joints))
    # From (place in group, frame of window, joint, group, batch, outputs).
    return y.permute(2, 3, 0, 4, 1, 5).contiguous().flatten(1, 2)[:, :count]


def _spans(x: Tensor, count: int, length: int, step: int, before: int) -> Tensor:
    """Zero-padded runs of frames, `step` apart: (length, joints, count, batch, inputs)."""
    after = (count - 1) * step + length - before - x.shape[1]
    return pad(x, (0, 0, 0, 0, before, after)).unfold(1, length, step).movedim(-1, 0)


@cache
def _toom_cook(window: int, stride: int, dilation: int) -> tuple[Matrix, Matrix, Matrix]:
    """Matrices F, T and W with which W @ ((F @ frames) * (T @ taps)) is a group of windows."""
    frames = np.eye(stride * (WINDOWS_AT_ONCE - 1) + dilation * (window - 1) + 1)
    of_frames, of_taps, to_windows = [], [], []
    for run in _tap_runs(window, stride, dilation):
        size = WINDOWS_AT_ONCE + len(run) - 1
        powers = np.vander(chebpts1(size), increasing=True)
        of_frames.append(np.linalg.inv(powers).T @ frames[dilation * run[0] :: stride][:size])
        of_taps.append(powers[:, : len(run)] @ np.eye(window)[run])
        to_windows.append(powers[:, :WINDOWS_AT_ONCE])
    return np.vstack(of_frames), np.vstack(of_taps), np.vstack(to_windows).T


def _tap_runs(window: int, stride: int, dilation: int) -> list[list[int]]:
    """The taps in runs whose frames are `stride` apart: each run is a plain, unstrided filter."""
    runs: list[list[int]] = []
    for tap in range(window):
        for run in runs:
            if len(run) < TAPS_AT_ONCE and dilation * (tap - run[-1]) == stride:
                run.append(tap)
                break
        else:
            runs.append([tap])
    return runs
