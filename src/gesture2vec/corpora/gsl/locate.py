"""Where a recording's clips lie in its sentences. GSL has no timings, so the pictures decide."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.ndimage import minimum_filter1d

from gesture2vec.corpora.gsl.folder import whole_frames

THUMBNAIL = (48, 36)
# The most that a frame's worst thumbnail pixel may differ on average, in deviations of the
# picture's brightness. Re-encoding stays below it, and another take of the same sign does not.
TOLERANCE = 0.4
# Neighbouring clips may share their end frames.
OVERLAP = 2

Frames = NDArray[np.float32]


class Place(NamedTuple):
    """A clip's frames in a sentence, the end exclusive."""

    sentence: str
    start: int
    end: int


@dataclass
class Located:
    """The clips that were found, and the clips and sentences that lack frames."""

    places: dict[str, Place] = field(default_factory=dict)
    broken: set[str] = field(default_factory=set)


def locate(clips: Mapping[str, Path | None], sentences: Mapping[str, Path | None]) -> Located:
    """Find clips in the sentences of their recording, whatever the annotations say.

    Both are in recorded order, which only settles ties, such as a sign repeated to the pixel.
    """
    pictures = {name: thumbnails(path) for name, path in {**clips, **sentences}.items()}
    result = Located(broken={name for name, frames in pictures.items() if not len(frames)})
    names = [name for name in sentences if name not in result.broken]
    if not names:
        return result
    reel = np.concatenate([pictures[name] for name in names])
    owner = np.repeat(np.arange(len(names)), [len(pictures[name]) for name in names])
    taken, cursor = np.zeros(len(reel), dtype=bool), 0
    for name in clips:
        if name in result.broken or not (span := _find(pictures[name], reel, owner, taken, cursor)):
            continue
        sentence = owner[(span.start + span.stop) // 2]
        frames = [i for i in span if 0 <= i < len(reel) and owner[i] == sentence and not taken[i]]
        first = int(np.searchsorted(owner, sentence))
        result.places[name] = Place(names[sentence], frames[0] - first, frames[-1] + 1 - first)
        taken[frames], cursor = True, frames[-1]
    return result


def thumbnails(folder: Path | None) -> Frames:
    """Small grey pictures of even brightness and contrast, (frames, pixels); none if one is bad."""
    try:
        small = [_thumbnail(file) for file in whole_frames(folder)]
    except (OSError, SyntaxError, Image.DecompressionBombError):
        small = []
    pixels = np.array(small, dtype=np.float32).reshape(len(small), THUMBNAIL[0] * THUMBNAIL[1])
    return (pixels - pixels.mean(1, keepdims=True)) / (pixels.std(1, keepdims=True) + 1)


def _thumbnail(file: Path) -> NDArray[np.uint8]:
    with Image.open(file) as image:
        image.draft("L", (2 * THUMBNAIL[0], 2 * THUMBNAIL[1]))  # JPEG decodes faster when smaller
        return np.asarray(image.convert("L").resize(THUMBNAIL, Image.Resampling.BILINEAR))


def _find(
    clip: Frames, reel: Frames, owner: NDArray[np.intp], taken: NDArray[np.bool_], cursor: int
) -> range | None:
    """The clip's frames in the reel of all sentences, if they are there and still free."""
    margin = int(len(clip) > 2)  # a clip's first and last frame may be another shot's
    inner = clip[margin : len(clip) - margin]
    if len(inner) > len(reel):
        return None
    starts = np.arange(len(reel) - len(inner) + 1)
    ends = starts + len(inner)
    used = np.concatenate([[0], taken.cumsum()])
    free = used[ends] - used[starts] <= min(OVERLAP - margin, (len(inner) - 1) // 2)
    cost = np.where(free & (owner[starts] == owner[ends - 1]), _distances(inner, reel), np.inf)
    if np.isinf(cost.min()):
        return None
    tied = (cost <= 1.2 * cost.min() + 1e-3) & (cost == minimum_filter1d(cost, 2 * len(clip) + 1))
    start = int(min(starts[tied], key=lambda start: start < cursor - OVERLAP))
    if np.abs(inner - reel[start : start + len(inner)]).max(axis=1).mean() > TOLERANCE:
        return None
    return range(start - margin, start + len(inner) + margin)


def _distances(clip: Frames, reel: Frames) -> Frames:
    """The mean squared distance between the clip's frames and the reel's, at each start."""
    # Without the scene that all frames share, float32 keeps the small differences.
    clip, reel = clip - clip[0], reel - clip[0]
    pairs = (clip**2).sum(1)[:, None] + np.einsum("fp,fp->f", reel, reel) - 2 * clip @ reel.T
    count = len(reel) - len(clip) + 1
    return np.mean([row[i : i + count] for i, row in enumerate(pairs)], axis=0).clip(min=0)
