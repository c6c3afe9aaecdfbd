"""Find the gestures in the streams with the frame labeller."""

from gesture2vec.formats.corpus import read_corpus
from gesture2vec.networks.saved import load_labeller
from gesture2vec.segmentation.labelling import find_events
from stages.common import OUT, run, write_json


def main() -> None:
    labeller = load_labeller(OUT / "models/labeller")
    events = {r.name: find_events(labeller, r.clip) for r in read_corpus(OUT / "skeletons/streams")}
    write_json(OUT / "labelled.json", {"events": events, "look_ahead": labeller.config.look_ahead})


if __name__ == "__main__":
    run(main)
