"""Losses beyond cross-entropy."""

import torch
from torch import Tensor
from torch.nn import functional as F


def entropic_open_set_loss(
    logits: Tensor, targets: Tensor, known: int, weight: float = 1.0, smoothing: float = 0.0
) -> Tensor:
    """Equation 2.23: cross-entropy for signs, and an even spread over them for background.

    Args:
        logits: (batch, outputs), the `known` classes first.
        targets: (batch,), where `known` marks background.
        weight: scales the background term. The thesis's listing amounts to 1 / known.
    """
    background = targets == known
    signs = F.cross_entropy(
        logits, targets.masked_fill(background, 0), reduction="none", label_smoothing=smoothing
    )
    spread = -logits.log_softmax(-1)[:, :known].mean(-1)
    return torch.where(background, weight * spread, signs).mean()
