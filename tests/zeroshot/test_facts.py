"""Measured facts against the truth that moves the demo signer."""

import numpy as np
import pytest
import torch

from gesture2vec.corpora.demo.signs import Sign
from gesture2vec.corpora.demo.takes import take
from gesture2vec.formats.corpus import read_corpus
from gesture2vec.networks.facts import measure_facts
from gesture2vec.skeleton import Clip
from gesture2vec.skeleton.known import MEDIAPIPE_75, UTD_20
from gesture2vec.skeleton.transforms import mirror
from gesture2vec.zeroshot.captions import caption, describe_clips, wording

CASES = [
    (Sign("fist", "chest", "down"), "fist chest down one_hand right_hand", "open up still"),
    (Sign("point", "ear", hold=1.0), "point ear still upright palm_forward", "two chest down"),
    (Sign("victory", "front", "outward"), "two victory outward rightward", "point inward"),
    (Sign("flat", "front", "inward", hands="left"), "left_hand inward rightward", "right_hand"),
    (Sign("flat", "chest", "circle", "inward", "back"), "flat circle palm_back level", "upright"),
    (Sign("open", "front", end_shape="fist", repetitions=3), "flexing repeated", "still circle"),
    (Sign("corner", "chest", "outward", hands="mirrored"), "both_hands apart corner", "together"),
    (Sign("fist", "chest", "down", hands="alternating", repetitions=2), "alternating", "one_hand"),
]


def performed(sign):
    return [take("facts", signer, [0.4, sign, 0.4]).clip for signer in (1, 2, 3)]


def facts_of(clips):
    return {name: degrees.mean() for name, degrees in measure_facts(clips, MEDIAPIPE_75).items()}


def hidden(clip, *parts):
    points = clip.points.copy()
    for part in parts:
        points[:, clip.layout.part(part)] = np.nan
    return Clip(points, clip.time)


@pytest.mark.parametrize(("sign", "true", "false"), CASES, ids=[case[1] for case in CASES])
def test_facts_are_those_of_the_sign_and_not_of_the_way_there(sign, true, false):
    facts = facts_of(performed(sign))
    assert [name for name in true.split() if not facts[name] > 0.5] == []
    assert [name for name in false.split() if not facts[name] < 0.5] == []


def test_a_mirror_changes_only_the_facts_that_name_a_side():
    clips = performed(Sign("ring", "cheek", "circle", size="large"))
    facts, mirrored = facts_of(clips), facts_of([mirror(clip) for clip in clips])
    sides = {"left_hand": "right_hand", "leftward": "rightward", "clockwise": "anticlockwise"}
    sides |= {b: a for a, b in sides.items()}
    torch.testing.assert_close({sides.get(k, k): v for k, v in mirrored.items()}, facts)


def test_position_and_distance_in_the_picture_change_nothing():
    clips = performed(CASES[0][0])
    moved = [Clip(clip.points * 2 + [1, -1, 0], clip.time) for clip in clips]
    torch.testing.assert_close(facts_of(moved), facts_of(clips), atol=1e-3, rtol=0)


def test_what_a_clip_does_not_show_is_unknown_and_the_rest_is_kept():
    clips = performed(CASES[0][0])
    hands = facts_of([hidden(clip, "body") for clip in clips])
    body = facts_of([hidden(clip, "left_hand", "right_hand") for clip in clips])
    assert hands["chest"].isnan() and hands["fist"] > 0.5
    assert body["fist"].isnan() and body["down"] > 0.5


def test_the_facts_that_are_measured_are_those_that_have_words():
    clips = performed(CASES[0][0])
    measured = {*measure_facts(clips, MEDIAPIPE_75), *measure_facts(clips, UTD_20)}
    assert measured == {fact for facts in wording().values() for fact in facts}


def test_body_facts_agree_with_what_real_people_were_asked_to_do(shared):
    samples = [s for s in read_corpus(shared / "corpora" / "utd-mhad") if s.signer == "s1"]
    facts = measure_facts([sample.clip for sample in samples], UTD_20)
    asked = {"sit to stand": "getting_up", "stand to sit": "sitting_down", "squat": "crouching"}
    for label, fact in asked.items():
        own = torch.tensor([sample.label == label for sample in samples])
        assert facts[fact][own].mean() > 0.8 > 0.2 > facts[fact][~own].mean()


def test_a_caption_says_what_it_claims_to_and_in_many_ways():
    rng = np.random.default_rng(0)
    captions = [caption({"fist": 1, "chin": 1, "circle": 1}, rng) for _ in range(100)]
    for each in captions:
        assert each.facts <= {"fist", "chin", "circle"}
        assert ("chin" in each.facts) == any(p in each.text for p in wording()["place"]["chin"])
    assert len({each.text for each in captions}) > 90


def test_a_clip_is_described_by_its_own_shape():
    texts = describe_clips(performed(CASES[0][0]) * 10, np.random.default_rng(0))
    assert sum(any(p in text for p in wording()["shape"]["fist"]) for text in texts) > 15
    assert not any("open hand" in text for text in texts)
