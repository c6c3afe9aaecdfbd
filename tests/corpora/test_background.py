from dataclasses import replace

import numpy as np
import pytest

from gesture2vec.corpora.background import background_clips, leads, transitions
from gesture2vec.corpora.demo.takes import isolated, take
from gesture2vec.corpora.demo.vocabulary import UNSEEN
from gesture2vec.corpora.gestures import gesture_clips
from gesture2vec.skeleton import Clip, Event, Sample
from gesture2vec.skeleton.known import MEDIAPIPE_75, UTD_20
from gesture2vec.skeleton.transforms import convert, crop


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def recording(*segments):
    clip = Clip(np.ones((100, 75, 3)), np.arange(100) / 10)
    return Sample("r", clip, None, "ann", "test", tuple(Event(*span) for span in segments))


def clips(split="train", signer=1):
    return [
        Sample(f"{label}{signer}", isolated(label, signer, label).clip, label, None, split)
        for label in list(UNSEEN)[:4]
    ]


def test_gaps_leave_out_gestures_invalid_spans_and_fewer_than_four_frames(rng):
    found = background_clips([recording((0.4, 2, "a"), (2.3, 4, "b"), (4.5, 6, "invalid"))], rng)
    frames = [round(10 * time) for sample in found for time in sample.clip.time]
    assert frames == [*range(4), *range(40, 45), *range(60, 100)]
    assert max(sample.clip.duration for sample in found) <= 1.5
    assert {(s.label, s.signer, s.split) for s in found} == {(None, "ann", "test")}


def test_a_recording_that_nobody_annotated_is_not_background(rng):
    assert background_clips([recording()], rng) == []


def test_named_segments_are_gestures_too():
    found = gesture_clips([recording((1, 2, "a"), (3, 4, "invalid"), (5, 6, None))])
    assert [(s.label, len(s.clip), s.split) for s in found] == [("a", 10, "test")]


# A gesture that is nothing but raising the hand cannot be told from a lead-in.
@pytest.mark.parametrize("label", [label for label in UNSEEN if label != "raise"])
def test_lead_in_and_out_hold_no_frame_of_the_gesture(label):
    whole = take(label, 2, [0.5, label, 0.5])
    (stroke,) = whole.events
    found = leads(Sample("a", whole.clip, label))
    assert not any(len(crop(lead.clip, stroke.start, stroke.end)) for lead in found)
    tight = leads(Sample("a", crop(whole.clip, stroke.start, stroke.end), label))
    assert [len(lead.clip) for lead in tight] == [0, 0]


def test_a_clip_from_rest_to_rest_has_a_lead_in_and_out():
    found = leads(Sample("a", take("a", 2, [0.5, "wave", 0.5]).clip, "wave"))
    assert all(lead.clip.duration >= 0.5 for lead in found)


def test_a_transition_keeps_the_body_still_whatever_the_next_clips_framing(rng):
    far = [replace(s, clip=Clip(0.5 * s.clip.points + 2, s.clip.time)) for s in clips(signer=2)]
    shoulders = MEDIAPIPE_75.indices(["left_shoulder", "right_shoulder"])
    for glide in transitions(clips() + far, rng):
        assert np.ptp(glide.clip.points[:, shoulders, :2], axis=0).max() < 0.03


def test_a_transition_never_joins_a_held_out_clip_to_a_training_one(rng):
    marked = [
        replace(s, clip=Clip(s.clip.points + np.array([0, 0, 99]), s.clip.time))
        for s in clips("test")
    ]
    for glide in transitions(clips() + marked, rng):
        assert ((glide.clip.points[..., 2] > 50) == (glide.split == "test")).all()


def test_mixed_layouts_and_parts_all_give_background_up_to_the_share(rng):
    hands = clips(signer=2)
    for sample in hands:
        sample.clip.points[:, MEDIAPIPE_75.part("body")] = np.nan
    body = [replace(s, clip=convert(s.clip, UTD_20)) for s in clips(signer=3)]
    samples = clips() + hands + body
    sources = {sample.name.partition("@")[0] for sample in background_clips(samples, rng)}
    assert sources == {sample.name for sample in samples}
    assert len(background_clips(samples, rng, per_gesture=0.5)) == 6
