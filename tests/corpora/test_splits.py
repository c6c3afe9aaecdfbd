from pathlib import Path

from gesture2vec.corpora.folders import Recording
from gesture2vec.corpora.splits import hold_out


def corpus(labels, signers, split=None):
    return [
        Recording(f"{label}/{signer}{n}", Path(), label, signer, split)
        for label in labels
        for n, signer in enumerate(signers)
    ]


def held_out(recordings, share=0.2):
    return [r for r in hold_out(recordings, share) if r.split == "test"]


def test_whole_signers_are_held_out():
    test = held_out(corpus("abc", list("0123456789")))
    assert (len(test), len({r.signer for r in test})) == (6, 2)


def test_without_signers_each_class_gives_its_share():
    assert [r.label for r in held_out(corpus("ab", [None] * 10))] == list("aabb")


def test_no_class_loses_all_its_training_clips():
    recordings = corpus("a", ["ann"] * 5) + corpus("b", ["bo"] * 5) + corpus("c", [None])
    assert [r.label for r in held_out(recordings, 0.5)] == list("aabb")


def test_given_splits_stay_and_cover_their_signers_other_recordings():
    given = corpus("a", ["ann"], "train") + corpus("a", ["bo"], "val")
    found = hold_out(given + corpus("bc", ["ann", "bo"]), 0.5)
    assert {(r.signer, r.split) for r in found} == {("ann", "train"), ("bo", "val")}


def test_a_share_of_zero_trains_on_everything():
    assert held_out(corpus("ab", list("xyz")) + corpus("ab", [None] * 4), 0) == []
