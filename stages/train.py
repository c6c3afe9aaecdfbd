"""Train one of the three classifiers, and score it on the held-out gestures."""

import time
from collections.abc import Sequence

import numpy as np

from gesture2vec.corpora.gestures import gesture_clips, learned_from
from gesture2vec.formats.corpus import read_corpus
from gesture2vec.metrics.accuracy import Classification, classification_scores
from gesture2vec.networks.network import Architecture, Network
from gesture2vec.networks.saved import save_network
from gesture2vec.skeleton import Sample
from gesture2vec.training.classifier import ClassifierSettings, Objective, train_classifier
from stages.common import OUT, names, param, recipe, run, write_json, write_metrics
from stages.device import on_gpu_if_any
from stages.training import checkpoint, write_curves


def main(model: Objective) -> None:
    architecture, settings = recipe("network", Architecture), settings_of(model)
    corpus, background = OUT / "skeletons/corpus", OUT / "background"
    gestures = gesture_clips(read_corpus(corpus))
    val, test = ([g for g in gestures if g.split == split] for split in ("val", "test"))

    with checkpoint(model, (architecture, settings), corpus, background) as path:
        resumed, start = path.exists(), time.monotonic()
        network, history = train_classifier(
            architecture,
            learned_from(gestures),
            settings,
            objective=model,
            background=read_corpus(background),
            held_out=val or test,
            checkpoint=path,
        )
        minutes = None if resumed else (time.monotonic() - start) / 60
        save_network(OUT / "models" / model, network)
        write_curves(model, history)
        scores = score(on_gpu_if_any(network), test or val)
        write_json(OUT / "training" / f"{model}.json", (scores, history, minutes))
        figures = ("top1", "top5", "macro") if scores else ()
        write_metrics(f"train/{model}", {n: round(getattr(scores, n), 4) for n in figures})


def settings_of(model: Objective) -> ClassifierSettings:
    values = recipe("training") | recipe("training_by_model").get(model, {})
    if names("corpus") == ["demo"] and (steps := recipe("demo_steps")):
        values["max_steps"] = steps
    return ClassifierSettings(**values | {"devices": param("devices")})


def score(network: Network, held_out: Sequence[Sample]) -> Classification | None:
    """Accuracy on the held-out clips of the classes that were trained on, if there are any."""
    labels = network.config.labels
    if not (known := [sample for sample in held_out if sample.label in labels]):
        return None
    targets = np.array([labels.index(sample.label) for sample in known])
    return classification_scores(network.infer([s.clip for s in known])[1], targets, labels)


if __name__ == "__main__":
    run(main)
