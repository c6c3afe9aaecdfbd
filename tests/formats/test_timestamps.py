import numpy as np
import pytest

from gesture2vec.formats.timestamps import increasing


def times(stamps):
    return [seconds for _, seconds in increasing(enumerate(stamps), period=1.0)]


@pytest.mark.parametrize(
    ("stamps", "expected"),
    [
        ([0, 1, 5, 5.5], [0, 1, 5, 5.5]),
        ([0, 1, 1, 3], [0, 1, 2, 3]),
        ([0, 1, 1, 2], [0, 1, 1.5, 2]),
        ([0, 1, 2, 0, 4], [0, 1, 2, 3, 4]),
        ([*range(20), *range(20)], range(40)),
        ([0] * 30, range(30)),
        ([np.nan] * 30, range(30)),
        ([0, 1, 2, 5000, 4, 5], range(6)),
    ],
    ids=["sound", "repeated", "doubled", "backward", "reset", "stuck", "missing", "spike"],
)
def test_broken_timestamps_are_mended_and_sound_ones_kept(stamps, expected):
    assert times(stamps) == pytest.approx(list(expected))


@pytest.mark.parametrize("seed", range(50))
def test_any_timestamps_give_every_frame_in_order_a_later_time(seed):
    rng = np.random.default_rng(seed)
    stamps = [np.nan if rng.random() < 0.1 else t for t in rng.integers(-3, 6, 60).cumsum()]
    items, seconds = zip(*increasing(enumerate(stamps), period=1.0), strict=True)
    assert items == tuple(range(60))
    assert (np.diff(seconds) > 0).all()
