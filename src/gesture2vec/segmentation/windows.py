"""A classifier's outputs over a sliding window, kept so that thresholds need no network."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

from gesture2vec.atomic import replacing
from gesture2vec.skeleton import Clip, Sample
from gesture2vec.skeleton.transforms import TIME_TOLERANCE

Floats = NDArray[np.floating]
# Clips in; their pooled features and their logits out.
Infer = Callable[[list[Clip]], tuple[Floats, Floats]]

WINDOWS_A_BATCH = 1024


class WindowSettings(BaseModel):
    """A window's length, and the seconds that it slides by; None is one frame."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    seconds: float = Field(1.0, gt=0, le=10)
    stride: float | None = Field(None, gt=0, le=1)


@dataclass(frozen=True)
class Steps:
    """A recording's values, of which row i holds from `edges[i]` to `edges[i + 1]` seconds."""

    edges: NDArray[np.float64]
    values: Floats


@dataclass(frozen=True)
class WindowScores:
    """Each recording's logits by its name. They are NaN where a window shows nobody."""

    labels: list[str]
    seconds: float
    logits: dict[str, Steps]

    def save(self, path: Path) -> None:
        """Write a .npz file."""
        arrays: dict[str, Any] = {"labels": self.labels, "names": list(self.logits)}
        for number, steps in enumerate(self.logits.values()):
            arrays |= {f"edges_{number}": steps.edges, f"logits_{number}": steps.values}
        with replacing(path) as draft:
            np.savez(draft, seconds=self.seconds, **arrays)

    @classmethod
    def load(cls, path: Path) -> "WindowScores":
        """Read what `save` wrote."""
        with np.load(path) as arrays:
            logits = {
                name: Steps(arrays[f"edges_{number}"], arrays[f"logits_{number}"])
                for number, name in enumerate(arrays["names"].tolist())
            }
            return cls(arrays["labels"].tolist(), float(arrays["seconds"]), logits)


def score_windows(
    infer: Infer, labels: Sequence[str], recordings: Sequence[Sample], settings: WindowSettings
) -> WindowScores:
    """Slide a window over each recording, with a network's `infer` and the labels it knows."""
    logits = {recording.name: slide(infer, recording.clip, settings) for recording in recordings}
    return WindowScores(list(labels), settings.seconds, logits)


def slide(infer: Infer, clip: Clip, settings: WindowSettings) -> Steps:
    """The logits of the window around each step's middle. The recording's ends cut it short."""
    stride = max(round((settings.stride or 0) / clip.frame_seconds), 1)
    firsts = np.arange(0, len(clip), stride)
    middles = (clip.time[firsts] + clip.time[np.minimum(firsts + stride, len(clip)) - 1]) / 2
    reach = settings.seconds / 2
    starts = np.searchsorted(clip.time, middles - reach - TIME_TOLERANCE)
    stops = np.searchsorted(clip.time, middles + reach - TIME_TOLERANCE)
    # A window in a hole between frames would be empty.
    bounds = np.column_stack([np.minimum(starts, stops - 1), stops])
    # Half precision halves the cache, and moves a probability by under 1%.
    logits = np.concatenate(
        [infer([clip[a:b] for a, b in batch])[1].astype(np.float16) for batch in batches(bounds)]
    )
    seen_before = np.append(0, np.cumsum(~np.isnan(clip.points[..., 0]).all(axis=1)))
    logits[seen_before[starts] == seen_before[stops]] = np.nan
    return Steps(np.append(clip.time[firsts], clip.end), logits)


def batches(windows: np.ndarray) -> list[np.ndarray]:
    """Views of the rows, few enough that work on them takes little memory."""
    return np.split(windows, range(WINDOWS_A_BATCH, len(windows), WINDOWS_A_BATCH))
