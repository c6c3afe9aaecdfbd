from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from gesture2vec.corpora.demo.descriptions import describe
from gesture2vec.corpora.demo.signers import Signer
from gesture2vec.corpora.demo.signs import Sign
from gesture2vec.corpora.demo.synthetic import perform, perform_script, random_sign, random_signer
from gesture2vec.corpora.demo.takes import NAMED
from gesture2vec.corpora.demo.vocabulary import UNSEEN
from gesture2vec.skeleton.transforms import crop, mirror

EXACT = Signer(sloppiness=0)


def performed(sign, signer=EXACT, rate=15):
    return perform(sign, signer, np.random.default_rng(0), rate)


def joint(clip, name):
    return clip.points[:, clip.layout.joints.index(name)]


def test_random_signs_follow_the_point_conventions():
    rng = np.random.default_rng(0)
    for _ in range(200):
        clip = perform(random_sign(rng), random_signer(rng), rng)
        assert np.isfinite(clip.points).all()
        assert (joint(clip, "left_shoulder") > joint(clip, "right_shoulder"))[:, 0].all()
        assert (joint(clip, "nose") < joint(clip, "left_hip"))[:, 1:].all()
        assert np.abs(joint(clip, "left_hip") + joint(clip, "right_hip"))[:, 2].max() < 0.005
        for side in ("left", "right"):
            wrist = joint(clip, f"{side}_hand_wrist")
            np.testing.assert_array_equal(wrist[:, :2], joint(clip, f"{side}_wrist")[:, :2])
            assert not wrist[:, 2].any()


def test_a_right_palm_held_to_the_camera_has_its_thumb_towards_the_body():
    clip = performed(UNSEEN["stop"])
    thumb, little = joint(clip, "right_hand_thumb_tip"), joint(clip, "right_hand_pinky_tip")
    assert (little[:, 0] < thumb[:, 0]).all()
    assert (thumb[:, 0] < joint(clip, "nose")[:, 0]).all()


def test_fingers_close_towards_the_palm():
    to_camera = performed(Sign("bent", "front", palm="forward"))
    to_body = performed(Sign("bent", "front", palm="back"))
    assert (joint(to_camera, "right_hand_middle_tip")[:, 2] < 0).all()
    assert (joint(to_body, "right_hand_middle_tip")[:, 2] > 0).all()


def test_swipe_left_goes_to_the_signers_left_and_its_mirror_image_is_swipe_right():
    centred = replace(EXACT, centre=(0, 0))
    left, right = (performed(UNSEEN[f"swipe {to}"], centred) for to in ("left", "right"))
    across = joint(left, "right_wrist")[:, 0]
    assert across[-1] - across[0] > 0.25
    np.testing.assert_allclose(mirror(left).points, right.points, atol=0.06)


@pytest.mark.parametrize("repetitions", [1, 2, 3])
def test_a_movement_is_made_as_often_as_the_sign_says(repetitions):
    clip = performed(Sign("fist", "front", "down", repetitions=repetitions), rate=60)
    height = joint(clip, "right_wrist")[:, 1]
    assert (np.diff((height > height.mean()).astype(int)) == 1).sum() == repetitions


def test_a_scripts_events_cover_its_signs_and_the_hands_never_jump():
    script = [1.0, UNSEEN["stop"], UNSEEN["swipe right"], 1.0, UNSEEN["circle"], 1.0]
    clip, events = perform_script(script, EXACT, np.random.default_rng(0), rate=500)
    assert all(before.end < after.start for before, after in pairwise(events))
    for event, side in zip(events, ("right", "left", "right"), strict=True):
        assert joint(crop(clip, event.start, event.end), f"{side}_wrist")[:, 1].max() < 0.75
    assert joint(crop(clip, 0, 1), "right_wrist")[:, 1].min() > 0.9
    assert np.abs(np.diff(clip.points[..., :2], axis=0)).max() < 0.02


def test_no_two_named_signs_share_a_description():
    sentences = [sentence for sign in NAMED.values() for sentence in describe(sign)[::2]]
    assert len(set(sentences)) == 2 * len(NAMED)


def test_every_random_sign_has_three_descriptions():
    rng = np.random.default_rng(1)
    assert all(len(set(describe(random_sign(rng)))) == 3 for _ in range(2000))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("swipe left", ["right hand", "to the left"]),
        ("swipe right", ["left hand", "to the right"]),
        ("stop", ["open hand", "held still"]),
        ("clap", ["both hands", "together", "several times"]),
    ],
)
def test_a_description_says_what_the_signer_does(name, words):
    assert all(word in describe(UNSEEN[name])[0] for word in words)
