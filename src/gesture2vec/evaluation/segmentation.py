"""The segmentation protocol: tune on some recordings, score on others."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt

from gesture2vec.corpora.checks import shared_signers
from gesture2vec.evaluation.folds import Fold, folds
from gesture2vec.metrics.events import EventScores, event_scores
from gesture2vec.segmentation import detectors
from gesture2vec.segmentation.search import Detector, Objective, Search, Setting, grid_search
from gesture2vec.segmentation.windows import WindowScores
from gesture2vec.skeleton import Event, Sample

# The other methods are named after the model that they read.
ENERGY, MASKED, BACKGROUND = "motion_energy", "entropic_masked", "background"


class SegmentSettings(BaseModel):
    """What is not searched.

    Attributes:
        gesture_min, gap_min: gestures and gaps up to these many seconds are noise.
        masked: how many background-like classes to mask; 0 leaves that method out.
        objective: what the search optimises: event F1, or the thesis's overlap error.
        background_threshold: the background method's configured value.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    gesture_min: float = Field(0.2, ge=0, le=10)
    gap_min: float = Field(0.2, ge=0, le=10)
    masked: NonNegativeInt = 2
    objective: Objective = "f1"
    background_threshold: float = Field(0.5, gt=0, lt=1)


@dataclass(frozen=True)
class FoldTuning:
    """What one fold's tuning recordings gave: a search for each method, and the classes to mask."""

    name: str
    masked: list[str]
    searches: dict[str, Search]


@dataclass(frozen=True)
class Tuning:
    """One entry a fold, in the order of `folds`."""

    folds: list[FoldTuning]


@dataclass(frozen=True)
class Found:
    """A method's events by recording, and how many seconds past an event's end it looks."""

    events: dict[str, list[Event]]
    look_ahead: float = 0.0


@dataclass(frozen=True)
class MethodResult:
    """A method on all scored recordings. `settings` has its parameters in each fold."""

    method: str
    tuned: bool
    settings: list[dict[str, float]]
    scores: EventScores
    f1_by_fold: list[float]
    events: dict[str, list[Event]]


@dataclass(frozen=True)
class Annotated:
    """What a timeline needs of a recording."""

    name: str
    start: float
    end: float
    segments: list[Event]


@dataclass(frozen=True)
class SegmentationResults:
    """`notes` say where the recordings or models did not allow the protocol as it stands."""

    methods: list[MethodResult]
    recordings: list[Annotated]
    folds: list[str]
    settings: SegmentSettings
    notes: list[str] = field(default_factory=list)

    def summary(self) -> dict[str, dict[str, float]]:
        """Each method's F1 and overlap error; configured values are marked as such."""
        return {
            row.method + ("" if row.tuned else "_configured"): {
                "f1": round(row.scores.f1, 4),
                "overlap_error": round(row.scores.overlap.ratio, 4),
            }
            for row in self.methods
        }


def tune_segmentation(
    recordings: Sequence[Sample], scores: Mapping[str, WindowScores], settings: SegmentSettings
) -> Tuning:
    """Search every method's grid on each fold's tuning recordings."""
    return Tuning([_tune(fold, scores, settings) for fold in folds(recordings)])


def score_segmentation(
    recordings: Sequence[Sample],
    scores: Mapping[str, WindowScores],
    tuning: Tuning,
    settings: SegmentSettings,
    *,
    tau: float,
    kappa: int,
    others: Mapping[str, Found] | None = None,
) -> SegmentationResults:
    """Score each method on the held-out recordings, at its tuned and its configured values.

    `others` are methods that were run elsewhere, such as the learned labeller.
    """
    parts = folds(recordings)
    by_fold = [_detectors(scores, settings, tuned.masked) for tuned in tuning.folds]
    results = [_result(name, True, [], found, parts) for name, found in (others or {}).items()]
    for name in by_fold[0]:
        own = [methods[name] for methods in by_fold]
        if all(tuned.searches for tuned in tuning.folds):
            best = [tuned.searches[name].best for tuned in tuning.folds]
            results.append(_run(name, True, own, best, parts))
        if name not in (ENERGY, MASKED):
            is_gap = name != BACKGROUND
            configured = Setting(tau, kappa) if is_gap else Setting(settings.background_threshold)
            results.append(_run(name, False, own, [configured] * len(parts), parts))
    scored = [
        Annotated(r.name, float(r.clip.time[0]), r.clip.end, list(r.segments))
        for fold in parts
        for r in fold.test
    ]
    notes = [*_limits(parts, scores, kappa), *shared_signers(recordings)]
    return SegmentationResults(results, scored, [fold.name for fold in parts], settings, notes)


def _detectors(
    scores: Mapping[str, WindowScores], settings: SegmentSettings, masked: Sequence[str]
) -> dict[str, Detector]:
    minima = (settings.gesture_min, settings.gap_min)
    methods = {}
    for model, own in scores.items():
        build = detectors.background_detector if model == BACKGROUND else detectors.gap_detector
        methods[model] = build(own, minima)
    if settings.masked and (entropic := scores.get("entropic")):
        classes = [entropic.labels.index(label) for label in masked]
        methods[MASKED] = detectors.gap_detector(entropic, minima, classes)
    return methods | {ENERGY: detectors.energy_detector(minima)}


def _tune(fold: Fold, scores: Mapping[str, WindowScores], settings: SegmentSettings) -> FoldTuning:
    if not fold.tune:
        return FoldTuning(fold.name, [], {})
    masked = []
    if entropic := scores.get("entropic"):
        classes = detectors.classes_to_mask(entropic, fold.tune, settings.masked)
        masked = [entropic.labels[n] for n in classes]
    searches = {
        name: grid_search(detector, fold.tune, settings.objective)
        for name, detector in _detectors(scores, settings, masked).items()
    }
    return FoldTuning(fold.name, masked, searches)


def _run(
    name: str, tuned: bool, own: list[Detector], chosen: list[Setting], parts: list[Fold]
) -> MethodResult:
    events: dict[str, list[Event]] = {}
    values, ahead = [], []
    for detector, setting, fold in zip(own, chosen, parts, strict=True):
        events |= {recording.name: detector.find(recording, setting) for recording in fold.test}
        values.append(detector.named(setting))
        ahead.append(detector.look_ahead(setting))
    return _result(name, tuned, values, Found(events, fmean(ahead)), parts)


def _result(
    name: str, tuned: bool, values: list[dict[str, float]], found: Found, parts: list[Fold]
) -> MethodResult:
    def scores_on(recordings: list[Sample]) -> EventScores:
        events = [found.events[recording.name] for recording in recordings]
        return event_scores(events, recordings, look_ahead=found.look_ahead)

    pooled = scores_on([recording for fold in parts for recording in fold.test])
    by_fold = [scores_on(fold.test).f1 for fold in parts]
    return MethodResult(name, tuned, values, pooled, by_fold, found.events)


def _limits(parts: list[Fold], scores: Mapping[str, WindowScores], kappa: int) -> Iterator[str]:
    if not all(fold.tune for fold in parts):
        yield "Nothing was tuned: that takes annotated recordings besides those that are scored."
    classes = min((len(own.labels) for own in scores.values()), default=kappa + 2)
    if classes <= kappa + 1:
        yield (
            f"With {classes} training classes, kappa {kappa} lets every window pass: "
            "the pronounced gap needs a lower kappa or some dozens of classes."
        )
