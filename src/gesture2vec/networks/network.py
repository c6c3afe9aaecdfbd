"""An encoder with its input features and its classifier."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator
from torch import Tensor, nn
from torch.nn import functional as F

from gesture2vec.networks.features import JointFeatures
from gesture2vec.networks.msg3d import MSG3DConfig
from gesture2vec.networks.normalise import Normalise
from gesture2vec.networks.sampling import Sampling, sample
from gesture2vec.networks.stgcn import STGCNConfig
from gesture2vec.networks.temporal import Stream, TemporalConfig, TemporalEncoder
from gesture2vec.settings import Settings
from gesture2vec.skeleton import Clip, layout_of

EncoderConfig = Annotated[MSG3DConfig | STGCNConfig | TemporalConfig, Field(discriminator="kind")]
FRAMES_PER_BATCH = 512


class Architecture(Settings):
    """What a recipe says about a network.

    Attributes:
        view: the frames that the encoder sees at once, by default all. Otherwise an embedding
            is the mean over the first, the middle and the last of them, so cuts matter less.
        features: concerns the graph encoders only.
    """

    sampling: Sampling = Sampling()
    view: PositiveInt | None = None
    features: Literal["positions", "detailed"] = "detailed"
    encoder: EncoderConfig = TemporalConfig()
    classifier: Literal["linear", "cosine"] = "cosine"
    cosine_scale: PositiveFloat = 16.0
    outputs: NonNegativeInt = Field(default=0, description="spare outputs fill up to this many")

    @model_validator(mode="after")
    def _view_fits(self) -> Self:
        if self.view and self.view > self.sampling.frames:
            raise ValueError("view must not be more than sampling.frames")
        return self


class Thresholds(Settings):
    """Cosines that different gestures rarely pass: with hands, and in the handed stream without."""

    whole: float = Field(default=0.5, lt=1)
    handed: float = Field(default=0.5, lt=1)


class NetworkConfig(Architecture):
    """An architecture, and what its corpus adds. The background class follows the labels."""

    layout: str | dict[str, Any] = "mediapipe-75"
    labels: tuple[str, ...] = ()
    thresholds: Thresholds = Thresholds()


class LinearClassifier(nn.Linear):
    """The thesis's last layer."""

    def lessons(self, embeddings: Tensor, mirrored: Tensor) -> list[Tensor]:
        """The logits to train, in which a mirror image is the sign itself."""
        return [self(embeddings)]


class CosineClassifier(nn.Module):
    """The scaled cosine to each class, summed over the embedding's streams."""

    def __init__(self, streams: Sequence[Stream], outputs: int, scale: float) -> None:
        super().__init__()
        self.streams, self.scale = streams, scale
        self.sizes = [stream.dimensions for stream in streams]
        self.weight = nn.Parameter(0.05 * torch.randn(outputs, sum(self.sizes)))

    def forward(self, embeddings: Tensor) -> Tensor:
        return torch.stack([logits.amax(1) for logits in self._by_stream(embeddings)]).sum(0)

    def lessons(self, embeddings: Tensor, mirrored: Tensor) -> list[Tensor]:
        """The logits to train, a set for each stream.

        To a handed stream a sign's mirror image is a further, wrong class, so that mirror
        augmentation cannot teach it that direction is meaningless.
        """
        return [
            torch.where(mirrored[:, None, None], logits.flip(1), logits).flatten(1)
            for logits in self._by_stream(embeddings)
        ]

    def _by_stream(self, embeddings: Tensor) -> list[Tensor]:
        """For each stream, (batch, the class and its mirror image if handed, outputs)."""
        logits = []
        parts = zip(embeddings.split(self.sizes, 1), self.weight.split(self.sizes, 1), strict=True)
        for stream, (part, weight) in zip(self.streams, parts, strict=True):
            views = [part]
            if stream.handed:  # a mirror negates the second half of the stream
                even, odd = part.chunk(2, dim=1)
                views.append(torch.cat([even, -odd], dim=1))
            cosines = F.normalize(torch.stack(views, 1), dim=-1) @ F.normalize(weight, dim=-1).T
            logits.append(self.scale * cosines.float())
        return logits


class Network(nn.Module):
    """Points (batch, frames, joints, 3), NaN where not seen, to logits."""

    centre: Tensor

    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        self.config = config
        self.layout = layout_of(config.layout)
        self.normalise = Normalise(self.layout)
        if isinstance(config.encoder, TemporalConfig):
            temporal = TemporalEncoder(config.encoder, self.layout)
            self.encoder: nn.Module = temporal
            self.streams: tuple[Stream, ...] = temporal.streams
        else:
            features = JointFeatures(self.layout, detailed=config.features == "detailed")
            graph = config.encoder.build(self.layout, features.channels)
            self.encoder = nn.Sequential(features, graph)
            self.streams = (Stream(graph.dimensions, handed=True),)
        self.dimensions = sum(stream.dimensions for stream in self.streams)
        outputs = max(config.outputs, len(config.labels))
        self.classifier = (
            CosineClassifier(self.streams, outputs, config.cosine_scale)
            if config.classifier == "cosine"
            else LinearClassifier(self.dimensions, outputs)
        )
        # What all embeddings have in common, which matching leaves out.
        self.register_buffer("centre", torch.zeros(self.dimensions))

    def embed(self, points: Tensor) -> Tensor:
        """Embedding A: the pooled feature, (batch, dimensions)."""
        view = self.config.view
        if view is None or not (spare := points.shape[1] - view):
            return self.encoder(self.normalise(points))
        views = torch.stack([points[:, at : at + view] for at in (0, spare // 2, spare)], dim=1)
        return self.encoder(self.normalise(views.flatten(0, 1))).unflatten(0, (-1, 3)).mean(1)

    def forward(self, points: Tensor) -> Tensor:
        return self.classifier(self.embed(points))

    @torch.no_grad()
    def infer(self, clips: Sequence[Clip]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Embeddings A (clips, dimensions) and B, the logits (clips, outputs)."""
        self.eval()
        device, sampling = self.centre.device, self.config.sampling
        size = max(FRAMES_PER_BATCH // sampling.frames, 1)
        embeddings = np.empty((len(clips), self.dimensions), dtype=np.float32)
        logits = np.empty((len(clips), len(self.classifier.weight)), dtype=np.float32)
        for start in range(0, len(clips), size):
            batch = slice(start, start + size)
            pooled = self.embed(sample(clips[batch], self.layout, sampling).to(device))
            embeddings[batch], logits[batch] = pooled.cpu(), self.classifier(pooled).cpu()
        return embeddings, logits
