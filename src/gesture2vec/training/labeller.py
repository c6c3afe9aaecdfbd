"""Training the frame labeller on annotated recordings and on sentences made from clips."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from pydantic import Field, NonNegativeFloat, PositiveInt
from torch import Tensor
from torch.nn import functional as F

from gesture2vec.metrics.events import INVALID
from gesture2vec.networks.labeller import Labeller, LabellerConfig
from gesture2vec.networks.sampling import interpolate
from gesture2vec.skeleton import Sample
from gesture2vec.skeleton.known import MEDIAPIPE_75
from gesture2vec.skeleton.transforms import convert, resample
from gesture2vec.training.augment import Augment, Augmentation
from gesture2vec.training.loop import History, Task, TrainingSettings, fit
from gesture2vec.training.sentences import sentences

WINDOW = 48  # frames scored in one example
PACE = 1.5  # a window is played up to this much faster or slower
PAUSE = 12  # frames of nobody between recordings
MOST_CLIPS = 4_000  # more would take longer to join than to train on


class LabellerSettings(TrainingSettings):
    """The loop's settings, the network's, and how examples are varied."""

    epochs: PositiveInt = 20
    network: LabellerConfig = LabellerConfig()
    augmentation: Augmentation = Augmentation(mirror=0.5, drop_body=0.2, drop_hands=0.2)
    gap_weight: NonNegativeFloat = Field(default=2.0, description="added to frames of a short gap")
    annotated_share: float = Field(
        default=0.5,
        gt=0,
        lt=1,
        description="of examples with named segments, where there are others",
    )


class Labelling(Task):
    """Windows of one long tape, whose targets are 1 in a gesture, 0 outside and NaN if unknown."""

    tape: Tensor
    targets: Tensor
    starts: Tensor

    def __init__(self, recordings: Sequence[Sample], settings: LabellerSettings) -> None:
        super().__init__()
        self.labeller = Labeller(settings.network)
        self.augment = Augment(settings.augmentation, MEDIAPIPE_75)
        self.gap_weight = settings.gap_weight
        self.frames = settings.network.context + WINDOW
        margin = _nobody(int(2 * PACE * self.frames))
        parts = [_frames(recording, settings.network.rate) for recording in recordings]
        tape, targets = (
            np.concatenate(arrays) for arrays in zip(margin, *parts, margin, strict=True)
        )
        named = [any(segment.label for segment in r.segments) for r in recordings]
        kinds = np.repeat(named, [len(points) for points, _ in parts])
        starts = len(margin[0]) + _balanced_windows(kinds, settings.annotated_share)
        for name, array in {"tape": tape, "targets": targets, "starts": starts}.items():
            self.register_buffer(name, torch.as_tensor(array), persistent=False)
        self.examples = len(starts)

    def forward(self, batch: Tensor) -> Tensor:
        config = self.labeller.config
        shift, pace = torch.rand(2, len(batch), 1, device=batch.device)
        steps = torch.arange(self.frames, device=batch.device)
        offsets = shift * WINDOW + steps * PACE ** (2 * pace - 1)
        start = self.starts[batch, None] - self.frames
        points, _ = self.augment(interpolate(self.tape, start, offsets))
        targets = self.targets[start + offsets.round().long()]
        inside = targets.nan_to_num()
        weights = ~targets.isnan() * (1 + self.gap_weight * _short_gaps(inside))
        rows, lags = steps[:WINDOW, None], steps[: config.judged]
        judged = config.context - config.frames_ahead + rows - lags
        losses = F.binary_cross_entropy_with_logits(
            self.labeller(points).float(),
            0.02 + 0.96 * inside[:, judged],
            weight=weights[:, judged],
            reduction="none",
        )
        # The first verdict on a frame decides when an event is given, so it weighs most.
        return (losses[..., 0].mean() + losses.mean()) / 2


def _short_gaps(inside: Tensor) -> Tensor:
    """1 in gaps of under half a second: few frames, yet missing them loses two gestures."""
    widened = F.max_pool1d(inside[:, None], 7, stride=1, padding=3)
    return -F.max_pool1d(-widened, 7, stride=1, padding=3)[:, 0] - inside


def _nobody(frames: int) -> tuple[np.ndarray, np.ndarray]:
    points = np.full((frames, len(MEDIAPIPE_75.joints), 3), np.nan, dtype=np.float32)
    return points, np.zeros(frames, dtype=np.float32)


def _frames(recording: Sample, rate: float) -> tuple[np.ndarray, np.ndarray]:
    """A recording's points and targets, and a pause."""
    clip = resample(convert(recording.clip, MEDIAPIPE_75), rate)
    targets = np.zeros(len(clip), dtype=np.float32)
    for segment in sorted(recording.segments, key=lambda segment: segment.start):
        first, last = np.searchsorted(clip.time + 0.5 / rate, [segment.start, segment.end])
        targets[first:last] = np.nan if segment.label == INVALID else 1
        if segment.label != INVALID and first and targets[first - 1] == 1:
            targets[first - 1 : first + 1] = 0  # touching gestures are still two
    pause, idle = _nobody(PAUSE)
    return np.concatenate([clip.points, pause]), np.concatenate([targets, idle])


def _balanced_windows(named: np.ndarray, share: float) -> np.ndarray:
    """Where an epoch's windows lie, so that a few real annotations weigh as much as many made."""
    windows = max(len(named) // WINDOW, 2)
    pools = [(np.flatnonzero(named), share), (np.flatnonzero(~named), 1 - share)]
    pools = [(frames, weight) for frames, weight in pools if len(frames)]
    total = sum(weight for _, weight in pools)
    return np.concatenate(
        [
            frames[np.linspace(0, len(frames) - 1, int(windows * weight / total) + 1).astype(int)]
            for frames, weight in pools
        ]
    )


def train_labeller(
    samples: Sequence[Sample], settings: LabellerSettings, checkpoint: Path | None = None
) -> tuple[Labeller, History]:
    """Train on the samples that have segments, and on sentences made from the labelled clips."""
    rng = np.random.default_rng(settings.seed)
    clips = [sample.clip for sample in samples if sample.label is not None]
    clips = [clips[index] for index in rng.permutation(len(clips))[:MOST_CLIPS]]
    recordings = [sample for sample in samples if sample.segments]
    torch.manual_seed(settings.seed)
    task = Labelling([*recordings, *sentences(clips, settings.network.rate, rng)], settings)
    return task.labeller, fit(task, settings, checkpoint)
