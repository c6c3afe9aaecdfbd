"""Slide one classifier over the streams, so that no threshold needs the network again."""

from gesture2vec.formats.corpus import read_corpus
from gesture2vec.networks.saved import load_network
from gesture2vec.segmentation.windows import WindowSettings, score_windows
from stages.common import OUT, recipe, run
from stages.device import on_gpu_if_any


def main(model: str) -> None:
    network = on_gpu_if_any(load_network(OUT / "models" / model))
    recordings = read_corpus(OUT / "skeletons/streams")
    settings = recipe("windows", WindowSettings)
    scores = score_windows(network.infer, network.config.labels, recordings, settings)
    scores.save(OUT / "scores" / f"{model}.npz")


if __name__ == "__main__":
    run(main)
