"""Which recordings tune a method, and which score it."""

from collections.abc import Sequence
from dataclasses import dataclass

from gesture2vec.corpora.checks import bad_segments, refuse
from gesture2vec.errors import InputError
from gesture2vec.metrics.events import INVALID
from gesture2vec.skeleton import Sample

MOST_FOLDS = 5


@dataclass(frozen=True)
class Fold:
    """Recordings to tune on and others to score. A lone recording leaves `tune` empty."""

    name: str
    tune: list[Sample]
    test: list[Sample]


def folds(recordings: Sequence[Sample]) -> list[Fold]:
    """One fold where `split` marks test recordings; else each signer, or recording, held out.

    More than five signers or recordings are dealt into five folds.
    """
    refuse("the recordings", bad_segments(recordings))
    if not any(_has_gesture(recording) for recording in recordings):
        raise InputError("no recording has an annotated gesture; add a segments.csv or ELAN files")
    if any(recording.split == "test" for recording in recordings):
        return [_fold("the test split", recordings, [r.split == "test" for r in recordings])]
    by_signer = len({recording.signer for recording in recordings}) > 1
    keys = [(r.signer or "no signer") if by_signer else r.name for r in recordings]
    names = sorted(set(keys))
    groups = [names[n::MOST_FOLDS] for n in range(min(len(names), MOST_FOLDS))]
    return [
        _fold(_title(group), recordings, [key in members for key in keys])
        for group, members in zip(groups, map(set, groups), strict=True)
    ]


def _fold(name: str, recordings: Sequence[Sample], held_out: Sequence[bool]) -> Fold:
    tune = [r for r, out in zip(recordings, held_out, strict=True) if not out]
    test = [r for r, out in zip(recordings, held_out, strict=True) if out]
    return Fold(name, tune if any(map(_has_gesture, tune)) else [], test)


def _title(group: Sequence[str]) -> str:
    return group[0] + (f" and {len(group) - 1} more" if len(group) > 1 else "")


def _has_gesture(recording: Sample) -> bool:
    return any(segment.label != INVALID for segment in recording.segments)
