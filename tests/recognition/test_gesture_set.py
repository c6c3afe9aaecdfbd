import json
from dataclasses import replace

import numpy as np
import pytest

import gesture2vec as g2v
from gesture2vec.corpora.demo.vocabulary import UNSEEN
from gesture2vec.recognition.cluster import find_recurring
from gesture2vec.recognition.model import SHIPPED


@pytest.mark.parametrize("name", ["starter", "starter-open"])
def test_a_shipped_model_is_small_and_names_another_person_s_gestures(name, act):
    assert sum(file.stat().st_size for file in (SHIPPED / name).iterdir()) < 8e6
    gestures = g2v.GestureSet(g2v.load_model(name))
    for label in UNSEEN:
        gestures.add(label, [act(label, signer=2), act(label, signer=3)])
    assert sum(gestures.classify(act(label)).label == label for label in UNSEEN) >= 12


def test_examples_need_no_trimming(model, act):
    gestures = g2v.GestureSet(model)
    gestures.add("circle", [act(6.0, "circle", 4.0)])
    assert gestures.classify(act("circle")).label == "circle"


def test_a_counter_example_silences_what_fired_and_spares_the_gesture(enrolled, act):
    gestures, near = enrolled("swipe left"), replace(UNSEEN["swipe left"], shape="open")
    gestures.sensitivity = 0.8
    assert gestures.recognize(act(near))
    gestures.ignore([act(2.0, "clap", 1.0, near, 1.0)])
    assert gestures.recognize(act(near)) == []
    assert gestures.classify(act("swipe left")).label == "swipe left"


def test_sensitivity_moves_the_threshold_and_not_the_scores(enrolled, act):
    gestures, clip = enrolled("circle", "clap"), act("circle")
    usual = gestures.classify(clip)
    gestures.sensitivity = 0
    assert (usual.label, usual.score) == ("circle", usual.scores["circle"])
    assert gestures.classify(clip) == replace(usual, label=None)


def test_enrolment_says_what_is_wrong(enrolled, act):
    gestures, handless = enrolled("circle", "clap"), act("raise")
    handless.points[:, 33:] = np.nan
    gestures.add("ring", [act("circle")])
    gestures.add("raise", [handless])
    found = {(a.kind, a.labels) for a in gestures.advice() if a.kind != "few_examples"}
    assert found == {("alike", ("circle", "ring")), ("no_hands", ("raise",))}
    with pytest.raises(g2v.InputError, match="no person or hand"):
        gestures.add("clap", [act("clap"), g2v.Clip(np.full((9, 75, 3), np.nan), np.arange(9))])
    assert len(gestures.examples("clap")) == 2


def test_gestures_are_listed_renamed_and_removed(enrolled, act):
    gestures = enrolled("circle", "clap")
    gestures.rename("circle", "κυ\u0301κλος")
    assert list(gestures) == ["κύκλος", "clap"]
    assert gestures.classify(act("circle")).label == "κύκλος"
    with pytest.raises(g2v.InputError, match="already"):
        gestures.rename("clap", "κύκλος")
    gestures.remove("κύκλος")
    assert gestures.classify(act("circle")).label is None


def test_a_saved_set_opens_whole_with_its_own_model_or_another(enrolled, act, tmp_path):
    gestures, clip = enrolled("circle", "clap", mirror=False), act("clap")
    gestures.ignore([act("roll")])
    gestures.sensitivity = 0.6
    gestures.save(tmp_path / "mine.g2v")
    assert g2v.GestureSet.load(tmp_path / "mine.g2v").classify(clip) == gestures.classify(clip)
    other = g2v.GestureSet.load(tmp_path / "mine.g2v", g2v.load_model("starter-open"))
    assert (other.sensitivity, other.mirror("clap"), len(other.counter_examples)) == (0.6, False, 1)
    np.testing.assert_array_equal(
        other.examples("clap")[0].points, gestures.examples("clap")[0].points
    )
    assert other.classify(clip).label == "clap"


def test_damaged_and_newer_sets_are_refused_by_name(enrolled, tmp_path):
    path = tmp_path / "mine.g2v"
    enrolled("circle").save(path)
    data = bytearray(path.read_bytes())
    data[len(data) // 3] ^= 1
    for damaged in (data, data[:-50], b""):
        path.write_bytes(damaged)
        with pytest.raises(g2v.InputError, match=r"mine\.g2v: cannot be read as a gesture set"):
            g2v.GestureSet.load(path)
    with path.open("wb") as file:
        np.savez(file, manifest=np.array(json.dumps({"version": 99}).encode()))
    with pytest.raises(g2v.InputError, match=r"mine\.g2v: .* newer gesture2vec"):
        g2v.GestureSet.load(path)


def test_described_and_recorded_gestures_share_a_set(enrolled, act, tmp_path, monkeypatch):
    gestures = enrolled("circle")
    gestures.describe("stop", "an open palm held up and still")
    gestures.save(tmp_path / "mine.g2v")
    monkeypatch.delattr("gesture2vec.recognition.described.embed_sentences")
    loaded = g2v.GestureSet.load(tmp_path / "mine.g2v", g2v.load_model("starter-open"))
    events = loaded.recognize(act("stop", 1.0, "roll", 1.0, "circle"))
    assert [event.label for event in events] == ["stop", "circle"]
    assert loaded.descriptions("stop") == ["an open palm held up and still"]


def test_a_gesture_is_copied_to_another_model_s_set_and_loses_one_sentence(enrolled, act):
    source, target = enrolled("stop", mirror=False), g2v.GestureSet(g2v.load_model("starter-open"))
    sentences = ["an open palm held up and still", "an open palm held still"]
    for text in sentences:
        source.describe("stop", text)
    target.add("stop", [act("stop"), source.examples("stop")[0]])
    target.adopt("stop", source)
    assert (len(target.examples("stop")), target.mirror("stop")) == (3, False)
    assert target.classify(act("stop")).label == "stop"
    target.remove_description("stop", 0)
    assert (target.descriptions("stop"), source.descriptions("stop")) == (sentences[1:], sentences)
    with pytest.raises(g2v.InputError, match="no description 1"):
        target.remove_description("stop", 1)


def test_adding_an_example_again_does_not_make_its_gesture_stricter(enrolled, act):
    gestures, clip = enrolled("circle"), act("circle", signer=2)
    before = gestures.classify(clip)
    gestures.add("circle", gestures.examples("circle"))
    assert gestures.classify(clip) == before


def test_a_buffer_that_is_used_again_does_not_change_an_example(model, act):
    gestures, clip = g2v.GestureSet(model), act("circle")
    taken = clip.points.copy()
    gestures.add(np.str_("circle"), clip, mirror=np.True_)
    gestures.ignore(clip)
    clip.points[:] = 0
    for kept in (*gestures.examples("circle"), *gestures.counter_examples):
        np.testing.assert_array_equal(kept.points, taken)
    assert gestures.mirror("circle") is True


def test_file_names_bare_points_and_time_that_is_not_seconds_are_refused(model, enrolled, act):
    gestures, clip = enrolled("circle"), act("circle")
    calls = [gestures.classify, gestures.recognize, gestures.ignore, model.segment]
    for call in (*calls, lambda given: gestures.add("circle", given)):
        for wrong in ("circle.mp4", SHIPPED / "circle.mp4", clip.points):
            with pytest.raises(g2v.InputError, match="expected a Clip"):
                call(wrong)
        for time in (1000 * clip.time, np.arange(len(clip))):
            with pytest.raises(g2v.InputError, match="time in seconds"):
                call(g2v.Clip(clip.points, time))


@pytest.mark.parametrize("folder", ["/gone/model", r"C:\gone\model"])
def test_a_set_whose_model_is_on_another_computer_asks_for_a_model(act, tmp_path, folder):
    gestures = g2v.GestureSet()
    gestures.model.name = folder
    gestures.add("circle", [act("circle")])
    gestures.save(tmp_path / "mine.g2v")
    with pytest.raises(g2v.InputError, match=r"mine\.g2v: its model .*gone.model is not there"):
        g2v.GestureSet.load(tmp_path / "mine.g2v")
    assert list(g2v.GestureSet.load(tmp_path / "mine.g2v", g2v.load_model())) == ["circle"]


def test_clustering_groups_what_recurs(model, act):
    recordings = [
        act("circle", 1.0, "clap", 1.0, "circle"),
        act("peace", 1.0, "clap", 1.0, "circle"),
    ]
    groups = find_recurring(model, recordings)
    assert [[o.recording for o in group] for group in groups.values()] == [[0, 0, 1], [0, 1]]
