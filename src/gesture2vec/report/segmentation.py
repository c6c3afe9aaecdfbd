"""The report's section on where gestures start and end."""

import math
from collections.abc import Iterator

from gesture2vec.evaluation.segmentation import (
    BACKGROUND,
    ENERGY,
    MASKED,
    Annotated,
    MethodResult,
    SegmentationResults,
    Tuning,
)
from gesture2vec.metrics.events import INVALID, match_events
from gesture2vec.report.charts import search_chart
from gesture2vec.report.page import (
    Bar,
    Block,
    Highlight,
    Picture,
    Row,
    Section,
    Table,
    Timelines,
    Value,
    number,
)
from gesture2vec.skeleton import Event

TITLES = {
    "standard": "Pronounced gap, standard",
    "entropic": "Pronounced gap, entropic",
    MASKED: "Pronounced gap, entropic, masked",
    BACKGROUND: "Background class",
    ENERGY: "Motion energy",
    "labeller": "Learned labeller",
}
SHOWN_RECORDINGS, SHOWN_SECONDS = 8, 120


def segmentation_section(results: SegmentationResults, tuning: Tuning) -> Section:
    """The methods' scores, the tau/kappa heat maps and the timelines."""
    gestures = sum(s.label != INVALID for r in results.recordings for s in r.segments)
    intro = (
        f"Gestures scored: {gestures:,}, in {len(results.recordings):,} recordings. No recording "
        f"is scored with values that were tuned on it. Held out: {'; '.join(results.folds)}."
    )
    blocks: list[Block] = [
        _scores_table(results),
        *_heat_maps(results, tuning),
        _timelines(results),
    ]
    return Section("Segmentation", intro, blocks, results.notes)


def segmentation_highlights(results: SegmentationResults) -> list[Highlight]:
    """The best method's event F1 beside motion energy's."""
    f1 = {row.method: row.scores.f1 for row in results.methods if row.tuned}
    baseline = f1.pop(ENERGY, None)
    if not f1:
        return []
    best = max(f1, key=f1.__getitem__)
    detail = f"{method_title(best).lower()}\nmotion energy {number(baseline, 2)}"
    return [Highlight("Best event F1", number(f1[best], 2), detail)]


def method_title(method: str) -> str:
    """A method's name for readers."""
    return TITLES.get(method, method)


def settings_text(row: MethodResult) -> str:
    """A method's parameters, each as a range where the folds chose differently."""
    parts = []
    for name in row.settings[0] if row.settings else ():
        low, high = (pick(fold[name] for fold in row.settings) for pick in (min, max))
        parts.append(f"{name}\N{NO-BREAK SPACE}{low:g}" + (f"–{high:g}" if high > low else ""))
    return ", ".join(parts)


def _scores_table(results: SegmentationResults) -> Table:
    best = max((row.scores.f1 for row in results.methods), default=0)

    def cells(row: MethodResult) -> Row:
        scores, by_fold = row.scores, row.f1_by_fold
        spread = f"{min(by_fold):.2f}–{max(by_fold):.2f}" if len(by_fold) > 1 else ""
        how = "tuned: " if row.tuned else "configured: "
        return [
            method_title(row.method),
            how + settings_text(row) if row.settings else "learned",
            Value(number(scores.f1, 2), spread, best=0 < scores.f1 == best),
            Value(number(scores.precision, 2)),
            Value(number(scores.recall, 2)),
            Value(number(scores.false_per_idle_minute, 1)),
            Value(number(scores.delay, 2)),
            Value(number(scores.overlap.ratio, 3)),
        ]

    columns = ["Method", "Values", "Event F1", "Precision", "Recall"]
    columns += ["False per idle minute", "Delay,\N{NO-BREAK SPACE}s", "Overlap error"]
    caption = (
        "An event counts when its intersection over union with a gesture is at least 0.5; with "
        "several folds, their range follows F1. A false activation touches no gesture. Delay is "
        "the median time from a gesture's end to its event. The overlap error is the thesis's "
        "measure, and lenient: any contact counts."
    )
    return Table("Scores", columns, [cells(row) for row in results.methods], caption, wide=True)


def _heat_maps(results: SegmentationResults, tuning: Tuning) -> Iterator[Picture]:
    fold = tuning.folds[0]
    configured = {row.method: row.settings[0] for row in results.methods if not row.tuned}
    for method in ("entropic", MASKED if MASKED in fold.searches else "standard"):
        if method in fold.searches:
            values = configured.get(method)
            point = (values["tau"], values["kappa"]) if values else None
            chart = search_chart(fold.searches[method], point)
            caption = f"On the tuning recordings, with {fold.name} held out."
            if method == MASKED:
                caption += f" Masked as background-like: {', '.join(fold.masked) or 'none'}."
            yield Picture(f"Grid search: {method_title(method).lower()}", chart, caption)


def _timelines(results: SegmentationResults) -> Timelines:
    every = math.ceil(len(results.recordings) / SHOWN_RECORDINGS)
    methods = [row for row in results.methods if row.tuned] or results.methods
    recordings = {}
    for recording in results.recordings[::every]:
        tracks = {"Truth": _bars(recording, recording.segments, "truth")}
        for row in methods:
            events = row.events[recording.name]
            matched = {found for found, _ in match_events(events, recording.segments)}
            tracks[method_title(row.method)] = [
                *_bars(recording, [e for e in events if e in matched], "matched"),
                *_bars(recording, [e for e in events if e not in matched], "unmatched"),
            ]
        seconds = recording.end - recording.start
        length = f"first {SHOWN_SECONDS} s" if seconds > SHOWN_SECONDS else f"{seconds:.0f} s"
        recordings[f"{recording.name} ({length})"] = tracks
    caption = (
        f"{len(recordings)} of {len(results.recordings):,} recordings. Blue events match a "
        "gesture and orange ones do not; grey spans are not scored. Point at a bar for its times."
    )
    return Timelines("Timelines against the truth", recordings, caption)


def _bars(recording: Annotated, events: list[Event], kind: str) -> list[Bar]:
    scale = 100 / min(recording.end - recording.start, SHOWN_SECONDS)
    return [
        Bar(
            left=round((event.start - recording.start) * scale, 2),
            width=round((event.end - event.start) * scale, 2),
            kind="invalid" if event.label == INVALID else kind,
            tip=f"{event.label or ''} {event.start:.2f} to {event.end:.2f} s".strip(),
        )
        for event in events
        if event.start < recording.start + SHOWN_SECONDS
    ]
