"""Join a model's networks into the folder that ships."""

from gesture2vec.networks.network import Network
from gesture2vec.networks.saved import (
    Parts,
    load_labeller,
    load_network,
    load_text_head,
    save_parts,
)
from gesture2vec.recognition.model import SHIPPED
from pipelines.starter.corpora import OUT
from stages.common import run


def without_classifier(network: Network) -> Network:
    """Recognition needs the embedding alone, and thousands of classes take megabytes."""
    bare = Network(network.config.model_copy(update={"labels": (), "outputs": 0}))
    bare.load_state_dict(network.state_dict() | {"classifier.weight": bare.classifier.weight})
    return bare


def main(model: str) -> None:
    parts = Parts(
        without_classifier(load_network(OUT / model / "embedder")),
        load_labeller(OUT / model / "labeller"),
        load_text_head(OUT / model / "text_head"),
    )
    save_parts(SHIPPED / model, parts, half=True)


if __name__ == "__main__":
    run(main)
