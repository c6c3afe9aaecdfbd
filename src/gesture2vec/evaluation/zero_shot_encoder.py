"""The visual features of the zero-shot splits, from encoders that met no unseen class."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gesture2vec.evaluation.zero_shot import Split
from gesture2vec.networks.network import Architecture
from gesture2vec.training.classifier import ClassifierSettings, train_classifier


def visual_features(
    splits: Sequence[Split],
    architecture: Architecture,
    settings: ClassifierSettings,
    checkpoints: Path | None = None,
) -> Iterator[tuple[NDArray[np.float32], NDArray[np.float32]]]:
    """For each split, the features of its `train` and `test` clips. `checkpoints` is a folder."""
    trained_on = None
    for index, split in enumerate(splits):
        if split.pretrain is not trained_on:  # undescribed classes serve every split
            checkpoint = checkpoints and checkpoints / f"{index}.pt"
            network, _ = train_classifier(
                architecture, split.pretrain, settings, checkpoint=checkpoint
            )
            trained_on = split.pretrain
            test, _ = network.infer([sample.clip for sample in split.test])
        yield network.infer([sample.clip for sample in split.train])[0], test
