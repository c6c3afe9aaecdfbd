import io
import struct

import numpy as np
import pytest
from PIL import Image

from gesture2vec.corpora.demo.drawing import draw_clip
from gesture2vec.corpora.demo.signers import numbered_signer
from gesture2vec.corpora.demo.takes import take
from gesture2vec.recognition.gesture_set import GestureSet
from gesture2vec.studio.takes import PATIENCE_SECONDS

NOBODY = np.zeros((120, 160, 3), np.uint8)


def frame(picture, seconds):
    jpeg = io.BytesIO()
    Image.fromarray(picture).save(jpeg, "JPEG", quality=85)
    return struct.pack("<d", seconds) + jpeg.getvalue()


def perform(camera, steps, start=0.0):
    """The answers to a performance, each frame sent once the last is answered."""
    clip = take("live", 1, steps).clip
    for picture, seconds in zip(draw_clip(clip, numbered_signer(1)), clip.time, strict=True):
        camera.send_bytes(frame(picture, start + seconds))
        yield camera.receive_json()


def events_of(answers):
    return [event for answer in answers for event in answer["events"]]


def test_takes_are_cut_apart_and_each_is_saved_as_it_ends(client, path):
    progress = []
    with client.websocket_connect("/camera") as camera:
        camera.send_json({"label": "circle", "takes": 2})
        for answer in perform(camera, [0.5, "circle", 0.8, "circle", 1.2]):
            if news := answer.get("recording"):
                examples = GestureSet.load(path).examples("circle")
                progress.append((news["saved"], news["done"], len(examples)))
    assert progress == [(1, False, 1), (2, True, 2)]
    truth = take("live", 1, [0.5, "circle", 0.8, "circle", 1.2]).events
    for example, event in zip(examples, truth, strict=True):
        assert event.start - 1 < example.time[0] < event.start + 0.1
        assert event.end - 0.1 < example.end < event.end + 1


def test_a_recording_with_nobody_in_it_ends_by_itself(client, path):
    with client.websocket_connect("/camera") as camera:
        camera.send_json({"label": "nothing", "takes": 3})
        for seconds in (0, PATIENCE_SECONDS + 1):
            camera.send_bytes(frame(NOBODY, seconds))
            answer = camera.receive_json()
    assert answer["points"] == [None] * 75
    assert answer["recording"] == {"saved": 0, "done": True, "problem": None}
    assert "nothing" not in GestureSet.load(path)


def test_an_event_reaches_subscribers_and_as_a_counter_example_fires_no_more(client, path):
    steps = [0.5, "wave", 0.8]
    with (
        client.websocket_connect("/events") as events,
        client.websocket_connect("/camera") as camera,
    ):
        (event,) = events_of(perform(camera, steps))
        offer = event.pop("id")
        assert event["label"] == "wave"
        assert events.receive_json() == event
        undo = client.post("/edit", json={"action": "accept", "id": offer}).json()["undo"]
        assert events_of(perform(camera, steps, start=10)) == []
    client.post("/edit", json={"action": "accept", "id": undo})
    assert GestureSet.load(path).counter_examples == []


def test_frames_that_come_too_fast_are_dropped_and_the_newest_is_answered(client):
    burst = [frame(NOBODY, number / 100) for number in range(200)]
    answers = []
    with client.websocket_connect("/camera") as camera:
        for message in burst:
            camera.send_bytes(message)
        while not answers or answers[-1]["seconds"] < 1.99:
            answers.append(camera.receive_json())
    assert len(answers) < len(burst) / 2
    assert sum(1 + answer["dropped"] for answer in answers) == len(burst)


def test_a_second_camera_takes_over_so_that_no_event_comes_twice(client):
    with (
        client.websocket_connect("/camera") as first,
        client.websocket_connect("/camera") as second,
    ):
        assert "another tab" in first.receive_json()["text"]
        second.send_bytes(frame(NOBODY, 1))
        assert second.receive_json()["seconds"] == 1


@pytest.mark.parametrize(
    "message",
    [
        b"",
        b"12345678 is no picture",
        frame(NOBODY, 0)[:-200],
        frame(NOBODY, float("nan")),
        frame(np.zeros((1200, 2000), np.uint8), 0),
    ],
    ids=["empty", "no picture", "cut off", "no time", "too large"],
)
def test_a_bad_frame_is_refused_with_the_limit(client, message):
    with client.websocket_connect("/camera") as camera:
        camera.send_bytes(message)
        assert "1920×1080" in camera.receive_json()["text"]
