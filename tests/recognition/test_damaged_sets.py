"""Sets that another program has rewritten, so that no checksum gives the damage away."""

import json
import random
from pathlib import Path

import numpy as np
import pytest

import gesture2vec as g2v
from gesture2vec.recognition import storage
from tests.formats.test_damaged_files import ROUNDS

RELEASED = Path(__file__).parent / "released" / "1" / "set.g2v"
VALUES = [None, True, -1, 2, 0.5, float("nan"), "", " stop", "stop", "0", "3", "\n", [], {}, [{}]]
ARRAY_EDITS = [
    lambda array: array[:0],
    lambda array: array[..., 1:],
    lambda array: array[None],
    lambda array: array.astype(str),
    lambda array: array.astype(float) * 1e60,
    lambda array: array * np.nan,
    lambda array: array * 0,
]


def places(value):
    """Each (container, key) in some JSON."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def rewrite(path, whole, rng):
    arrays, manifest = dict(whole), json.loads(whole["manifest"].item())
    del arrays["manifest"]
    if rng.random() < 0.3:
        manifest["read_by"] = "another release"
    if rng.random() < 0.3:
        name = rng.choice(list(arrays))
        arrays[name] = rng.choice(ARRAY_EDITS)(arrays[name])
    for _ in range(rng.choice([0, 1, 1, 2])):
        container, key = rng.choice(list(places(manifest)))
        container[key] = json.loads(json.dumps(rng.choice(VALUES)))
        if rng.random() < 0.2:
            del container[key]
    with path.open("wb") as file:
        np.savez(file, manifest=json.dumps(manifest).encode(), **arrays)


def assert_works(gestures, clip):
    for label in gestures:
        assert gestures.examples(label) or gestures.descriptions(label)
        assert gestures.mirror(label) in (True, False, "auto")
        assert gestures.is_held(label) in (True, False)
    gestures.advice()
    assert all(0 <= score <= 1 for score in gestures.match(clip).scores.values())


@pytest.fixture
def path(tmp_path, model):
    g2v.GestureSet.load(RELEASED, model).save(tmp_path / "mine.g2v")
    return tmp_path / "mine.g2v"


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_rewritten_set_works_or_is_refused_in_one_line_that_names_it(path, model, act):
    with np.load(path) as file:
        whole, clip, refused = dict(file), act("circle"), 0
    for seed in range(ROUNDS):
        rewrite(path, whole, random.Random(seed))
        try:
            gestures = g2v.GestureSet.load(path, model)
        except g2v.InputError as error:
            refused += 1
            assert str(error).startswith(str(path)) and str(error).isprintable(), seed
        else:
            assert_works(gestures, clip)
    assert 0 < refused < ROUNDS


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"label": 7}, "gestures.0.label"),
        ({"label": " circle"}, "gestures.0.label"),
        ({"label": "stop"}, "one name"),
        ({"mirror": "yes"}, "gestures.0.mirror"),
        ({"examples": []}, "no example or description"),
    ],
)
def test_a_gesture_that_no_edit_could_make_is_refused(path, model, change, cause):
    with np.load(path) as file:
        arrays = dict(file)
    manifest = json.loads(arrays.pop("manifest").item())
    manifest["gestures"][0] |= change
    with path.open("wb") as file:
        np.savez(file, manifest=json.dumps(manifest).encode(), **arrays)
    with pytest.raises(g2v.InputError, match=f"mine.g2v.*{cause}"):
        g2v.GestureSet.load(path, model)


def test_a_small_file_that_unpacks_past_the_limit_is_refused(path, monkeypatch):
    monkeypatch.setattr(storage, "MAX_BYTES", 1 << 20)
    with path.open("wb") as file:
        np.savez_compressed(file, manifest=np.zeros(1 << 20))
    with pytest.raises(g2v.InputError, match="unpacks to more than the limit"):
        g2v.GestureSet.load(path)
