"""The CPU time that the `fast` recipe needs to embed as well as the `compact` MS-G3D.

Both train on `include50`, and are scored at one shot on 200 classes of `wlasl`.
"""

import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import torch

from bench.timing import Row, main
from gesture2vec.corpora.gestures import learned_from
from gesture2vec.evaluation.few_shot import few_shot_accuracy
from gesture2vec.formats.corpus import read_corpus
from gesture2vec.networks.network import Architecture
from gesture2vec.training.classifier import ClassifierSettings, train_classifier
from stages.common import RECIPES, read_yaml


def rows(data: Path) -> Iterator[Row]:
    torch.set_num_threads(1)
    corpus = learned_from(read_corpus(data / "corpora/include50"))
    unseen = read_corpus(data / "corpora/wlasl")
    classes = dict(Counter(sample.label for sample in unseen).most_common(200))
    unseen = [sample for sample in unseen if sample.label in classes]

    def cost_and_accuracy(name: str, **changes: int) -> tuple[float, float]:
        recipe = read_yaml(RECIPES / f"{name}.yaml")
        standard = recipe["training"] | recipe["training_by_model"].get("standard", {})
        settings = ClassifierSettings(**standard | changes | {"accelerator": "cpu"})
        start = time.process_time()
        network, _ = train_classifier(Architecture(**recipe["network"]), corpus, settings)
        cost = time.process_time() - start
        embeddings = network.infer([sample.clip for sample in unseen])[0]
        return cost, few_shot_accuracy(embeddings, [sample.label for sample in unseen]).mean

    baseline, goal = cost_and_accuracy("compact")
    for epochs in (2, 4, 8, 16, 32, 64):
        cost, accuracy = cost_and_accuracy("fast", epochs=epochs)
        if accuracy >= goal:
            break
    work = f"Training to compact's {goal:.1%} (fast: {accuracy:.1%} in {epochs} epochs)"
    yield Row(work, baseline, cost, "CPU s", "10×")


if __name__ == "__main__":
    main(rows)
