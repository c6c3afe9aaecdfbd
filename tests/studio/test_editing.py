import errno

import numpy as np
import pytest

from gesture2vec.errors import InputError
from gesture2vec.recognition.gesture_set import GestureSet
from gesture2vec.studio.library import Library


def edit(client, action, **arguments):
    return client.post("/edit", json={"action": action, **arguments})


def shown(client):
    with client.websocket_connect("/gestures") as socket:
        return socket.receive_json()


def example_ids(client, label):
    return next(g["examples"] for g in shown(client)["gestures"] if g["label"] == label)


def test_a_change_is_on_disk_when_it_is_answered(client, path):
    edit(client, "rename", label="wave", to="../γεια <b>")
    edit(client, "sensitivity", value=0.7)
    saved = GestureSet.load(path)
    assert (list(saved), saved.sensitivity) == (["../γεια <b>", "thumbs up"], 0.7)


def test_undo_restores_a_gesture_and_keeps_what_was_changed_since(client, path, enrolled):
    undo = edit(client, "remove", label="wave").json()["undo"]
    with GestureSet.editing(path) as gestures:
        gestures.rename("thumbs up", "yes")
    edit(client, "accept", id=undo)
    saved = GestureSet.load(path)
    assert (sorted(saved), saved.mirror("wave")) == (["wave", "yes"], False)
    for restored, original in zip(saved.examples("wave"), enrolled.examples("wave"), strict=True):
        np.testing.assert_array_equal(restored.points, original.points)
    assert "done already" in edit(client, "accept", id=undo).text


def test_undoing_the_deletion_of_a_last_example_restores_its_gesture(client, path):
    for id in example_ids(client, "wave"):
        undo = edit(client, "remove_example", label="wave", id=id).json()["undo"]
    assert "wave" not in GestureSet.load(path)
    edit(client, "accept", id=undo)
    assert example_ids(client, "wave") == [id]
    assert GestureSet.load(path).mirror("wave") is False


def test_a_stale_tab_cannot_delete_another_example_than_it_shows(client):
    first, second = example_ids(client, "wave")
    edit(client, "remove_example", label="wave", id=first)
    assert "deleted already" in edit(client, "remove_example", label="wave", id=first).text
    assert example_ids(client, "wave") == [second]


def test_an_open_page_hears_of_a_change_that_a_command_makes(client, path):
    with client.websocket_connect("/gestures") as socket:
        assert len(socket.receive_json()["gestures"]) == 2
        with GestureSet.editing(path) as gestures:
            gestures.remove("wave")
        assert [g["label"] for g in socket.receive_json()["gestures"]] == ["thumbs up"]


def test_advice_names_gestures_that_are_confused_and_those_with_few_examples(client, path):
    with GestureSet.editing(path) as gestures:
        gestures.add("hello", gestures.examples("wave"))
    advice = [(each["kind"], each["labels"]) for each in shown(client)["advice"]]
    assert ("alike", ["wave", "hello"]) in advice
    assert ("few_examples", ["thumbs up"]) in advice


def test_an_example_replays_the_part_that_holds_its_gesture(client, enrolled):
    replay = client.get(f"/examples/{example_ids(client, 'wave')[0]}").json()
    example = enrolled.examples("wave")[0]
    distances = np.abs(example.points[:, :33, :2] - replay["frames"][0][:33]).max(axis=(1, 2))
    assert distances.min() < 1e-4
    assert 0.1 < example.time[distances.argmin()] < 0.8  # the wave starts at 0.6 s
    assert len(replay["bones"]["left_hand"]) == 21


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"\xff{", "must be JSON"),
        (b"[" * 100_000, "must be JSON"),
        (b" " * 2**21, "limit of 1 MB"),
        (b'{"action": "remove", "label": 7}', "no such change"),
        (b'{"action": "remove", "label": "nod"}', "no gesture 'nod'"),
        (b'{"action": "rename", "label": "wave", "to": "thumbs up"}', "already"),
        (b'{"action": "rename", "label": "wave", "to": " "}', "name is 1 to"),
        (b'{"action": "sensitivity", "value": NaN}', "from 0 to 1"),
    ],
    ids=range(8),
)
def test_a_bad_change_is_refused_with_its_cause_and_changes_nothing(client, path, body, cause):
    before = path.read_bytes()
    response = client.post("/edit", content=body)
    assert response.status_code == 400
    assert cause in response.text
    assert path.read_bytes() == before


def test_a_full_disk_is_reported_and_the_undo_can_be_tried_again(client, path, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    undo = edit(client, "remove", label="wave").json()["undo"]
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", fail)
        assert "No space left" in edit(client, "accept", id=undo).text
    edit(client, "accept", id=undo)
    assert "wave" in GestureSet.load(path)


def test_a_damaged_file_is_named_and_never_overwritten(client, path):
    path.write_bytes(b"not a gesture set")
    assert path.name in shown(client)["problem"]
    assert edit(client, "sensitivity", value=0.1).status_code == 400
    with pytest.raises(InputError, match=path.name):
        Library(path)
    assert path.read_bytes() == b"not a gesture set"


def test_a_described_gesture_is_saved_and_survives_deletion_and_undo(client, path, monkeypatch):
    pytest.importorskip("sentence_transformers")
    assert shown(client)["can_describe"]
    edit(client, "describe", label="stop", text="an open palm held still")
    monkeypatch.delattr("gesture2vec.recognition.described.embed_sentences")
    edit(client, "accept", id=edit(client, "remove", label="stop").json()["undo"])
    assert GestureSet.load(path).descriptions("stop") == ["an open palm held still"]
