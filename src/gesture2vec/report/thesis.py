"""The thesis's Tables 4.1 to 4.10, with its published figures beside ours."""

from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any

import yaml

from gesture2vec.evaluation.few_shot_tables import Cell, FewShotResults
from gesture2vec.evaluation.results import TrainingResult
from gesture2vec.evaluation.segmentation import SegmentationResults
from gesture2vec.fewshot.embeddings import KINDS
from gesture2vec.report.page import MISSING, Row, Section, Table, Value, number, percent
from gesture2vec.report.run import Run
from gesture2vec.report.segmentation import method_title, settings_text

OTHER_DATA = "other data"
MODELS = ["standard", "entropic", "background"]


def thesis_section(
    run: Run,
    training: Mapping[str, TrainingResult],
    few_shot: FewShotResults,
    segmentation: SegmentationResults,
) -> Section:
    """All ten tables. A dash stands for what this run did not measure."""
    published = yaml.safe_load(files(__package__).joinpath("published.yaml").read_bytes())
    intro = (
        "This run's figure comes first, and the published one follows in purple italics; a dash "
        "is a figure that this run did not measure. The thesis trained on GSL and scored its own "
        "ninja gestures, which were not published. In a table marked “other data” the two figures "
        "come from different recordings, and do not show which system is better."
    )
    tables = [
        _classification(run, training, published["classification"]),
        _segmentation(segmentation, published["segmentation"]),
        *_few_shot(few_shot, published["few_shot"]),
    ]
    return Section("The thesis's tables", intro, tables)


def _classification(run: Run, training: Mapping[str, TrainingResult], published: Any) -> Table:
    skeletons = "openpose" if run.estimator == "openpose" else "mediapipe"
    rows: list[Row] = []
    for estimator, title in (("openpose", "OpenPose"), ("mediapipe", "MediaPipe")):
        ours = training if estimator == skeletons else {}
        for model in dict.fromkeys([*published[estimator], *ours]):
            result = ours.get(model, TrainingResult(None, {}))
            top1, top5, minutes = published[estimator].get(model, [None] * 3)
            scores = result.summary()
            rows.append(
                [
                    model,
                    title,
                    Value(percent(scores.get("top1")), published=percent(top1)),
                    Value(percent(scores.get("top5")), published=percent(top5)),
                    Value(number(result.minutes, 1), published=number(minutes, 0)),
                ]
            )
    columns = ["Model", "Skeletons", "Top-1, %", "Top-5, %", "Minutes"]
    caption = (
        f"Ours: {run.corpus}, {run.recipe} recipe. Published: GSL in 320 classes, with signer 7 "
        "held out; GSL's official split is not comparable with that."
    )
    mark = "" if run.has_thesis_corpus else OTHER_DATA
    return Table("Table 4.1: classification", columns, rows, caption, mark, wide=True)


def _segmentation(results: SegmentationResults, published: Any) -> Table:
    tuned = {row.method: row for row in results.methods if row.tuned}
    rows: list[Row] = []
    for method, values, gestures, gaps, error in published:
        ours = tuned.pop(method, None)
        overlap = ours.scores.overlap if ours else None
        rows.append(
            [
                method_title(method),
                settings_text(ours) if ours else MISSING,
                values,
                Value(str(overlap.lone_gestures) if overlap else MISSING, published=str(gestures)),
                Value(str(overlap.lone_gaps) if overlap else MISSING, published=str(gaps)),
                Value(number(overlap.ratio if overlap else None, 3), published=number(error, 3)),
            ]
        )
    columns = ["Method", "Our values", "Published values", "Lone gestures", "Lone gaps"]
    caption = (
        "The thesis tuned on the 52 gestures that it scored; ours are tuned on other recordings, "
        f"with minima of {results.settings.gesture_min:g} and {results.settings.gap_min:g} s. "
        "We count what has no partner, found or true; the thesis lists missing gestures and gaps."
    )
    columns.append("Overlap error")
    return Table("Table 4.2: segmentation", columns, rows, caption, OTHER_DATA, wide=True)


def _few_shot(results: FewShotResults, published: Any) -> Iterator[Table]:
    layout = [("1 shot", MODELS), ("1 shot with distractors", MODELS)]
    layout += [(scenario, [model]) for scenario in ("4 shots", "leave-one-out") for model in MODELS]
    for index, (scenario, models) in enumerate(layout, start=3):
        cells = [c for c in results.cells if c.scenario == scenario and c.model in models]
        by_model = len(models) > 1
        rows: list[Row] = []
        for model in models:
            for head, figures in published[scenario][model].items():
                own = [c for c in cells if c.model == model and _family(c.head) == _family(head)]
                rows.append([model if by_model else _title(head, own), *_values(own, figures)])
        title = f"Table 4.{index}: {scenario}, {'KNN(1)' if by_model else models[0]}"
        columns = ["Model" if by_model else "Head", *(f"Embedding {kind}" for kind in KINDS)]
        widest = max((cell.accuracy.interval for cell in cells), default=None)
        caption = f"Accuracy in percent. Our widest 95% interval is ± {percent(widest)}."
        yield Table(title, columns, rows, caption if cells else "Not measured.", OTHER_DATA)


def _values(cells: list[Cell], published: list[float]) -> list[Value]:
    ours = {cell.embedding: cell.accuracy.mean for cell in cells}
    return [
        Value(percent(ours.get(kind)), published=percent(figure))
        for kind, figure in zip(KINDS, published, strict=True)
    ]


def _family(head: str) -> str:
    return head.partition("[")[0]


def _title(head: str, cells: list[Cell]) -> str:
    """Both names, where a recipe votes with fewer fits than the thesis."""
    return f"{cells[0].head} / [10]" if cells and cells[0].head != head else head
