"""NTU's skeleton files, and descriptions."""

from pathlib import Path

import numpy as np
import pytest

from gesture2vec.corpora.descriptions import read_descriptions, write_descriptions
from gesture2vec.corpora.ntu import read_ntu, read_skeleton
from gesture2vec.errors import InputError
from gesture2vec.skeleton.known import NTU_25

NAME = "S001C002P003R002A013.skeleton"
LEFT, RIGHT, HEAD, PALM = NTU_25.indices(("left_shoulder", "right_shoulder", "head", "right_palm"))


def kinect_body(reach=0.0):
    """Someone who faces a Kinect: y is up, and their right is its +x."""
    joints = np.tile([0, 0, 3.0], (25, 1))
    joints[[4, 8, 3, 11]] += [[-0.2, 0.5, 0], [0.2, 0.5, 0], [0, 0.8, 0], [0.2, 0.5, -reach]]
    return joints


def skeleton_text(frames, untracked=()):
    lines = [len(frames)]
    for bodies in frames:
        lines.append(len(bodies))
        for body, joints in bodies.items():
            lines += [f"7205759403793110{body} 0 1 1 1 1 0 0.02 0.05 2", 25]
            for joint, (x, y, z) in enumerate(joints):
                lines.append(f"{x} {y} {z} 277 191 1036 519 0 0 0 0 {2 * (joint not in untracked)}")
    return "\r\n".join(map(str, lines)) + "\r\n"


def written(folder, text, name=NAME):
    (folder / name).write_bytes(text.encode())
    return folder / name


@pytest.mark.parametrize("degrees", [0, 45, -45])
def test_the_moving_body_is_read_in_our_axes_from_any_camera(tmp_path, degrees):
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    turn = np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]])
    chair, first, last = kinect_body() + 1, kinect_body() @ turn, kinect_body(0.6) @ turn
    frames = [{1: chair, 2: first}, {}, {2: last, 1: chair}]
    clip = read_skeleton(written(tmp_path, skeleton_text(frames, untracked=[15])))
    points = clip.points[2] - clip.points[2, 0]
    expected = [[0.2, -0.5, 0], [-0.2, -0.5, 0], [0, -0.8, 0], [-0.2, -0.5, -0.6]]
    np.testing.assert_allclose(points[[LEFT, RIGHT, HEAD, PALM]], expected, atol=1e-6)
    assert np.isnan(clip.points[1]).all() and np.isnan(points[15]).all()
    assert clip.duration == pytest.approx(0.1)


def test_names_give_action_and_performer_and_empty_files_are_left_out(tmp_path):
    written(tmp_path, skeleton_text([{1: kinect_body()}]))
    written(tmp_path, skeleton_text([{}, {}]), NAME.replace("A013", "A014"))
    written(tmp_path, "junk", f"._{NAME}")
    assert [(s.label, s.signer) for s in read_ntu(tmp_path)] == [("A013", "P003")]
    written(tmp_path, "", "wave.skeleton")
    with pytest.raises(InputError, match=r"wave\.skeleton: name it"):
        read_ntu(tmp_path)


def test_a_damaged_file_is_refused_by_name(tmp_path):
    text = skeleton_text([{1: kinect_body()}] * 2)
    cuts = np.random.default_rng(0).integers(len(text) - 4, size=50)
    for damaged in ["", "999999999999\n", text.replace("277", "x"), *(text[:cut] for cut in cuts)]:
        with pytest.raises(InputError, match=NAME):
            read_skeleton(written(tmp_path, damaged))


def test_our_ntu_descriptions_follow_the_papers_protocol():
    ntu = read_descriptions(Path(__file__).parents[2] / "pipelines/zero-shot/descriptions/ntu.yaml")
    assert [len(split) for split in ntu.unseen_splits] == [5] * 8
    assert [len(sentences) for sentences in ntu.descriptions.values()] == [3] * 40
    assert ntu.names.keys() == ntu.descriptions.keys()


def test_labels_that_yaml_would_convert_stay_text(tmp_path):
    text = "\ufeffdescriptions:\r\n  no: a\r\n  007: [b, c]\r\n  null: d\r\n  z\u030c: e\r\n"
    described = read_descriptions(path := written(tmp_path, text, "descriptions.yaml"))
    assert described.descriptions == {"no": ["a"], "007": ["b", "c"], "null": ["d"], "ž": ["e"]}
    write_descriptions(path, described)
    assert read_descriptions(path) == described


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "give each class a list"),
        ("descriptions: {a: []}", "descriptions.a"),
        ("descriptions: {a: [b", "correct the YAML"),
        ("descriptions: {a: b}\nunseen_splits: [[c]]", "'c' is in a split but not described"),
        ("descriptions: {a: b}\nunseen_splits: [[a], [a]]", "'a' is unseen 2 times"),
    ],
)
def test_bad_descriptions_are_refused_with_their_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=f"descriptions.yaml: .*{message}"):
        read_descriptions(written(tmp_path, text, "descriptions.yaml"))
