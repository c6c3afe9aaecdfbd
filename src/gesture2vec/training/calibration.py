"""How alike a trained network finds gestures that are not the same."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch.nn import functional as F

from gesture2vec.networks.network import Network, Thresholds
from gesture2vec.skeleton import Clip, Sample

RARELY = 0.99  # the share of pairs of different gestures that stay below a threshold
HIGHEST = 0.95


def calibrate(network: Network, samples: Sequence[Sample], clips: int) -> None:
    """Set the network's centre and thresholds from up to `clips` of the labelled samples."""
    chosen = [samples[i] for i in np.random.default_rng(0).permutation(len(samples))[:clips]]
    embeddings = _embed(network, chosen)
    if len(network.streams) == 1:  # streams are centred already, and an absent one must stay zero
        network.centre.copy_(embeddings.mean(0))
    whole = handed = _level(embeddings - network.centre, chosen)
    if len(network.streams) > 1:
        bodies = [body for body in map(_body_alone, chosen) if body] or chosen
        handed = _level(_embed(network, bodies)[:, -network.streams[-1].dimensions :], bodies)
    thresholds = Thresholds(whole=whole, handed=handed)
    network.config = network.config.model_copy(update={"thresholds": thresholds})


def _embed(network: Network, samples: Sequence[Sample]) -> torch.Tensor:
    return torch.from_numpy(network.infer([sample.clip for sample in samples])[0])


def _level(vectors: torch.Tensor, samples: Sequence[Sample]) -> float:
    labels, directions = np.array([s.label for s in samples]), F.normalize(vectors, dim=1).numpy()
    cosines = (directions @ directions.T)[labels[:, None] != labels]
    return round(min(float(np.quantile(cosines, RARELY)), HIGHEST), 4) if len(cosines) else HIGHEST


def _body_alone(sample: Sample) -> Sample | None:
    clip, body = sample.clip, sample.clip.layout.part("body")
    points = np.full_like(clip.points, np.nan)
    points[:, body] = clip.points[:, body]
    if np.isnan(points).all():
        return None
    return replace(sample, clip=Clip(points, clip.time, clip.layout))
