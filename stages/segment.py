"""Score every segmentation method on the held-out recordings, as configured and as tuned."""

import sys

from gesture2vec.evaluation.segmentation import Found, SegmentSettings, Tuning, score_segmentation
from gesture2vec.formats.corpus import read_corpus
from gesture2vec.segmentation.windows import WindowScores
from stages.common import MODELS, OUT, param, read_json, recipe, run, write_json, write_metrics


def main() -> None:
    results = score_segmentation(
        read_corpus(OUT / "skeletons/streams"),
        {model: WindowScores.load(OUT / "scores" / f"{model}.npz") for model in MODELS},
        read_json(OUT / "tuning.json", Tuning),
        recipe("segmentation", SegmentSettings),
        tau=param("tau", float),
        kappa=param("kappa", int),
        others={"labeller": read_json(OUT / "labelled.json", Found)},
    )
    sys.stderr.writelines(f"{note}\n" for note in results.notes)
    write_json(OUT / "segmentation.json", results)
    write_metrics("segment", results.summary())


if __name__ == "__main__":
    run(main)
