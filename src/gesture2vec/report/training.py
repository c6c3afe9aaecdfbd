"""The report's section on the trained classifiers."""

from collections.abc import Iterator, Mapping

import numpy as np

from gesture2vec.evaluation.results import TrainingResult
from gesture2vec.evaluation.similar import SimilarPair
from gesture2vec.metrics.accuracy import Classification
from gesture2vec.report.charts import confusion_chart, curves_chart
from gesture2vec.report.page import Highlight, Picture, Row, Section, Table, Value, number, percent

SHOWN_CLASSES = 36


def training_section(training: Mapping[str, TrainingResult]) -> Section:
    """Accuracies, curves, and what the first model confuses."""
    intro = "The models classify the corpus's own signs, and are scored on its held-out clips."
    scored = any(result.scores for result in training.values())
    notes = [] if scored else ["No clips were held out, so there are no accuracies."]
    return Section("Training", intro, list(_blocks(training)), notes)


def training_highlights(training: Mapping[str, TrainingResult]) -> list[Highlight]:
    """The first model's top-1 accuracy."""
    return [
        Highlight("Top-1, trained signs", f"{percent(s.top1)}%", f"{model} model\n{_size(s)}")
        for model, result in training.items()
        if (s := result.scores)
    ][:1]


def _size(scores: Classification) -> str:
    return f"{len(scores.labels):,} classes"


def _blocks(training: Mapping[str, TrainingResult]) -> Iterator[Table | Picture]:
    rows: list[Row] = [
        [model, *(Value(percent(share)) for share in (s.top1, s.top5, s.macro))]
        for model, result in training.items()
        if (s := result.scores)
    ]
    if rows:
        caption = "Macro accuracy weighs every class equally, however rare it is."
        yield Table("Accuracy, %", ["Model", "Top-1", "Top-5", "Macro"], rows, caption, wide=True)
    if curves := {model: result.curves for model, result in training.items() if result.curves}:
        yield Picture("Training curves", curves_chart(curves), wide=True)
    for model, result in list(training.items())[:1]:
        if result.scores:
            yield _confusion(model, result.scores)
        if result.similar:
            yield _similar(model, result.similar)


def _confusion(model: str, scores: Classification) -> Picture:
    true, predicted, clips = np.transpose(scores.confusion)
    errors = clips * (true != predicted)
    size = len(scores.labels) + 1
    involved = np.bincount(true, errors, size) + np.bincount(predicted, errors, size)
    present = np.unique(true)
    shown = np.sort(present[np.argsort(-involved[present], kind="stable")[:SHOWN_CLASSES]])
    # The classes that are not shown share the last row, which is dropped, and the last column.
    place = np.full(size, len(shown))
    place[shown] = range(len(shown))
    matrix = np.zeros((len(shown) + 1,) * 2)
    np.add.at(matrix, (place[true], place[predicted]), clips)
    names = [scores.labels[n] for n in shown]
    shares = matrix[:-1] / matrix[:-1].sum(axis=1, keepdims=True)
    caption = "The share of each class's clips."
    if len(shown) < len(present):
        caption += f" These are the {len(shown)} of {len(present):,} classes most often confused."
    chart = confusion_chart(shares, names, [*names, "(any other)"])
    return Picture(f"Confusion matrix, {model} model", chart, caption)


def _similar(model: str, pairs: list[SimilarPair]) -> Table:
    rows: list[Row] = [[p.first, p.second, Value(number(p.cosine, 3))] for p in pairs]
    caption = (
        "The cosine between two classes' mean embeddings. A pair that stands far above the rest "
        "may be one sign under two labels."
    )
    return Table(
        f"Classes that look alike, {model} model", ["Class", "Class", "Cosine"], rows, caption
    )
