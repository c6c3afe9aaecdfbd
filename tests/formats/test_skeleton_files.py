import json

import numpy as np
import pandas as pd
import pytest
from pose_format import Pose
from pose_format.utils import openpose

from gesture2vec.errors import InputError
from gesture2vec.formats.skeleton_files import (
    is_skeleton_file,
    read_skeleton_file,
    write_skeleton_file,
)
from gesture2vec.skeleton import Clip
from gesture2vec.skeleton.known import MEDIAPIPE_75, OPENPOSE_67


def joint(clip, name):
    return clip.points[:, clip.layout.joints.index(name)]


def named_point(pose, component, point):
    return pose.get_components([component], {component: [point]}).body.data[:, 0, 0].filled(np.nan)


def test_a_real_reduced_mediapipe_pose_file_is_matched_by_name(shared):
    path = shared / "formats" / "pose" / "mediapipe.pose"
    clip, pose = read_skeleton_file(path), Pose.read(path.read_bytes())
    assert (len(clip), clip.layout, clip.frame_seconds) == (
        170,
        MEDIAPIPE_75,
        pytest.approx(1 / 24),
    )
    for ours, theirs in {
        "left_elbow": ("POSE_LANDMARKS", "LEFT_ELBOW"),
        "right_hand_ring_tip": ("RIGHT_HAND_LANDMARKS", "RING_FINGER_TIP"),
    }.items():
        np.testing.assert_allclose(
            joint(clip, ours)[:, :2] * 1250, named_point(pose, *theirs)[:, :2], 1e-5
        )
    assert np.isnan(joint(clip, "nose")).all()
    # The file's z lies around 625. A finger reaches no further in depth than a hand is long.
    assert 0.02 < np.nanmax(abs(joint(clip, "right_hand_index_tip")[:, 2])) < 0.4


def test_a_real_openpose_pose_file_has_no_depth(shared):
    path = shared / "formats" / "pose" / "openpose.pose"
    clip, pose = read_skeleton_file(path), Pose.read(path.read_bytes())
    expected = named_point(pose, "hand_left_keypoints_2d", "I_DIP") / 1000
    np.testing.assert_allclose(joint(clip, "left_hand_index_tip")[:, :2], expected, 1e-5)
    assert np.isnan(clip.points[..., 2]).all()


@pytest.mark.parametrize("suffix", [".pose", ".PARQUET"])
@pytest.mark.parametrize(
    "layout", ["mediapipe-75", "openpose-67", "utd-20", {"joints": ["a", "b"]}]
)
def test_a_written_skeleton_reads_back(tmp_path, random_clip, layout, suffix):
    clip = random_clip(layout=layout, confident=True)
    clip.points[..., 0] *= 16 / 9
    if layout == "mediapipe-75":
        clip.points[
            :,
            clip.layout.indices(["left_hip", "right_hip", "left_hand_wrist", "right_hand_wrist"]),
            2,
        ] *= 0
    write_skeleton_file(tmp_path / f"a{suffix}", clip)
    read = read_skeleton_file(tmp_path / f"a{suffix}")
    assert read.layout == clip.layout
    np.testing.assert_allclose(read.points, clip.points, atol=1e-5)
    np.testing.assert_allclose(read.time, clip.time, atol=1e-6)


def test_pose_format_reads_our_file_in_its_own_units_at_an_even_rate(tmp_path):
    time = np.array([0, 0.02, 0.2, 0.25, 0.4])
    points = np.full((5, 75, 3), np.nan)
    points[:, 33 + 8] = np.stack([1 + time, time, time], axis=1)
    write_skeleton_file(tmp_path / "a.pose", Clip(points, time))
    pose = Pose.read((tmp_path / "a.pose").read_bytes())
    size, even = pose.header.dimensions, np.arange(5) / 10
    tip = named_point(pose, "LEFT_HAND_LANDMARKS", "INDEX_FINGER_TIP") * [1, 1, size.width]
    assert pose.body.fps == pytest.approx(10)
    np.testing.assert_allclose(tip / size.height, np.stack([1 + even, even, even], 1), atol=1e-5)
    assert np.isnan(named_point(pose, "POSE_LANDMARKS", "NOSE")).all()


def test_depth_is_dropped_when_a_tool_has_put_it_in_pixels(tmp_path, random_clip):
    write_skeleton_file(tmp_path / "a.pose", random_clip())
    pose = Pose.read((tmp_path / "a.pose").read_bytes())
    pose.body.data = pose.body.data * [1, 1, 1000]
    with (tmp_path / "a.pose").open("wb") as file:
        pose.write(file)
    clip = read_skeleton_file(tmp_path / "a.pose")
    assert np.isnan(clip.points[..., 2]).all() and np.isfinite(clip.points[..., 0]).any()


@pytest.fixture
def landmarks():
    counts = {"face": 468, "left_hand": 21, "pose": 33, "right_hand": 21}
    rows = [
        (
            frame,
            f"{frame}-{kind}-{index}",
            kind,
            index,
            *([np.nan] * 3 if kind == "left_hand" else [index / 100, frame / 100, len(kind)]),
        )
        for frame in (20, 21, 24)
        for kind, count in counts.items()
        for index in range(count)
    ]
    table = pd.DataFrame(rows, columns=["frame", "row_id", "type", "landmark_index", "x", "y", "z"])
    return table.astype({"frame": "int16", "landmark_index": "int16"})


def test_kaggle_landmarks_are_placed_by_frame_type_and_index(tmp_path, landmarks):
    landmarks.sample(frac=1, random_state=0).to_parquet(tmp_path / "a.parquet")
    clip = read_skeleton_file(tmp_path / "a.parquet")
    np.testing.assert_allclose(clip.time * 30, [0, 1, 4])
    np.testing.assert_allclose(joint(clip, "left_shoulder")[2], [0.11, 0.24, 4])
    np.testing.assert_allclose(joint(clip, "right_hand_index_tip")[0], [0.08, 0.2, 10])
    assert np.isnan(joint(clip, "left_hand_wrist")).all()


def test_two_kaggle_clips_in_one_file_are_refused(tmp_path, landmarks):
    pd.concat([landmarks, landmarks]).to_parquet(tmp_path / "a.parquet")
    with pytest.raises(InputError, match="one clip a file"):
        read_skeleton_file(tmp_path / "a.parquet")


def test_real_openpose_json_equals_pose_formats_reading_of_it(shared):
    folder = shared / "formats" / "openpose"
    clip, pose = read_skeleton_file(folder), openpose.load_openpose_directory(str(folder))
    parts = ["pose_keypoints_2d", "hand_left_keypoints_2d", "hand_right_keypoints_2d"]
    expected = pose.get_components(parts).body.data[:, 0].filled(np.nan)
    assert is_skeleton_file(folder) and clip.layout == OPENPOSE_67
    np.testing.assert_allclose(clip.points[..., :2] * 1000, expected, 1e-5)


def person(x, size, joints=25):
    body = np.c_[
        x + size * np.linspace(0, 1, joints), size * np.linspace(1, 3, joints), np.ones(joints)
    ]
    return {"pose_keypoints_2d": body.ravel().tolist(), "hand_left_keypoints_2d": []}


def write_frames(folder, frames, video="take 2"):
    for number, people in frames.items():
        (folder / f"{video}_{number:012}_keypoints.json").write_text(json.dumps({"people": people}))


def test_openpose_json_follows_one_person_through_reordering_and_gaps(tmp_path):
    ours, other = person(100, 200), person(900, 100)
    write_frames(
        tmp_path,
        {0: [other, ours], 1: [ours, person(900, 400)], 2: [], 3: [other], 6: [other, ours]},
    )
    clip = read_skeleton_file(tmp_path)
    np.testing.assert_allclose(joint(clip, "nose")[:, 0], [0.1, 0.1, np.nan, np.nan, 0.1])
    np.testing.assert_allclose(clip.time * 30, [0, 1, 2, 3, 6])


def test_openpose_json_of_another_model_or_of_two_videos_is_refused(tmp_path):
    write_frames(tmp_path, {0: [person(1, 1, joints=18)]})
    with pytest.raises(InputError, match=r"keypoints\.json: .*BODY_25"):
        read_skeleton_file(tmp_path)
    write_frames(tmp_path, {1: []}, video="other")
    with pytest.raises(InputError, match="2 videos"):
        read_skeleton_file(tmp_path)


@pytest.mark.parametrize("name", ["mediapipe.pose", "openpose.pose"])
def test_a_cut_off_pose_file_of_an_old_version_is_refused(shared, tmp_path, name):
    (tmp_path / name).write_bytes((shared / "formats" / "pose" / name).read_bytes()[:-5000])
    with pytest.raises(InputError, match=name):
        read_skeleton_file(tmp_path / name)
