from collections import Counter

import numpy as np
import pytest

from gesture2vec import InputError, Tracker
from gesture2vec.formats.video import read_frames
from gesture2vec.pose.runtime import Network
from gesture2vec.pose.smoothing import OneEuroFilter
from tests.pose.scenes import (
    LEFT,
    RIGHT,
    close_up,
    distances,
    middle_of,
    open_palm,
    passed_by,
    pictures,
    timed,
)


@pytest.fixture(scope="module")
def tracker():
    return Tracker(threads=1)


@pytest.mark.parametrize("every_frame", [False, True])
def test_finds_the_joints_where_they_were_drawn(every_frame):
    truth, frames = open_palm()
    found = Tracker(every_frame=every_frame, threads=1).track(timed(frames))
    error = distances(found.points, truth.points)
    assert np.median(error[:, RIGHT]) < 0.015
    assert error[:, [0, 11, 12, 14, 16]].max() < 0.07


def test_a_clip_after_another_equals_that_clip_alone_on_any_number_of_threads(tracker):
    tracker.track(timed(open_palm(signer=2)[1]))
    frames = timed(open_palm()[1])
    alone = Tracker(threads=2).track(frames)
    np.testing.assert_array_equal(tracker.track(frames).points, alone.points)


def test_frames_with_nobody_keep_their_rows(tracker):
    frames = open_palm()[1][:3]
    empty = [np.full_like(frames[0], 120)] * 2
    clip = tracker.track(timed(empty + frames + empty + frames))
    seen = np.isfinite(clip.points[..., 0]).any(axis=1)
    assert seen.tolist() == ([False] * 2 + [True] * 3) * 2


@pytest.mark.parametrize(
    ("signer", "label"), [(3, "stop"), (1, "wave"), (1, "thumbs up"), (4, "peace")]
)
def test_a_close_up_gives_the_hand_on_its_side_and_no_body(tracker, signer, label):
    truth = middle_of(label, signer)
    close, expected = close_up(pictures(truth, signer, height=720), truth.points[:, RIGHT])
    points = tracker.track(timed(close)).points[..., :2]
    assert np.median(distances(points[-1, RIGHT], expected[-1])) < 0.08
    assert np.isnan(points[:, : RIGHT.start]).all()


def test_a_fist_that_fills_the_picture_is_not_taken_for_a_face(tracker):
    truth = middle_of("thumbs up", signer=5)
    close, _ = close_up(pictures(truth, 5, height=720), truth.points[:, RIGHT])
    assert np.isnan(tracker.track(timed(close)).points[:, : LEFT.start]).all()


def test_a_real_hand_in_close_up_is_put_on_the_side_that_its_body_gave_it(tracker, shared):
    frames = [rgb for rgb, _ in read_frames(shared / "videos/colours/crvena/0000.mp4")]
    whole = tracker.track(timed(frames, rate=30)).points
    seen = np.flatnonzero(np.isfinite(whole[:, 33, 0]))[10:15]
    close, expected = close_up([frames[index] for index in seen], whole[seen, LEFT])
    found = tracker.track(timed(close, rate=30)).points[:, LEFT, :2]
    assert np.median(distances(found, expected)) < 0.06


@pytest.mark.parametrize(("scale", "in_front"), [(0.7, False), (1.0, False), (1.15, True)])
def test_a_passer_by_never_moves_the_body_and_the_hand_comes_back(tracker, scale, in_front):
    truth, frames = open_palm()
    scene = passed_by([frames[-1]] * 40, scale, in_front)
    error = distances(tracker.track(timed(scene)).points, truth.points[-1])
    assert error[:, [0, 11, 12]].max() < 0.07
    assert np.median(error[-10:, RIGHT]) < 0.015


@pytest.mark.parametrize(("signer", "step"), [(3, 40), (2, 40)], ids=["a sidestep", "a cut"])
def test_a_jump_is_followed_at_once_when_nobody_stays_behind(tracker, signer, step):
    truth, frames = open_palm(signer)
    scene = [open_palm()[1][-1]] * 3 + [np.roll(frames[-1], step, axis=1)] * 4
    moved = truth.points[-1] + (step / len(frames[-1]), 0, 0)
    assert distances(tracker.track(timed(scene)).points[-1], moved)[[0, 11, 12]].max() < 0.05


def test_a_still_body_is_looked_at_rarely_and_its_hand_on_every_frame(monkeypatch, tracker):
    calls, call = Counter(), Network.__call__
    monkeypatch.setattr(Network, "__call__", lambda n, crop: calls.update([n]) or call(n, crop))
    tracker.track(timed([open_palm()[1][-1]] * 30, rate=30))
    assert calls[tracker._bodies._network] <= 6
    assert 30 <= calls[tracker._reader._network] <= 36


def test_a_time_that_repeats_or_goes_back_still_gives_points(tracker):
    tracker.reset()
    for frame, seconds in zip(open_palm()[1], [5.0, 5.0, 1.0, 1.1], strict=False):
        assert np.isfinite(tracker(frame, seconds)[[0, 54]]).all()


@pytest.mark.parametrize("frame", [np.zeros((8, 8), np.uint8), np.zeros((8, 8, 3), np.float32)])
def test_a_frame_that_is_not_rgb_bytes_is_refused(tracker, frame):
    with pytest.raises(InputError, match="must be RGB"):
        tracker(frame, 0.0)


def test_the_filter_calms_jitter_and_keeps_up_with_movement():
    time = np.arange(60) / 30
    jitter = np.random.default_rng(0).normal(0, 0.001, (60, 1, 3))

    def smoothed(path):
        smooth = OneEuroFilter(min_cutoff=0.05, beta=80)
        return np.array([smooth(points, t, 1.0) for points, t in zip(path, time, strict=True)])

    assert smoothed(jitter)[30:].std() < jitter.std() / 3
    movement = jitter + time[:, None, None]
    assert abs(smoothed(movement) - movement)[30:].max() < 0.005


def test_finds_the_hands_that_stock_holistic_finds_in_the_thesis_sentence(tracker, shared):
    clip = tracker.track(read_frames(shared / "videos/ninja-a1.mp4"))
    found = np.isfinite(clip.points[:, [33, 54], 0]).mean(axis=0)
    assert (found >= 0.99 * np.array([0.90, 0.81])).all()
