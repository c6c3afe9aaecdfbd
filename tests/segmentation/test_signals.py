import numpy as np
import pytest

from gesture2vec.segmentation.energy import motion_energy
from gesture2vec.segmentation.windows import WindowScores, WindowSettings, score_windows, slide
from gesture2vec.skeleton import Clip, Sample, layout_of

LAYOUT = layout_of("mediapipe-75")


def clip_of(rate, seconds=4, **joints):
    time = np.arange(round(seconds * rate)) / rate
    points = np.full((len(time), 75, 3), np.nan)
    for name, x in joints.items():
        points[:, LAYOUT.joints.index(name), :2] = np.outer(np.polyval(x, time), [1, 0])
    return Clip(points, time)


def describe_windows(clips):
    return None, np.array([[clip.time[0], clip.end] for clip in clips])


def test_a_verdict_belongs_to_the_middle_frame_of_a_one_second_window():
    steps = slide(describe_windows, clip_of(15, nose=[0]), WindowSettings())
    assert len(steps.values) == 60
    np.testing.assert_allclose(steps.values[20] * 15, [13, 28], atol=0.05)
    np.testing.assert_allclose(steps.values[0] * 15, [0, 8], atol=0.05)


@pytest.mark.parametrize("rate", [10, 30, 60])
def test_a_stride_gives_the_same_steps_at_any_frame_rate(rate):
    steps = slide(describe_windows, clip_of(rate, nose=[0]), WindowSettings(stride=0.2))
    np.testing.assert_allclose(steps.edges, np.linspace(0, 4, 21))
    np.testing.assert_allclose(steps.values[10], [1.6, 2.6], atol=0.01)


def test_windows_with_nobody_in_them_have_no_scores():
    clip = clip_of(10, nose=[0])
    clip.points[10:] = np.nan
    logits = slide(describe_windows, clip, WindowSettings()).values
    assert np.isfinite(logits[:15]).all()
    assert np.isnan(logits[15:]).all()


def test_window_scores_come_back_from_their_file(tmp_path):
    recordings = [Sample("γεια/1", clip_of(10, nose=[0])), Sample("b", clip_of(10, 0.1, nose=[0]))]
    scores = score_windows(describe_windows, ["007", "NA"], recordings, WindowSettings())
    scores.save(tmp_path / "scores.npz")
    loaded = WindowScores.load(tmp_path / "scores.npz")
    assert (loaded.labels, loaded.seconds, list(loaded.logits)) == (
        ["007", "NA"],
        1,
        ["γεια/1", "b"],
    )
    np.testing.assert_array_equal(loaded.logits["γεια/1"].values, scores.logits["γεια/1"].values)


BODY = {"left_shoulder": [0.4], "right_shoulder": [0], "left_wrist": [0.8, 0], "right_wrist": [0]}
HAND = {"right_hand_wrist": [0.8, 0], "right_hand_middle_mcp": [0.8, 0.1]}


@pytest.mark.parametrize("rate", [15, 60])
@pytest.mark.parametrize("joints", [BODY, HAND, BODY | HAND], ids=["body", "hand", "both"])
def test_motion_energy_is_the_faster_wrist_in_shoulder_widths_a_second(joints, rate):
    energy = motion_energy(clip_of(rate, **joints), [0.1, 1.0]).values
    np.testing.assert_allclose(energy[rate:-rate], 2, rtol=1e-3)


def test_nobody_in_view_has_no_energy():
    assert not motion_energy(clip_of(15), [0.5]).values.any()
