"""Each class's labels in every mode, and their embeddings."""

from gesture2vec.corpora.descriptions import read_descriptions
from gesture2vec.zeroshot.label_modes import LabelSettings, label_texts, label_vectors
from stages.common import run, write_json

from .shared import DESCRIPTIONS, OUT, param


def main() -> None:
    settings = param("labels", LabelSettings)
    texts = label_texts(read_descriptions(DESCRIPTIONS), settings)
    vectors = {
        mode: {label: own.tolist() for label, own in by_class.items()}
        for mode, by_class in label_vectors(texts, settings).items()
    }
    write_json(OUT / "texts.json", texts)
    write_json(OUT / "vectors.json", vectors)


if __name__ == "__main__":
    run(main)
