"""Clips of any length and frame rate to batches of one shape."""

from collections.abc import Sequence

import numpy as np
import torch
from pydantic import PositiveFloat, PositiveInt
from torch import Tensor, nn

from gesture2vec.errors import InputError
from gesture2vec.settings import Settings
from gesture2vec.skeleton import Clip, Layout
from gesture2vec.skeleton.transforms import convert, stretch, trim


class Sampling(Settings):
    """With no `rate` a clip is stretched over `frames`; with one it is padded or cut to them."""

    frames: PositiveInt = 16
    rate: PositiveFloat | None = None


class ClipBank(nn.Module):
    """Clips laid end to end in one tensor, so that a batch is read with one lookup."""

    points: Tensor
    starts: Tensor
    lengths: Tensor
    seconds: Tensor

    def __init__(self, clips: Sequence[Clip], layout: Layout) -> None:
        super().__init__()
        clips = [trim(clip) for clip in clips]
        if not all(len(clip) for clip in clips):
            raise InputError("a clip has no frames; give at least one")
        lengths = np.array([len(clip) for clip in clips])
        starts = lengths.cumsum() - lengths
        points = np.empty((lengths.sum(), len(layout.joints), 3), dtype=np.float32)
        for clip, start in zip(clips, starts, strict=True):
            points[start : start + len(clip)] = _evenly_timed(convert(clip, layout))
        seconds = np.array([clip.time[-1] - clip.time[0] for clip in clips], dtype=np.float32)
        arrays = {"points": points, "starts": starts, "lengths": lengths, "seconds": seconds}
        for name, array in arrays.items():
            # As buffers they follow the weights to a GPU.
            self.register_buffer(name, torch.as_tensor(array), persistent=False)

    def __len__(self) -> int:
        return len(self.starts)

    def phases(self, clips: Tensor, sampling: Sampling) -> Tensor:
        """Where each sampled frame lies in its clip, (clips, frames). Past 1 is padding."""
        steps = torch.arange(sampling.frames, device=clips.device)
        if sampling.rate is None:
            return (steps / max(sampling.frames - 1, 1)).expand(len(clips), -1)
        return steps / sampling.rate / self.seconds[clips, None].clamp(min=1e-6)

    def read(self, clips: Tensor, phases: Tensor) -> Tensor:
        """Points at `phases` of each clip, (clips, frames, joints, 3). Padding is not seen."""
        start, last = self.starts[clips, None], self.lengths[clips, None] - 1
        points = interpolate(self.points, start, phases.clamp(0, 1) * last)
        return points.masked_fill((phases > 1.001)[..., None, None], torch.nan)


def interpolate(frames: Tensor, start: Tensor, offsets: Tensor) -> Tensor:
    """`frames` read at `start` plus fractional `offsets`: `points_at`, for a whole batch."""
    a, b = frames[start + offsets.floor().long()], frames[start + offsets.ceil().long()]
    share = offsets.frac()[..., None, None]
    blend = a.lerp(b, share)
    return torch.where(blend.isnan(), torch.where(share < 0.5, a, b), blend)


def _evenly_timed(clip: Clip) -> np.ndarray:
    steps = np.diff(clip.time)
    return clip.points if len(clip) < 3 or np.ptp(steps) < 1e-4 else stretch(clip, len(clip))


def sample(clips: Sequence[Clip], layout: Layout, sampling: Sampling) -> Tensor:
    """A network's input for `clips`: (clips, frames, joints, 3), NaN where not seen."""
    bank, everything = ClipBank(clips, layout), torch.arange(len(clips))
    return bank.read(everything, bank.phases(everything, sampling))
