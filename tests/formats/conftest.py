import numpy as np
import pytest

from gesture2vec.skeleton import Clip, layout_of


@pytest.fixture
def random_clip():
    """Makes seeded clips in which a fifth of the joints are not seen."""
    rng = np.random.default_rng(0)

    def make(frames=6, layout="mediapipe-75", confident=False):
        shape = (frames, len(layout_of(layout).joints))
        points = rng.random((*shape, 3))
        points[rng.random(shape) < 0.2] = np.nan
        confidence = rng.uniform(0.1, 1, shape) if confident else None
        return Clip(points, np.arange(frames) / 25, layout, confidence)

    return make
