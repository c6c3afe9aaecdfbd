"""The Muon optimiser (Jordan et al. 2024), which needs far fewer steps than AdamW here.

torch's own multiplies in bfloat16, which most CPUs only emulate.
"""

from collections import defaultdict
from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.95


def orthogonalised(matrices: Tensor) -> Tensor:
    """Matrices (count, rows, columns) with their singular values taken near one (Newton-Schulz)."""
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonalised(matrices.mT).mT
    x = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(
            x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445
        )
    return x


class Muon(torch.optim.AdamW):
    """Orthogonal steps, of the size that AdamW's have, for the groups marked `orthogonal`."""

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            if group.get("orthogonal"):
                alike = defaultdict(list)
                for weight in group["params"]:
                    if weight.grad is not None:
                        alike[weight.shape].append(weight)
                for weights in alike.values():
                    self._orthogonal_step(weights, group["lr"], group["weight_decay"])
        return super().step(closure)

    def _orthogonal_step(self, weights: list[Any], rate: float, decay: float) -> None:
        directions = []
        for weight in weights:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            self.state[weight].setdefault("step", torch.zeros(()))  # AdamW's loader expects one
            momentum.lerp_(weight.grad, 1 - MOMENTUM)
            directions.append(weight.grad.lerp(momentum, MOMENTUM).flatten(1))
            weight.grad = None  # so that AdamW passes it over
        for weight, update in zip(weights, orthogonalised(torch.stack(directions)), strict=True):
            size = 0.2 * max(update.shape) ** 0.5
            weight.mul_(1 - rate * decay).sub_(update.view_as(weight), alpha=rate * size)
