import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

import gesture2vec as g2v
from gesture2vec.corpora.demo.vocabulary import FIDGETS, UNSEEN
from gesture2vec.skeleton.known import OPENPOSE_67
from gesture2vec.skeleton.transforms import convert, mirror, resample

SOME = ("swipe left", "thumbs up", "circle", "clap")


def labels(events):
    return [event.label for event in events]


def streamed(gestures, clip):
    """Each event with the time of the frame that brought it."""
    stream = gestures.stream(clip.layout)
    frames = zip(clip.points, clip.time, strict=True)
    events = [(event, time) for points, time in frames for event in stream.push(points, time)]
    return events + [(event, clip.end) for event in stream.flush()]


def with_rests(*steps):
    return [part for step in steps for part in (step, 0.7)]


@pytest.mark.parametrize("rate", [10, 15, 24, 60, "variable"])
def test_a_stream_gives_the_offline_events_at_any_frame_rate(enrolled, act, rate):
    gestures, original = enrolled(*SOME), act(*with_rests(*SOME), rate=60)
    kept = np.random.default_rng(1).random(len(original)) < 0.4
    clip = original[kept] if rate == "variable" else resample(original, rate)
    offline = gestures.recognize(clip)
    assert labels(offline) == list(SOME)
    for (live, _), event, usual in zip(
        streamed(gestures, clip), offline, gestures.recognize(original), strict=True
    ):
        assert (live.start, live.end, live.label) == (event.start, event.end, event.label)
        assert (event.start, event.end) == pytest.approx((usual.start, usual.end), abs=0.21)


def test_gestures_with_no_rest_between_them_are_told_apart(enrolled, act):
    assert labels(enrolled(*SOME).recognize(act(*SOME))) == list(SOME)


def test_a_long_hold_fires_once_and_early_and_again_when_repeated(enrolled, act):
    hold = replace(UNSEEN["thumbs up"], hold=12)
    events = streamed(enrolled(*SOME), act(hold, 1.0, "thumbs up"))
    assert [event.label for event, _ in events] == ["thumbs up", "thumbs up"]
    assert events[0][1] < 2.2


@pytest.mark.parametrize("rate", [3, 5, 30])
def test_a_hold_fires_once_through_a_slow_camera_and_a_flickering_hand(enrolled, act, rate):
    clip = act(replace(UNSEEN["peace"], hold=6), rate=rate)
    clip.points[(clip.time > 2) & (clip.time % 1 < 0.3), 33:] = np.nan
    assert labels(enrolled("peace").recognize(clip)) == ["peace"]


def test_counting_on_the_fingers_of_a_still_hand_gives_every_number(model, act):
    shapes = ["point", "victory", "three", "open"]
    poses = {shape: replace(UNSEEN["peace"], shape=shape, hold=1.0) for shape in shapes}
    gestures = g2v.GestureSet(model)
    for shape, pose in poses.items():
        gestures.add(shape, [act(pose), act(pose)])
    counting = act(*poses.values(), poses["three"])
    assert labels(gestures.recognize(counting)) == [*shapes, "three"]
    assert [event.label for event, _ in streamed(gestures, counting)] == [*shapes, "three"]


@pytest.mark.parametrize("label", SOME)
def test_idling_and_other_gestures_fire_nothing_with_one_gesture_enrolled(enrolled, act, label):
    others = [other for other in (*SOME, "peace", "zoom in", "roll") if other != label]
    assert enrolled(label).recognize(act(3.0, *with_rests(*others, *FIDGETS))) == []


def test_the_other_hand_counts_unless_the_gesture_has_a_direction(enrolled, act):
    gestures = enrolled("wave", "thumbs up", "swipe left", "circle")
    left_handed = mirror(act(*with_rests("wave", "swipe left", "thumbs up", "circle")))
    assert labels(gestures.recognize(left_handed)) == ["wave", "thumbs up"]


def test_mirroring_can_be_forced_on_and_off(enrolled, act):
    swipe, thumb = mirror(act("swipe left")), mirror(act("thumbs up"))
    assert labels(enrolled("swipe left", mirror=True).recognize(swipe)) == ["swipe left"]
    assert enrolled("thumbs up", mirror=False).recognize(thumb) == []
    assert labels(enrolled("clap", mirror=False).recognize(act("clap"))) == ["clap"]


def test_a_swipe_back_with_the_same_hand_is_not_the_swipe(enrolled, act):
    back = replace(UNSEEN["swipe left"], path="outward")
    assert enrolled("swipe left").recognize(act(back)) == []


def test_one_hand_shape_in_two_places_is_two_gestures(model, act):
    high, low = (replace(UNSEEN["peace"], place=place) for place in ("forehead", "belly"))
    gestures = g2v.GestureSet(model)
    gestures.add("high", [act(high)])
    gestures.add("low", [act(low)])
    assert labels(gestures.recognize(act(low, 0.7, high))) == ["low", "high"]


@pytest.mark.parametrize("hidden", [np.s_[:, :33], np.s_[:, 33:]], ids=["body", "hands"])
def test_hands_alone_and_a_body_alone_are_recognised(model, act, hidden):
    def partly(*steps):
        clip = act(*steps)
        clip.points[hidden] = np.nan
        return clip

    gestures, moves = g2v.GestureSet(model), ["swipe left", "circle", "raise"]
    for label in moves:
        gestures.add(label, [partly(label), partly(label)])
    assert labels(gestures.recognize(partly(*with_rests(*moves)))) == moves


def test_examples_from_one_estimator_serve_another(enrolled, act):
    recording = convert(act(*with_rests(*SOME)), OPENPOSE_67)
    gestures = enrolled(*SOME)
    assert labels(gestures.recognize(recording)) == list(SOME)
    stream = gestures.stream("mediapipe-75")
    assert labels(stream.extend(recording) + stream.flush()) == list(SOME)


def test_a_stalled_camera_and_a_clock_that_starts_late_lose_nothing(enrolled, act):
    first, second = act("circle"), act("clap")
    points = np.concatenate([first.points, second.points])
    clip = g2v.Clip(points, 1.8e9 + np.append(first.time, second.time + 86_400))
    assert [event.label for event, _ in streamed(enrolled(*SOME), clip)] == ["circle", "clap"]


def test_a_stream_timed_in_milliseconds_says_so(enrolled, act):
    clip = act("circle")
    with pytest.raises(g2v.InputError, match="give time in seconds"):
        streamed(enrolled("circle"), g2v.Clip(clip.points, 1000 * clip.time))


def test_nobody_and_no_frames_give_no_events(enrolled):
    gestures = enrolled("circle")
    for frames in (0, 1, 40):
        nobody = g2v.Clip(np.full((frames, 75, 3), np.nan), np.arange(frames) / 30)
        assert gestures.recognize(nobody) == []
        assert gestures.classify(nobody).label is None


def test_memory_stays_flat(enrolled, act):
    stream, clip = enrolled("circle").stream(), act("circle", 12.0, rate=15)
    tracemalloc.start()
    sizes = []
    for turn in range(8):
        stream.extend(g2v.Clip(clip.points, clip.time + turn * clip.duration))
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[-1] - sizes[1] < clip.points.nbytes
