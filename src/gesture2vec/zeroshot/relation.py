"""Train the paper's relation network on frozen visual features."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt
from torch import Tensor
from torch.nn import functional as F

from gesture2vec.networks.relation import RelationConfig, RelationNetwork
from gesture2vec.training.loop import Task, TrainingSettings, fit

Vectors = NDArray[np.float32]
CLIPS_AT_ONCE = 1024


class RelationSettings(RelationConfig):
    """The widths, and the training. With several labels a class the batch is `larger_batch`."""

    steps: PositiveInt = 600
    batch: int = Field(default=32, ge=2)
    larger_batch: int = Field(default=128, ge=2)
    learning_rate: PositiveFloat = 3e-3
    seed: NonNegativeInt = 0


class Relating(Task):
    """Squared error against a one-hot target: one of the class's labels, drawn anew each step."""

    visual: Tensor
    semantic: Tensor
    classes: Tensor
    counts: Tensor

    def __init__(
        self, network: RelationNetwork, visual: Vectors, classes: NDArray, labels: Sequence[Vectors]
    ) -> None:
        super().__init__()
        self.network, self.examples = network, len(visual)
        counts = [len(vectors) for vectors in labels]
        arrays = {"visual": visual, "semantic": _joined(labels), "classes": classes}
        for name, array in (arrays | {"counts": counts}).items():
            self.register_buffer(name, torch.as_tensor(array), persistent=False)

    def forward(self, batch: Tensor) -> Tensor:
        classes = self.classes[batch]
        counts = self.counts[classes]
        drawn = (torch.rand(len(batch), device=batch.device) * counts).long()
        target = F.one_hot(self.counts.cumsum(0)[classes] - counts + drawn, len(self.semantic))
        return F.mse_loss(self.network(self.visual[batch], self.semantic), target.float())


def train_relation(
    visual: Vectors, classes: NDArray, labels: Sequence[Vectors], settings: RelationSettings
) -> RelationNetwork:
    """`classes` gives each clip's position in `labels`, which holds each class's embeddings."""
    total = sum(map(len, labels))
    several = total > len(labels)
    torch.manual_seed(settings.seed)
    network = RelationNetwork(settings, visual.shape[1], labels[0].shape[1], normalise=several)
    # Started at 0.5, squared error drives every score to 0, where the sigmoid learns no more.
    torch.nn.init.constant_(network.relation[-1].bias, -np.log(total))  # type: ignore[arg-type]
    training = TrainingSettings(
        epochs=settings.steps,
        max_steps=settings.steps,
        review_every=settings.steps,
        batch=settings.larger_batch if several else settings.batch,
        learning_rate=settings.learning_rate,
        seed=settings.seed,
    )
    fit(Relating(network, visual, classes, labels), training)
    return network


@torch.no_grad()
def relation_scores(
    network: RelationNetwork, visual: Vectors, labels: Sequence[Vectors]
) -> Vectors:
    """(clips, classes). Any of a class's labels counts, so it has the score of its best."""
    semantic = torch.from_numpy(_joined(labels))
    batches = torch.from_numpy(visual).split(CLIPS_AT_ONCE)
    scores = torch.cat([network.eval()(batch, semantic) for batch in batches])
    by_class = scores.split([len(vectors) for vectors in labels], dim=1)
    return torch.stack([own.amax(1) for own in by_class], 1).numpy()


def _joined(labels: Sequence[Vectors]) -> Vectors:
    """Unit vectors, scaled to the entries of about one that a linear layer expects."""
    return np.concatenate(labels) * np.float32(labels[0].shape[1] ** 0.5)
