"""Plain measurements of how a clip moves, in shoulder widths."""

import numpy as np
import torch
from numpy.typing import NDArray

from gesture2vec.networks.features import Arms
from gesture2vec.networks.normalise import Normalise
from gesture2vec.skeleton import Clip
from gesture2vec.skeleton.known import MEDIAPIPE_75, SIDES
from gesture2vec.skeleton.transforms import convert, stretch

Track = NDArray[np.float32]  # (frames, xy)
STEADY = 0.035  # the restlessness of a pose that is held, tracking noise included
_normalise, _arms = Normalise(MEDIAPIPE_75), Arms(MEDIAPIPE_75)
_WRISTS = MEDIAPIPE_75.indices(f"{side}_wrist" for side in SIDES)
_HANDS = np.stack([MEDIAPIPE_75.part(f"{side}_hand") for side in SIDES])


def _normalised(clip: Clip, frames: int) -> torch.Tensor:
    return _normalise(torch.from_numpy(stretch(convert(clip, MEDIAPIPE_75), frames))[None])


def restlessness(clip: Clip) -> float:
    """How far the busier hand usually is from its usual pose; infinite when no arm is seen.

    Medians keep a tracking glitch from counting as movement.
    """
    if len(clip) < 2:
        return np.inf
    points = _normalised(clip, 9)[0, ..., :2]
    away = (points - points.nanmedian(0).values).norm(dim=-1).nanquantile(0.7, dim=0)
    busiest = np.fmax.reduce([*away[_WRISTS], *away[_HANDS].nanquantile(0.8, dim=1)])
    return float(np.nan_to_num(busiest, nan=np.inf, posinf=np.inf))


def hand_shapes(clip: Clip) -> NDArray[np.float32]:
    """Where each hand's joints usually are from its wrist, (2, 21, xy); NaN if it is not seen."""
    hands = _normalised(clip, 9)[0, :, _HANDS, :2]
    return (hands - hands[:, :, :1]).nanmedian(0).values.numpy()


def is_held(clip: Clip) -> bool:
    """Whether a trimmed gesture is a pose, once the hands have settled."""
    margin = len(clip) // 5
    return restlessness(clip[margin : len(clip) - margin]) < STEADY


def has_direction(clip: Clip) -> bool:
    """Whether a trimmed gesture is mainly a sideways movement or a turn.

    Hands that move as each other's mirror image cancel out, and so does going to and fro.
    """
    wrists, _, pointing = (joints[0].numpy() for joints in _arms(_normalised(clip, 24)))
    arms = [wrist[~np.isnan(wrist[:, 0])] for wrist in wrists.swapaxes(0, 1)]
    arms = [wrist for wrist in arms if len(wrist) > 2]
    raised = [_while_raised(wrist) for wrist in arms]
    way = sum(map(_way, arms))
    sideways = abs(sum(wrist[-1, 0] - wrist[0, 0] for wrist in raised))
    circled = abs(sum(map(_signed_area, arms)))
    twist = abs(sum(map(_one_way_turn, pointing.swapaxes(0, 1))))
    return bool(
        sideways > max(0.35, 0.5 * sum(map(_way, raised)))
        or circled > max(0.04, 0.025 * way**2)  # a circle has 0.08, and twice round half of that
        or (twist > 1 and way < 0.8)
    )


def _while_raised(wrist: Track) -> Track:
    """Without the way up from rest and back, which would undo a swipe."""
    heights = wrist[:, 1]
    high = np.flatnonzero(heights < heights.min() + max(0.5, 0.35 * np.ptp(heights)))
    return wrist[high[0] : high[-1] + 1]


def _way(wrist: Track) -> float:
    return float(np.linalg.norm(np.diff(wrist[::2], axis=0), axis=1).sum())


def _signed_area(wrist: Track) -> float:
    x, y = wrist.T
    return float((x * np.roll(y, -1) - np.roll(x, -1) * y).sum() / 2)


def _one_way_turn(pointing: Track) -> float:
    """Radians by which a hand turns in the picture, or 0 if it turns to and fro."""
    turns = np.diff(np.unwrap(np.arctan2(*pointing[~np.isnan(pointing[:, 0])].T))[::2])
    return float(turns.sum()) if abs(turns.sum()) > 0.6 * np.abs(turns).sum() else 0.0
