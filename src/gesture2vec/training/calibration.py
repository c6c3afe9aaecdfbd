"""How alike a trained network finds gestures that are not the same."""

from collections.abc import Sequence

import numpy as np
import torch
from torch.nn import functional as F

from gesture2vec.networks.network import Network, Thresholds
from gesture2vec.skeleton import Sample

RARELY = 0.99  # the share of pairs of different gestures that stay below a threshold


def calibrate(network: Network, samples: Sequence[Sample], clips: int) -> None:
    """Set the network's centre and thresholds from up to `clips` of the labelled samples."""
    chosen = [samples[i] for i in np.random.default_rng(0).permutation(len(samples))[:clips]]
    embeddings = torch.from_numpy(network.infer([sample.clip for sample in chosen])[0])
    if len(network.streams) == 1:  # streams are centred already, and an absent one must stay zero
        network.centre.copy_(embeddings.mean(0))
    centred = embeddings - network.centre
    labels = np.array([sample.label for sample in chosen])
    different = labels[:, None] != labels

    def level(vectors: torch.Tensor) -> float:
        directions = F.normalize(vectors, dim=1).numpy()
        cosines = (directions @ directions.T)[different]
        return round(min(float(np.quantile(cosines, RARELY)), 0.95), 4)

    if different.any():
        handed = centred[:, -network.streams[-1].dimensions :]
        thresholds = Thresholds(whole=level(centred), handed=level(handed))
        network.config = network.config.model_copy(update={"thresholds": thresholds})
