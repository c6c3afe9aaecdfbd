"""Train one of a shipped model's three networks, or an encoder on trial."""

import time
from collections import Counter
from collections.abc import Callable
from timeit import Timer
from typing import Any

from gesture2vec.corpora.invented import invented_recordings, invented_signs
from gesture2vec.evaluation.few_shot import few_shot_accuracy
from gesture2vec.networks.network import Architecture, Network
from gesture2vec.networks.saved import Parts, save_labeller, save_network, save_parts
from gesture2vec.skeleton import Sample
from gesture2vec.training.classifier import ClassifierSettings, train_classifier
from gesture2vec.training.labeller import LabellerSettings, train_labeller
from gesture2vec.zeroshot.text_head import train_text_head
from pipelines.starter.corpora import OUT, corpus, param, split_by_class
from stages.common import RECIPES, read_yaml, run, write_metrics
from stages.training import checkpoint

RECIPE = read_yaml(RECIPES / "starter.yaml")


def embedder(model: str) -> None:
    samples, held_out = _split(model)
    samples += invented_signs(param("invented")["classes"], param("invented")["takes"])
    architecture = Architecture(**RECIPE["network"])
    settings = ClassifierSettings(**RECIPE["training"])
    with checkpoint(f"{model}-embedder", (architecture, settings, _names(samples))) as path:
        network, _ = train_classifier(architecture, samples, settings, checkpoint=path)
        save_network(OUT / model / "embedder", network)
    write_metrics(f"starter/{model}/held_out", _accuracy(network, held_out))


def trial(encoder: str) -> None:
    samples, held_out = _split("starter")
    settings = ClassifierSettings(**param("trial")["training"])
    classes = dict(Counter(s.label for s in samples).most_common(param("trial")["classes"]))
    architecture = Architecture(encoder=param("encoders")[encoder])
    start = time.process_time()
    network, _ = train_classifier(
        architecture, [s for s in samples if s.label in classes], settings
    )
    seconds = time.process_time() - start
    embed = Timer(lambda: network.infer([samples[0].clip]), timer=time.process_time)
    costs = {"cpu_seconds": round(seconds), "ms_a_clip": round(1000 * min(embed.repeat(10, 1)), 1)}
    write_metrics(f"starter/trials/{encoder}", _accuracy(network, held_out) | costs)


def _split(model: str) -> tuple[list[Sample], dict[str, list[Sample]]]:
    """The clips to train on, and each corpus's held-out ones."""
    splits = {name: split_by_class(name) for name in param("models")[model]["clips"]}
    trained = [sample for samples, _ in splits.values() for sample in samples]
    return trained, {name: held_out for name, (_, held_out) in splits.items()}


def _accuracy(network: Network, corpora: dict[str, list[Sample]]) -> dict[str, Any]:
    figures = {}
    for name, held_out in corpora.items():
        embeddings = network.infer([sample.clip for sample in held_out])[0]
        embeddings -= network.centre.numpy()
        labels, signers = [str(s.label) for s in held_out], [s.signer for s in held_out]
        figures[name] = {
            f"{shots}_shot": round(few_shot_accuracy(embeddings, labels, signers, shots).mean, 4)
            for shots in (1, 4)
        }
    return figures


def labeller(model: str, held_out_group: str | None = None) -> None:
    samples = [s for s in _real(model) if held_out_group is None or s.signer != held_out_group]
    samples += invented_recordings(param("invented")["recordings"])
    settings = LabellerSettings(**RECIPE["labeller"])
    folder = OUT / "folds" / held_out_group if held_out_group else OUT / model / "labeller"
    with checkpoint(f"{model}-labeller", (settings, _names(samples))) as path:
        save_labeller(folder, train_labeller(samples, settings, path)[0])


def text_head(model: str) -> None:
    save_parts(OUT / model / "text_head", Parts(text_head=train_text_head(_real(model))))


def _real(model: str) -> list[Sample]:
    names = param("models")[model]
    return [sample for name in names["clips"] + names["recordings"] for sample in corpus(name)]


def _names(samples: list[Sample]) -> list[str]:
    return [sample.name for sample in samples]


def main(part: str, *arguments: str) -> None:
    parts: list[Callable[..., None]] = [embedder, trial, labeller, text_head]
    {each.__name__: each for each in parts}[part](*arguments)


if __name__ == "__main__":
    run(main)
