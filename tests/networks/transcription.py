"""MS-G3D exactly as equations 2.14 to 2.17 and Figure 2.6 of the thesis state it.

It borrows a model's weights and none of its code, and keeps the usual order of axes:
(batch, channels, frames, joints). `bench/networks.py` times it as the baseline.
"""

from functools import cache

import torch
import torch.nn.functional as F


@cache
def window_adjacency(layout, scales, window, dtype):
    eye = torch.eye(len(layout.joints), dtype=torch.float64)
    edges = eye.clone()
    for a, b in layout.edge_indices:
        edges[a, b] = edges[b, a] = 1
    within = [eye] + [(edges.matrix_power(p) >= 1).double() for p in range(scales)]
    matrices = []
    for p in range(scales):
        exact = eye + within[p + 1] - within[p]  # 2.14 and 2.15
        tiled = exact.repeat(window, window)  # 2.16
        root = torch.diag(tiled.sum(1) ** -0.5)
        matrices.append(root @ tiled @ root)
    return torch.stack(matrices).to(dtype)


def norm(layer, x):
    statistics = layer.running_mean, layer.running_var
    return F.batch_norm(x, *statistics, layer.weight, layer.bias, layer.training, eps=layer.eps)


def pointwise(x, weight, stride=1):
    return F.conv2d(x, weight[:, :, None, None], stride=(stride, 1))


def ms_gcn(layer, x, layout, window=1):
    adjacency = window_adjacency(layout, len(layer.weight), window, x.dtype) + layer.residual
    mixed = torch.einsum("kvu,bctu->bkctv", adjacency, x).flatten(1, 2)
    return F.relu(norm(layer.activate, pointwise(mixed, layer.weight.flatten(0, 1).T)))


def g3d(layer, x, layout, window, stride, dilation):
    batch, channels, _, joints = x.shape
    before = dilation * (window // 2)
    x = F.pad(x, (0, 0, before, dilation * (window - 1) - before))
    x = F.unfold(x, (window, 1), dilation=(dilation, 1), stride=(stride, 1))  # 2.17
    x = x.view(batch, channels, window, -1, joints).transpose(2, 3).flatten(3)
    x = ms_gcn(layer, x, layout, window).unflatten(3, (window, joints))
    kernel = layer.collapse.weight.unflatten(1, (window, -1)).transpose(1, 2)[:, :, None, :, None]
    return norm(layer.norm, F.conv3d(x, kernel).squeeze(3))


def ms_tcn(layer, x, stride=1):
    width = len(layer.plain.weight)

    def reduced(branch):
        own, n = slice(branch * width, (branch + 1) * width), layer.reduce_norm
        values = n.running_mean[own], n.running_var[own], n.weight[own], n.bias[own]
        return F.relu(F.batch_norm(pointwise(x, layer.reduce.weight[own]), *values, n.training))

    branches = [
        F.conv2d(
            reduced(d - 1), layer.branches[d - 1].layer.weight, None, (stride, 1), (d, 0), (d, 1)
        )
        for d in (1, 2, 3, 4)
    ]
    branches.append(F.max_pool2d(reduced(4), (3, 1), (stride, 1), (1, 0)))
    branches.append(pointwise(x, layer.plain.weight, stride))
    y = norm(layer.norm, torch.cat(branches, 1))
    if y.shape == x.shape and stride == 1:
        return y + x
    linear, shortcut_norm = layer.shortcut.project
    return y + norm(shortcut_norm, pointwise(x, linear.weight, stride))


def transcription(model, config, layout, x):
    """What `model(x)` must give, for x of shape (batch, frames, joints, channels)."""
    x = norm(model.norm, x.flatten(2).transpose(1, 2)).unflatten(1, x.shape[2:])
    x = x.permute(0, 2, 3, 1).contiguous()
    for depth, block in enumerate(model.blocks):
        stride = 2 if depth else 1
        graph, first, _, second = block.factorised
        y = ms_tcn(second, F.relu(ms_tcn(first, ms_gcn(graph, x, layout), stride)))
        for pathway, window in zip(block.windowed, config.windows, strict=True):
            y = y + g3d(pathway, x, layout, window, stride, config.dilations[depth])
        x = F.relu(ms_tcn(block.temporal, F.relu(y)))
    return x.mean((2, 3))
