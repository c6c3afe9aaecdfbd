"""A gesture set's file: a zip of numpy arrays and one JSON manifest, with no pickle in it."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np

from gesture2vec.atomic import replacing
from gesture2vec.errors import InputError
from gesture2vec.formats.guards import printable, reading
from gesture2vec.recognition.described import Description, readable_by
from gesture2vec.recognition.examples import Example, checked, study, study_counter_example
from gesture2vec.recognition.manifest import (
    VERSION,
    Manifest,
    SavedDescription,
    SavedExample,
    read_manifest,
)
from gesture2vec.recognition.matching import Gesture
from gesture2vec.recognition.model import STARTER, STARTER_OPEN, Model, load_model
from gesture2vec.skeleton import Clip
from gesture2vec.skeleton.known import describe

MAX_BYTES = 1 << 30


@dataclass(frozen=True)
class Contents:
    """All that a gesture set is."""

    model: Model
    sensitivity: float
    gestures: dict[str, Gesture]
    counter_examples: tuple[Example, ...]


def write_set(path: Path, contents: Contents) -> None:
    """Replace the file at `path` in one step."""
    arrays: dict[str, Any] = {}

    def put(array: np.ndarray | None) -> str | None:
        if array is None:
            return None
        arrays[name := str(len(arrays))] = array
        return name

    def entry(example: Example) -> dict[str, Any]:
        clip = example.clip
        return {
            "layout": describe(clip.layout),
            "points": put(clip.points),
            "time": put(clip.time),
            "confidence": put(clip.confidence),
            "vectors": put(example.vectors),
            "held": example.held,
            "directed": example.directed,
        }

    manifest = {
        "version": VERSION,
        "model": contents.model.name,
        "read_by": _reader(contents.model),
        "sensitivity": contents.sensitivity,
        "gestures": [
            {
                "label": label,
                "mirror": gesture.mirror,
                "examples": [entry(example) for example in gesture.examples],
                "descriptions": [vars(d) | {"vector": put(d.vector)} for d in gesture.descriptions],
            }
            for label, gesture in contents.gestures.items()
        ],
        "counter_examples": [entry(example) for example in contents.counter_examples],
    }
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez(file, manifest=np.array(json.dumps(manifest).encode()), **arrays)


def read_set(path: Path, model: Model | None) -> Contents:
    """Open a set with `model`, or else with the one that it was saved with."""
    with (
        reading(path, "a gesture set", "restore it from a copy or enrol again", MAX_BYTES),
        path.open("rb") as file,
        np.lib.npyio.NpzFile(file) as arrays,
    ):
        if sum(entry.file_size for entry in ZipFile(file).infolist()) > MAX_BYTES:
            raise InputError(f"it unpacks to more than the limit of {MAX_BYTES >> 20} MB; split it")
        manifest = read_manifest(arrays["manifest"].item())
        return _contents(manifest, arrays, model or _own_model(manifest.model))


def _contents(manifest: Manifest, arrays: Any, model: Model) -> Contents:
    # What the same model and release made of a clip need not be worked out again.
    still_valid = manifest.read_by == _reader(model)

    def example(entry: SavedExample, read_again: Callable[[Model, Clip], Example]) -> Example:
        confidence = arrays[entry.confidence] if entry.confidence else None
        clip = Clip(arrays[entry.points], arrays[entry.time], entry.layout, confidence)
        if not still_valid:
            return read_again(model, clip)
        vectors = arrays[entry.vectors]
        count = 1 if read_again is study else max(len(vectors), 1)
        shape = (count, 2, model.network.dimensions)
        return Example(checked(clip), _unit(vectors, shape), entry.held, entry.directed)

    def description(entry: SavedDescription) -> Description:
        saved = Description(entry.text, entry.sentence_model, arrays[entry.vector])
        readable = readable_by(model, saved)
        _unit(readable.vector, (model.text_head.config.sentence_dimensions,))
        return readable

    gestures = {
        g.label: Gesture(
            tuple(example(entry, study) for entry in g.examples),
            g.mirror,
            tuple(map(description, g.descriptions)),
        )
        for g in manifest.gestures
    }
    counter = tuple(example(entry, study_counter_example) for entry in manifest.counter_examples)
    return Contents(model, manifest.sensitivity, gestures, counter)


def _unit(vectors: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """Saved vectors, if they can be unit vectors of this shape."""
    if vectors.shape != shape or vectors.dtype != np.float32 or not (abs(vectors) < 1.01).all():
        raise ValueError("its vectors are not the model's")
    return vectors


def _own_model(name: str) -> Model:
    if name in (STARTER, STARTER_OPEN) or (Path(name).is_absolute() and Path(name).exists()):
        return load_model(name)
    raise InputError(
        f"its model {printable(name)} is not there; name that folder's new place or another model, "
        f"as in `--model {STARTER}` or `GestureSet.load(path, load_model())`"
    )


def _reader(model: Model) -> str:
    return f"{version('gesture2vec')} {model.fingerprint}"
