import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from gesture2vec import InputError, Tracker
from gesture2vec.pose.estimators import EstimatorSettings, open_estimator
from gesture2vec.pose.openpose import BINDING
from gesture2vec.pose.people import Follower
from tests.pose.scenes import RIGHT, distances, open_palm, timed

HOLISTIC_PYTHON = Path(__file__).parents[2] / ".venv-holistic/bin/python"
SHAPE = np.random.default_rng(0).uniform(-1, 1, (67, 2))


def person(x, size=50.0):
    return np.column_stack([(x, 100) + size * SHAPE, np.full(67, 0.9)]).astype(np.float32)


class VectorDatum(list):
    pass


class Wrapper:
    """A stand-in for pyopenpose's `WrapperPython`, as strict as the real one."""

    def __init__(self, scenes):
        self.scenes, self.running, self.pictures = iter(scenes), False, []

    def configure(self, settings):
        assert settings.keys() == {"model_folder", "hand", "number_people_max", "render_pose"}
        assert settings["hand"]

    def start(self):
        self.running = True

    def stop(self):
        self.running = False

    def emplaceAndPop(self, data):
        if not isinstance(data, VectorDatum):
            raise TypeError("incompatible function arguments")
        (datum,), people = data, np.array(next(self.scenes))
        self.pictures.append(datum.cvInputData)
        datum.poseKeypoints, datum.handKeypoints = None, [None, None]
        if len(people):
            datum.poseKeypoints, *datum.handKeypoints = np.split(people, [25, 46], axis=1)
        return self.running


def test_openpose_follows_one_person_in_picture_heights(monkeypatch, tmp_path):
    ours, other = person(100), person(300, size=40)
    ours[30] = 0
    wrapper = Wrapper([[other, ours], [ours, other], [], [other], [other, ours]])
    binding = SimpleNamespace(
        WrapperPython=lambda: wrapper, Datum=SimpleNamespace, VectorDatum=VectorDatum
    )
    monkeypatch.setitem(sys.modules, BINDING, binding)
    (tmp_path / "pose").mkdir()
    red = np.full((200, 400, 3), (255, 0, 0), dtype=np.uint8)
    with open_estimator(EstimatorSettings(name="openpose", models=str(tmp_path))) as estimator:
        clip = estimator.track(timed([red] * 5))

    expected = ours / (200, 200, np.nan)
    expected[30] = np.nan
    nobody = np.full_like(expected, np.nan)
    assert clip.layout.name == "openpose-67"
    np.testing.assert_allclose(clip.points, [expected, expected, nobody, nobody, expected], 1e-6)
    assert wrapper.pictures[0][0, 0].tolist() == [0, 0, 255]
    assert not wrapper.running


def test_a_larger_passer_by_is_not_followed_until_our_person_has_long_gone():
    follow, rng = Follower(), np.random.default_rng(0)
    follow(np.array([person(100)]), 0.0)
    for frame in range(1, 60):
        ours = person(100 + 2 * frame)
        people = rng.permutation([ours, person(400 - 8 * frame, size=80)])
        np.testing.assert_array_equal(follow(people, frame / 30)[0][:, :2], ours[:, :2])
    assert np.isnan(follow(np.array([person(600)]), 2.0)[0]).all()
    assert np.isfinite(follow(np.array([person(600)]), 5.0)[0][:, :2]).all()


def test_without_pyopenpose_one_line_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, BINDING, None)
    with pytest.raises(InputError, match=r"^pyopenpose is not installed; build OpenPose.*$"):
        open_estimator(EstimatorSettings(name="openpose"))


def test_a_python_without_holistic_is_named_in_one_line(tmp_path):
    with pytest.raises(InputError, match=r"^.*nowhere: .*install mediapipe==0.10.21.*$"):
        open_estimator(EstimatorSettings(name="holistic", python=str(tmp_path / "nowhere")))


@pytest.mark.skipif(not HOLISTIC_PYTHON.exists(), reason="needs `make holistic`")
def test_our_tracker_agrees_with_stock_holistic_which_forgets_between_clips():
    frames = timed(open_palm()[1])
    settings = EstimatorSettings(name="holistic", python=str(HOLISTIC_PYTHON))
    with open_estimator(settings) as holistic:
        stock, again = holistic.track(frames).points, holistic.track(frames).points
    np.testing.assert_array_equal(stock, again)
    ours = Tracker(threads=1).track(frames).points
    shoulders = distances(stock[:, 11], stock[:, 12]).mean()
    assert np.median(distances(ours, stock)[:, RIGHT]) < 0.004 * shoulders
    assert np.median(abs(ours - stock)[:, RIGHT, 2]) < 0.01 * shoulders
    assert np.median(distances(ours, stock)[:, :17]) < 0.02 * shoulders
