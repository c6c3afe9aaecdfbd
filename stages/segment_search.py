"""Search each segmentation method's grid on the tuning recordings."""

from gesture2vec.evaluation.segmentation import SegmentSettings, tune_segmentation
from gesture2vec.formats.corpus import read_corpus
from gesture2vec.segmentation.windows import WindowScores
from stages.common import MODELS, OUT, recipe, run, write_json, write_metrics


def main() -> None:
    scores = {model: WindowScores.load(OUT / "scores" / f"{model}.npz") for model in MODELS}
    recordings = read_corpus(OUT / "skeletons/streams")
    tuning = tune_segmentation(recordings, scores, recipe("segmentation", SegmentSettings))
    write_json(OUT / "tuning.json", tuning)
    best = [fold.searches["entropic"].best for fold in tuning.folds if fold.searches]
    write_metrics(
        "segment_search",
        {
            f"fold_{number}": {"tau": setting.threshold, "kappa": int(setting.variant)}
            for number, setting in enumerate(best, start=1)
        },
    )


if __name__ == "__main__":
    run(main)
