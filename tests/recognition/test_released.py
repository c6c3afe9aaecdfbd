"""Files as each format version wrote them. Add a folder for a new version, and change none."""

from pathlib import Path

import pytest

import gesture2vec as g2v
from gesture2vec.formats.corpus import read_corpus

FIRST = Path(__file__).parent / "released" / "1"


def test_a_first_version_set_opens_and_recognises(act):
    gestures = g2v.GestureSet.load(FIRST / "set.g2v")
    assert list(gestures) == ["circle", "stop"]
    assert (gestures.sensitivity, gestures.mirror("circle")) == (0.6, False)
    assert gestures.descriptions("stop") == ["an open palm held up and still"]
    assert len(gestures.counter_examples) == 1
    assert gestures.classify(act("circle")).label == "circle"


def test_a_first_version_corpus_opens_and_its_model_embeds_it_as_it_did():
    samples = {sample.name: sample for sample in read_corpus(FIRST / "corpus")}
    one = samples["one"]
    assert (one.label, one.signer, one.split, len(one.clip)) == ("circle", "ann", "train", 8)
    assert samples["long"].segments == (g2v.Event(0.9, 1.3, "circle"),)
    [embedding] = g2v.load_model(FIRST / "model").embed([one.clip])
    assert embedding[[0, 1, -2, -1]] == pytest.approx([-0.0515, 0.1264, 0.0467, 0.064], abs=1e-3)
