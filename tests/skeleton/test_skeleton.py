import json
from dataclasses import replace

import numpy as np
import pytest

from gesture2vec.errors import InputError
from gesture2vec.skeleton import Clip, layout_of
from gesture2vec.skeleton.known import KNOWN, MEDIAPIPE_75, OPENPOSE_67, describe
from gesture2vec.skeleton.transforms import convert, crop, mirror, points_at, resample, trim


def random_clip(seed, layout=MEDIAPIPE_75, frames=20):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(frames, len(layout.joints), 3))
    points[rng.random(points.shape[:2]) < 0.2] = np.nan
    return Clip(points, np.cumsum(rng.uniform(0.02, 0.08, frames)), layout)


@pytest.mark.parametrize("layout", KNOWN.values(), ids=KNOWN)
def test_known_layouts_have_their_size_and_are_symmetric(layout):
    assert len(layout.joints) == int(layout.name.split("-")[1])
    edges = {frozenset(edge) for edge in layout.edge_indices.tolist()}
    assert edges == {frozenset(edge) for edge in layout.mirror_order[layout.edge_indices].tolist()}
    assert set(layout.edge_indices.flat) == set(range(len(layout.joints)))


def test_a_layout_definition_survives_json():
    layout = replace(OPENPOSE_67, name="mine")
    assert layout_of(json.loads(json.dumps(describe(layout)))) == layout


@pytest.mark.parametrize("seed", range(5))
def test_mirroring_twice_and_sampling_at_own_times_change_nothing(seed):
    clip = random_clip(seed)
    np.testing.assert_array_equal(mirror(mirror(clip)).points, clip.points)
    np.testing.assert_array_equal(points_at(clip, clip.time), clip.points)


def test_resampling_follows_time_and_not_frame_numbers():
    time = np.array([0.0, 0.1, 0.5, 1.0])
    resampled = resample(Clip(np.tile(time[:, None, None], (1, 75, 3)), time), rate=10)
    np.testing.assert_allclose(resampled.points[:, 0, 0], np.arange(11) / 10, atol=1e-6)


def test_conversion_matches_joints_by_name():
    clip = random_clip(0, OPENPOSE_67)
    converted = convert(clip, MEDIAPIPE_75)
    np.testing.assert_array_equal(converted.points[:, 11], clip.points[:, 5])  # left shoulder
    np.testing.assert_array_equal(converted.points[:, 33:], clip.points[:, 25:])
    assert np.isnan(converted.points[:, 9]).all()  # OpenPose has no mouth


def test_cropping_excludes_the_end_and_forgives_rounded_times():
    clip = Clip(np.zeros((30, 75, 3)), np.arange(30) / 15)
    np.testing.assert_array_equal(crop(clip, 0.6667, 1.0667).time, np.arange(10, 16) / 15)


def test_trimming_keeps_empty_frames_in_the_middle():
    points = np.full((7, 75, 3), np.nan)
    points[[2, 4], 0] = 1
    assert trim(Clip(points, np.arange(7))).time.tolist() == [2, 3, 4]


@pytest.mark.parametrize(
    ("points", "time", "cause"),
    [
        (np.zeros((2, 33, 3)), [0, 1], "shape"),
        (np.zeros((2, 75, 3)), [1, 1], "increase"),
        (np.full((2, 75, 3), np.inf), [0, 1], "infinite"),
    ],
)
def test_a_bad_clip_is_refused_with_its_cause(points, time, cause):
    with pytest.raises(InputError, match=cause):
        Clip(points, time)
