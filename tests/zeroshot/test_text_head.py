import sys

import numpy as np
import pytest
import safetensors.torch

from gesture2vec.corpora.demo.synthetic import perform, random_sign, random_signer
from gesture2vec.errors import InputError
from gesture2vec.evaluation.zero_shot_words import evaluate_text_head
from gesture2vec.networks.text_head import TextHead, TextHeadConfig
from gesture2vec.skeleton import Clip, Sample
from gesture2vec.zeroshot import sentences
from gesture2vec.zeroshot.sentences import embed_sentences
from gesture2vec.zeroshot.text_head import TextHeadSettings, train_text_head

MODEL = TextHeadConfig().sentence_model
FREE_WORDS = """descriptions:
  ΓΕΙΑ: a flat hand leaves the forehead sideways
  ΠΑΡΑΚΑΛΩ: a flat palm rubs circles on the chest
  ΠΟΝΟΣ: a clawed hand circles over the stomach
  ΝΑΙ: a raised fist nods twice
  ΟΧΙ: wagging the index finger
  ΚΑΛΟ: an okay sign is lowered
"""


@pytest.fixture(scope="module")
def head():
    rng = np.random.default_rng(1)
    clips = [perform(random_sign(rng), random_signer(rng), rng) for _ in range(150)]
    samples = [Sample(str(n), clip, "any") for n, clip in enumerate(clips)]
    return train_text_head(samples, TextHeadSettings(captions=1200, epochs=50))


def test_signs_that_were_not_trained_on_are_found_from_free_words(head, demo, tmp_path):
    (path := tmp_path / "words.yaml").write_text(FREE_WORDS, encoding="utf-8")
    samples = [sample for sample in demo[0] if f" {sample.label}:" in FREE_WORDS]
    scores = evaluate_text_head(head, samples, path)
    assert scores.accuracy.mean > 0.8
    assert scores.accepted > 0.5 > 0.1 > scores.wrongly_accepted


def test_nonsense_fits_nothing_and_nobody_fits_no_description(head, demo):
    vectors = embed_sentences(["the quarterly tax report", "an open palm held still"], MODEL)
    nobody = Clip(np.full((5, 75, 3), np.nan), np.arange(5))
    scores = head.scores([nobody, demo[0][0].clip[:1], *(s.clip for s in demo[0])], vectors)
    assert ((scores >= 0) & (scores <= 1)).all()
    assert scores[:, 0].max() < 0.5 and scores[0].max() < 0.5


def test_a_head_is_small_and_its_config_and_weights_restore_it(head, demo):
    weights = safetensors.torch.save(head.state_dict())
    restored = TextHead(TextHeadConfig.model_validate_json(head.config.model_dump_json()))
    restored.load_state_dict(safetensors.torch.load(weights))
    clips, vectors = [demo[0][0].clip], embed_sentences(["a fist"], MODEL)
    assert len(weights) < 1e6
    assert np.array_equal(restored.scores(clips, vectors), head.scores(clips, vectors))


def test_vectors_of_another_model_are_refused(head, demo):
    with pytest.raises(InputError, match="describe the gestures again"):
        head.scores([demo[0][0].clip], np.zeros((1, 768)))


def test_kept_sentences_need_no_model_and_new_ones_name_the_extra(monkeypatch, tmp_path):
    monkeypatch.setattr(sentences, "user_cache_path", lambda *_, **__: tmp_path)
    first = embed_sentences(["a fist", "'; DROP TABLE known", "a fist"], MODEL)
    np.testing.assert_allclose(np.linalg.norm(first, axis=1), 1, rtol=1e-5)
    assert b"fist" not in (tmp_path / "sentences.sqlite").read_bytes()

    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    monkeypatch.setattr(sentences, "_model", sentences._model.__wrapped__)
    assert np.array_equal(embed_sentences(["'; DROP TABLE known", "a fist"], MODEL), first[1:])
    with pytest.raises(InputError, match=r"gesture2vec\[text\]"):
        embed_sentences(["a palm"], MODEL)


def test_a_folder_without_a_model_and_an_empty_description_are_refused(tmp_path):
    with pytest.raises(InputError, match="cannot be loaded"):
        embed_sentences(["a fist"], str(tmp_path))
    with pytest.raises(InputError, match="empty"):
        embed_sentences([" "], MODEL)


def test_a_damaged_cache_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(sentences, "user_cache_path", lambda *_, **__: tmp_path)
    (tmp_path / "sentences.sqlite").write_bytes(b"damaged" * 100)
    with pytest.raises(InputError, match=r"sentences\.sqlite: .* delete it"):
        embed_sentences(["a fist"], MODEL)
