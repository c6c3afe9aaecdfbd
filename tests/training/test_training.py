import numpy as np
import pytest
import torch

from gesture2vec.corpora.invented import invented_recordings, invented_signs
from gesture2vec.metrics.events import event_scores
from gesture2vec.networks.labeller import LabellerConfig
from gesture2vec.networks.network import Architecture
from gesture2vec.networks.normalise import Normalise
from gesture2vec.networks.sampling import Sampling, sample
from gesture2vec.networks.temporal import TemporalConfig
from gesture2vec.segmentation.labelling import find_events
from gesture2vec.skeleton.known import MEDIAPIPE_75
from gesture2vec.skeleton.transforms import mirror
from gesture2vec.training.augment import Augment, Augmentation
from gesture2vec.training.classifier import Classification, ClassifierSettings, train_classifier
from gesture2vec.training.labeller import LabellerSettings, train_labeller
from gesture2vec.training.loop import TrainingSettings, fit, learning_rate
from gesture2vec.training.sentences import sentences
from tests.training.line import Line

SMALL = Architecture(sampling=Sampling(frames=8), encoder=TemporalConfig(width=32, depth=1))
SIGNS = invented_signs(5, 8)
TRAIN, HELD_OUT = [s for n, s in enumerate(SIGNS) if n % 8 > 1], SIGNS[::8] + SIGNS[1::8]
NOTHING = dict.fromkeys(Augmentation.model_fields, 0)


def test_a_network_learns_to_name_new_performances():
    settings = ClassifierSettings(epochs=40, batch=15, review_every=40, accelerator="cpu")
    _, history = train_classifier(SMALL, TRAIN, settings, held_out=HELD_OUT)
    assert history[-1]["held_out_top1"] >= 0.8


def test_a_killed_training_resumes_to_the_same_weights(tmp_path, monkeypatch):
    settings = ClassifierSettings(epochs=4, batch=16, accumulate=2, accelerator="cpu")
    whole, curves = train_classifier(SMALL, TRAIN, settings)
    reviews = iter([{}, {}])
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(Classification, "review", lambda self: next(reviews))
        train_classifier(SMALL, TRAIN, settings, checkpoint=tmp_path / "last.pt")
    assert len(torch.load(tmp_path / "last.pt")["history"]) == 2
    resumed, history = train_classifier(SMALL, TRAIN, settings, checkpoint=tmp_path / "last.pt")
    assert history == curves
    torch.testing.assert_close(resumed.state_dict(), whole.state_dict(), rtol=0, atol=0)


@pytest.mark.parametrize("split", [{"accumulate": 4}, {"devices": 2}], ids=str)
def test_splitting_a_batch_over_steps_or_processes_changes_nothing(split):
    settings = {"epochs": 3, "batch": 8, "optimiser": "sgd", "accelerator": "cpu"}
    plain, divided = Line(), Line()
    fit(plain, TrainingSettings(**settings, learning_rate=0.05))
    fit(divided, TrainingSettings(**settings, learning_rate=0.05, **split))
    assert plain.slope.item() > 1
    torch.testing.assert_close(divided.slope, plain.slope)


def test_the_thesis_schedule_halves_the_rate_twice():
    settings = TrainingSettings(learning_rate=0.05, halve_at=(45, 55))
    assert [learning_rate(settings, epoch, 65) for epoch in (44.9, 45.1, 60)] == [
        0.05,
        0.025,
        0.0125,
    ]


def test_mirror_augmentation_is_the_mirror_transform():
    clips = [s.clip for s in SIGNS[:4]]
    points = sample(clips, MEDIAPIPE_75, Sampling())
    varied, mirrored = Augment(Augmentation(**NOTHING | {"mirror": 1}), MEDIAPIPE_75)(points)
    expected = Normalise(MEDIAPIPE_75)(sample([mirror(c) for c in clips], MEDIAPIPE_75, Sampling()))
    assert mirrored.all()
    torch.testing.assert_close(varied, expected, atol=1e-5, rtol=0)


def test_dropping_parts_never_empties_a_clip():
    torch.manual_seed(0)
    points = sample([s.clip for s in SIGNS], MEDIAPIPE_75, Sampling())
    points[::2, :, :33] = torch.nan
    settings = Augmentation(**NOTHING | {"drop_body": 0.5, "drop_hands": 0.5})
    seen = ~Augment(settings, MEDIAPIPE_75)(points)[0][..., 0].isnan()
    assert seen.flatten(1).any(1).all() and not seen.flatten(1).all(1).any()


def test_made_sentences_have_a_separate_segment_for_each_clip():
    made = sentences([s.clip for s in SIGNS], 15, np.random.default_rng(0))
    assert sum(len(sentence.segments) for sentence in made) == len(SIGNS)
    for sentence in made:
        edges = [time for segment in sentence.segments for time in (segment.start, segment.end)]
        assert (np.diff(edges) > 0).all() and edges[-1] <= sentence.clip.end + 1e-6


def test_the_labeller_learns_to_segment_new_recordings():
    settings = LabellerSettings(
        epochs=100,
        max_steps=120,
        batch=8,
        review_every=100,
        learning_rate=0.01,
        augmentation=Augmentation(**NOTHING),
        network=LabellerConfig(width=24, dilations=(1, 2)),
    )
    labeller, _ = train_labeller(invented_recordings(20), settings)
    recordings = invented_recordings(5, seed=1)
    assert event_scores([find_events(labeller, r.clip) for r in recordings], recordings).f1 > 0.7
