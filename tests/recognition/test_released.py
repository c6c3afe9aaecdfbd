"""Files as each format version wrote them. Add a folder for a new version, and change none."""

from pathlib import Path

import pytest
import torch

import gesture2vec as g2v
from gesture2vec.formats.corpus import read_corpus
from gesture2vec.networks.saved import load_labeller

FIRST, SECOND = (Path(__file__).parent / "released" / version for version in "12")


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


def test_a_second_version_model_embeds_as_it_did():
    [one] = [sample for sample in read_corpus(FIRST / "corpus") if sample.name == "one"]
    [embedding] = g2v.load_model(SECOND / "model").embed([one.clip])
    assert embedding[[0, 1, -2, -1]] == pytest.approx([0.0216, -0.3732, 0.0845, 0.0578], abs=1e-3)


@pytest.mark.parametrize(
    ("folder", "last"),
    [(FIRST / "labeller", [-1.0416, -1.0548]), (SECOND / "model", [0.0971, -0.4978])],
    ids=["1", "2"],
)
def test_a_labeller_of_each_version_judges_as_it_did(folder, last):
    [one] = [sample for sample in read_corpus(FIRST / "corpus") if sample.name == "one"]
    logits = load_labeller(folder)(torch.tensor(one.clip.points)[None])
    assert logits.flatten()[-2:].tolist() == pytest.approx(last, abs=1e-3)
