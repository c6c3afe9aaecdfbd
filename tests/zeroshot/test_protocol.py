from dataclasses import astuple, replace

import numpy as np
import pytest
import torch

from gesture2vec.corpora.descriptions import Descriptions, read_descriptions
from gesture2vec.errors import InputError
from gesture2vec.evaluation.zero_shot import Split, make_splits, score_split
from gesture2vec.evaluation.zero_shot_encoder import visual_features
from gesture2vec.evaluation.zero_shot_ours import our_scores
from gesture2vec.evaluation.zero_shot_paper import paper_scores
from gesture2vec.formats.corpus import read_corpus
from gesture2vec.networks.network import Architecture
from gesture2vec.networks.relation import RelationConfig, RelationNetwork
from gesture2vec.networks.stgcn import STGCNConfig
from gesture2vec.skeleton import Sample
from gesture2vec.training.classifier import ClassifierSettings
from gesture2vec.zeroshot.described_classes import DescribedSettings
from gesture2vec.zeroshot.label_modes import LabelSettings, label_vectors
from gesture2vec.zeroshot.relation import RelationSettings, relation_scores, train_relation
from gesture2vec.zeroshot.text_head import TextHeadSettings

SMALL_SBERT = LabelSettings(sentence_model="sentence-transformers/all-MiniLM-L6-v2")


def every_method(samples, described):
    """The first split, and each method's scores in it."""
    split = make_splits(samples, described, "demo")[0]
    architecture = Architecture(encoder=STGCNConfig(channels=(8,)), classifier="linear")
    features = next(visual_features([split], architecture, ClassifierSettings(epochs=2, batch=8)))
    labels = label_vectors({"automatic": described.descriptions}, SMALL_SBERT)
    ours = DescribedSettings(text_head=TextHeadSettings(captions=200, epochs=5), inner_folds=4)
    paper = paper_scores(
        split, *features, {"paper": labels["automatic"]}, RelationSettings(steps=5)
    )
    return split, paper | our_scores(split, described, ours)


def test_nothing_is_learnt_from_unseen_classes_or_from_the_scored_people(demo):
    samples, described = demo
    split, before = every_method(samples, described)

    # Spoil every clip and sentence that is off limits, but for one clip to score.
    watched = next(index for index, s in enumerate(split.test) if s.label in split.seen)
    kept = {sample.name for sample in (*split.train, split.test[watched])}
    assert {s.signer for s in split.train} == {"signer1", "signer3"}
    assert not {s.label for s in split.train} & set(split.unseen)
    spoilt = [s if s.name in kept else replace(s, clip=samples[0].clip) for s in samples]
    words = described.descriptions | {label: ["other words"] * 3 for label in split.unseen}
    _, after = every_method(spoilt, described.model_copy(update={"descriptions": words}))

    seen = len(split.seen)
    for method, scores in before.items():
        np.testing.assert_allclose(after[method][watched, :seen], scores[watched, :seen], atol=1e-5)
        assert not np.allclose(after[method], scores)


def test_utd_mhad_has_five_splits_that_leave_each_class_unseen_once(shared):
    folder = shared / "corpora" / "utd-mhad"
    splits = make_splits(
        read_corpus(folder), read_descriptions(folder / "descriptions.yaml"), "utd"
    )
    assert [len(split.unseen) for split in splits] == [5, 5, 5, 6, 6]
    assert len({label for split in splits for label in split.unseen}) == 27
    for split in splits:
        learnt = split.train + split.pretrain
        assert {s.label for s in learnt} == set(split.seen) - set(split.unseen)
        assert {s.signer for s in learnt} == {"s1", "s3", "s5", "s7"}
        assert {s.signer for s in split.test} == {"s2", "s4", "s6", "s8"}


def people(labels, signers=("p9", "p10")):
    return [Sample(label + str(who), None, label, who) for label in labels for who in signers]


LETTERS = Descriptions(descriptions=dict.fromkeys("abcde", "words"), unseen_splits=[["a", "b"]])


def test_undescribed_classes_train_the_encoder_and_are_not_scored():
    (split,) = make_splits(people("abcdexy"), LETTERS, "letters")
    assert [s.name for s in split.pretrain] == ["xp9", "yp9"]
    assert [s.name for s in split.test] == [f"{label}p10" for label in "abcde"]


@pytest.mark.parametrize(
    ("samples", "message"),
    [
        (people("abcde", [None]), "nobody can be held out"),
        (people("abcd"), "'e' has no clips for training"),
        (people("abcde", ["p1", "p3"]), "no clips for scoring"),
    ],
)
def test_a_corpus_that_cannot_be_scored_is_refused(samples, message):
    with pytest.raises(InputError, match=message):
        make_splits(samples, LETTERS, "letters")


def test_scores_of_a_split_worked_out_by_hand():
    split = Split(["a", "b"], ["c", "d"], [], [], people("abcd", ["p2"]))
    scores = np.array([[9, 0, 0, 0], [0, 9, 0, 0], [9, 0, 5, 0], [0, 0, 0, 9]], dtype=float)
    assert astuple(score_split(scores, split)) == pytest.approx((1, 1, 0.5, 2 / 3, 1))


def test_the_relation_network_equals_one_that_concatenates_each_pair():
    torch.manual_seed(0)
    network = RelationNetwork(RelationConfig(), 6, 4, normalise=True)
    for module in network.modules():
        module.train(not isinstance(module, torch.nn.Dropout))
    visual, semantic = torch.randn(5, 6), torch.randn(3, 4)
    pairs = torch.stack([torch.cat([v, s]) for v in visual for s in network.attribute(semantic)])
    a, b = (half[1] for half in network.halves)
    pairs = torch.nn.functional.batch_norm(pairs, None, None, training=True)
    hidden = pairs @ torch.cat([a.weight, b.weight], 1).T + a.bias + b.bias
    expected = network.relation(hidden).sigmoid().view(5, 3)
    torch.testing.assert_close(network(visual, semantic), expected)


def test_a_relation_network_learns_classes_with_unequal_numbers_of_labels():
    rng = np.random.default_rng(0)
    labels = [rng.standard_normal((count, 8), dtype=np.float32) for count in (1, 3, 2)]
    classes = np.arange(60) % 3
    visual = np.eye(3, dtype=np.float32)[classes]
    network = train_relation(visual, classes, labels, RelationSettings(steps=150))
    assert (relation_scores(network, visual, labels).argmax(1) == classes).all()
