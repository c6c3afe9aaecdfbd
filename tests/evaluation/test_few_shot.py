import csv
from dataclasses import replace

import numpy as np
import pytest
from pydantic import TypeAdapter

from gesture2vec.errors import InputError
from gesture2vec.evaluation import few_shot_grid as grid
from gesture2vec.evaluation.few_shot import few_shot_accuracy
from gesture2vec.evaluation.few_shot_tables import (
    FewShotResults,
    FewShotSettings,
    evaluate_few_shot,
)
from gesture2vec.evaluation.projector import write_projector
from gesture2vec.evaluation.similar import similar_classes
from gesture2vec.fewshot.embeddings import Embeddings
from gesture2vec.fewshot.episodes import draw_episodes

QUICK = FewShotSettings(episodes=20, votes=1, fitted_episodes=2, fitted_left_out=4)


@pytest.fixture(scope="module")
def ninja(shared):
    with np.load(shared / "thesis" / "ninja-embeddings.npz") as arrays:
        return arrays["embeddings"], np.unique(arrays["labels"], return_inverse=True)[1]


def test_the_thesis_authors_embeddings_leaving_one_out(ninja):
    assert grid.neighbours_leaving_one_out(*ninja, 1)["KNN(1)"].mean == 169 / 191


@pytest.mark.parametrize(("shots", "expected"), [(1, 0.67), (4, 0.82)])
def test_the_thesis_authors_embeddings_with_few_shots(ninja, shots, expected):
    episodes = draw_episodes(ninja[1], shots=shots, count=500).episodes
    accuracy = grid.neighbours_in_episodes(ninja[0], episodes, 1)["KNN(1)"].mean
    assert accuracy == pytest.approx(expected, abs=0.01)


def test_the_thesis_authors_embeddings_with_one_mlp(ninja):
    episodes = draw_episodes(ninja[1], shots=4, count=16).episodes
    accuracy = grid.fitted_in_episodes("MLP", ninja[0], episodes, votes=1).mean
    assert accuracy == pytest.approx(0.87, abs=0.02)


def test_one_forest_leaves_every_clip_out_and_scores_as_the_thesis_does(ninja):
    vectors, classes = ninja
    accuracy = grid.fitted_leaving_one_out("RandomForest", vectors, classes, votes=2)
    assert accuracy.mean == pytest.approx(0.9105, abs=0.025)
    shuffled = np.random.default_rng(0).permutation(classes)
    assert grid.fitted_leaving_one_out("RandomForest", vectors, shuffled, votes=1).mean < 0.15


def clusters(names, each, noise=0.01):
    rng = np.random.default_rng(0)
    centres = np.repeat(rng.normal(size=(len(names), 8)), each, axis=0)
    features = centres + noise * rng.normal(size=centres.shape)
    labels = np.repeat(list(names), each)
    return Embeddings(features, features[:, :4], labels, labels, np.full(len(labels), ""))


def evaluate(unseen, known=None, settings=QUICK):
    frames = np.repeat(unseen.features[:, None], 3, axis=1)
    return evaluate_few_shot({"m": unseen}, {"m": known} if known else {}, frames, settings)


def test_embeddings_that_know_nothing_score_chance():
    noise = clusters("abcdefghijklmnopqrst", 20, noise=1e4)
    assert few_shot_accuracy(noise.features, noise.labels).mean == pytest.approx(1 / 13, abs=0.01)


def test_embeddings_that_only_know_a_signers_takes_gain_nothing_from_them():
    takes = clusters(range(13 * 6), 4)
    labels, signers = takes.labels // 6, [f"signer {n % 6}" for n in takes.labels]
    assert few_shot_accuracy(takes.features, labels, shots=4).mean > 0.25
    assert few_shot_accuracy(takes.features, labels, signers, shots=4).mean < 0.15


def test_every_head_separates_separate_classes_and_the_results_survive_json():
    results = evaluate(clusters("abcd", 14))
    assert results.summary() == {"1_shot": {"m": 1, "DTW": 1}, "4_shot": {"m": 1, "DTW": 1}}
    assert {round(cell.accuracy.mean, 9) for cell in results.cells} == {1}
    assert len(results.cells) == 3 * (1 + 7 + 14)
    adapter = TypeAdapter(FewShotResults)
    assert adapter.validate_json(adapter.dump_json(results)) == results


def test_distractors_take_the_queries_that_lie_closer_to_them():
    twins = clusters("AB", 6, noise=0)
    known = replace(twins, labels=np.char.add("known ", twins.labels))
    cells = evaluate(clusters("abcd", 6), known).cells
    scores = [c.accuracy.mean for c in cells if c.scenario == "1 shot with distractors"]
    assert all(0.5 <= score < 0.75 for score in scores)
    assert len(scores) == 3


def test_a_class_that_was_trained_on_is_left_out_by_name():
    results = evaluate(clusters("abcd", 6), clusters("Axy", 2))
    assert results.headline[0].classes == 3
    assert "trained on them: a." in results.notes[0]
    with pytest.raises(InputError, match="every unseen class was trained on"):
        evaluate(clusters("ab", 6), clusters("ab", 2))


def test_a_corpus_too_small_for_four_shots_gives_one_shot_and_says_why():
    results = evaluate(clusters("ab", 2))
    assert list(results.summary()) == ["1_shot"]
    assert any("4-shot scoring needs" in note for note in results.notes)
    assert any("2-way" in note for note in results.notes)


def test_one_sign_under_two_names_is_the_most_similar_pair():
    clips = clusters("abcd", 4)
    clips.labels[:2] = "z"
    closest = similar_classes(clips)[0]
    assert (closest.first, closest.second, round(closest.cosine, 2)) == ("a", "z", 1)


def test_embeddings_come_back_from_their_file(tmp_path):
    clips = clusters(["007", "ΕΓΩ"], 2)
    clips.save(tmp_path / "clips.npz")
    np.testing.assert_equal(vars(Embeddings.load(tmp_path / "clips.npz")), vars(clips))


def test_the_projector_gets_one_line_a_clip_whatever_the_labels_hold(tmp_path):
    clips = clusters(["a\tb\nc", "=1+1", "ΕΓΩ"], 1)
    write_projector(tmp_path, {"standard": clips})
    np.testing.assert_allclose(np.loadtxt(tmp_path / "vectors-0.tsv"), clips.features, rtol=1e-4)
    with (tmp_path / "metadata-0.tsv").open(encoding="utf-8") as file:
        labels = [row["label"] for row in csv.DictReader(file, delimiter="\t")]
    assert labels == ["a b c", "'=1+1", "ΕΓΩ"]
    assert 'tensor_name: "standard"' in (tmp_path / "projector_config.pbtxt").read_text()
