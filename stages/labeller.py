"""Train the frame labeller, which finds gestures of any class."""

from gesture2vec.corpora.gestures import learned_from
from gesture2vec.formats.corpus import read_corpus
from gesture2vec.networks.saved import save_labeller
from gesture2vec.training.labeller import LabellerSettings, train_labeller
from stages.common import OUT, param, recipe, run, write_metrics
from stages.training import checkpoint, write_curves


def main() -> None:
    settings = LabellerSettings(**recipe("labeller") | {"devices": param("devices")})
    corpus = OUT / "skeletons/corpus"
    with checkpoint("labeller", settings, corpus) as path:
        labeller, history = train_labeller(learned_from(read_corpus(corpus)), settings, path)
        save_labeller(OUT / "models/labeller", labeller)
        write_curves("labeller", history)
        write_metrics("train/labeller", {"loss": round(history[-1]["loss"], 4)})


if __name__ == "__main__":
    run(main)
