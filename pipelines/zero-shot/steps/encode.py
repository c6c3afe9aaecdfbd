"""Train the visual encoder, and keep each split's features."""

import numpy as np

from gesture2vec.evaluation.zero_shot_encoder import visual_features
from gesture2vec.networks.network import Architecture
from gesture2vec.training.classifier import ClassifierSettings
from stages.common import run

from .shared import OUT, param, read_splits


def main() -> None:
    architecture, settings = param("network", Architecture), param("training", ClassifierSettings)
    (OUT / "features").mkdir(exist_ok=True)
    for index, (train, test) in enumerate(visual_features(read_splits(), architecture, settings)):
        np.savez(OUT / "features" / f"{index}.npz", train=train, test=test)


if __name__ == "__main__":
    run(main)
