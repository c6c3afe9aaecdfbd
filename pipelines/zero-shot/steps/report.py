"""Write the report and the metrics."""

from gesture2vec.corpora.descriptions import read_descriptions
from gesture2vec.evaluation.zero_shot import Results, over_splits
from gesture2vec.report.zero_shot import write_zero_shot_report
from stages.common import REPORTS, read_json, run, write_metrics

from .shared import DESCRIPTIONS, OUT, param


def main() -> None:
    results = read_json(OUT / "paper.json", Results) | read_json(OUT / "ours.json", Results)
    splits = read_descriptions(DESCRIPTIONS).unseen_splits
    texts = read_json(OUT / "texts.json", dict)["automatic"]
    write_zero_shot_report(REPORTS / "zero-shot.html", param("corpus"), results, splits, texts)
    figures = {method: over_splits(scores) for method, scores in results.items()}
    means = {m: {k: round(own[k][0], 4) for k in ("zsl", "harmonic")} for m, own in figures.items()}
    write_metrics("zero-shot", means)


if __name__ == "__main__":
    run(main)
