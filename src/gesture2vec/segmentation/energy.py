"""Motion energy, the baseline: a gesture is wherever a wrist moves fast."""

from collections.abc import Sequence

import numpy as np

from gesture2vec.segmentation.windows import Floats, Steps
from gesture2vec.skeleton import Clip
from gesture2vec.skeleton.known import SIDES

# An adult's shoulders are about four times as wide as wrist to middle knuckle is long.
PALMS_A_SHOULDER_WIDTH = 4.0


def motion_energy(clip: Clip, smoothings: Sequence[float]) -> Steps:
    """The faster wrist's speed in shoulder widths a second, (frames, smoothings).

    Each column is a moving average over that many seconds.
    """
    edges = np.append(clip.time, clip.end)
    travelled = np.append(0, np.cumsum(wrist_speed(clip) * np.diff(edges)))
    middles, widths = (edges[:-1, None] + edges[1:, None]) / 2, np.asarray(smoothings)
    after, before = (np.interp(middles + side * widths / 2, edges, travelled) for side in (1, -1))
    return Steps(edges, (after - before) / widths)


def wrist_speed(clip: Clip) -> Floats:
    """The faster wrist's speed from each frame to the next; zero where no wrist is seen."""
    moves = []
    for side in SIDES:
        body, hand = (
            np.linalg.norm(np.diff(_joint(clip, name), axis=0), axis=1)
            for name in (f"{side}_wrist", f"{side}_hand_wrist")
        )
        moves.append(np.where(np.isnan(body), hand, body))
    speed = np.fmax(*moves) / np.diff(clip.time) / shoulder_width(clip)
    return np.append(np.nan_to_num(speed), 0)


def shoulder_width(clip: Clip) -> float:
    """The usual shoulder width, judged from the hands where there is no body; else NaN."""
    shoulders = _distances(clip, "left_shoulder", "right_shoulder")
    if len(shoulders):
        return float(np.median(shoulders))
    palms = np.concatenate(
        [_distances(clip, f"{side}_hand_wrist", f"{side}_hand_middle_mcp") for side in SIDES]
    )
    return PALMS_A_SHOULDER_WIDTH * float(np.median(palms)) if len(palms) else np.nan


def _distances(clip: Clip, a: str, b: str) -> Floats:
    distances = np.linalg.norm(_joint(clip, a) - _joint(clip, b), axis=1)
    return distances[distances > 0]


def _joint(clip: Clip, name: str) -> Floats:
    if name not in clip.layout.joints:
        return np.full((len(clip), 2), np.nan)
    return clip.points[:, clip.layout.joints.index(name), :2]
