import numpy as np
import pytest

from gesture2vec.fewshot.episodes import TooFewClips, draw_episodes


def corpus(classes, each, signers):
    labels = np.repeat([f"c{n:02}" for n in range(classes)], each)
    return labels, np.array([signers[n % len(signers)] for n in range(each)] * classes)


@pytest.mark.parametrize("signers", [["a", "b", "c"], ["a", "", "", "b"], [""]])
@pytest.mark.parametrize("shots", [1, 4])
def test_no_query_shares_a_clip_or_a_known_signer_with_the_examples(signers, shots):
    labels, people = corpus(20, 12, signers)
    drawn = draw_episodes(labels, people, shots=shots, count=50)
    assert drawn.signers_apart == any(signers)
    for episode in drawn.episodes:
        ways = labels[episode.examples]
        assert ways.shape == (13, shots)
        assert len(set(ways.ravel())) == 13
        assert (ways[episode.targets] == labels[episode.queries, None]).all()
        clips = np.append(episode.examples, episode.queries)
        assert len(set(clips)) == len(clips)
        assert set(people[episode.queries]) & set(people[episode.examples.ravel()]) <= {""}


def test_every_clip_is_queried_about_equally_often():
    drawn = draw_episodes(*corpus(20, 6, ["a", "b", "c"]), shots=1, count=600)
    asked = np.bincount(np.concatenate([episode.queries for episode in drawn.episodes]))
    np.testing.assert_allclose(asked, 600 * 13 / 20 / 3, rtol=0.3)


def test_every_class_is_queried_where_each_has_signers_of_its_own():
    labels = np.repeat(np.arange(20), 6)
    drawn = draw_episodes(labels, [f"run {n // 2}" for n in range(120)], shots=1, count=5)
    assert all(np.bincount(episode.targets).tolist() == [4] * 13 for episode in drawn.episodes)


def test_the_seed_decides_the_episodes():
    def queries(seed):
        drawn = draw_episodes(*corpus(20, 6, ["a", "b"]), shots=1, count=1, seed=seed)
        return drawn.episodes[0].queries.tolist()

    assert queries(0) == queries(0) != queries(1)


def test_small_classes_stay_out_and_fewer_classes_give_fewer_ways():
    drawn = draw_episodes([*"aaaaabbbbbcccccdddd"], shots=4, count=5)
    assert (drawn.ways, drawn.classes) == (3, 3)


@pytest.mark.parametrize("signers", ["xxxxxxxxxx", "xxxxxyyyyy", "xxxyyxxxyy"])
def test_signers_who_cannot_be_kept_apart_are_reported(signers):
    assert not draw_episodes([*"aaaaabbbbb"], [*signers], shots=4, count=5).signers_apart


@pytest.mark.parametrize("labels", ["", "aaaaa", "abcde", "aab"])
def test_a_corpus_too_small_for_any_episode_is_refused(labels):
    with pytest.raises(TooFewClips, match="two classes with 2 clips"):
        draw_episodes([*labels], shots=1)
