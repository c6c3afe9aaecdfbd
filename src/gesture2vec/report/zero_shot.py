"""The zero-shot report: the paper's Tables 3 and 4, with our method in them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from gesture2vec.evaluation.zero_shot import Results, over_splits
from gesture2vec.report.page import (
    Highlight,
    Row,
    Section,
    Table,
    Value,
    number,
    percent,
    write_page,
)

METHODS = {
    "name": "Paper: class name",
    "descriptive": "Paper: one description",
    "multiple": "Paper: all descriptions",
    "automatic": "Paper: inserted words",
    "noise": "Paper: noise control",
    "ridge": "Ours: ridge alone",
    "captions": "Ours: generated captions alone",
    "ours": "Ours",
}
TABLE_3 = {"zsl": "ZSL", "seen": "Seen", "unseen": "Unseen", "harmonic": "Harmonic mean"}
TABLE_4 = {"unseen": "Top-1", "unseen_top5": "Top-5"}
# Heiming, Uhl and Linkerhägner's figures, and the deviations that they give.
PUBLISHED = {
    "name": (0.4739, 0.8116, (0.1067, 0.0246), 0.1877, (0.5428, 0.0840)),
    "descriptive": (0.5186, 0.8104, (0.1503, 0.0553), 0.2495, (0.6460, 0.1250)),
    "multiple": (0.6558, 0.8283, (0.2182, 0.0580), 0.3417, (0.8580, 0.0657)),
    "automatic": (0.5865, 0.8290, (0.1856, 0.0499), 0.3003, (0.8272, 0.0476)),
}
OTHER_DATA = "other data: NTU RGB+D 120"
DEMO_NOTICE = (
    "These figures come from the demo signer's exact skeletons and generated descriptions. "
    "They say nothing about real people."
)

# By method, then by figure: the mean, or the mean and its deviation.
Figures = Mapping[str, Mapping[str, float | tuple[float, float]]]


def write_zero_shot_report(
    path: Path,
    corpus: str,
    results: Results,
    splits: Sequence[Sequence[str]],
    texts: Mapping[str, Sequence[str]],
) -> None:
    """Write one HTML page. `texts` are each class's description and its automatic variants."""
    measured = {method: over_splits(scores) for method, scores in results.items()}
    order = (*TABLE_3, "unseen_top5")
    published: Figures = {m: dict(zip(order, row, strict=True)) for m, row in PUBLISHED.items()}
    tables = [
        _table("Table 3, %", TABLE_3, measured),
        _table("Table 3 as published, %", TABLE_3, published, OTHER_DATA),
        _table("Table 4, unseen classes among all, %", TABLE_4, measured),
        _table("Table 4 as published, %", TABLE_4, published, OTHER_DATA),
    ]
    intro = (
        "Means and standard deviations over the splits. ZSL chooses among a split's unseen "
        "classes, and the other figures among all classes. No unseen class and no scored "
        "person is in a split's training or calibration. The published figures are for other "
        "classes, people and descriptions, and do not compare."
    )
    variants: list[Row] = [[label, *own[:2]] for label, own in texts.items()]
    details = [
        _by_split(results, splits),
        Table("Inserted words", ["Class", "Description", "One variant"], variants, wide=True),
    ]
    ours = measured["ours"]
    write_page(
        path,
        "Gesture2Vec zero-shot report",
        [Section("Results", intro, tables), Section("Details", "What lies behind them.", details)],
        facts={"Corpus": corpus, "Classes": str(len(texts)), "Splits": str(len(splits))},
        notice=DEMO_NOTICE if corpus == "demo" else "",
        highlights=[
            Highlight("ZSL accuracy", f"{percent(ours['zsl'][0])}%", "our method"),
            Highlight("Harmonic mean", number(ours["harmonic"][0], 2), "our method"),
        ],
    )


def _table(title: str, columns: Mapping[str, str], figures: Figures, mark: str = "") -> Table:
    rows: list[Row] = [
        [METHODS[method], *(_value(own[name]) for name in columns)]
        for method, own in figures.items()
    ]
    return Table(title, ["Method", *columns.values()], rows, mark=mark)


def _value(figure: float | tuple[float, float]) -> Value:
    if isinstance(figure, tuple):
        return Value(percent(figure[0]), f"± {percent(figure[1])}")
    return Value(percent(figure))


def _by_split(results: Results, splits: Sequence[Sequence[str]]) -> Table:
    shown = ("multiple", "ours")
    rows: list[Row] = [
        [", ".join(unseen), *(Value(percent(results[method][index].zsl)) for method in shown)]
        for index, unseen in enumerate(splits)
    ]
    columns = ["Unseen classes", *(METHODS[method] for method in shown)]
    return Table("ZSL accuracy in each split, %", columns, rows, wide=True)
