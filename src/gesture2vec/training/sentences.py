"""Continuous recordings made from isolated clips, for corpora that have none."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from gesture2vec.networks.features import Arms
from gesture2vec.networks.normalise import Normalise
from gesture2vec.skeleton import Clip, Event, Sample
from gesture2vec.skeleton.known import MEDIAPIPE_75
from gesture2vec.skeleton.transforms import convert, points_at, resample, trim

Points = NDArray[np.float32]
SIGNS_PER_SENTENCE = 6


class Phases:
    """An isolated clip, normalised and cut into the way there, the stroke and the way back.

    The stroke lasts while the higher wrist is well up from where it rests.
    """

    normalise, arms = Normalise(MEDIAPIPE_75), Arms(MEDIAPIPE_75)

    def __init__(self, clip: Clip, rate: float) -> None:
        points = resample(convert(trim(clip), MEDIAPIPE_75), rate).points
        normalised = self.normalise(torch.as_tensor(points)[None])
        wrists = self.arms(normalised)[0][0].numpy()
        height = np.fmax.reduce(-wrists[..., 1], axis=1)
        low, top = np.fmin.reduce(height), np.fmax.reduce(height)
        # A clip that is cut tightly has no rest to rise from.
        rests = max(height[0], height[-1]) < top - 0.5
        raised = np.flatnonzero(~(height < low + 0.5 * (top - low)) | (not rests))
        self.lead_in, self.stroke, self.lead_out = np.split(
            normalised[0].numpy(), [raised[0], raised[-1] + 1]
        )
        self.has_body = not np.isnan(points[:, MEDIAPIPE_75.part("body"), 0]).all()


def sentences(clips: Sequence[Clip], rate: float, rng: np.random.Generator) -> list[Sample]:
    """Each clip once: joined by a rest or a direct move, and now and then held as a pose."""
    signs = [Phases(clips[index], rate) for index in rng.permutation(len(clips))]
    signs.sort(key=lambda sign: sign.has_body)
    return [
        _sentence(signs[start : start + SIGNS_PER_SENTENCE], rate, rng)
        for start in range(0, len(signs), SIGNS_PER_SENTENCE)
    ]


def _sentence(signs: Sequence[Phases], rate: float, rng: np.random.Generator) -> Sample:
    rests, poses = rng.random(), rng.choice([0.0, 0.2, 0.8])
    pieces, segments = [signs[0].lead_in], []
    for before, sign in zip([None, *signs], signs, strict=False):
        stroke, held = sign.stroke, rng.random() < poses
        if held:
            stroke = _held(stroke, round((0.4 + rng.exponential(0.6)) * rate), rng)
        if before is not None:
            move = round(rng.uniform(0.2, 0.5) * rate)
            if rng.random() < rests and len(before.lead_out) and len(sign.lead_in) and not held:
                pause = move + round(rng.exponential(0.6) * rate)
                pieces.append(_move(pieces[-1][-1], before.lead_out[0], 1))
                pieces += [before.lead_out, _move(before.lead_out[-1], sign.lead_in[0], pause)]
                pieces.append(sign.lead_in)
            else:
                pieces.append(_move(pieces[-1][-1], stroke[0], move))
        start = sum(map(len, pieces))
        segments.append(Event(start / rate, (start + len(stroke)) / rate))
        pieces.append(stroke)
    points = np.concatenate([*pieces, signs[-1].lead_out])
    return Sample("sentence", Clip(points, np.arange(len(points)) / rate), segments=tuple(segments))


def _held(stroke: Points, frames: int, rng: np.random.Generator) -> Points:
    """The stroke's calmest pose, kept with the small drift of a real arm."""
    steps = np.abs(np.diff(stroke[..., :2], axis=0, append=np.nan))
    calmest = np.nan_to_num(steps, nan=0.2).sum(axis=(1, 2)).argmin()
    drift = rng.normal(0, 0.004, (frames, 1, 3)).cumsum(axis=0) * [1, 1, 0]
    return (stroke[calmest] + drift).astype(np.float32)


def _move(start: Points, end: Points, frames: int) -> Points:
    """The frames between two poses, setting off and arriving slowly."""
    share = (1 - np.cos(np.linspace(0, np.pi, frames + 2)[1:-1])) / 2
    return points_at(Clip(np.stack([start, end]), [0, 1]), share)
