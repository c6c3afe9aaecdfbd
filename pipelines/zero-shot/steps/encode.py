"""Train the visual encoder, and keep each split's features."""

import shutil
from pathlib import Path

import numpy as np

from gesture2vec.evaluation.zero_shot_encoder import visual_features
from gesture2vec.networks.network import Architecture
from gesture2vec.training.classifier import ClassifierSettings
from stages.common import CACHE, digest, run

from .shared import DESCRIPTIONS, OUT, PARAMS, param, read_splits


def main() -> None:
    architecture, settings = param("network", Architecture), param("training", ClassifierSettings)
    (OUT / "features").mkdir(exist_ok=True)
    # A killed run goes on where it was, as long as its data and params are the same.
    inputs = [PARAMS, DESCRIPTIONS, *sorted(filter(Path.is_file, (OUT / "corpus").rglob("*")))]
    checkpoints = CACHE / "zero-shot-encoders"
    features = visual_features(read_splits(), architecture, settings, checkpoints / digest(inputs))
    for index, (train, test) in enumerate(features):
        np.savez(OUT / "features" / f"{index}.npz", train=train, test=test)
    shutil.rmtree(checkpoints)


if __name__ == "__main__":
    run(main)
