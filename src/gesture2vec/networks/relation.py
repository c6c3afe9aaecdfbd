"""The attribute and relation networks of Heiming, Uhl and Linkerhägner, section 2.1."""

import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from gesture2vec.settings import Settings


class RelationConfig(Settings):
    """The hidden widths, which the paper does not give."""

    attribute: PositiveInt = 256
    relation: tuple[PositiveInt, PositiveInt] = (64, 32)


class ClipDropout(nn.Dropout):
    """Dropout on (clips, labels, units), drawn once for all of a clip's pairs.

    Drawing for each pair has the same expected loss, and takes most of the training's time.
    """

    def forward(self, pairs: Tensor) -> Tensor:
        return pairs * super().forward(torch.ones_like(pairs[:, :1]))


class RelationNetwork(nn.Module):
    """Scores every pair of a clip's visual features and a label's semantic embedding."""

    def __init__(self, config: RelationConfig, visual: int, semantic: int, normalise: bool) -> None:
        super().__init__()
        first, second = config.relation
        self.attribute = nn.Sequential(
            nn.Linear(semantic, config.attribute),
            nn.ReLU(),
            nn.Dropout(0.5),
            nn.Linear(config.attribute, visual),
            nn.ReLU(),
        )
        # Normalising a concatenated pair and multiplying it by a matrix both split into its
        # halves, so they are done once for each clip and each label, and not for each pair.
        self.halves = nn.ModuleList(
            nn.Sequential(
                nn.BatchNorm1d(visual) if normalise else nn.Identity(), nn.Linear(visual, first)
            )
            for _ in range(2)
        )
        self.relation = nn.Sequential(
            nn.ReLU(inplace=True),
            ClipDropout(0.5),
            nn.Linear(first, second),
            nn.ReLU(),
            ClipDropout(0.5),
            nn.Linear(second, 1),
        )

    def forward(self, visual: Tensor, semantic: Tensor) -> Tensor:
        """Similarities from 0 to 1, (clips, labels)."""
        clips, labels = self.halves[0](visual), self.halves[1](self.attribute(semantic))
        return torch.sigmoid(self.relation(clips[:, None] + labels)[..., 0])
