"""The thesis's overlap error (its Figure A.1)."""

from dataclasses import dataclass

import numpy as np

from gesture2vec.metrics.spans import Spans, gaps_between, overlaps, pair_off


@dataclass(frozen=True)
class OverlapError:
    """How many gestures and gaps, found and true alike, have a partner on the other side."""

    lone_gestures: int
    lone_gaps: int
    partnered: int

    @property
    def ratio(self) -> float:
        """Those without a partner, divided by those with one."""
        return (self.lone_gestures + self.lone_gaps) / max(self.partnered, 1)


def overlap_error(found: Spans, truth: Spans) -> OverlapError:
    """Pair gestures with gestures and gaps with gaps, each with the first free one it touches.

    Both sides are sorted by start. As in the thesis, a gap counts once it ends, so the one after
    the last gesture does not.
    """
    gestures = _partnered(found, truth)
    found_gaps, true_gaps = (gaps_between(side, -np.inf, np.inf) for side in (found, truth))
    gaps = [side[:-1] for side in _partnered(found_gaps, true_gaps)]
    in_gesture, in_gap = np.concatenate(gestures), np.concatenate(gaps)
    return OverlapError(
        lone_gestures=int((~in_gesture).sum()),
        lone_gaps=int((~in_gap).sum()),
        partnered=int(in_gesture.sum() + in_gap.sum()),
    )


def _partnered(a: Spans, b: Spans) -> list[np.ndarray]:
    partners = pair_off(*overlaps(a, b)[:2])
    return [
        np.bincount(paired, minlength=len(side)) > 0
        for paired, side in zip(partners, (a, b), strict=True)
    ]
