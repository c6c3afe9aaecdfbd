"""Plain measurements of how a clip moves, in shoulder widths."""

import numpy as np
import torch
from numpy.typing import NDArray

from gesture2vec.networks.features import Arms
from gesture2vec.networks.normalise import Normalise
from gesture2vec.skeleton import Clip
from gesture2vec.skeleton.known import MEDIAPIPE_75, SIDES
from gesture2vec.skeleton.transforms import convert, stretch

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


def is_held(clip: Clip) -> bool:
    """Whether a trimmed gesture is a pose, once the hands have settled."""
    margin = len(clip) // 5
    return restlessness(clip[margin : len(clip) - margin]) < STEADY


def has_direction(clip: Clip) -> bool:
    """Whether a trimmed gesture is mainly a sideways movement or a turn.

    Hands that move as each other's mirror image cancel out, and so does going to and fro.
    """
    wrists, _, pointing = (joints[0].numpy() for joints in _arms(_normalised(clip, 24)))
    measures = np.array([_travel(wrists[:, side], pointing[:, side]) for side in range(2)])
    sideways, circling, twist = np.abs(measures[:, :3].sum(axis=0))
    way = measures[:, 3].sum()
    return bool(
        sideways > max(0.3, 0.4 * way)
        or circling > max(0.04, 0.015 * way**2 / 2)
        or (twist > 1.0 and way < 0.8)
    )


def _travel(wrist: NDArray[np.float32], pointing: NDArray[np.float32]) -> list[float]:
    """One arm's net way to the side, the signed area it circles, its net turn and its whole way."""
    seen = ~np.isnan(wrist[:, 0])
    if seen.sum() < 3:
        return [0.0] * 4
    x, y = (wrist[seen] - wrist[seen].mean(axis=0)).T
    area = (x * np.roll(y, -1) - np.roll(x, -1) * y).sum() / 2
    angles = np.arctan2(*pointing[~np.isnan(pointing[:, 0])].T)
    turns = np.diff(np.unwrap(angles)[::2])
    turn = turns.sum() if abs(turns.sum()) > 0.6 * np.abs(turns).sum() else 0.0
    return [x[-1] - x[0], area, turn, np.hypot(np.diff(x[::2]), np.diff(y[::2])).sum()]
