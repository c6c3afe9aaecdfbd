"""The thesis's overlap error (its Figure A.1)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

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


def overlap_error(found: Spans, truth: Spans, end: float = np.inf) -> OverlapError:
    """Pair gestures with gestures and gaps with gaps, each with the first free one it touches.

    Both sides are sorted by start. As in the thesis, what is still going on at `end` is left out.
    """
    gestures = _partnered(found, truth, end)
    gaps = _partnered(gaps_between(found, -np.inf, end), gaps_between(truth, -np.inf, end), end)
    return OverlapError(
        lone_gestures=int((~gestures).sum()),
        lone_gaps=int((~gaps).sum()),
        partnered=int(gestures.sum() + gaps.sum()),
    )


def _partnered(a: Spans, b: Spans, end: float) -> NDArray[np.bool_]:
    i, j = pair_off(*overlaps(a, b)[:2])
    partnered = np.zeros(len(a) + len(b), dtype=bool)
    partnered[i] = partnered[len(a) + j] = True
    return partnered[np.append(a[:, 1], b[:, 1]) < end]
