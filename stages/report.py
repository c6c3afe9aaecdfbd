"""Put every result on one page."""

from gesture2vec.corpora.gsl.settings import SCENARIOS
from gesture2vec.evaluation.few_shot_tables import FewShotResults
from gesture2vec.evaluation.results import TrainingResult
from gesture2vec.evaluation.segmentation import SegmentationResults, Tuning
from gesture2vec.evaluation.similar import similar_classes
from gesture2vec.fewshot.embeddings import Embeddings
from gesture2vec.metrics.accuracy import Classification
from gesture2vec.report.main import Run, write_report
from stages.common import BRANCHES, MODELS, OUT, REPORTS, names, param, read_json, run

Trained = tuple[Classification | None, list[dict[str, float]], float | None]


def main() -> None:
    corpus, unseen, streams = (", ".join(names(branch)) for branch in BRANCHES)
    whole = set(param("gsl")["scenarios"]) == set(SCENARIOS)
    write_report(
        REPORTS / "report.html",
        Run(corpus, unseen, streams, param("estimator"), param("recipe"), param("split"), whole),
        training={model: training_result(model) for model in MODELS},
        few_shot=read_json(OUT / "few_shot.json", FewShotResults),
        tuning=read_json(OUT / "tuning.json", Tuning),
        segmentation=read_json(OUT / "segmentation.json", SegmentationResults),
        embeddings=Embeddings.load(OUT / "embeddings/standard/unseen.npz"),
    )
    print(f"Open {REPORTS / 'report.html'}")


def training_result(model: str) -> TrainingResult:
    scores, history, minutes = read_json(OUT / "training" / f"{model}.json", Trained)
    curves = {name: [epoch[name] for epoch in history] for name in history[0]}
    known = Embeddings.load(OUT / "embeddings" / model / "known.npz")
    return TrainingResult(scores, curves, minutes, similar_classes(known))


if __name__ == "__main__":
    run(main)
